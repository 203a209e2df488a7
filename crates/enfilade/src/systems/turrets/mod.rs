//! Turrets: aimed, spinning and missile. They choose and turn here, and fire in the gun phase.

mod aimed;
pub(crate) mod animation;
mod choice;
mod launcher;
mod motor;
mod reach_filter;

use self::animation::Animator;
use self::choice::Candidate;
use crate::base::{Due, Pose, Purpose, Rng, SHIPS_A_JOB, Time, for_each_run, prefetch};
use crate::defs::{ShipType, Swing, Turret, TurretKind};
use crate::protocol::Hold;
use crate::query::View;
use crate::state::{AimTarget, Armament, Body, Life, Missiles, Pilot, Ships, Slew, TurretState, Wakes, silenced};

/// Its frame in the world, wherever the part that carries it has gone.
pub(crate) fn frame_of(turret: &Turret, view: &View, slot: usize, fraction: f64) -> Pose {
    let ship = view.posed(slot);
    let carrier =
        ship.kind.parts[usize::from(turret.base)].parent.filter(|&part| ship.kind.parts[usize::from(part)].moves);
    let moved =
        |part: u16| ship.part_pose(part).then(&ship.kind.parts[usize::from(part)].rest.inverse()).then(&turret.rest);
    view.bodies[slot].pose_at(fraction).then(&carrier.map_or(turret.rest, moved))
}

/// One turret's turn in the turret phase. It sees the world as it stands at the end of the tick.
struct TurretContext<'a> {
    view: &'a View<'a>,
    pilots: &'a [Pilot],
    slot: usize,
    body: &'a Body,
    kind: &'a ShipType,
    turret: &'a Turret,
    index: usize,
    arms: &'a mut Armament,
    /// The keys of its ship's turrets' targets, sorted. It is empty until a turret first chooses in this tick.
    taken: &'a mut Vec<u64>,
    candidates: &'a mut Vec<Candidate>,
    /// Its angles as the tick starts and ends.
    swing: Swing,
    has_yawed: bool,
    /// Something cut its rest short.
    was_roused: bool,
    /// The turret's frame in the world, once it is aiming.
    frame: Pose,
    /// The fraction of the step at which the tick ends.
    fraction: f64,
}

impl TurretContext<'_> {
    fn state(&mut self) -> &mut TurretState {
        &mut self.arms.turrets[self.index]
    }

    fn rng(&self) -> Rng {
        self.view.rng(self.body.id, self.view.tick.start, Purpose::Turret).keyed(self.index as u64)
    }
}

/// What a run of ships' turrets have decided, which no other ship may see until all have.
#[derive(Debug, Default)]
pub(crate) struct TurretBuffer {
    /// By row and turret, with new angles if it has any.
    run: Vec<(usize, usize, Option<Slew>)>,
    /// The missiles that turrets have taken up or let go.
    claims: Vec<(AimTarget, i32)>,
    taken: Vec<u64>,
    candidates: Vec<Candidate>,
}

/// `disturbed` is sorted.
pub(crate) fn run(
    view: &View,
    (pilots, disturbed): (&[Pilot], &[u32]),
    columns: (&mut [Armament], &mut [Wakes]),
    buffers: &mut Vec<TurretBuffer>,
) {
    let news = disturbed.iter().fold(0, |bits, slot| bits | 1 << (slot % 64));
    for_each_run(view.threads, SHIPS_A_JOB, columns, buffers, |first, (arms, wakes), buffer| {
        for (row, near, far) in
            Due::among(wakes, |wakes| wakes.turrets < view.tick.end || wakes.watched & news != 0).iter()
        {
            if let Some(far) = far {
                view.bodies[first + far].prefetch_outline();
                prefetch(&view.hulls[first + far]);
                prefetch(&arms[far]);
            }
            if let Some(near) = near {
                prefetch(&arms[near].turrets[..]);
                prefetch(&view.hulls[first + near].aims[..]);
            }
            run_ship(view, (pilots, disturbed), (first + row, row), &mut arms[row], &mut wakes[row], buffer);
        }
    });
}

fn watched_slot(state: &TurretState) -> Option<u32> {
    Some(state.aim_target?.ship()?.ship.slot)
}

fn run_ship(
    view: &View,
    (pilots, disturbed): (&[Pilot], &[u32]),
    (slot, row): (usize, usize),
    arms: &mut Armament,
    wakes: &mut Wakes,
    TurretBuffer { run, claims, taken, candidates }: &mut TurretBuffer,
) {
    let (body, tick) = (&view.bodies[slot], &view.tick);
    (wakes.turrets, wakes.watched) = (Time::NEVER, 0);
    if arms.turrets.is_empty() || body.life == Life::Vacant {
        return;
    }
    let (kind, hull, fraction) = (&view.catalog[body.kind], &view.hulls[slot], view.step.fraction(tick.end));
    let [with_the_guns, by_itself] = [false, view.rules.turrets_fire_in_transit]
        .map(|fires_in_transit| silenced(body, arms.disabled, fires_in_transit, tick.start));
    let has_yawed = body.has_facing && body.has_yawed();
    let all_run = with_the_guns.is_some() || has_yawed;
    taken.clear();
    for index in 0..arms.turrets.len() {
        let state = &mut arms.turrets[index];
        if watched_slot(state).is_some_and(|slot| disturbed.binary_search(&slot).is_ok()) {
            (state.next_run, state.plan.target) = (Time::ZERO, None);
        }
        if state.next_run >= tick.end && !all_run {
            wakes.watched |= watched_slot(state).map_or(0, |slot| 1 << (slot % 64));
            run.extend(state.has_fired.then_some((row, index, None)));
            wakes.turrets = wakes.turrets.min(state.next_run);
            continue;
        }
        let (turret, slew) = (&kind.turrets[index], &hull.aims[index]);
        let (was, from) = ((state.aim_target, state.on_target_since, state.uses_secondary), slew.at(tick.start));
        let silenced = if turret.def.kind == TurretKind::Spinning { with_the_guns } else { by_itself };
        let idle = if hull.is_shown(Some(turret.base)) { silenced } else { Some(Hold::Destroyed) };
        let slew = if idle.is_some() || turret.def.kind == TurretKind::Spinning {
            state.set_hold(idle, tick.end);
            let is_lost = idle == Some(Hold::Destroyed) && turret.def.kind != TurretKind::Spinning;
            (state.aim_target, state.next_run) = (None, if is_lost { Time::NEVER } else { Time::ZERO });
            Slew::still(from)
        } else {
            let (swing, was_roused, frame) = (Swing { from, to: from }, state.next_run == Time::ZERO, Pose::IDENTITY);
            TurretContext {
                view,
                pilots,
                slot,
                body,
                kind,
                turret,
                index,
                arms,
                taken,
                candidates,
                swing,
                has_yawed,
                was_roused,
                frame,
                fraction,
            }
            .work(slew)
        };
        run.push((row, index, Some(slew)));
        let state = &mut arms.turrets[index];
        if (was.1, was.2) != (state.on_target_since, state.uses_secondary) {
            (state.guns_due, wakes.guns) = (Time::ZERO, Time::ZERO);
        }
        wakes.watched |= watched_slot(state).map_or(0, |slot| 1 << (slot % 64));
        if was.0 != state.aim_target {
            let changes = [(was.0, -1), (state.aim_target, 1)].into_iter();
            claims.extend(changes.filter_map(|(target, by)| Some((target.filter(|it| it.ship().is_none())?, by))));
            choice::retake(taken, was.0, state.aim_target);
        }
        // A spinning turret is run whenever its ship's are, and keeps them awake only while its tracks move.
        let next_run = if turret.def.kind == TurretKind::Spinning { Time::NEVER } else { state.next_run };
        wakes.turrets = wakes.turrets.min(if all_run { Time::ZERO } else { next_run });
    }
    if arms.has_unfinished {
        wakes.guns = Time::ZERO;
    }
}

impl TurretContext<'_> {
    fn work(&mut self, last: &Slew) -> Slew {
        let tick = self.view.tick;
        self.start_motor();
        let mut must_aim_at = if self.was_roused { Time::ZERO } else { self.must_aim_at() };
        if must_aim_at >= tick.end || self.turret.def.rot.is_some() {
            self.swing = self.follow_plan(self.swing.from, tick.start, tick.end);
        }
        if must_aim_at < tick.end {
            self.frame = frame_of(self.turret, self.view, self.slot, self.fraction);
            let hold =
                if self.turret.def.kind == TurretKind::Aimed { self.work_aimed(last) } else { self.work_launcher() };
            self.state().set_hold(hold, tick.end);
            must_aim_at = self.must_aim_at();
        }
        // Zero would say that it was roused.
        let slew = self.rest(must_aim_at);
        self.state().next_run = self.state().next_run.max(Time(1));
        slew
    }
}

/// Shows what `run` decided, and plays tracks.
pub(crate) fn commit(
    animator: &Animator,
    ships: &mut Ships,
    missiles: &mut Missiles,
    threads: bool,
    buffers: &mut Vec<TurretBuffer>,
) {
    for (target, change) in buffers.iter_mut().flat_map(|buffer| buffer.claims.drain(..)) {
        if let AimTarget::Missile { slot, id } = target
            && let Some(missile) =
                missiles.slots.get_mut(slot as usize).and_then(Option::as_mut).filter(|it| it.id == id)
        {
            missile.claims = missile.claims.saturating_add_signed(change);
        }
    }
    ships.disturbed.clear();
    let Ships { bodies, hulls, arms, pilots, wakes, .. } = ships;
    let columns = (&mut hulls[..], (&mut arms[..], &mut wakes[..]));
    for_each_run(threads, SHIPS_A_JOB, columns, buffers, |first, (hulls, (arms, wakes)), buffer| {
        for (row, index, slew) in buffer.run.drain(..) {
            let (kind, hull) = (&animator.catalog[bodies[first + row].kind], &mut hulls[row]);
            slew.into_iter().for_each(|slew| hull.aims[index] = slew);
            if animator.cue_tracks(kind, &pilots[first + row], hull, &mut arms[row], index) {
                let is_spinning = kind.turrets[index].def.kind == TurretKind::Spinning;
                wakes[row].tracks = true;
                wakes[row].turrets = if is_spinning { Time::ZERO } else { wakes[row].turrets };
            }
        }
        let plays = animator.tick.start == animator.step.start;
        for (row, near, far) in Due::among(wakes, |wakes| wakes.tracks && plays).iter() {
            if let Some(far) = far {
                prefetch(&bodies[first + far].life);
                prefetch(&hulls[far].parts);
            }
            near.into_iter().for_each(|near| prefetch(&hulls[near].parts[..]));
            let (body, arms, wakes) = (&bodies[first + row], &mut arms[row], &mut wakes[row]);
            wakes.tracks = body.life != Life::Vacant
                && animator.advance_tracks(&animator.catalog[body.kind], &mut hulls[row], arms);
            wakes.guns = if wakes.tracks && arms.has_unfinished { Time::ZERO } else { wakes.guns };
        }
    });
}

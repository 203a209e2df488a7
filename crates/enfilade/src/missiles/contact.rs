//! The missile phase: what each missile runs into, how it ends, and what that does.

use glam::DVec3;

use super::flight::Kept;
use super::guidance::Course;
use super::{Countermeasure, Missile, Wave};
use crate::effects::{Blow, Detonation, Strike};
use crate::math::intersect::sphere_crossing;
use crate::shots::sources::Source;
use crate::space::ray::{Bubble, Ray, Touch};
use crate::space::tree::Path;
use crate::time::{Span, Time};
use crate::world::execution::{SHIPS_A_JOB, for_each};
use crate::world::{State, View};
use crate::{Audience, Catalog, EventKind, Launch, MissileEnd, Quadrant, Relation};

/// Metres within which a missile and a countermeasure end each other.
const DECOY_REACH: f64 = 10.0;
/// Seconds for which one wave spares a ship from others.
const WAVE_RESPITE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict(Fate);

#[derive(Clone, Copy, Debug)]
enum Fate {
    Vacant,
    Launching,
    Flies(Course),
    Ends { end: MissileEnd, along: f64, touch: Option<Touch> },
}

/// Decides each missile's fate, and lists the strikes of those that end and of the waves.
pub(crate) fn judge(
    view: &View,
    missiles: &super::Missiles,
    verdicts: &mut Vec<Verdict>,
    strikes: &mut Vec<Strike>,
    releases: &mut Vec<Detonation>,
) {
    verdicts.clear();
    missiles.waves.iter().for_each(|wave| wave.spread(view, strikes));
    if missiles.len() == 0 {
        return;
    }
    verdicts.resize(missiles.slots.len(), Verdict(Fate::Vacant));
    let kept = Kept::over(&view.step);
    for_each(view.threads, SHIPS_A_JOB, verdicts, |slot, verdict| {
        if let Some(missile) = &missiles.slots[slot] {
            verdict.0 = missile.fate(view, missile.decoy.and_then(|id| missiles.countermeasure(id)), kept);
        }
    });
    for (missile, verdict) in missiles.slots.iter().zip(verdicts) {
        if let (Some(missile), Fate::Ends { along, touch, .. }) = (missile, verdict.0) {
            missile.detonation(view, along, touch).go_off(view, strikes, releases);
        }
    }
}

impl Missile {
    fn ray(&self) -> Ray {
        let (start, travel) = (self.previous.position, self.pose.position - self.previous.position);
        Ray { start, travel, during: (0.0, 1.0), newborn: false, reach: 0.0, stopped_by: Bubble::Shield }
    }

    fn fate(&self, view: &View, decoy: Option<&Countermeasure>, kept: Kept) -> Fate {
        let (def, ray, step) = (&view.catalog[self.weapon].def, self.ray(), &view.step);
        let ends = |end, along| Fate::Ends { end, along, touch: None };
        let is_launching = self.is_launching(def, step.end);
        if def.launch == Launch::Jettison {
            return if is_launching { Fate::Launching } else { ends(MissileEnd::Expired, 1.0) };
        }
        let comes_within = |from: DVec3, to: DVec3, reach: f64| {
            sphere_crossing(ray.start - from, ray.travel - (to - from), reach).map(|(enter, _)| enter.max(0.0))
        };
        let near_target =
            || comes_within(self.sight(view, def, 0.0)?.position, self.sight(view, def, 1.0)?.position, def.proximity);
        let near_decoy = |decoy: &Countermeasure| {
            comes_within(decoy.position_at(step.start), decoy.position_at(step.end), DECOY_REACH)
        };
        let touch = view.trace_ships(&ray, |object| view.can_strike(Some(&self.by), self.weapon, object));
        let expiry = self.launched.after(def.lifetime);
        let endings = [
            touch.map(|touch| (touch.along, MissileEnd::Struck, Some(touch))),
            (def.proximity > 0.0 && !is_launching && step.end >= self.launched.after(def.arm_time))
                .then(near_target)
                .flatten()
                .map(|along| (along, MissileEnd::Struck, None)),
            view.meets_terrain(ray.start, ray.travel).map(|along| (along, MissileEnd::Struck, None)),
            decoy.and_then(near_decoy).map(|along| (along, MissileEnd::Decoyed, None)),
            (expiry <= step.end).then(|| (step.share(expiry), MissileEnd::Expired, None)),
        ];
        match endings.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((along, end, touch)) => Fate::Ends { end, along, touch },
            None if is_launching => Fate::Launching,
            None => self.steer(view, def, decoy, kept).map_or(ends(MissileEnd::LostTarget, 1.0), Fate::Flies),
        }
    }

    fn detonation(&self, view: &View, along: f64, direct: Option<Touch>) -> Detonation {
        let blow = Blow::new(Source { by: Some(self.by), weapon: self.weapon, strength: self.strength }, self.id);
        Detonation { direct, target: self.target, ..Detonation::on(view, blow, &self.ray(), along) }
    }
}

impl Wave {
    /// Strikes the ships that its front overtakes in this step.
    fn spread(&self, view: &View, strikes: &mut Vec<Strike>) {
        let weapon = &view.catalog[self.weapon];
        let Some(def) = weapon.def.wave else { return };
        let progress = |moment: Time| ((moment - self.began).seconds() / def.duration).min(1.0);
        let (before, now) = (progress(view.step.start), progress(view.step.end));
        let blow = Blow::new(Source { by: Some(self.by), weapon: self.weapon, strength: self.strength }, self.id);
        view.space.ships.tree.along(view.vectors, Path::ball(self.centre, def.radius * now), &mut |object| {
            let (body, ship) = (&view.bodies[object as usize], view.posed(object as usize));
            let [was_out, is_out] =
                [body.previous, body.pose].map(|pose| pose.position.distance(self.centre) / def.radius);
            let is_overtaken = was_out >= before && is_out < now;
            let is_ally = view.teams.relation(self.by.team, body.team) == Relation::Ally;
            let is_spared = is_ally != (weapon.audience() == Audience::Allies)
                || ship.kind.has_components()
                || ship.kind.def.obstacle
                || view.step.start < ship.hull.waved_at.map_or(view.step.start, |at| at.after(WAVE_RESPITE));
            if is_overtaken && !is_spared {
                let blow = blow.scaled(if def.fades { (1.5 * (1.0 - is_out)).min(1.0) } else { 1.0 });
                let normal = body.pose.to_inner(self.centre).normalize_or(DVec3::Y);
                let (local, quadrant) = (normal * ship.kind.radius, Quadrant::of(normal, ship.kind.bounds.size()));
                let touch = Touch { object, along: 1.0, local, normal, quadrant, part: None };
                strikes.push(Strike { blow, touch, moment: view.step.end, direction: body.pose.rotation * -normal });
            }
            1.0
        });
    }
}

impl State {
    pub(crate) fn settle_missiles(&mut self, verdicts: &[Verdict], step: &Span, catalog: &Catalog) {
        let lasts =
            |wave: &Wave| catalog[wave.weapon].def.wave.is_some_and(|def| wave.began.after(def.duration) > step.end);
        self.missiles.waves.retain(lasts);
        for (slot, verdict) in verdicts.iter().enumerate() {
            let Some(missile) = &mut self.missiles.slots[slot] else { continue };
            match verdict.0 {
                Fate::Vacant | Fate::Launching => {}
                Fate::Flies(course) => {
                    missile.turned = if course.target == missile.target { missile.turned } else { DVec3::ZERO };
                    (missile.target, missile.stick, missile.throttle) = (course.target, course.stick, course.throttle);
                }
                Fate::Ends { end, along, .. } => {
                    let Missile { id, weapon, decoy, .. } = *missile;
                    let at = missile.previous.position.lerp(missile.pose.position, along);
                    self.outbox.post(step.moment(along), EventKind::MissileEnded { missile: id, weapon, at, end });
                    self.missiles.remove(slot);
                    if let (Some(decoy), MissileEnd::Decoyed) = (decoy, end) {
                        self.missiles.spend(decoy);
                    }
                }
            }
        }
        self.expire_countermeasures(step);
        self.warn_targets(step, catalog);
    }
}

//! The missile phase: what each missile runs into, how it ends, and what that does.

use glam::DVec3;

use super::countermeasures::{expire_countermeasures, warn_targets};
use super::flight::{Kept, is_launching};
use super::guidance::{Steering, sight_target, steer};
use crate::base::math::sphere_crossing;
use crate::base::{Path, SHIPS_A_JOB, Span, Time, for_each};
use crate::defs::{Audience, Catalog, Launch, Quadrant};
use crate::protocol::{EventKind, MissileEnd, Relation};
use crate::query::{Bubble, Hit, Ray, View};
use crate::state::{Countermeasure, Missile, Missiles, Sim, Wave};
use crate::systems::hits::detonation::Detonation;
use crate::systems::hits::{Payload, PendingHit, Source};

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
    Flies(Steering),
    Ends { end: MissileEnd, along: f64, hit: Option<Hit> },
}

/// Decides each missile's fate, and lists the strikes of those that end and of the waves.
pub(crate) fn judge(
    view: &View,
    missiles: &Missiles,
    verdicts: &mut Vec<Verdict>,
    hits: &mut Vec<PendingHit>,
    releases: &mut Vec<Detonation>,
) {
    verdicts.clear();
    missiles.waves.iter().for_each(|wave| spread(wave, view, hits));
    if missiles.len() == 0 {
        return;
    }
    verdicts.resize(missiles.slots.len(), Verdict(Fate::Vacant));
    let kept = Kept::over(&view.step);
    for_each(view.threads, SHIPS_A_JOB, verdicts, |slot, verdict| {
        if let Some(missile) = &missiles.slots[slot] {
            verdict.0 = fate(missile, view, missile.decoy.and_then(|id| missiles.countermeasure(id)), kept);
        }
    });
    for (missile, verdict) in missiles.slots.iter().zip(verdicts) {
        if let (Some(missile), Fate::Ends { along, hit, .. }) = (missile, verdict.0) {
            detonation_of(missile, view, along, hit).go_off(view, hits, releases);
        }
    }
}

fn path_of(missile: &Missile) -> Ray {
    let (start, travel) = (missile.previous.position, missile.pose.position - missile.previous.position);
    Ray { start, travel, during: (0.0, 1.0), newborn: false, reach: 0.0, stopped_by: Bubble::Shield }
}

fn fate(missile: &Missile, view: &View, decoy: Option<&Countermeasure>, kept: Kept) -> Fate {
    let (def, ray, step) = (&view.catalog[missile.weapon].def, path_of(missile), &view.step);
    let ends = |end, along| Fate::Ends { end, along, hit: None };
    let is_launching = is_launching(missile, def, step.end);
    if def.launch == Launch::Jettison {
        return if is_launching { Fate::Launching } else { ends(MissileEnd::Expired, 1.0) };
    }
    let comes_within = |from: DVec3, to: DVec3, reach: f64| {
        sphere_crossing(ray.start - from, ray.travel - (to - from), reach).map(|(enter, _)| enter.max(0.0))
    };
    let near_target = || {
        let sphere = view.space.spheres.get(missile.target?.ship.slot())?;
        comes_within(sphere.start, sphere.centre_at(1.0), sphere.radius + def.proximity)?;
        comes_within(
            sight_target(missile, view, def, 0.0)?.position,
            sight_target(missile, view, def, 1.0)?.position,
            def.proximity,
        )
    };
    let near_decoy =
        |decoy: &Countermeasure| comes_within(decoy.position_at(step.start), decoy.position_at(step.end), DECOY_REACH);
    let hit = view.raycast_ships(&ray, |object| view.can_strike(Some(&missile.by), missile.weapon, object));
    let expiry = missile.launched.after(def.lifetime);
    let endings = [
        hit.map(|hit| (hit.along, MissileEnd::Struck, Some(hit))),
        (def.proximity > 0.0 && !is_launching && step.end >= missile.launched.after(def.arm_time))
            .then(near_target)
            .flatten()
            .map(|along| (along, MissileEnd::Struck, None)),
        view.meets_terrain(ray.start, ray.travel).map(|along| (along, MissileEnd::Struck, None)),
        decoy.and_then(near_decoy).map(|along| (along, MissileEnd::Decoyed, None)),
        (expiry <= step.end).then(|| (step.fraction(expiry), MissileEnd::Expired, None)),
    ];
    match endings.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((along, end, hit)) => Fate::Ends { end, along, hit },
        None if is_launching => Fate::Launching,
        None => steer(missile, view, def, decoy, kept).map_or(ends(MissileEnd::LostTarget, 1.0), Fate::Flies),
    }
}

fn detonation_of(missile: &Missile, view: &View, along: f64, direct: Option<Hit>) -> Detonation {
    let payload =
        Payload::new(Source { by: Some(missile.by), weapon: missile.weapon, strength: missile.strength }, missile.id);
    Detonation { direct, target: missile.target, ..Detonation::on(view, payload, &path_of(missile), along) }
}

/// Strikes the ships that its front overtakes in this step.
fn spread(wave: &Wave, view: &View, hits: &mut Vec<PendingHit>) {
    let weapon = &view.catalog[wave.weapon];
    let Some(def) = weapon.def.wave else { return };
    let progress = |moment: Time| ((moment - wave.began).seconds() / def.duration).min(1.0);
    let (before, now) = (progress(view.step.start), progress(view.step.end));
    let payload = Payload::new(Source { by: Some(wave.by), weapon: wave.weapon, strength: wave.strength }, wave.id);
    view.space.ships.bvh.along(view.vectors, Path::ball(wave.centre, def.radius * now), &mut |object| {
        let (body, ship) = (&view.bodies[object as usize], view.posed(object as usize));
        let [was_out, is_out] = [body.previous, body.pose].map(|pose| pose.position.distance(wave.centre) / def.radius);
        let is_overtaken = was_out >= before && is_out < now;
        let is_ally = view.teams.relation(wave.by.team, body.team) == Relation::Ally;
        let is_spared = is_ally != (weapon.audience() == Audience::Allies)
            || ship.kind.has_components()
            || ship.kind.def.obstacle
            || view.step.start < ship.hull.waved_at.map_or(view.step.start, |at| at.after(WAVE_RESPITE));
        if is_overtaken && !is_spared {
            let payload = payload.scaled(if def.fades { (1.5 * (1.0 - is_out)).min(1.0) } else { 1.0 });
            let normal = body.pose.to_inner(wave.centre).normalize_or(DVec3::Y);
            let (local, quadrant) = (normal * ship.kind.radius, Quadrant::of(normal, ship.kind.bounds.size()));
            let hit = Hit { object, along: 1.0, local, normal, quadrant, part: None };
            hits.push(PendingHit { payload, hit, moment: view.step.end, direction: body.pose.rotation * -normal });
        }
        1.0
    });
}

pub(crate) fn settle_missiles(sim: &mut Sim, verdicts: &[Verdict], step: &Span, catalog: &Catalog) {
    let lasts =
        |wave: &Wave| catalog[wave.weapon].def.wave.is_some_and(|def| wave.began.after(def.duration) > step.end);
    sim.missiles.waves.retain(lasts);
    for (slot, verdict) in verdicts.iter().enumerate() {
        let Some(missile) = &mut sim.missiles.slots[slot] else { continue };
        match verdict.0 {
            Fate::Vacant | Fate::Launching => {}
            Fate::Flies(course) => {
                missile.turned = if course.target == missile.target { missile.turned } else { DVec3::ZERO };
                (missile.target, missile.stick, missile.throttle) = (course.target, course.stick, course.throttle);
            }
            Fate::Ends { end, along, .. } => {
                let Missile { id, weapon, decoy, .. } = *missile;
                let at = missile.previous.position.lerp(missile.pose.position, along);
                sim.events.post(step.moment(along), EventKind::MissileEnded { missile: id, weapon, at, end });
                sim.missiles.remove(slot);
                if let (Some(decoy), MissileEnd::Decoyed) = (decoy, end) {
                    sim.missiles.spend(decoy);
                }
            }
        }
    }
    expire_countermeasures(sim, step);
    warn_targets(sim, step, catalog);
}

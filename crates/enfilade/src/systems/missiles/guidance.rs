//! Where a missile steers.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::flight::Kept;
use crate::base::Target;
use crate::defs::{Guidance, WeaponDef};
use crate::query::{CAPITALS, FIGHTERS, Search, Sighting, View};
use crate::state::{Countermeasure, Missile};

/// Metres beyond which a missile has lost its target, unless it can lock from farther.
const SIGHT: f64 = 10_000.0;
/// Pursuit uses full stick from 10° off, less what this many seconds of its present turn will make up.
const PURSUIT_GAIN: f64 = 18.0 / PI;
const PURSUIT_DAMPING: f64 = 0.16;
/// Proportional navigation turns this many times as fast as the target's bearing.
const NAVIGATION_RATIO: f64 = 4.0;
/// It is too slow to mend a miss in the last seconds of flight, so it hands over to pursuit for these.
const LAST_STRETCH: f64 = 0.5;
/// The cosine of the cone ahead in which a lock is held, and a seeker prefers its targets.
pub(crate) const CONE: f64 = 0.7;
/// Radians of circling after which it gives up: short of a lap by enough to make up for its launch.
const MOST_CIRCLING: f64 = 2.0 * PI * 0.93;

/// What guidance decides for the next step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    pub target: Option<Target>,
    pub stick: DVec2,
    pub throttle: f64,
}

pub(super) fn sight_target(missile: &Missile, view: &View, def: &WeaponDef, fraction: f64) -> Option<Sighting> {
    view.sight_ship(missile.target?, fraction, def.sees_cloaked)
}

/// Returns `None` if it has lost its target.
pub(super) fn steer(
    missile: &Missile,
    view: &View,
    def: &WeaponDef,
    decoy: Option<&Countermeasure>,
    kept: Kept,
) -> Option<Steering> {
    let straight = |target| Steering { target, stick: DVec2::ZERO, throttle: 1.0 };
    if def.guidance == Guidance::Straight {
        return Some(straight(missile.target));
    }
    let is_in_sight =
        |sighting: &Sighting| sighting.position.distance(missile.pose.position) <= SIGHT.max(2.0 * def.lock_range);
    let Some(sighting) = sight_target(missile, view, def, 1.0).filter(is_in_sight) else {
        return (def.picks_target || missile.target.is_none())
            .then(|| straight(def.picks_target.then(|| seek(missile, view)).flatten()));
    };
    if view.rules.missiles_give_up && missile.turned.length() > MOST_CIRCLING {
        return None;
    }
    let (position, velocity) = decoy
        .map_or((sighting.position, sighting.velocity), |decoy| (decoy.position_at(view.step.end), decoy.velocity));
    let offset = position - missile.pose.position;
    let is_ahead = offset.dot(missile.pose.forward()) > 0.5 * offset.length();
    let is_closing_in = offset.length() < def.speed * LAST_STRETCH;
    let full_turn = def.turn_rate.to_radians().max(1e-9);
    let (stick, throttle) = if def.guidance == Guidance::Proportional && is_ahead && !is_closing_in {
        let bearing_rate = offset.cross(velocity - missile.velocity) / offset.length_squared();
        ((missile.pose.rotation.conjugate() * bearing_rate).truncate() * NAVIGATION_RATIO / full_turn, 1.0)
    } else {
        let heading = if view.rules.true_lead { velocity } else { sighting.nose * velocity.length() };
        let lead = if decoy.is_some() { DVec3::ZERO } else { heading * offset.length() / def.speed };
        // The gain is capped where one step would overcorrect.
        let gain = PURSUIT_GAIN.min(1.0 / (PURSUIT_DAMPING * full_turn * (1.0 - kept.turn)));
        let aim = if view.rules.true_lead { against_slip(missile, offset + lead, def.speed) } else { offset + lead };
        pursue(missile, missile.pose.rotation.conjugate() * aim, gain)
    };
    Some(Steering { target: missile.target, stick: stick.clamp(DVec2::NEG_ONE, DVec2::ONE), throttle })
}

/// A missile's path lags behind its nose, so one that points straight at something near circles it.
fn against_slip(missile: &Missile, aim: DVec3, speed: f64) -> DVec3 {
    let way = aim.normalize_or_zero();
    way - missile.velocity.reject_from_normalized(way) / missile.velocity.length().max(speed)
}

fn pursue(missile: &Missile, aim: DVec3, gain: f64) -> (DVec2, f64) {
    if aim.z > 0.0 {
        return (DVec2::new(0.0, if aim.x < 0.0 { 1.0 } else { -1.0 }), 0.0);
    }
    let angles = DVec2::new(libm::atan2(aim.y, -aim.z), libm::atan2(-aim.x, -aim.z));
    ((angles - missile.spin * PURSUIT_DAMPING) * gain, -aim.normalize_or(DVec3::NEG_Z).z)
}

/// A fighter before a component, and one ahead before any other.
pub(crate) fn seek(missile: &Missile, view: &View) -> Option<Target> {
    let audience = view.catalog[missile.weapon].audience();
    let (point, nose) = (missile.pose.position, missile.pose.forward());
    let is_ahead = |at: DVec3| (at - point).dot(nose) > CONE * at.distance(point);
    let nearest = |sort: u32, ahead_only: bool| {
        let search = Search { point, range: SIGHT, tags: view.tags_for(missile.by.team, audience) & sort };
        let is_wanted = |slot: usize| {
            let body = &view.bodies[slot];
            view.is_audience((missile.by.ship, missile.by.team), audience, slot)
                && body.is_valid_target(false)
                && (!ahead_only || is_ahead(body.pose.position))
        };
        view.nearest_ships(audience, search, is_wanted).iter().next().map(|(_, slot)| slot)
    };
    if let Some(slot) = nearest(FIGHTERS, true).or_else(|| nearest(FIGHTERS, false)) {
        return Some(view.bodies[slot].id.into());
    }
    let slot = nearest(CAPITALS, true).or_else(|| nearest(CAPITALS, false))?;
    let rank = |at: DVec3| (!is_ahead(at), at.distance(point).to_bits());
    let placed =
        view.components(slot).filter_map(|target| Some((target, view.sight_ship(target, 1.0, false)?.position)));
    placed.min_by_key(|(_, at)| rank(*at)).map(|(target, _)| target)
}

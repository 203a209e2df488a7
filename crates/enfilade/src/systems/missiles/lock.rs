//! A ship's missile lock.

use glam::DVec3;

use super::guidance::CONE;
use crate::base::Target;
use crate::base::math::towards;
use crate::defs::{Mount, Station};
use crate::protocol::Order;
use crate::query::View;
use crate::state::{Armament, Body, Gun, Pilot, silenced};

/// Seconds that a lock takes at the least, and that a full one takes to open again when it is lost.
const LEAST_LOCK: f64 = 1.0;

/// Whether the lock is tracked as its pilot thinks, which is when it launches, and not in every step.
pub(crate) fn is_locked_by_ai(body: &Body, pilot: &Pilot) -> bool {
    matches!(pilot.stack.top(), Order::Fight(_)) && !body.player && !body.has_facing && !body.transit.frozen
}

/// Brings it up to the end of the step.
pub(crate) fn track_lock(view: &View, slot: usize, pilot: &Pilot, arms: &mut Armament) {
    let Some(weapon) = pilot.armed.map(|armed| &view.catalog[armed]) else { return };
    let (body, now) = (&view.bodies[slot], view.step.end);
    let is_in_cone = |point: DVec3| {
        let offset = point - body.pose.position;
        offset.length() <= weapon.range() && offset.dot(body.pose.forward()) >= CONE * offset.length()
    };
    let is_loaded = |(gun, mount): (&Gun, &Mount)| {
        mount.station == Station::Rack
            && gun.weapon == weapon.id
            && gun.stock > 0
            && view.hulls[slot].is_shown(mount.part)
    };
    let is_lockable = |target: &Target| {
        view.sight_ship(*target, 1.0, weapon.def.sees_cloaked).is_some_and(|seen| is_in_cone(seen.position))
            && view.is_audience((body.id, body.team), weapon.audience(), target.ship.slot())
            && silenced(body, arms.disabled, false, view.step.start).is_none()
            && arms.guns.iter().zip(&view.catalog[body.kind].mounts).rev().any(is_loaded)
    };
    let (target, lock) = (pilot.target.filter(is_lockable), &mut arms.lock);
    lock.is_in_sights = target.is_some() && weapon.def.lock_time.is_none();
    let subject = target.filter(|_| weapon.def.lock_time.is_some()).map(|target| (target, weapon.id));
    if subject.is_none() && lock.progress == 0.0 {
        return;
    }
    let is_new = lock.progress == 0.0 || !is_locked_by_ai(body, pilot);
    let seconds = if is_new { view.step.seconds } else { (now - lock.tracked_to).seconds() };
    lock.subject = subject.filter(|_| lock.subject == subject || lock.progress == 0.0);
    let time = lock.subject.and(weapon.def.lock_time).unwrap_or(0.0).max(LEAST_LOCK);
    (lock.progress, lock.tracked_to) = (towards(lock.progress, lock.subject.is_some(), seconds / time), now);
}

//! Seeing a collision coming.

use glam::DVec3;

use super::FlightContext;
use crate::base::math::{box_crossing, nearest_fraction, sphere_crossing};
use crate::base::{ANY, Path, STOP};
use crate::query::HEAP;

/// A pilot keeps this many of their own radii clear, beyond touching.
const MARGIN_RADII: f64 = 2.0;
/// Seconds that a pilot looks ahead, beyond the time that a quarter turn takes.
const REACTION: f64 = 0.75;
/// A ship's course follows its nose, so that counts this much toward where a turn is taking it.
const BY_NOSE: f64 = 0.75;

impl FlightContext<'_> {
    /// Seconds that the ship needs for a quarter turn.
    pub(super) fn quarter_turn(&self) -> f64 {
        let rate = self.body.stats.turn_rates.truncate().max_element() * self.skill.stats().turn_limit;
        (std::f64::consts::FRAC_PI_2 / rate.max(1e-9)).min(30.0)
    }

    /// The way to fly to miss the first thing that the ship would run into.
    pub(super) fn dodge(&self) -> Option<DVec3> {
        let (view, body) = (self.view, self.body);
        if !body.systems.collisions || self.body.stats.cruise_speed == 0.0 {
            return None;
        }
        let horizon = REACTION + self.quarter_turn();
        let course = body.velocity.lerp(body.pose.forward() * body.velocity.length(), BY_NOSE);
        let (start, travel) = (body.pose.position, course * horizon);
        let room = self.kind.radius * if self.kind.has_components() { 0.6 } else { 1.0 + MARGIN_RADII };
        // Others may be coming the other way as fast.
        let radius = room + travel.length();
        let steps_ahead = horizon / view.step.seconds;
        let (mut first, mut in_the_way) = (None::<(f64, u32, DVec3)>, 0);
        view.space.ships.bvh.along(view.vectors, Path { start, travel, radius, tags: ANY }, &mut |slot| {
            // Most candidates are ruled out by their spheres, which are far likelier to be in the cache than their
            // bodies.
            let sphere = &view.space.spheres[slot as usize];
            let gives_way = slot as usize != self.slot && (sphere.has_faces || !self.kind.has_components());
            let (start, closing) = (start - sphere.centre_at(1.0), travel - sphere.travel * steps_ahead);
            let is_in_the_way = gives_way
                && sphere_crossing(start, closing, sphere.radius + room).is_some()
                && sphere_crossing(start, travel, sphere.radius + radius).is_some();
            in_the_way += u32::from(is_in_the_way);
            if in_the_way >= 2 * HEAP {
                first = None;
                return STOP;
            } else if is_in_the_way
                && let Some((when, away)) = self.escape(slot as usize, start, closing, room)
                && first.is_none_or(|first| (when, slot) < (first.0, first.1))
            {
                first = Some((when, slot, away));
            }
            1.0
        });
        first.map(|(.., away)| (away + body.pose.forward().reject_from_normalized(away) * 0.6).normalize())
    }

    /// When the ship would come too near another, and the unit direction that takes it clear.
    fn escape(&self, slot: usize, start: DVec3, closing: DVec3, room: f64) -> Option<(f64, DVec3)> {
        let (other, kind) = (&self.view.bodies[slot], self.view.posed(slot).kind);
        if !other.systems.collisions || !other.is_present() {
            return None;
        }
        if !kind.is_struck_on_faces() {
            let when = nearest_fraction(start, closing);
            // Dead ahead, both pull up by their own lights, or the lower slot does if those agree.
            let fallback = self.body.pose.rotation * if self.slot < slot { DVec3::Y } else { DVec3::NEG_Y };
            let miss = start + closing * when;
            return (when > 0.0)
                .then(|| (when, if miss.length_squared() > 0.01 { miss.normalize() } else { fallback }));
        }
        let inward = other.pose.rotation.conjugate();
        let (start, closing, bounds) = (inward * start, inward * closing, kind.bounds.widened(room));
        let (when, _) = box_crossing(start, closing, &bounds)?;
        let offset = start + closing * when - bounds.centre();
        let axis = bounds.face_axis(offset);
        let outward = |axis: usize| DVec3::AXES[axis] * offset[axis].signum();
        // It makes for the nearest edge of the face ahead, so that it gets round whatever it meets, and not just away.
        let mut beyond = offset.abs() - bounds.size() / 2.0;
        beyond[axis] = f64::NEG_INFINITY;
        let away = outward(axis) * (1.0 - when) + outward(beyond.max_position()) * (2.0 * when).min(1.0);
        Some((when, other.pose.rotation * away.normalize()))
    }
}

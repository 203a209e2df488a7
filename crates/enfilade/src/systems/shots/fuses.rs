//! The exact test of a shot with a proximity fuse. A mine is one that touches nothing.
//!
//! Such shots are kept in tiers of their own, by the radius of their fuse. Each tier has grids in which every object is
//! widened by that radius, so a fused shot in empty space is rejected by the same pass as a plain one.

use glam::DVec3;

use super::Shots;
use super::store::Lane;
use crate::base::math::{lerp, sphere_crossing};
use crate::base::{ANY, Path};
use crate::defs::{Audience, Quadrant, Weapon};
use crate::query::{Hit, Ray, View};
use crate::systems::hits::Source;

/// The most points of a step's path at which the distance to a ship's faces is measured.
const MOST_SOUNDINGS: f64 = 16.0;

pub(super) struct Fuse<'a> {
    view: &'a View<'a>,
    source: &'a Source,
    weapon: &'a Weapon,
    ray: Ray,
    /// The fraction of the way along the ray at which it arms.
    arms_at: f64,
}

impl Shots {
    /// Where a fused shot meets one object. `width` is no less than its fuse's radius.
    #[inline]
    pub(super) fn meet(&self, view: &View, lane: &Lane, index: usize, object: usize, width: f64) -> Option<Hit> {
        let sphere = &view.space.spheres[object];
        let (start, travel) = Self::ray(view, lane, index).relative_to(sphere);
        sphere_crossing(start, travel, sphere.radius + width)?;
        Fuse::of(view, self, lane, index).meet(object)
    }
}

impl<'a> Fuse<'a> {
    pub fn of(view: &'a View<'a>, shots: &'a Shots, lane: &Lane, index: usize) -> Self {
        let (source, weapon) = (shots.sources.get(lane.details[index].source), shots.weapon(view, lane, index));
        let ray = Shots::wide_ray(view, lane, index, weapon);
        let (from, to) = ray.during;
        let unarmed = match weapon.def.arm_time {
            0.0 => 0.0,
            seconds => seconds / view.step.seconds - lane.flight(index, view.step.index).age - from,
        };
        Self { view, source, weapon, ray, arms_at: if unarmed > 0.0 { unarmed / (to - from) } else { 0.0 } }
    }

    /// The first thing that it strikes or that sets it off, found through the BVHs.
    pub fn raycast(&self) -> Option<Hit> {
        let (view, radius) = (self.view, self.weapon.def.proximity.max(self.ray.reach));
        let (path, mut first) = (Path { start: self.ray.start, travel: self.ray.travel, radius, tags: ANY }, None);
        for (bvh, offset) in [(&view.space.ships.bvh, 0), (&view.space.missiles.bvh, view.bodies.len())] {
            bvh.along(view.vectors, path, &mut |item| {
                first = Hit::earlier(self.meet(offset + item as usize), first);
                first.map_or(1.0, |first| first.along)
            });
        }
        first
    }

    /// Whether what it met was struck, and did not only come near.
    pub fn is_contact(&self, hit: &Hit) -> bool {
        self.contact(hit.object as usize).is_some_and(|contact| contact.along <= hit.along)
    }

    fn meet(&self, object: usize) -> Option<Hit> {
        let (local, normal, quadrant) = (DVec3::ZERO, DVec3::Y, Quadrant::Fore);
        let near = |along| Hit { object: object as u32, along, local, normal, quadrant, part: None };
        Hit::earlier(self.trips_at(object).map(near), self.contact(object))
    }

    fn contact(&self, object: usize) -> Option<Hit> {
        let may_strike =
            || !self.weapon.def.mine && self.view.can_strike(self.source.by.as_ref(), self.weapon.id, object);
        self.view.intersect(object, &self.view.space.spheres[object], &self.ray, may_strike)
    }

    fn trips_at(&self, object: usize) -> Option<f64> {
        let (sphere, proximity) = (&self.view.space.spheres[object], self.weapon.def.proximity);
        let (start, travel) = self.ray.relative_to(sphere);
        let (enter, leave) = sphere_crossing(start, travel, sphere.radius + proximity)?;
        let (first, last) = (enter.max(self.arms_at), leave.min(1.0));
        if first > last || !sphere.is_present() || !self.is_set_off_by(object) {
            return None;
        } else if !sphere.has_faces {
            return Some(first);
        }
        let (ship, body) = (self.view.posed(object), &self.view.bodies[object]);
        let count = (travel.length() * (last - first) / proximity).ceil().clamp(1.0, MOST_SOUNDINGS);
        (1..=count as u32).map(|sounding| lerp(first, last, f64::from(sounding) / count)).find(|&along| {
            let point = body.rotation_at(self.ray.when(along)).conjugate() * (start + travel * along);
            let mut is_near = false;
            ship.parts_near(point, proximity, |_, _| is_near = true);
            is_near
        })
    }

    /// A shot that is nobody's is set off by anyone.
    fn is_set_off_by(&self, object: usize) -> bool {
        let (view, by, audience) = (self.view, self.source.by.as_ref(), self.weapon.audience());
        let Some(body) = view.bodies.get(object) else {
            return audience == Audience::Hostiles
                && self.weapon.def.blast_radius > 0.0
                && view.is_fair_game(by, object);
        };
        by.is_none_or(|by| view.is_audience((by.ship, by.team), audience, object))
            && view.catalog[body.kind].is_combatant()
    }
}

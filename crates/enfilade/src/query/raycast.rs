//! The one exact test of what a shot, a beam or a missile strikes, made in the moving frame of each thing.

use glam::DVec3;

use super::posed::PosedHull;
use super::space::{DynamicBvh, Sphere};
use super::view::View;
use crate::base::math::{lerp, sphere_crossing};
use crate::base::{ANY, Path, WeaponId};
use crate::defs::{Audience, Quadrant};
use crate::protocol::{Device, Portal, Relation, Shooter};

/// A point that moves in a straight line during part of a step. A beam does so in no time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub start: DVec3,
    pub travel: DVec3,
    /// The fractions of the step at which it starts and ends.
    pub during: (f64, f64),
    /// It has only now come into being, so it may be inside something that it never entered.
    pub newborn: bool,
    /// Added to the radius of ships that are not struck on their faces.
    pub reach: f64,
    pub stopped_by: Bubble,
}

/// When a fighter's bubble stops a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bubble {
    Shield,
    ShieldOrSpectral,
    Always,
}

/// How much of an object a ray may strike.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Exposure<'a> {
    Nothing,
    Parts(&'a [u16]),
    Whole,
}

impl From<bool> for Exposure<'_> {
    #[inline]
    fn from(may_strike: bool) -> Self {
        if may_strike { Self::Whole } else { Self::Nothing }
    }
}

impl Ray {
    pub fn instant(start: DVec3, travel: DVec3, fraction: f64) -> Self {
        Self { start, travel, during: (fraction, fraction), newborn: true, reach: 0.0, stopped_by: Bubble::Shield }
    }

    /// The fraction of the step at which it is this far along.
    pub fn when(&self, along: f64) -> f64 {
        lerp(self.during.0, self.during.1, along)
    }

    /// The stretch of it on the side of a portal that is there, and the fractions of the whole at which that lies.
    fn before(&self, portal: &Portal) -> Option<(Self, (f64, f64))> {
        let (first, last) = (portal.height(self.start), portal.height(self.start + self.travel));
        let crossing = first / (first - last);
        let (from, to) = match (first >= 0.0, last >= 0.0) {
            (true, true) => (0.0, 1.0),
            (true, false) => (0.0, crossing),
            (false, true) => (crossing, 1.0),
            (false, false) => return None,
        };
        let (start, travel, during) =
            (self.start + self.travel * from, self.travel * (to - from), (self.when(from), self.when(to)));
        Some((Self { start, travel, during, ..*self }, (from, to)))
    }

    /// Its start and travel as something that moves with this sphere sees them.
    #[inline]
    pub fn relative_to(&self, sphere: &Sphere) -> (DVec3, DVec3) {
        let (from, to) = self.during;
        ((self.start - sphere.start) - sphere.travel * from, self.travel - sphere.travel * (to - from))
    }
}

/// Where a ray met an object. The point and the normal are in the object's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub object: u32,
    /// The fraction of the way along the ray.
    pub along: f64,
    pub local: DVec3,
    pub normal: DVec3,
    pub quadrant: Quadrant,
    pub part: Option<u16>,
}

impl Hit {
    /// Whichever of the two is first along the ray, if there is either.
    #[inline]
    pub fn earlier(new: Option<Self>, known: Option<Self>) -> Option<Self> {
        new.filter(|new| known.is_none_or(|known| new.is_before(&known))).or(known)
    }

    pub fn is_before(&self, other: &Self) -> bool {
        (self.along, self.object) < (other.along, other.object)
    }
}

impl View<'_> {
    /// The first thing that a ray strikes, among the objects that `may_strike` lets it.
    pub fn raycast<'p, E: Into<Exposure<'p>>>(&self, ray: &Ray, may_strike: impl Fn(usize) -> E) -> Option<Hit> {
        self.raycast_in(&[(&self.space.ships, 0), (&self.space.missiles, self.bodies.len())], ray, may_strike)
    }

    /// As [`raycast`](Self::raycast), blind to missiles, so that those of a salvo do not each try all the others.
    pub fn raycast_ships(&self, ray: &Ray, may_strike: impl Fn(usize) -> bool) -> Option<Hit> {
        self.raycast_in(&[(&self.space.ships, 0)], ray, may_strike)
    }

    /// Each BVH comes with the object that its first item is.
    #[inline]
    fn raycast_in<'p, E: Into<Exposure<'p>>>(
        &self,
        bvhs: &[(&DynamicBvh, usize)],
        ray: &Ray,
        may_strike: impl Fn(usize) -> E,
    ) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        let path = Path { start: ray.start, travel: ray.travel, radius: ray.reach, tags: ANY };
        for &(bvh, offset) in bvhs {
            bvh.bvh.along(self.vectors, path, &mut |item| {
                let object = offset + item as usize;
                let hit = self.intersect(object, &self.space.spheres[object], ray, || may_strike(object));
                first = Hit::earlier(hit, first);
                first.map_or(1.0, |first| first.along)
            });
        }
        first
    }

    /// Whether what `by` fired can strike this object: never its own ship, nor an ally's missile.
    pub fn is_fair_game(&self, by: Option<&Shooter>, object: usize) -> bool {
        let Some(by) = by else { return true };
        let is_allied = |team| self.teams.relation(by.team, team) == Relation::Ally;
        match object.checked_sub(self.bodies.len()) {
            None => {
                self.bodies[object].id != by.ship && (self.rules.friendly_fire || !is_allied(self.bodies[object].team))
            }
            Some(slot) => self.missiles[slot].as_ref().is_some_and(|missile| !is_allied(missile.by.team)),
        }
    }

    /// As [`is_fair_game`](Self::is_fair_game), but a weapon that is for allies reaches them without friendly fire.
    #[inline]
    pub fn can_strike(&self, by: Option<&Shooter>, weapon: WeaponId, object: usize) -> bool {
        let is_other_ship = || by.zip(self.bodies.get(object)).is_some_and(|(by, body)| body.id != by.ship);
        self.is_fair_game(by, object) || is_other_ship() && self.catalog[weapon].audience() == Audience::Allies
    }

    /// The fraction of the way at which a line meets the terrain, if there is any and it does.
    #[inline]
    pub fn meets_terrain(&self, start: DVec3, travel: DVec3) -> Option<f64> {
        self.catalog.terrain()?.crossing(start, travel)
    }

    /// A beam's ray as far as the terrain lets it go, and the fraction of `travel` that is left if that cuts it short.
    #[inline]
    pub fn ray_to_terrain(&self, start: DVec3, travel: DVec3, fraction: f64) -> (Ray, Option<f64>) {
        let ground = self.meets_terrain(start, travel);
        (Ray::instant(start, travel * ground.unwrap_or(1.0), fraction), ground)
    }

    /// Only ships can, and not obstacles or missiles.
    pub fn can_be_pierced(&self, object: u32) -> bool {
        self.bodies.get(object as usize).is_some_and(|body| !self.catalog[body.kind].def.obstacle)
    }

    /// Where a ray strikes one object. `may_strike` is asked only when the ray comes near, as it reads cold memory.
    #[inline]
    pub fn intersect<'p, E: Into<Exposure<'p>>>(
        &self,
        object: usize,
        sphere: &Sphere,
        ray: &Ray,
        may_strike: impl FnOnce() -> E,
    ) -> Option<Hit> {
        if !sphere.is_cut {
            return self.intersect_whole(object, sphere, ray, may_strike);
        }
        let (shown, (from, to)) = ray.before(&self.bodies[object].transit.portal?)?;
        let hit = self.intersect_whole(object, sphere, &shown, may_strike)?;
        Some(Hit { along: lerp(from, to, hit.along), ..hit })
    }

    #[inline(always)]
    fn intersect_whole<'p, E: Into<Exposure<'p>>>(
        &self,
        object: usize,
        sphere: &Sphere,
        ray: &Ray,
        may_strike: impl FnOnce() -> E,
    ) -> Option<Hit> {
        let (start, travel) = ray.relative_to(sphere);
        let radius = sphere.radius + if sphere.has_faces { 0.0 } else { ray.reach };
        let crossing = sphere_crossing(start, travel, radius).filter(|_| sphere.is_present())?;
        let only = match may_strike().into() {
            Exposure::Nothing => return None,
            Exposure::Parts(parts) => Some(parts),
            Exposure::Whole => None,
        };
        if !sphere.is_solid {
            return self.intersect_parts(object, only, ray, (start, travel), crossing);
        }
        let along = crossing.0.max(0.0);
        let rotation = self.bodies.get(object).map(|body| body.rotation_at(ray.when(along)));
        let local = rotation.unwrap_or_default().conjugate() * (start + travel * along);
        let (normal, quadrant) = (local.normalize_or(DVec3::Y), Quadrant::of(local, DVec3::ONE));
        Some(Hit { object: object as u32, along, local, normal, quadrant, part: None })
    }

    fn intersect_parts(
        &self,
        slot: usize,
        only: Option<&[u16]>,
        ray: &Ray,
        (start, travel): (DVec3, DVec3),
        (enter, leave): (f64, f64),
    ) -> Option<Hit> {
        let (body, mut ship) = (&self.bodies[slot], PosedHull { only, ..self.posed(slot) });
        // A beam stops at the first face under any rules.
        ship.strikes_last &= ray.during.0 != ray.during.1;
        let (first, last) = (enter.max(0.0), leave.min(1.0));
        let local_at = |along: f64, when: f64| body.rotation_at(ray.when(when)).conjugate() * (start + travel * along);
        // Only the stretch inside the sphere is turned into the ship's frame, where the ship's turning bends it least.
        let from = local_at(first, first);
        let side = |point| Quadrant::of(point, ship.kind.bounds.size());
        let on_part = |ship: &PosedHull, quadrant: Option<Quadrant>| {
            let across = local_at(last, last) - from;
            let found = match quadrant {
                Some(_) => ship.last_box(from, across),
                None if ray.newborn && enter <= 0.0 => {
                    ship.enclosing(from, across).or_else(|| ship.struck_face(from, across))
                }
                None => ship.struck_face(from, across),
            }?;
            let (along, local) = (lerp(first, last, found.fraction), from + across * found.fraction);
            let quadrant = quadrant.unwrap_or_else(|| side(local));
            Some(Hit { object: slot as u32, along, local, normal: found.normal, quadrant, part: Some(found.part) })
        };
        if ship.kind.is_struck_on_faces() {
            return on_part(&ship, None);
        }
        // A ray that came in through a downed shield keeps that quadrant for as long as it is inside.
        let quadrant = side(if ray.newborn || enter >= 0.0 { from } else { local_at(enter, 0.0) });
        let stopped = match ray.stopped_by {
            Bubble::Always => true,
            Bubble::ShieldOrSpectral if body.devices.is_on(Device::SpectralShields) => true,
            _ => ship.hull.shields[quadrant] > 0.0,
        };
        if !stopped {
            return on_part(&ship, Some(quadrant));
        }
        let normal = from.normalize_or(DVec3::Y);
        Some(Hit { object: slot as u32, along: first, local: from, normal, quadrant, part: None })
    }
}

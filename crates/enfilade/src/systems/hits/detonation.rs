//! A warhead going off, whatever carried it there.

use glam::DVec3;

use super::{Payload, PendingHit};
use crate::base::{Path, Target};
use crate::defs::{Audience, Quadrant, Weapon};
use crate::protocol::{Relation, Shooter};
use crate::query::{Hit, Ray, View};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Detonation {
    pub payload: Payload,
    pub at: DVec3,
    /// The fraction of the step at which it happens.
    pub fraction: f64,
    /// Metres a second that its carrier was going. For a beam only the direction means anything.
    pub velocity: DVec3,
    /// What it struck.
    pub direct: Option<Hit>,
    /// What it was after, or what set off its fuse.
    pub target: Option<Target>,
}

impl Detonation {
    /// At a fraction of the way along a ray, touching nothing.
    pub fn on(view: &View, payload: Payload, ray: &Ray, along: f64) -> Self {
        let seconds = (ray.during.1 - ray.during.0) * view.step.seconds;
        let velocity = if seconds > 0.0 { ray.travel / seconds } else { ray.travel.normalize_or_zero() };
        Self {
            payload,
            at: ray.start + ray.travel * along,
            fraction: ray.when(along),
            velocity,
            direct: None,
            target: None,
        }
    }

    /// Lists its strikes, and adds it to `releases` if it leaves a wave or submunitions.
    pub fn go_off(self, view: &View, hits: &mut Vec<PendingHit>, releases: &mut Vec<Self>) {
        self.list(view, hits);
        let leaves_more = |weapon: &Weapon| weapon.def.wave.is_some() || weapon.def.split.is_some();
        releases.extend(self.payload.weapon.filter(|&weapon| leaves_more(&view.catalog[weapon])).map(|_| self));
    }

    /// Lists the direct hit and the blast. A weapon with a wave has neither.
    pub fn list(&self, view: &View, hits: &mut Vec<PendingHit>) {
        let Some(weapon) = self.payload.weapon.map(|weapon| &view.catalog[weapon]) else { return };
        if weapon.def.wave.is_some() {
            return;
        }
        let (moment, direction) = (view.step.moment(self.fraction), self.velocity.normalize_or_zero());
        hits.extend(self.direct.map(|hit| PendingHit { payload: self.payload, hit, moment, direction }));
        if weapon.def.blast_radius == 0.0 {
            return;
        }
        for (bvh, offset) in [(&view.space.ships.bvh, 0), (&view.space.missiles.bvh, view.bodies.len() as u32)] {
            bvh.along(view.vectors, Path::ball(self.at, weapon.def.blast_radius), &mut |item| {
                self.blast(view, weapon, offset + item, hits);
                1.0
            });
        }
    }

    /// Strikes a missile, a fighter or each assembly of a ship with components, if it was not struck directly.
    /// The blast of a weapon for allies reaches only them.
    fn blast(&self, view: &View, weapon: &Weapon, object: u32, hits: &mut Vec<PendingHit>) {
        let (slot, radius) = (object as usize, weapon.def.blast_radius);
        let (sphere, direct) = (&view.space.spheres[slot], self.direct.filter(|hit| hit.object == object));
        let outward = sphere.centre_at(self.fraction) - self.at;
        let is_allied = |by: Shooter| {
            view.bodies.get(slot).is_some_and(|body| view.teams.relation(by.team, body.team) == Relation::Ally)
        };
        if outward.length() >= sphere.radius + radius
            || !view.can_strike(self.payload.by.as_ref(), weapon.id, slot)
            || weapon.audience() == Audience::Allies && !self.payload.by.is_none_or(is_allied)
        {
            return;
        }
        let ship = view.bodies.get(slot).map(|body| (view.posed(slot), body.pose_at(self.fraction)));
        let origin = ship.map_or(-outward, |(_, pose)| pose.to_inner(self.at));
        let size = ship.map_or(DVec3::ONE, |(ship, _)| ship.kind.bounds.size());
        let strike_at = |local: DVec3, part: Option<u16>| -> Option<PendingHit> {
            let strength = weapon.blast_strength(local.distance(origin), outward.length());
            let (normal, quadrant) = ((origin - local).normalize_or(DVec3::Y), Quadrant::of(local, size));
            let hit = Hit { object, along: self.fraction, local, normal, quadrant, part };
            let (moment, direction) = (view.step.moment(self.fraction), outward.normalize_or_zero());
            (strength > 0.0).then(|| PendingHit {
                payload: Payload { is_fringe: weapon.is_fringe(outward.length()), ..self.payload.scaled(strength) },
                hit,
                moment,
                direction,
            })
        };
        let ship = match ship {
            Some((ship, _)) if ship.kind.def.obstacle => return,
            Some((ship, _)) if ship.kind.has_components() => ship,
            _ => {
                return hits
                    .extend(strike_at(origin.clamp_length_max(sphere.radius), None).filter(|_| direct.is_none()));
            }
        };
        let assembly = |part: Option<u16>| part.map(|part| ship.kind.parts[usize::from(part)].assembly);
        let earlier = hits.len();
        ship.parts_near(origin, radius, |part, point| {
            let is_direct = direct.is_some_and(|hit| assembly(hit.part) == assembly(Some(part)));
            let Some(strike) = strike_at(point, Some(part)).filter(|_| !is_direct) else { return };
            let same: Option<&mut PendingHit> =
                hits.iter_mut().skip(earlier).find(|other| assembly(other.hit.part) == assembly(Some(part)));
            match same {
                Some(other) if other.payload.strength < strike.payload.strength => *other = strike,
                Some(_) => {}
                None => hits.push(strike),
            }
        });
    }
}

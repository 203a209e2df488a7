//! One frame of an unguided projectile's flight.

use glam::DVec3;

use super::{Ending, Leg};
use crate::base::math::sphere_crossing;
use crate::base::{LEPTON, NEAR, Path, Target};
use crate::defs::Audience;
use crate::protocol::{MissileEnd, Relation};

const BOUNCES: u8 = 2;
/// The fraction of its speed that a bounce leaves it.
const ELASTICITY: f64 = 0.75;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Falling {
    /// Leptons a frame, and a frame squared.
    pub velocity: DVec3,
    pub fall: f64,
    pub bounces: u8,
}

impl Falling {
    pub fn new(velocity: DVec3, fall: f64) -> Self {
        Self { velocity, fall, bounces: 0 }
    }

    /// Moves the end of a leg on by one frame. Returns how it ends there, if it does.
    pub(super) fn fly(&mut self, leg: &mut Leg) -> Option<Ending> {
        self.velocity.y -= self.fall;
        leg.to = leg.from + self.velocity * LEPTON;
        let is_down = leg.stop_at_ground();
        if let Some((target, at)) = first_met(leg) {
            leg.to = at;
            return Some(Ending { struck: Some(target), end: MissileEnd::Struck });
        } else if is_down && leg.def.bouncy && self.bounces < BOUNCES {
            let normal = leg.view.catalog.terrain().map_or(DVec3::Y, |terrain| terrain.normal_at(leg.to, 0.5));
            (self.velocity, self.bounces) = (self.velocity.reflect(normal) * ELASTICITY, self.bounces + 1);
            leg.to.y += LEPTON;
            return None;
        }
        is_down.then_some(Ending { struck: None, end: MissileEnd::Struck })
    }
}

/// The first ship that is not its firer's ally, or for a healer that is, which it comes within half a cell of.
fn first_met(leg: &Leg) -> Option<(Target, DVec3)> {
    let (view, travel) = (leg.view, leg.to - leg.from);
    let mut first: Option<(f64, u32, bool)> = None;
    view.space.ships.bvh.along(view.vectors, Path { radius: NEAR, ..Path::line(leg.from, travel) }, &mut |item| {
        let (slot, sphere) = (item as usize, &view.space.spheres[item as usize]);
        let Some((enter, _)) =
            sphere_crossing(leg.from - sphere.centre_at(leg.fraction), travel, sphere.radius.max(NEAR))
        else {
            return 1.0;
        };
        let body = &view.bodies[slot];
        let is_ally = view.teams.relation(leg.by.team, body.team) == Relation::Ally;
        if sphere.is_present() && body.id != leg.by.ship && is_ally == (leg.audience == Audience::Allies) {
            let is_large = sphere.radius > NEAR || view.catalog[body.kind].def.obstacle;
            let along = if is_large { leg.meets_hull(slot) } else { Some(enter.max(0.0)) };
            let met = along.map(|along| (along, item, is_large));
            first = met.filter(|met| first.is_none_or(|first| *met < first)).or(first);
        }
        1.0
    });
    let (along, item, is_large) = first?;
    let (body, sphere) = (&view.bodies[item as usize], &view.space.spheres[item as usize]);
    Some((body.id.into(), if is_large { leg.from + travel * along } else { sphere.centre_at(leg.fraction) }))
}

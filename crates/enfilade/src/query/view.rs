//! What a phase may read of the whole world while it writes its own column.

use fearless_simd::Level;
use glam::{DMat3, DVec3};

use super::lead::{Aimer, Sighting};
use super::posed::PosedHull;
use super::space::Space;
use crate::base::{Bounds, NEAR, Purpose, Rng, ShipId, Span, Target, Time};
use crate::defs::{Catalog, Handlings, Rules, UnitKind, ground_at};
use crate::protocol::Device;
use crate::state::{AimTarget, Armament, Body, Hull, Missile, Teams, find_body};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub catalog: &'a Catalog,
    pub handlings: &'a Handlings,
    pub rules: &'a Rules,
    pub teams: &'a Teams,
    pub seed: u64,
    pub bodies: &'a [Body],
    pub hulls: &'a [Hull],
    pub missiles: &'a [Option<Missile>],
    pub space: &'a Space,
    pub tick: Span,
    /// The step that the tick is part of.
    pub step: Span,
    pub vectors: Level,
    pub threads: bool,
}

impl<'a> View<'a> {
    pub fn rng(&self, ship: ShipId, moment: Time, purpose: Purpose) -> Rng {
        Rng::new(self.seed, ship.slot.into(), moment, purpose)
    }

    #[inline]
    pub fn body(&self, id: ShipId) -> Option<&'a Body> {
        find_body(self.bodies, id)
    }

    #[inline]
    pub fn posed(&self, slot: usize) -> PosedHull<'a> {
        let (kind, hull) = (&self.catalog[self.bodies[slot].kind], &self.hulls[slot]);
        PosedHull {
            kind,
            hull,
            moment: self.tick.end,
            track_lag: 0.0,
            vectors: self.vectors,
            strikes_last: self.rules.strike_last_face,
            only: None,
        }
    }

    /// A spacecraft is in the air once it is half a cell clear of the ground.
    pub fn is_airborne(&self, slot: usize) -> bool {
        let body = &self.bodies[slot];
        let clearance = || {
            body.pose.position.y
                - self.catalog[body.kind].stature()
                - ground_at(self.catalog.terrain(), body.pose.position)
        };
        body.unit.map_or_else(|| clearance() > NEAR, |unit| unit == UnitKind::Aircraft)
    }

    /// Metres by which a ship's turning during the step can move any point of it.
    pub fn turn_in_step(&self, slot: usize) -> f64 {
        let body = &self.bodies[slot];
        // Twice the sine of half the angle turned is the longest chord of a unit arm.
        2.0 * (body.previous.rotation.conjugate() * body.pose.rotation).xyz().length() * self.space.spheres[slot].radius
    }

    /// A box that holds a ship's faces all through the step. For a long ship it is far smaller than its sphere's.
    pub fn swept_hull(&self, slot: usize) -> Bounds {
        let (body, sphere) = (&self.bodies[slot], &self.space.spheres[slot]);
        let (hull, axes) = (&self.catalog[body.kind].shape.bounds, DMat3::from_quat(body.pose.rotation));
        let half = axes.abs() * hull.size() / 2.0 + 2.0 * self.turn_in_step(slot);
        let centre = sphere.start + axes * hull.centre();
        let (path, ball) = (Bounds::of([centre, centre + sphere.travel]), sphere.swept());
        Bounds { min: (path.min - half).max(ball.min), max: (path.max + half).min(ball.max) }
    }

    /// The components of a ship that can be picked as targets.
    pub fn components(&self, slot: usize) -> impl Iterator<Item = Target> + use<'a> {
        let (posed, ship) = (self.posed(slot), self.bodies[slot].id);
        let open = posed.kind.components.iter().filter(move |&&part| posed.is_targetable(part));
        open.map(move |&part| Target { ship, part: Some(part) })
    }

    /// A ship or a component at a fraction of the step, if it is a valid target.
    #[inline(always)]
    pub fn sight_ship(&self, target: Target, fraction: f64, even_cloaked: bool) -> Option<Sighting> {
        let body = self.body(target.ship).filter(|body| body.is_valid_target(even_cloaked))?;
        let (ship, pose) = (self.posed(target.ship.slot()), body.pose_at(fraction));
        let mut sighting = Sighting {
            position: pose.position,
            velocity: body.velocity,
            nose: pose.forward(),
            radius: ship.kind.radius,
            core: if ship.kind.has_components() {
                ship.kind.bounds.size().min_element() / 2.0
            } else {
                ship.kind.radius
            },
            evasion: ship.kind.def.evasion,
            has_ecm: body.devices.is_on(Device::Ecm),
        };
        if let Some(part) = target.part {
            let arm = pose.rotation * ship.hull.is_shown(Some(part)).then(|| ship.part_centre(part))?;
            (sighting.position, sighting.velocity) = (pose.position + arm, body.velocity_at(arm));
            sighting.core = ship.kind.parts[usize::from(part)].core;
        }
        Some(sighting)
    }

    pub fn sight(&self, aim_target: AimTarget, fraction: f64) -> Option<Sighting> {
        let (slot, id) = match aim_target {
            AimTarget::Ship(target) => return self.sight_ship(target, fraction, false),
            AimTarget::Missile { slot, id } => (slot as usize, id),
        };
        let missile = self.missiles.get(slot)?.as_ref().filter(|missile| missile.id == id)?;
        let (position, radius) =
            (missile.previous.position.lerp(missile.pose.position, fraction), self.catalog[missile.weapon].radius());
        let nose = missile.pose.forward();
        Some(Sighting {
            position,
            velocity: missile.velocity,
            nose,
            radius,
            core: radius,
            evasion: 0.0,
            has_ecm: false,
        })
    }

    /// Where a ship must point its selected guns to hit a target, if that is in their reach.
    pub fn lead_point(&self, slot: usize, arms: &Armament, target: Target) -> Option<DVec3> {
        let body = &self.bodies[slot];
        let gun = &arms.guns[arms.leading_gun(&self.catalog[body.kind], self.catalog)?];
        let lead = Aimer::new(gun, self.catalog, body.pose.position, body.velocity).lead(
            &self.sight_ship(target, 1.0, false)?,
            1.0,
            self.rules,
        );
        lead.in_range.then_some(lead.point)
    }
}

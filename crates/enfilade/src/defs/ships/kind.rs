//! A checked ship type, with its parts flattened and its guns fitted.

use super::def::{ShipDef, UnitKind};
use super::mount::{GunGroup, Mount};
use crate::base::{Bounds, FASTEST, FRAME_RATE, Fault, ShipTypeId};
use crate::defs::models::{HullShape, Part};
use crate::defs::turrets::Turret;
use crate::defs::weapons::Weapon;

/// A checked ship type in a [`Catalog`](crate::Catalog).
#[derive(Debug)]
pub struct ShipType {
    /// Its id.
    pub id: ShipTypeId,
    /// The key that it was added under.
    pub key: String,
    /// What it was made from.
    pub def: ShipDef,
    /// The sphere that holds it, which is also its shield bubble.
    pub radius: f64,
    /// The box that holds it at rest.
    pub bounds: Bounds,
    /// Tonnes.
    pub mass: f64,
    /// No part gives it a shape, so its hull is the sphere.
    pub is_sphere: bool,
    /// Its model's parts, then those of the models mounted on it, then those of its `turrets`.
    pub parts: Vec<Part>,
    /// The parts that have armour of their own.
    pub components: Vec<u16>,
    /// Its `guns`, then its model's weapons, then its `turrets`' and its `racks`.
    pub mounts: Vec<Mount>,
    /// The groups that its trigger fires.
    pub groups: Vec<GunGroup>,
    /// Its turrets.
    pub turrets: Vec<Turret>,
    /// What its definition and its weapons say is not simulated.
    pub not_simulated: Vec<String>,
    /// What loaded but cannot work as it is written.
    pub warnings: Vec<Fault>,
    pub(crate) shape: HullShape,
    /// The parts that have tracks.
    pub(crate) tracked: Vec<u16>,
    /// The components whose loss destroys it, in order.
    pub(crate) vital: Vec<u16>,
}

impl ShipType {
    /// What people call it.
    pub fn name(&self) -> &str {
        self.def.name.as_deref().unwrap_or(&self.key)
    }

    /// Whether it is hit part by part, as a capital ship is.
    pub fn has_components(&self) -> bool {
        !self.components.is_empty()
    }

    /// Whether it is a ship that can be fought, and not an obstacle or a marker.
    pub fn is_combatant(&self) -> bool {
        !self.def.obstacle && !self.def.marker
    }

    /// The `rot` of its body, if that turns as a facing. A unit that gives none has 0, and snaps.
    pub fn rot(&self) -> Option<i32> {
        self.def.body_rot()
    }

    /// Metres from its centre down to the ground that it stands on. A vehicle or a building with no model is wider than
    /// it is tall, so its sphere is sunk by half its radius.
    pub fn stature(&self) -> f64 {
        let is_squat = self.is_sphere && matches!(self.def.unit, Some(UnitKind::Vehicle | UnitKind::Building));
        -self.bounds.min.y * if is_squat { 0.5 } else { 1.0 }
    }

    /// Seconds that its body takes to turn half a circle at that `rot`.
    pub fn about_face(&self) -> Option<f64> {
        self.rot().map(|rot| if rot > 0 { f64::from(128 / rot.min(FASTEST)) / FRAME_RATE } else { 0.0 })
    }

    /// The factor on a weapon's damage to it.
    pub(crate) fn effect_of(&self, weapon: &Weapon) -> f64 {
        self.def.armour_kind.as_ref().and_then(|armour| weapon.def.versus.get(armour)).copied().unwrap_or(1.0)
    }

    /// Whether a turret's `fire` tracks fire it.
    pub(crate) fn has_fire_events(&self, turret: &Turret) -> bool {
        let mut tracks = turret.parts.iter().flat_map(|&part| &self.parts[usize::from(part)].tracks);
        tracks.any(|(name, track)| name == "fire" && !track.fire.is_empty())
    }

    /// The components whose loss destroys it.
    pub(crate) fn hulls(&self) -> impl Iterator<Item = usize> {
        self.vital.iter().map(|&part| usize::from(part))
    }

    #[inline]
    pub(crate) fn is_vital(&self, part: usize) -> bool {
        self.vital.binary_search(&(part as u16)).is_ok()
    }

    /// Whether it is struck on its triangles, and not on its bubble and its parts' boxes.
    pub(crate) fn is_struck_on_faces(&self) -> bool {
        self.has_components() || self.def.obstacle && !self.is_sphere
    }
}

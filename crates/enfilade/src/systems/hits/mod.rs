//! What a phase lists when something is struck. `effects` applies them together.

pub(crate) mod detonation;

use glam::DVec3;

use crate::base::{ShotId, Time, WeaponId};
use crate::protocol::Shooter;
use crate::query::{Hit, Ray, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Source {
    pub by: Option<Shooter>,
    pub weapon: WeaponId,
    /// Scales the weapon's effects.
    pub strength: f64,
}

/// What arrives at a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Payload {
    pub by: Option<Shooter>,
    /// A collision has none, and its strength is its damage.
    pub weapon: Option<WeaponId>,
    pub shot: Option<ShotId>,
    /// Scales the weapon's effects.
    pub strength: f64,
    /// The fraction of a firing that this is: under 1 for an instant of a sustained beam.
    pub portion: f64,
    /// It is the fringe of a stepped blast.
    pub is_fringe: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingHit {
    pub payload: Payload,
    pub hit: Hit,
    pub moment: Time,
    /// The way that it pushes, in the world.
    pub direction: DVec3,
}

impl Payload {
    pub fn new(source: Source, shot: ShotId) -> Self {
        Self {
            by: source.by,
            weapon: Some(source.weapon),
            shot: Some(shot),
            strength: source.strength,
            portion: 1.0,
            is_fringe: false,
        }
    }

    pub fn collision(by: Shooter, damage: f64) -> Self {
        Self { by: Some(by), weapon: None, shot: None, strength: damage, portion: 1.0, is_fringe: false }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { strength: self.strength * factor, ..self }
    }

    pub fn along(self, view: &View, ray: &Ray, hit: Hit) -> PendingHit {
        PendingHit {
            payload: self,
            hit,
            moment: view.step.moment(ray.when(hit.along)),
            direction: ray.travel.normalize_or_zero(),
        }
    }
}

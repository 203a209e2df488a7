//! Missiles, the countermeasures that draw them off, and the waves that some end in.

pub(crate) mod contact;
pub(crate) mod countermeasures;
pub(crate) mod flight;
pub(crate) mod guidance;
pub(crate) mod lock;

use glam::{DVec2, DVec3};

use crate::base::{Pose, ShotId, Span, Target, Time, math};
use crate::defs::Weapon;
use crate::protocol::Shooter;
use crate::state::Missile;

/// A missile about to leave a mount or a warhead.
pub(crate) struct Launcher<'a> {
    pub by: Shooter,
    pub weapon: &'a Weapon,
    pub strength: f64,
    pub muzzle: Pose,
    /// Of what it leaves.
    pub velocity: DVec3,
    pub moment: Time,
}

impl Launcher<'_> {
    pub fn launch(&self, id: ShotId, direction: DVec3, target: Option<Target>, step: &Span) -> Missile {
        let Self { by, weapon, strength, muzzle, velocity, moment } = *self;
        let previous = Pose { rotation: math::facing(direction, muzzle.rotation * DVec3::Y), ..muzzle };
        Missile {
            id,
            by,
            weapon: weapon.id,
            strength,
            launched: step.end,
            previous,
            // It rides with its ship for the rest of the step, and flies from the next.
            pose: Pose { position: previous.position + velocity * (step.end - moment).seconds(), ..previous },
            velocity: velocity * weapon.inherit_velocity(),
            spin: DVec2::ZERO,
            stick: DVec2::ZERO,
            throttle: 0.0,
            target: target.filter(|_| !(weapon.def.straight_for_players && by.player)),
            decoy: None,
            hit_points: weapon.def.hit_points,
            turned: DVec3::ZERO,
            claims: 0,
        }
    }
}

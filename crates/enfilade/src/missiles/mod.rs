//! Missiles, the countermeasures that draw them off, and the waves that some end in.

mod contact;
mod countermeasures;
mod flight;
mod guidance;
pub(crate) mod racks;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub(crate) use self::contact::{Verdict, judge};
pub(crate) use self::countermeasures::Countermeasure;
use crate::guns::firing::Firing;
use crate::math::{self, Pose};
use crate::time::{Span, Time};
use crate::turrets::Mark;
use crate::{Shooter, ShotId, Target, WeaponId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Missile {
    pub id: ShotId,
    pub by: Shooter,
    pub weapon: WeaponId,
    strength: f64,
    pub launched: Time,
    /// At the start of the step.
    pub previous: Pose,
    /// At the end of the step.
    pub pose: Pose,
    pub velocity: DVec3,
    /// Radians a second: pitch up, and yaw left.
    spin: DVec2,
    /// From -1 to 1, on the same axes.
    stick: DVec2,
    pub throttle: f64,
    pub target: Option<Target>,
    decoy: Option<ShotId>,
    pub hit_points: Option<f64>,
    /// The sum of its turning, in which weaving cancels out and circling does not.
    turned: DVec3,
    /// The turrets that are tracking it.
    pub claims: u32,
}

impl Missile {
    pub fn new(
        id: ShotId,
        by: Shooter,
        strength: f64,
        firing: &Firing,
        direction: DVec3,
        ship_velocity: DVec3,
        step: &Span,
    ) -> Self {
        let def = &firing.weapon.def;
        let velocity = ship_velocity * firing.weapon.inherit_velocity();
        let previous = Pose {
            position: firing.muzzle.position,
            rotation: math::facing(direction, firing.muzzle.rotation * DVec3::Y),
        };
        let target = match firing.mark {
            Some(Mark::Ship(target)) if !(def.straight_for_players && by.player) => Some(target),
            _ => None,
        };
        Self {
            id,
            by,
            weapon: firing.weapon.id,
            strength,
            launched: step.end,
            previous,
            // It rides with its ship for the rest of the step, and flies from the next.
            pose: Pose {
                position: previous.position + ship_velocity * (step.end - firing.moment).seconds(),
                ..previous
            },
            velocity,
            spin: DVec2::ZERO,
            stick: DVec2::ZERO,
            throttle: 0.0,
            target,
            decoy: None,
            hit_points: def.hit_points,
            turned: DVec3::ZERO,
            claims: 0,
        }
    }
}

/// A wave spreading from where a shot or a missile ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Wave {
    pub id: ShotId,
    pub by: Shooter,
    pub weapon: WeaponId,
    pub strength: f64,
    pub centre: DVec3,
    pub began: Time,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Missiles {
    /// A missile keeps its slot, so that the caches can follow it.
    pub slots: Vec<Option<Missile>>,
    free: Vec<u32>,
    /// In order of id.
    pub countermeasures: Vec<Countermeasure>,
    pub waves: Vec<Wave>,
}
crate::world::clone_reusing!(Missiles: slots, free, countermeasures, waves);

impl Missiles {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Missile> {
        self.slots.iter().flatten()
    }

    pub fn add(&mut self, missile: Missile) {
        match self.free.pop() {
            Some(slot) => self.slots[slot as usize] = Some(missile),
            None => self.slots.push(Some(missile)),
        }
    }

    pub fn remove(&mut self, slot: usize) {
        self.free.extend(self.slots[slot].take().map(|_| slot as u32));
    }

    /// Whether a stored state's free list agrees with its slots.
    pub fn is_sound(&self) -> bool {
        self.free.len() + self.iter().count() == self.slots.len()
            && self.free.iter().all(|&slot| matches!(self.slots.get(slot as usize), Some(None)))
    }
}

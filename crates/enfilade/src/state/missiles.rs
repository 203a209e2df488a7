//! Missiles, the countermeasures that draw them off, and the waves that some end in.

use glam::{DVec2, DVec3};

use crate::base::{Pose, ShotId, Target, Time, WeaponId, clone_reusing};
use crate::protocol::Shooter;

#[derive(Clone, Debug)]
pub(crate) struct Missile {
    pub id: ShotId,
    pub by: Shooter,
    pub weapon: WeaponId,
    pub strength: f64,
    pub launched: Time,
    /// At the start of the step.
    pub previous: Pose,
    /// At the end of the step.
    pub pose: Pose,
    pub velocity: DVec3,
    /// Radians a second: pitch up, and yaw left.
    pub spin: DVec2,
    /// From -1 to 1, on the same axes.
    pub stick: DVec2,
    pub throttle: f64,
    pub target: Option<Target>,
    pub decoy: Option<ShotId>,
    pub hit_points: Option<f64>,
    /// The sum of its turning, in which weaving cancels out and circling does not.
    pub turned: DVec3,
    /// The turrets that are tracking it.
    pub claims: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Countermeasure {
    pub id: ShotId,
    pub dropped: Time,
    pub start: DVec3,
    pub velocity: DVec3,
    pub is_spent: bool,
}

impl Countermeasure {
    pub fn position_at(&self, moment: Time) -> DVec3 {
        self.start + self.velocity * (moment - self.dropped).seconds()
    }
}

/// A wave spreading from where a shot or a missile ended.
#[derive(Clone, Debug)]
pub(crate) struct Wave {
    pub id: ShotId,
    pub by: Shooter,
    pub weapon: WeaponId,
    pub strength: f64,
    pub centre: DVec3,
    pub began: Time,
}

#[derive(Debug, Default)]
pub(crate) struct Missiles {
    /// A missile keeps its slot, so that the caches can follow it.
    pub slots: Vec<Option<Missile>>,
    pub free: Vec<u32>,
    /// In order of id.
    pub countermeasures: Vec<Countermeasure>,
    pub waves: Vec<Wave>,
}
clone_reusing!(Missiles: slots, free, countermeasures, waves);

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

    fn index_of(&self, id: ShotId) -> Option<usize> {
        let oldest = self.countermeasures.first()?.id.0;
        self.countermeasures
            .binary_search_by_key(&id.0.wrapping_sub(oldest), |decoy| decoy.id.0.wrapping_sub(oldest))
            .ok()
    }

    pub fn countermeasure(&self, id: ShotId) -> Option<&Countermeasure> {
        self.index_of(id).map(|index| &self.countermeasures[index])
    }

    pub fn spend(&mut self, id: ShotId) {
        if let Some(index) = self.index_of(id) {
            self.countermeasures[index].is_spent = true;
        }
    }

    /// Whether a stored state's free list agrees with its slots.
    pub fn is_valid(&self) -> bool {
        self.free.len() + self.iter().count() == self.slots.len()
            && self.free.iter().all(|&slot| matches!(self.slots.get(slot as usize), Some(None)))
    }
}

//! Which numbers of each type are its figures, and how finely each is kept.
//!
//! These lists are part of the format. A figure may be added at the end of one that has no parts, and nothing else may
//! change. A field that is in no list is still recorded, exactly.

use std::hash::{BuildHasher, Hash};
use std::mem::discriminant;

use enfilade::glam::{DQuat, DVec3, DVec4};
use enfilade::{
    Contact, Event, EventKind, Frame, MissileFrame, PartFrame, Pose, Quadrant, Quadrants, ShipFrame, ShipId, Shooter,
    ShotFrame, ShotId,
};
use rustc_hash::FxBuildHasher;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Held;

// Steps to the unit. Each is a power of two, so whole numbers and halves come back exactly.
const METRE: f64 = 256.0;
const SPEED: f64 = 256.0;
const TURN: f64 = 32768.0;
const SHARE: f64 = 1024.0;
const SECOND: f64 = 1_048_576.0;
const DAMAGE: f64 = 65536.0;

/// A type that a column can hold.
pub(super) trait Packed: Clone + PartialEq + Serialize + DeserializeOwned {
    /// The same for items that are likely to differ only in their figures. It decides nothing but the size.
    fn family(&self) -> u64 {
        0
    }

    /// Shows each of its figures, in a fixed order.
    fn figures(&mut self, figures: &mut impl Figures);
}

/// Takes figures out of an item, or puts them back.
pub(super) trait Figures: Sized {
    /// It puts them back.
    const RESTORES: bool;

    /// Returns what is to stand in a figure's place.
    fn swap(&mut self, figure: i64) -> i64;

    #[inline]
    fn real(&mut self, value: &mut f64, steps: f64) {
        *value = self.swap((*value * steps) as i64) as f64 / steps;
    }

    #[inline]
    fn vector(&mut self, vector: &mut DVec3, steps: f64) {
        vector.as_mut().iter_mut().for_each(|axis| self.real(axis, steps));
    }

    #[inline]
    fn pose(&mut self, pose: &mut Pose) {
        self.vector(&mut pose.position, METRE);
        let mut turn = DVec4::from(pose.rotation);
        turn.as_mut().iter_mut().for_each(|axis| self.real(axis, TURN));
        pose.rotation = DQuat::from_vec4(if Self::RESTORES { turn.normalize_or(DVec4::W) } else { turn });
    }

    #[inline]
    fn shares(&mut self, shares: &mut Quadrants) {
        Quadrant::ALL.into_iter().for_each(|side| self.real(&mut shares[side], SHARE));
    }

    #[inline]
    fn shot(&mut self, shot: &mut ShotId) {
        shot.0 = self.swap(shot.0.into()) as u32;
    }

    #[inline]
    fn ship(&mut self, ship: &mut ShipId) {
        *ship = ShipId::from_bits(self.swap(ship.to_bits() as i64) as u64);
    }

    #[inline]
    fn index(&mut self, index: &mut Option<u16>) {
        let figure = self.swap(index.map_or(0, |index| i64::from(index) + 1));
        *index = u16::try_from(figure.wrapping_sub(1)).ok();
    }

    #[inline]
    fn shooter(&mut self, by: &mut Shooter) {
        self.tagged(&mut by.ship, &mut by.tag);
        self.index(&mut by.mount);
    }

    /// A scenario's tags are its ships' slots, so the difference costs nothing.
    #[inline]
    fn tagged(&mut self, ship: &mut ShipId, tag: &mut u64) {
        let beyond = self.swap(tag.wrapping_sub(ship.slot() as u64) as i64);
        self.ship(ship);
        *tag = (beyond as u64).wrapping_add(ship.slot() as u64);
    }

    fn contact(&mut self, contact: &mut Contact) {
        self.tagged(&mut contact.ship, &mut contact.tag);
        contact.by.iter_mut().for_each(|by| self.shooter(by));
        contact.shot.iter_mut().for_each(|shot| self.shot(shot));
        self.vector(&mut contact.at, METRE);
        self.vector(&mut contact.local, METRE);
        self.vector(&mut contact.normal, SHARE);
        contact.quadrant = Quadrant::ALL[self.swap(contact.quadrant as i64) as usize % 4];
        self.index(&mut contact.part);
    }
}

fn family(of: impl Hash) -> u64 {
    FxBuildHasher.hash_one(of)
}

/// A frame without the lists that have columns of their own.
impl Packed for Frame {
    fn figures(&mut self, _: &mut impl Figures) {}
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ShipAndParts {
    pub ship: ShipFrame,
    pub parts: Vec<PartFrame>,
}

impl Packed for ShipAndParts {
    fn family(&self) -> u64 {
        self.ship.id.slot() as u64
    }

    fn figures(&mut self, figures: &mut impl Figures) {
        let ship = &mut self.ship;
        figures.pose(&mut ship.pose);
        figures.vector(&mut ship.velocity, SPEED);
        for share in [&mut ship.throttle, &mut ship.cloak, &mut ship.nova_charge] {
            figures.real(share, SHARE);
        }
        figures.shares(&mut ship.shields);
        figures.shares(&mut ship.armour);
        if let Some(transit) = &mut ship.transit {
            figures.real(&mut transit.progress, SECOND);
            figures.real(&mut transit.elapsed, SECOND);
        }
        self.parts.iter_mut().for_each(|part| figures.pose(&mut part.pose));
    }
}

impl Packed for ShotFrame {
    fn family(&self) -> u64 {
        family((self.weapon, self.side as u8, self.player))
    }

    fn figures(&mut self, figures: &mut impl Figures) {
        let (mut velocity, mut age) = (self.velocity.as_dvec3(), f64::from(self.age));
        figures.shot(&mut self.id);
        figures.vector(&mut self.position, METRE);
        figures.vector(&mut velocity, SPEED);
        figures.real(&mut age, SECOND);
        (self.velocity, self.age) = (velocity.as_vec3(), age as f32);
    }
}

impl Packed for MissileFrame {
    fn family(&self) -> u64 {
        self.id.0.into()
    }

    fn figures(&mut self, figures: &mut impl Figures) {
        figures.pose(&mut self.pose);
        figures.vector(&mut self.velocity, SPEED);
        figures.real(&mut self.throttle, SHARE);
        figures.real(&mut self.age, SECOND);
    }
}

impl Packed for Held {
    fn family(&self) -> u64 {
        family((self.weapon, self.hold))
    }

    fn figures(&mut self, figures: &mut impl Figures) {
        figures.real(&mut self.seconds, SECOND);
    }
}

impl Packed for Event {
    fn family(&self) -> u64 {
        let (kind, side) = (discriminant(&self.kind), |by: &Shooter| (by.team, by.player));
        match &self.kind {
            EventKind::Fired { by, weapon, heard: flag, .. } | EventKind::Beam { by, weapon, struck: flag, .. } => {
                family((kind, side(by), weapon, flag))
            }
            EventKind::Hit { contact, layer, .. } => {
                family((kind, contact.by.as_ref().map(side), contact.weapon, layer))
            }
            EventKind::Glanced { contact, why, .. } => {
                family((kind, contact.by.as_ref().map(side), contact.weapon, *why as u8))
            }
            EventKind::ShotBurst { weapon, .. } => family((kind, weapon)),
            _ => family(kind),
        }
    }

    fn figures(&mut self, figures: &mut impl Figures) {
        self.id.tick = figures.swap(self.id.tick as i64) as u64;
        self.id.index = figures.swap(self.id.index.into()) as u32;
        figures.real(&mut self.time, SECOND);
        match &mut self.kind {
            EventKind::Fired { by, shot, muzzle, velocity, .. } => {
                figures.shooter(by);
                figures.shot(shot);
                figures.pose(muzzle);
                figures.vector(velocity, SPEED);
            }
            EventKind::Beam { by, shot, from, to, charge, .. } => {
                figures.shooter(by);
                figures.shot(shot);
                figures.vector(from, METRE);
                figures.vector(to, METRE);
                figures.real(charge, SHARE);
            }
            EventKind::Hit { contact, damage: amount, .. } | EventKind::Glanced { contact, strength: amount, .. } => {
                figures.contact(contact);
                // A figure holds no more than this, so a greater amount stays in the rest.
                if amount.abs() < i64::MAX as f64 / DAMAGE {
                    figures.real(amount, DAMAGE);
                }
            }
            EventKind::ShotBurst { shot, at, .. } => {
                figures.shot(shot);
                figures.vector(at, METRE);
            }
            EventKind::CaseEjected { ship, ejector, .. } => {
                figures.ship(ship);
                figures.pose(ejector);
            }
            _ => {}
        }
    }
}

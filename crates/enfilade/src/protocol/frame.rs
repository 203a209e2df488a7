//! The plain, read-only picture of a world that drawing needs.

use std::ops::Range;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::events::Demise;
use super::relations::Side;
use super::transit::{Portal, TransitFrame, TunnelFrame};
use crate::base::{Pose, ShipId, ShipTypeId, ShotId, TeamId, WeaponId};
use crate::defs::Quadrants;

/// Everything that can be seen at one moment. [`World::write_frame`](crate::World::write_frame) fills it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The moment shown, in seconds.
    pub time: f64,
    /// Ships and wrecks, in order of [slot](ShipId::slot).
    pub ships: Vec<ShipFrame>,
    /// The parts of all of them.
    pub parts: Vec<PartFrame>,
    /// Shots in flight, in no order.
    pub shots: Vec<ShotFrame>,
    /// Missiles and projectiles in flight.
    pub missiles: Vec<MissileFrame>,
    /// Countermeasures in flight.
    pub countermeasures: Vec<CountermeasureFrame>,
    /// Spreading waves.
    pub waves: Vec<WaveFrame>,
    /// Gates' and warps' tunnels.
    pub tunnels: Vec<TunnelFrame>,
}

impl Frame {
    /// The ship with this id.
    pub fn ship(&self, id: ShipId) -> Option<&ShipFrame> {
        let index = self.ships.binary_search_by_key(&id.slot, |ship| ship.id.slot).ok()?;
        Some(&self.ships[index]).filter(|ship| ship.id == id)
    }

    /// A ship's parts, in the order of its type's [`parts`](crate::ShipType::parts).
    pub fn parts_of(&self, ship: &ShipFrame) -> &[PartFrame] {
        &self.parts[ship.parts.start as usize..ship.parts.end as usize]
    }
}

/// A ship in a [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShipFrame {
    /// The ship.
    pub id: ShipId,
    /// Its type.
    pub kind: ShipTypeId,
    /// Its team.
    pub team: TeamId,
    /// Its team's side.
    pub side: Side,
    /// It is a player's.
    pub player: bool,
    /// The host's own tag.
    pub tag: u64,
    /// In the world.
    pub pose: Pose,
    /// Metres a second.
    pub velocity: DVec3,
    /// Its engines' effort: 0 to 1, 2 under afterburner and -1 in reverse.
    pub throttle: f64,
    /// What is left of each shield, from 0 to 1.
    pub shields: Quadrants,
    /// What is left of each quadrant's armour, from 0 to 1. With components, all four are the weakest hull's.
    pub armour: Quadrants,
    /// How far its cloak has come on, from 0 to 1.
    pub cloak: f64,
    /// Its spectral shields are on.
    pub spectral: bool,
    /// It has a shield generator left.
    pub shield_generator: bool,
    /// Its nova's charge, from 0 to 1.
    pub nova_charge: f64,
    /// It is destroyed, and ending like this.
    pub wreck: Option<Demise>,
    /// It is out of the world, between gates or in a warp, and must not be drawn.
    pub hidden: bool,
    /// The plane that cuts it, in the world.
    pub portal: Option<Portal>,
    /// Its jump or warp.
    pub transit: Option<TransitFrame>,
    /// Where its parts are in [`Frame::parts`].
    pub parts: Range<u32>,
}

/// A part in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartFrame {
    /// In its ship's frame.
    pub pose: Pose,
    /// It is neither lost nor a wreck in waiting.
    pub shown: bool,
}

/// A shot in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShotFrame {
    /// The shot.
    pub id: ShotId,
    /// Its weapon.
    pub weapon: WeaponId,
    /// Its firer's side.
    pub side: Side,
    /// A player fired it.
    pub player: bool,
    /// In the world.
    pub position: DVec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// Seconds since it was fired.
    pub age: f32,
}

/// A missile or a projectile in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissileFrame {
    /// The missile.
    pub id: ShotId,
    /// Its weapon.
    pub weapon: WeaponId,
    /// Its launcher's side.
    pub side: Side,
    /// In the world.
    pub pose: Pose,
    /// Metres a second.
    pub velocity: DVec3,
    /// Its motor's effort, from 0 to 2.
    pub throttle: f64,
    /// Seconds since it was launched.
    pub age: f64,
    /// The ship that it homes on.
    pub target: Option<ShipId>,
}

/// A countermeasure in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CountermeasureFrame {
    /// The countermeasure.
    pub id: ShotId,
    /// In the world.
    pub position: DVec3,
    /// Seconds since it was dropped.
    pub age: f64,
}

/// A missile's wave in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveFrame {
    /// The missile that made it.
    pub id: ShotId,
    /// Its weapon.
    pub weapon: WeaponId,
    /// In the world.
    pub centre: DVec3,
    /// Metres to its front.
    pub radius: f64,
    /// How much of its time has gone, from 0 to 1.
    pub progress: f64,
}

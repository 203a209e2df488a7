//! What a host can read of one ship, for a HUD, an inspector or a report.

use std::fmt;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::commands::{Controls, Systems};
use super::orders::Order;
use crate::base::{Pose, ShipId, ShipTypeId, ShotId, Target, TeamId, WeaponId};
use crate::defs::{Power, Quadrants};

/// A ship as it is now. The full values are in its [`ShipDef`](crate::ShipDef).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShipStatus {
    /// The ship.
    pub id: ShipId,
    /// Its type.
    pub kind: ShipTypeId,
    /// Its team.
    pub team: TeamId,
    /// It is a player's.
    pub player: bool,
    /// The host's own tag.
    pub tag: u64,
    /// It is not a wreck.
    pub alive: bool,
    /// It is a valid target: alive, targetable and not cloaked.
    pub targetable: bool,
    /// It is out of the world, between gates or in a warp. Nothing can touch it.
    pub hidden: bool,
    /// What the engine runs for it.
    pub systems: Systems,
    /// Its host flies it, but it is [`TakenOver`](crate::EventKind::TakenOver) for now.
    pub taken_over: bool,
    /// In the world.
    pub pose: Pose,
    /// Metres a second.
    pub velocity: DVec3,
    /// The top of its stack.
    pub order: Order,
    /// As the host or its order last set them.
    pub controls: Controls,
    /// What it is aiming at.
    pub target: Option<Target>,
    /// Each quadrant's shield.
    pub shields: Quadrants,
    /// A player's reserves, fore and aft.
    pub reserves: [f64; 2],
    /// Each quadrant's armour. With components, all four are the weakest hull's.
    pub armour: Quadrants,
    /// What is left of its weakest quadrant or hull, from 0 to 1.
    pub integrity: f64,
    /// How well it works, given its damage.
    pub condition: Condition,
    /// Seconds for which a weapon has left it [`Unpowered`](crate::Status::Unpowered).
    pub unpowered: f64,
    /// Seconds for which a weapon has left its [guns disabled](crate::Status::GunsDisabled).
    pub guns_disabled: f64,
    /// The fraction of its top speed that limpets take, if it carries any. [`World::limpets`](crate::World::limpets)
    /// says whose.
    pub limpet: Option<f64>,
    /// How its power is shared.
    pub power: Power,
    /// Seconds of afterburner left.
    pub afterburner_fuel: f64,
    /// Its guns' charge, unless that is unlimited.
    pub charge: Option<f64>,
    /// Its ammunition, unless that is unlimited.
    pub rounds: Option<u32>,
    /// The selected gun group.
    pub group: u16,
    /// The trigger fires every group.
    pub full_guns: bool,
    /// A selected pair fires together.
    pub synchronised: bool,
    /// Its nova's charge, from 0 to 1.
    pub nova_charge: f64,
    /// Blind fire has its target, and is aiming the guns.
    pub aiming_blind: bool,
    /// The weapon of the armed racks.
    pub armed: Option<WeaponId>,
    /// How far the armed missile has locked, from 0 to 1. It is `None` while no lock is possible or needed.
    pub lock: Option<f64>,
    /// A missile is homing on it.
    pub missile_warning: bool,
    /// Countermeasures left.
    pub countermeasures: u32,
    /// Its ECM, if it has one.
    pub ecm: Option<DeviceStatus>,
    /// Its cloak, if it has one.
    pub cloak: Option<DeviceStatus>,
    /// Its spectral shields, if it has them.
    pub spectral_shields: Option<DeviceStatus>,
    /// Its blind fire, if it has that.
    pub blind_fire: Option<DeviceStatus>,
}

/// How well a damaged ship works. Each figure is 1 when it is whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    /// Scales shield recharge: the mean of the four quadrants' armour.
    pub shields: f64,
    /// Scales gun recharge, and under 0.9 causes misfires: half the fore armour and a quarter of each side's.
    pub guns: f64,
    /// Scales cruising speed: a quarter plus three quarters of the aft armour, times the fraction of engines left.
    pub speed: f64,
}

/// A device as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeviceStatus {
    /// It is switched on.
    pub on: bool,
    /// From 0 to 1.
    pub charge: f64,
}

/// A mount as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MountStatus {
    /// What is on it.
    pub weapon: WeaponId,
    /// Its muzzle, in the world.
    pub muzzle: Pose,
    /// Why it did not fire in the last step, or `None` if it did.
    pub hold: Option<Hold>,
    /// Missiles left, in a rack or a missile turret.
    pub stock: Option<u32>,
    /// The fraction of its limit, from 0 to 1, if its weapon heats it.
    pub heat: Option<f64>,
    /// It has reached that limit, and cannot fire until it has cooled.
    pub overheated: bool,
}

/// What a turret is tracking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias("target"))]
pub enum Quarry {
    /// A ship or a component.
    Ship(Target),
    /// A missile.
    Missile(ShotId),
}

/// What a missile turret is doing. It starts with no missiles, so it loads first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LauncherState {
    /// Looking for the target nearest its nose.
    Searching,
    /// Turning after a target, and launching.
    Tracking,
    /// Out of missiles, for 1 s.
    Empty,
    /// Playing its `reload` track, for 8 s.
    Loading,
    /// Playing that backward, for 3 s.
    Closing,
}

/// A turret as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurretStatus {
    /// Its pivot in the world, with -Z at yaw 0 and +Y along its yaw axis.
    pub base: Pose,
    /// Degrees.
    pub yaw: f64,
    /// Degrees.
    pub pitch: f64,
    /// What it is tracking.
    pub quarry: Option<Quarry>,
    /// Why it did not fire in the last step, or `None` if it did.
    pub hold: Option<Hold>,
    /// How fast a spinning turret's barrels go, from 0 to 1.
    pub spin: f64,
    /// A missile turret's state.
    pub launcher: Option<LauncherState>,
}

/// A part as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartStatus {
    /// In the world.
    pub pose: Pose,
    /// It is neither lost nor a wreck in waiting.
    pub shown: bool,
    /// What is left of its assembly's armour.
    pub armour: f64,
}

/// Why a weapon is not firing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Display` describes each one")]
#[doc(alias("cooldown"))]
pub enum Hold {
    TriggerUp,
    NotSelected,
    Refiring,
    NoCharge,
    NoRounds,
    PartnersTurn,
    Misfired,
    Charging,
    Cloaked,
    Jumping,
    Docked,
    Disabled,
    Destroyed,
    NoRoom,
    CapitalShip,
    NoTarget,
    OutOfRange,
    OutOfArc,
    Turning,
    OwnHull,
    AllyInTheWay,
    NoLock,
    Reloading,
    Unsuited,
    TerrainInTheWay,
    Overheated,
    Moving,
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TriggerUp => "the trigger is not held",
            Self::NotSelected => "its group is not selected",
            Self::Refiring => "it is between shots",
            Self::NoCharge => "the charge does not cover the volley",
            Self::NoRounds => "it is out of ammunition",
            Self::PartnersTurn => "it is its partner's turn",
            Self::Misfired => "it is damaged and misfired",
            Self::Charging => "it is charging",
            Self::Cloaked => "the ship is cloaked",
            Self::Jumping => "the ship is jumping",
            Self::Docked => "the ship is docked",
            Self::Disabled => "the guns are disabled",
            Self::Destroyed => "it is destroyed",
            Self::NoRoom => "the world has no room for another shot",
            Self::CapitalShip => "these rules fire no fixed guns on a ship with components",
            Self::NoTarget => "it has no target",
            Self::OutOfRange => "its target is out of range",
            Self::OutOfArc => "its target is outside its arc",
            Self::Turning => "it is not on target",
            Self::OwnHull => "its own hull is in the way",
            Self::AllyInTheWay => "an ally is in the way",
            Self::NoLock => "it has no lock",
            Self::Reloading => "it is reloading",
            Self::Unsuited => "it is not for targets on the ground, or not for those in the air",
            Self::TerrainInTheWay => "the ground is in the way",
            Self::Overheated => "it is overheated",
            Self::Moving => "the ship must halt to fire",
        })
    }
}

/// Where a ray met a ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// The ship.
    pub ship: ShipId,
    /// The part, unless it was the bubble or a sphere.
    pub part: Option<u16>,
    /// Metres along the ray.
    pub distance: f64,
    /// The point, in the world.
    pub at: DVec3,
    /// The surface's outward normal, in the world.
    pub normal: DVec3,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The surviving team, or among allies the first to spawn. It is `None` if nobody survived.
    pub winner: Option<TeamId>,
}

//! What a host can ask of a world.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::devices::Device;
use super::orders::Order;
use super::relations::Relation;
use crate::base::{Pose, ShipId, ShipTypeId, ShotId, Target, TeamId, WeaponId, math};
use crate::defs::{Power, Quadrants, Skill};

/// A pilot's hands: everything that is held rather than pressed. They stay as set until they are set again.
///
/// The `fight` order does nothing but produce these, so a host can read them and fly the ship itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// From -1 to 1. Positive raises the nose.
    pub pitch: f32,
    /// From -1 to 1. Positive turns the nose right.
    pub yaw: f32,
    /// From -1 to 1. Positive lowers the right wing.
    pub roll: f32,
    /// From -1 to 1. Positive slides right.
    pub strafe: f32,
    /// From 0 to 1.
    pub throttle: f32,
    /// Burns fuel for twice the top speed.
    pub afterburner: bool,
    /// Burns fuel to fly backward, on a ship that can.
    pub reverse: bool,
    /// Holds the guns' trigger. On a cloaked ship it uncloaks instead.
    pub fire: bool,
    /// Charges its nova whichever guns are selected, and fires it when let go.
    pub nova: bool,
    /// Launches one missile each time that it becomes true. On a cloaked ship it uncloaks instead.
    pub launch: bool,
    /// Drops one countermeasure each time that it becomes true.
    pub countermeasure: bool,
    /// From -1 to 1. Positive moves a player's shields forward, and negative aft.
    pub balance: f32,
    /// A bit for each gun group that the trigger must not fire. The top bit covers all later groups too.
    pub held_groups: u32,
}

/// The parts of a ship's life that the engine runs. A host turns off those that its own game keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Systems {
    /// The flight model. Without it the ship goes only where [`Command::Move`] puts it.
    pub flight: bool,
    /// Bouncing off other ships.
    pub collisions: bool,
    /// Damage and other effects. Without it each contact is reported as [`Glanced`](crate::EventKind::Glanced).
    pub damage: bool,
}

impl Default for Systems {
    fn default() -> Self {
        Self { flight: true, collisions: true, damage: true }
    }
}

/// Factors on one ship's stats, each 1 by default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(alias("modifier", "stats"))]
pub struct ShipScale {
    /// On its top speed.
    pub speed: f64,
    /// On its turn rates.
    pub turn_rate: f64,
    /// On how fast its shields recharge.
    pub shield_recharge: f64,
    /// On how fast its guns recharge.
    pub gun_recharge: f64,
    /// On the damage that it takes. At 0 it is invulnerable.
    pub damage_taken: f64,
}

impl Default for ShipScale {
    fn default() -> Self {
        Self { speed: 1.0, turn_rate: 1.0, shield_recharge: 1.0, gun_recharge: 1.0, damage_taken: 1.0 }
    }
}

/// Factors on one mount's stats, each 1 by default. Shots in flight keep the stats that they left with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(alias("modifier"))]
pub struct MountScale {
    /// On its damage and its other effects.
    pub effects: f64,
    /// On its fire rate.
    pub fire_rate: f64,
    /// On the energy that it spends.
    pub energy: f64,
    /// On the speed of its shots.
    pub speed: f64,
}

impl Default for MountScale {
    fn default() -> Self {
        Self { effects: 1.0, fire_rate: 1.0, energy: 1.0, speed: 1.0 }
    }
}

/// A ship to put into a world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    /// Its type.
    pub kind: ShipTypeId,
    /// Its team.
    pub team: TeamId,
    /// Where it starts.
    pub pose: Pose,
    /// Metres a second.
    pub velocity: DVec3,
    /// Its first order.
    pub order: Order,
    /// How well it fights under orders.
    pub skill: Skill,
    /// It has a player's reserves, blind fire and sounds. Any number of ships may.
    pub player: bool,
    /// What the engine runs for it.
    pub systems: Systems,
    /// The host's own number for it, which events carry.
    pub tag: u64,
}

impl Spawn {
    /// A ship at rest that faces -Z and fights.
    pub fn new(kind: ShipTypeId, team: TeamId, at: impl Into<DVec3>) -> Self {
        Self {
            kind,
            team,
            pose: Pose::at(at.into()),
            velocity: DVec3::ZERO,
            order: Order::Fight(None),
            skill: Skill::default(),
            player: false,
            systems: Systems::default(),
            tag: 0,
        }
    }

    /// Points its nose this way, upright.
    pub fn facing(mut self, direction: impl Into<DVec3>) -> Self {
        self.pose.rotation = math::facing(direction.into(), DVec3::Y);
        self
    }

    /// Starts it moving.
    pub fn moving(self, velocity: impl Into<DVec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Gives it another first order.
    pub fn ordered(self, order: Order) -> Self {
        Self { order, ..self }
    }
}

/// A shot that the host makes, at no cost and from no mount. It starts with the next step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LooseShot {
    /// A gun, which gives it its effects.
    pub weapon: WeaponId,
    /// The ship that gets the credit, and that it cannot hit.
    pub owner: Option<ShipId>,
    /// Where it starts.
    pub position: DVec3,
    /// Metres a second.
    pub velocity: DVec3,
    /// Seconds. Default: the gun's.
    pub lifetime: Option<f64>,
}

/// A change to one ship, for [`World::command`](crate::World::command) and [`World::schedule`](crate::World::schedule).
///
/// Mounts, turrets, groups and parts are indices into the lists of the ship's [`ShipType`](crate::ShipType).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Sets its controls. Orders that fly the ship set them again; [`Order::Manual`] leaves them.
    Controls(Controls),
    /// Holds its trigger for this many seconds, or for longer if it is already held that long.
    Fire(f64),
    /// Launches one missile from the armed rack.
    Launch,
    /// Drops one countermeasure.
    DropCountermeasure,
    /// Picks what its blind fire, fixed beams and missiles aim at.
    Target(Option<Target>),
    /// Turns full guns off or, if it is off, selects the next gun group.
    NextGroup,
    /// Selects a gun group, and turns full guns off.
    SelectGroup(u16),
    /// Makes the trigger fire every group. It needs two or more.
    FullGuns(bool),
    /// Makes a selected pair fire together, or else in turn.
    Synchronise(bool),
    /// Arms the racks that hold this weapon.
    Arm(WeaponId),
    /// Switches a device that the ship has.
    Device(Device, bool),
    /// Shares out its power.
    Power(Power),

    /// Puts an order on top of its stack.
    Order(Order),
    /// Empties its stack, and gives it this order. This is how a player's ship goes to and from autopilot.
    /// A jump or a warp runs to its end first, unless this order is another.
    ReplaceOrders(Order),
    /// Replaces the places that a unit, or a ship with a `rot`, goes to in turn under `fight` or `drift`. It goes
    /// straight to each, whatever its height, and under `fight` stops on the way only to use its fixed guns.
    Waypoints(Vec<DVec3>),
    /// Gives a turret, or with `None` every turret, a target to keep while it is valid.
    TurretTarget {
        /// Which.
        turret: Option<u16>,
        /// `None` lets it choose for itself again.
        target: Option<Target>,
    },
    /// Frees its turrets from their arc masks, or binds them again.
    FreeArcs(bool),
    /// Stops all of its weapons, or lets them fire again.
    DisableGuns(bool),
    /// Marks it as jumping, by the host's own means: it fires nothing and takes no harm.
    Jumping(bool),
    /// Takes it out of the world, alive, until it warps or jumps in; or with `false` puts it back where it stands.
    Withdraw(bool),
    /// Lets pilots, turrets and missiles pick it, or not.
    Targetable(bool),

    /// Takes it to this pose by the end of the next step, sweeping the way there.
    Move {
        /// Where to.
        pose: Pose,
        /// Metres a second, for lead and for what its shots inherit.
        velocity: DVec3,
    },
    /// Puts it at this pose now, sweeping nothing.
    Teleport {
        /// Where.
        pose: Pose,
        /// Metres a second.
        velocity: DVec3,
    },
    /// Fixes it to another ship where it now stands, or with `None` lets it go. A docked ship fires nothing.
    Dock(Option<ShipId>),
    /// Chooses what the engine runs for it.
    Systems(Systems),
    /// Moves it to another team.
    Team(TeamId),
    /// Makes it a player's, or not.
    Player(bool),
    /// Sets its shields.
    Shields(Quadrants),
    /// Sets its armour, or with components sets its hull's to the least of the four. A quadrant with none destroys it.
    Armour(Quadrants),
    /// Sets a component's armour. With none it is lost.
    ComponentArmour {
        /// Any part of the component's assembly.
        part: u16,
        /// Its new armour.
        armour: f64,
    },
    /// Sets its gun charge.
    Charge(f64),
    /// Sets its ammunition. `None` is unlimited.
    Rounds(Option<u32>),
    /// Puts another weapon on a mount. A rack is filled.
    Weapon {
        /// Which.
        mount: u16,
        /// The new weapon.
        weapon: WeaponId,
    },
    /// Scales its stats.
    Scale(ShipScale),
    /// Scales a mount's stats, or with `None` every mount's.
    ScaleMount {
        /// Which.
        mount: Option<u16>,
        /// The factors.
        scale: MountScale,
    },
    /// Plays the track of this name on every part that has one.
    PlayTrack {
        /// The track's name.
        name: String,
        /// 1 is full pace, and a negative pace plays it backward.
        pace: f64,
    },
    /// Destroys it, to nobody's credit.
    Destroy,
    /// Takes it out of the world whole.
    Remove,
    /// Restores up to this much armour to each quadrant and each component that is left, and clears its limpets.
    Repair(f64),
}

/// Any change to a world, as data that can be [applied](crate::World::apply), [scheduled](crate::World::schedule_any),
/// stored or sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WorldCommand {
    /// As [`World::command`](crate::World::command).
    Ship(ShipId, Command),
    /// As [`World::spawn`](crate::World::spawn).
    Spawn(Spawn),
    /// As [`World::spawn_shot`](crate::World::spawn_shot).
    SpawnShot(LooseShot),
    /// As [`World::set_relation`](crate::World::set_relation).
    SetRelation(TeamId, TeamId, Relation),
}

impl WorldCommand {
    /// The ship that it brings into the world, and where, if it does.
    pub(crate) fn arrival(&self) -> Option<(ShipId, ShipId)> {
        let Self::Ship(ship, Command::Order(order) | Command::ReplaceOrders(order)) = self else { return None };
        Some((*ship, order.arrives_at()?))
    }
}

/// What a [`WorldCommand`] put into the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Made {
    /// It only changed what was there.
    Nothing,
    /// A ship.
    Ship(ShipId),
    /// A shot.
    Shot(ShotId),
}

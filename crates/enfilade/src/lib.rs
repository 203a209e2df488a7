//! A deterministic space-combat engine: guns, shots, turrets, beams, missiles, shields and components.
//!
//! Describe weapons and ships in a [`Catalog`], make a [`World`] from it, and [`spawn`](World::spawn) ships. Then give
//! [`Command`]s, call [`tick`](World::tick), and read the [`Event`]s. There are no callbacks.
//!
//! ```
#![doc = include_str!("../examples/duel.rs")]
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Fly a ship by hand | [`Order::Manual`] and [`Command::Controls`] |
//! | Keep your own flight, collisions or damage | [`Systems`], [`Command::Move`] and [`EventKind::TakenOver`] |
//! | Draw | [`World::write_frame`] |
//! | Show a HUD, or why a gun is silent | [`World::ship`], [`World::mounts`], [`World::turrets`] |
//! | Save, or let a player join late | [`World::save`] and [`World::load`] |
//! | Roll back | [`World::clone_from`](Clone::clone_from), [`Input`] and [`Repeats`]; or the `enfilade-ggrs` crate |
//! | Detect a desync | [`World::hash`] |
//!
//! Units are metres and seconds, with degrees in definitions. +X is right, +Y is up and -Z is forward, as in Bevy.
//! The crate reads no file and no clock: `enfilade-content` loads packs, scenarios and glTF models into a catalog.

mod beams;
mod catalog;
mod commands;
mod dice;
mod effects;
mod error;
mod events;
mod frame;
mod gates;
mod guns;
mod id_table;
mod ids;
mod input;
pub mod limits;
pub mod math;
mod missiles;
mod models;
mod orders;
mod projectiles;
mod repeats;
mod rules;
mod ships;
mod shots;
mod space;
mod status;
mod surface;
mod teams;
mod terrain;
mod time;
mod turrets;
mod weapons;
mod world;

pub use glam;

pub use crate::catalog::Catalog;
pub use crate::commands::{Command, Controls, LooseShot, MountScale, ShipScale, Spawn, Systems};
pub use crate::error::{Checker, Error, Fault, Named, Result};
pub use crate::events::{Contact, Demise, Event, EventId, EventKind, Harmless, Layer, MissileEnd, Shooter};
pub use crate::frame::{CountermeasureFrame, Frame, MissileFrame, PartFrame, ShipFrame, ShotFrame, WaveFrame};
pub use crate::gates::def::{GateDef, GateKind, WarpDef};
pub use crate::gates::picture::{Cue, Portal, TransitFrame, TransitStage, TunnelFrame, TunnelKind, TunnelStage};
pub use crate::guns::mount::{GunGroup, Mount, Station};
pub use crate::ids::{ShipId, ShipTypeId, ShotId, Target, TeamId, WeaponId};
pub use crate::input::Input;
pub use crate::math::{Bounds, Pose};
pub use crate::models::{
    Attachment, AttachmentDef, AttachmentKind, Geometry, Keyframe, Mesh, ModelDef, Part, PartClass, PartDef, Section,
    ShapeDef, Surface, TrackDef, TrackMode,
};
pub use crate::orders::skill::Skill;
pub use crate::orders::stack::Order;
pub use crate::projectiles::def::ProjectileDef;
pub use crate::repeats::Repeats;
pub use crate::rules::Rules;
pub use crate::ships::def::{HullKind, MountDef, ShipDef};
pub use crate::ships::devices::Device;
pub use crate::ships::kind::ShipType;
pub use crate::ships::power::{Power, PowerFactors};
pub use crate::ships::quadrants::{Quadrant, Quadrants};
pub use crate::status::{
    Condition, DeviceStatus, Hold, MountStatus, Outcome, PartStatus, Quarry, RayHit, ShipStatus, TurretStatus,
};
pub use crate::surface::def::UnitKind;
pub use crate::surface::facing::Facing;
pub use crate::teams::{Relation, Side};
pub use crate::terrain::Terrain;
pub use crate::terrain::def::{HeightMap, TerrainDef};
pub use crate::turrets::def::{Priorities, TurretDef, TurretKind};
pub use crate::turrets::{LauncherState, Turret};
pub use crate::weapons::{
    Audience, Guidance, Launch, LimpetDef, MixDef, SplitDef, Status, StatusDef, WaveDef, Weapon, WeaponDef, WeaponKind,
};
pub use crate::world::{Execution, Phase, State, World};

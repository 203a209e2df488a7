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
//! | Store, send or schedule any change | [`WorldCommand`] and [`World::apply`] |
//! | Draw | [`World::write_frame`] |
//! | Show a HUD, or why a gun is silent | [`World::ship`], [`World::mounts`], [`World::turrets`] |
//! | Save, or let a player join late | [`World::save`] and [`World::load`] |
//! | Roll back | [`World::clone_from`](Clone::clone_from), [`Input`] and [`Repeats`]; or the `enfilade-ggrs` crate |
//! | Detect a desync | [`World::hash`] |
//!
//! Units are metres and seconds, with degrees in definitions. +X is right, +Y is up and -Z is forward, as in Bevy.
//! The crate reads no file and no clock: `enfilade-content` loads packs, scenarios and glTF models into a catalog.

// The layers, lowest first. Each uses only those before it.
mod base;

mod defs;

mod protocol;

mod state;

mod query;

mod systems;

mod ai;

mod world;

pub use glam;

pub use crate::base::{
    Bounds, Checker, Error, Execution, Facing, Fault, Named, Pose, Result, ShipId, ShipTypeId, ShotId, Target, TeamId,
    WeaponId, limits, math,
};
pub use crate::defs::{
    Attachment, AttachmentDef, AttachmentKind, Audience, Catalog, GateDef, GateKind, Geometry, Guidance, GunGroup,
    HeightMap, HullKind, Keyframe, Launch, LimpetDef, Mesh, MixDef, ModelDef, Mount, MountDef, Part, PartClass,
    PartDef, Power, PowerFactors, Priorities, ProjectileDef, Quadrant, Quadrants, Rules, Section, ShapeDef, ShipDef,
    ShipType, Skill, SplitDef, Station, Status, StatusDef, Surface, Terrain, TerrainDef, TrackDef, TrackMode, Turret,
    TurretDef, TurretKind, UnitKind, WarpDef, WaveDef, Weapon, WeaponDef, WeaponKind,
};
pub use crate::protocol::{
    Command, Condition, Contact, Controls, CountermeasureFrame, Cue, Demise, Device, DeviceStatus, Event, EventId,
    EventKind, Frame, Harmless, Hold, Input, LauncherState, Layer, LooseShot, Made, MissileEnd, MissileFrame,
    MountScale, MountStatus, Order, Outcome, PartFrame, PartStatus, Portal, Quarry, RayHit, Relation, Repeats,
    ShipFrame, ShipScale, ShipStatus, Shooter, ShotFrame, Side, Spawn, Systems, TransitFrame, TransitStage,
    TunnelFrame, TunnelKind, TunnelStage, TurretStatus, WaveFrame, WorldCommand,
};
pub use crate::world::{Phase, State, World};

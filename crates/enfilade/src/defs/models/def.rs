//! A model as a designer writes it: a tree of parts.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::shapes::ShapeDef;
use super::tracks::TrackDef;
use crate::base::math::FORWARD;
use crate::defs::turrets::TurretDef;

/// A tree of parts, in metres. +X is right, +Y is up and the nose is -Z.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ModelDef {
    /// Its parts, each after its parent. Guns are fitted in this order.
    pub parts: Vec<PartDef>,
}

/// What a part is to its ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum PartClass {
    /// Nothing special.
    #[default]
    Plain,
    /// Its loss destroys the ship.
    Hull,
    /// Where the pilot sits.
    Cockpit,
    /// Its loss takes away its fraction of the ship's speed.
    Engine,
    /// While one lasts, hits under 1,000 do a quarter of their damage to the ship's parts.
    ShieldGenerator,
    /// It stops fire, and glows whole when struck.
    ForceField,
    /// The base of a turret. Without a `turret` it is a dummy, and the muzzles of its assembly fire nothing.
    Turret,
}

/// One rigid piece of a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PartDef {
    /// How other keys refer to it.
    pub name: String,
    /// The part that carries it.
    pub parent: Option<String>,
    /// Its pivot, in its parent's frame.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// Degrees about X, Y and Z, in its parent's frame. Z is applied first, then X, then Y.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub rotation: DVec3,
    /// What it is to its ship. Default: `plain`, or `turret` if it has one.
    pub class: PartClass,
    /// Parts of one model that share a link other than 0 are an assembly, which is damaged and lost as one.
    pub link: u32,
    /// Makes its assembly a turret.
    pub turret: Option<TurretDef>,
    /// Its job in a turret. Aimed: 0 yaws, 1 and 2 pitch. Spinning: 0 barrels, 1 gun, 2 and 3 flaps. Missile: 0 yaws,
    /// 1 launches. Default: 0 for the part that has the `turret`.
    pub slot: Option<u8>,
    /// Armour makes it a component. An assembly has the armour of its first part that gives any.
    pub armour: Option<f64>,
    /// It ignores hits that do less than this.
    pub threshold: f64,
    /// Turrets and missiles may pick it, if it is a component. Default: yes.
    pub targetable: bool,
    /// It is the wreck of its assembly: hidden until that is lost, and never damaged.
    pub damaged: bool,
    /// What is hit and drawn.
    pub shapes: Vec<ShapeDef>,
    /// What it carries.
    pub attachments: Vec<AttachmentDef>,
    /// Named lists of points, in its own frame.
    #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, Vec<[f64; 3]>>"))]
    pub points: BTreeMap<String, Vec<DVec3>>,
    /// Its animations, by name. The engine plays `startup`, `fire` and `reload` by itself.
    pub tracks: BTreeMap<String, TrackDef>,
}

impl Default for PartDef {
    fn default() -> Self {
        Self {
            name: String::new(),
            parent: None,
            at: DVec3::ZERO,
            rotation: DVec3::ZERO,
            class: PartClass::Plain,
            link: 0,
            turret: None,
            slot: None,
            armour: None,
            threshold: 0.0,
            targetable: true,
            damaged: false,
            shapes: Vec::new(),
            attachments: Vec::new(),
            points: BTreeMap::new(),
            tracks: BTreeMap::new(),
        }
    }
}

/// What an attachment is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum AttachmentKind {
    /// A gun's muzzle.
    #[default]
    Muzzle,
    /// A missile rack.
    Rack,
    /// Another model.
    Model,
    /// Where spent cases come out.
    Ejector,
    /// Where a warp beam starts.
    Projector,
    /// An engine's glow.
    Engine,
    /// A running light.
    Light,
}

/// A point of a part that carries something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct AttachmentDef {
    /// What it is. Default: `muzzle`.
    pub kind: AttachmentKind,
    /// Where it is, in its part's frame.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// The way a muzzle fires, a model's nose points or cases fly; an engine pushes this way. Default: -Z.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub facing: DVec3,
    /// A mounted model's top. Default: +Y.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub up: DVec3,
    /// A muzzle's or rack's weapon.
    pub weapon: Option<String>,
    /// A mounted model's key in the catalog.
    pub model: Option<String>,
    /// The radius of a glow or a light, in metres. Default: 1.
    pub size: f64,
    /// There is another, mirrored left to right in its part's frame.
    pub mirror: bool,
}

impl Default for AttachmentDef {
    fn default() -> Self {
        Self {
            kind: AttachmentKind::Muzzle,
            at: DVec3::ZERO,
            facing: FORWARD,
            up: DVec3::Y,
            weapon: None,
            model: None,
            size: 1.0,
            mirror: false,
        }
    }
}

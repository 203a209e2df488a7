//! A turret as a designer writes it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// How a turret works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum TurretKind {
    /// It yaws and pitches after targets of its own choosing.
    #[default]
    Aimed,
    /// A fixed gun, fired by the trigger, whose barrels spin.
    Spinning,
    /// It yaws after fighters, launches missiles at them, and reloads.
    Missile,
}

/// How much a turret wants each sort of target, when it chooses by threat. At 0 it leaves that sort alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Priorities {
    /// Ships without components. Default: 1.
    pub fighters: f64,
    /// Missiles that have hit points. Default: 4.
    pub missiles: f64,
    /// The hulls of ships with components. Default: 0.5.
    pub hulls: f64,
    /// Their turrets. Default: 1.
    pub turrets: f64,
    /// Their engines. Default: 0.8.
    pub engines: f64,
    /// Their shield generators. Default: 1.5.
    pub shield_generators: f64,
    /// Their other components. Default: 0.6.
    pub other_components: f64,
}

impl Default for Priorities {
    fn default() -> Self {
        Self {
            fighters: 1.0,
            missiles: 4.0,
            hulls: 0.5,
            turrets: 1.0,
            engines: 0.8,
            shield_generators: 1.5,
            other_components: 0.6,
        }
    }
}

/// A turret, in metres, seconds and degrees: one of a ship's `turrets`, or the `turret` of a model's part.
///
/// Yaw 0 is the way its muzzles rest, flattened across `up`, and rises counter-clockwise about `up`. Pitch rises
/// toward `up`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TurretDef {
    /// How it works. Default: `aimed`.
    pub kind: TurretKind,
    /// The weapon of each of its muzzles that names none.
    pub weapon: String,
    /// Another weapon for the same muzzles, fired in its place at the targets that it suits better. Default: none.
    pub secondary: Option<String>,
    /// Its yaw axis, in the frame of the ship or of its part. Default: +Y.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub up: DVec3,

    /// A ship's turrets: its pivot, and with no model its muzzle.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// A ship's turrets: the way it rests. Default: the nose, or +Y if that is parallel to `up`.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 3]>"))]
    pub facing: Option<DVec3>,
    /// A ship's turrets: a model of the catalog to stand there, whose parts name their slots.
    pub model: Option<String>,
    /// A ship's turrets: with no model, its muzzles, from the pivot with -Z along the barrel. Default: the pivot.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<[f64; 3]>"))]
    pub muzzles: Vec<DVec3>,
    /// A ship's turrets: the part that carries it.
    pub on: Option<String>,
    /// A ship's turrets: armour makes it a component, which can be shot off.
    pub armour: Option<f64>,
    /// A ship's turrets: with armour and no model, the radius of the dome that is shot at. Default: 2.
    pub radius: f64,
    /// A ship's turrets: there is another, mirrored left to right.
    pub mirror: bool,

    /// Degrees a second, on each axis. Default: 114.6, or 573 for a missile turret.
    pub turn_rate: Option<f64>,
    /// In place of `turn_rate`: 256ths of a circle each 15th of a second, up to 127. At 0 or less it snaps.
    /// Default: its ship's, if that has one.
    pub rot: Option<i32>,
    /// The least and greatest yaw. Default, or when equal: free.
    pub yaw: Option<[f64; 2]>,
    /// The least and greatest pitch. Default: -90 to 90.
    pub pitch: [f64; 2],
    /// Where it may fire: 32 rows round the ship's +Y, each of 16 bits, where 1 is open. Default: anywhere.
    pub arc: Option<[u16; 32]>,
    /// Widens the sphere that its beams aim into, by this many metres a kilometre.
    pub inaccuracy: f64,
    /// How much it wants each sort of target.
    pub priorities: Priorities,

    /// Missile turrets: missiles a load. Default: 6.
    pub magazine: u32,
    /// Missile turrets: seconds between tries, when turrets do not use their weapon's rate. Default: 20.
    pub launch_wait: f64,
    /// Missile turrets: the chance that such a try launches. Default: 0.2.
    pub launch_chance: f64,
}

impl Default for TurretDef {
    fn default() -> Self {
        Self {
            kind: TurretKind::Aimed,
            weapon: String::new(),
            secondary: None,
            up: DVec3::Y,
            at: DVec3::ZERO,
            facing: None,
            model: None,
            muzzles: Vec::new(),
            on: None,
            armour: None,
            radius: 2.0,
            mirror: false,
            turn_rate: None,
            rot: None,
            yaw: None,
            pitch: [-90.0, 90.0],
            arc: None,
            inaccuracy: 0.0,
            priorities: Priorities::default(),
            magazine: 6,
            launch_wait: 20.0,
            launch_chance: 0.2,
        }
    }
}

impl TurretDef {
    /// An aimed turret with no limits.
    pub fn new(weapon: &str, at: impl Into<DVec3>) -> Self {
        Self { weapon: weapon.to_owned(), at: at.into(), ..Self::default() }
    }

    /// Radians a second. It is infinite for a turret that snaps.
    pub(crate) fn radians_a_second(&self) -> f64 {
        match (self.turn_rate, self.rot, self.kind) {
            (Some(rate), ..) => rate.to_radians(),
            (_, Some(rot), _) if rot <= 0 => f64::INFINITY,
            (_, Some(rot), _) => f64::from(rot.min(127)) * 15.0 * std::f64::consts::TAU / 256.0,
            (.., TurretKind::Missile) => 10.0,
            _ => 2.0,
        }
    }
}

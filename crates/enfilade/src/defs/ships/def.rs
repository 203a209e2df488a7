//! A ship type as a designer writes it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::transit::{GateDef, WarpDef};
use crate::base::math::FORWARD;
use crate::defs::models::ModelDef;
use crate::defs::turrets::TurretDef;
use crate::defs::weapons::Status;

/// A weapon placed by hand, in the ship's frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MountDef {
    /// The weapon's key.
    pub weapon: String,
    /// Its muzzle.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// The way it fires. Default: along the nose.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub facing: DVec3,
    /// The part that carries it, and takes it along when it moves or is lost.
    pub on: Option<String>,
}

impl MountDef {
    /// A weapon that fires along the nose.
    pub fn new(weapon: &str, at: impl Into<DVec3>) -> Self {
        Self { weapon: weapon.to_owned(), at: at.into(), ..Self::default() }
    }
}

impl Default for MountDef {
    fn default() -> Self {
        Self { weapon: String::new(), at: DVec3::ZERO, facing: FORWARD, on: None }
    }
}

/// How a surface unit gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum UnitKind {
    /// It drives over the ground, and leans with it.
    Vehicle,
    /// It walks over the ground. It turns as at a `rot` of 127 until it is first healed or repaired.
    Infantry,
    /// It stands on the ground, and only turns.
    Building,
    /// It flies at its `altitude` over the ground.
    Aircraft,
}

/// How a ship's armour is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum HullKind {
    /// Each side has its own, and as they wear the ship slows and its guns and shields falter.
    #[default]
    Quadrants,
    /// Hits from every side come off one figure, and the ship works in full until that is gone.
    Pool,
}

/// A ship type, in metres, seconds and degrees. +X is right, +Y is up and the nose is -Z.
///
/// The defaults are an unarmed hull that handles as a light fighter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ShipDef {
    /// What people call it. Default: its key.
    pub name: Option<String>,
    /// What it does in the game that it was imported from, and does not do here. Every result that it takes part in
    /// says so.
    pub not_simulated: Vec<String>,
    /// Its shield bubble, and its hull if it has no model. Default: what holds the model, or 5.5.
    pub radius: Option<f64>,
    /// Its parts. A ship with an armoured part has *components*, and is hit part by part.
    pub model: Option<ModelDef>,
    /// Tonnes. Only the ratio of two masses matters. Default: a tenth of the radius cubed.
    pub mass: Option<f64>,
    /// It is scenery, such as a rock: it stops fire, takes no harm, and is never a target or a survivor.
    pub obstacle: bool,
    /// It is only a place, such as a nav point: nothing touches it, and it is never a target or a survivor.
    pub marker: bool,
    /// Makes it a surface unit, which keeps to the terrain, or with none to the level y = 0. Default: a spacecraft.
    pub unit: Option<UnitKind>,
    /// Aircraft: metres over the ground. Default: 60.
    pub altitude: Option<f64>,
    /// Aircraft: it stops in range and fires as a vehicle does, and never strafes or bombs. Default: no.
    pub hovers: bool,
    /// Units: it fires no projectile while it is driving. Default: no.
    pub halts_to_fire: bool,
    /// In place of the turn rates and inertias: its body turns about +Y by this many 256ths of a circle each 15th of a
    /// second, up to 127, as does each of its turrets that gives no rate. At 0 or less it snaps. Default: 0 for a unit.
    pub rot: Option<i32>,

    /// Metres a second at full throttle. The afterburner doubles it.
    pub max_speed: f64,
    /// The fraction of its speed that it keeps each 25th of a second. Default: 0.9.
    pub inertia: f64,
    /// Degrees a second, at full throttle; a third of that at rest. Default: 130.
    pub pitch_rate: f64,
    /// As `pitch_rate`. Default: 130.
    pub yaw_rate: f64,
    /// As `pitch_rate`. Default: 215.
    pub roll_rate: f64,
    /// The fraction of its pitch rate that it keeps each 25th of a second. Default: 0.85.
    pub pitch_inertia: f64,
    /// As `pitch_inertia`. Default: 0.85.
    pub yaw_inertia: f64,
    /// As `pitch_inertia`. Default: 0.9.
    pub roll_inertia: f64,
    /// Seconds of afterburner or reverse thrust.
    pub afterburner_fuel: f64,
    /// It can fly backward.
    pub reverse_thrust: bool,

    /// The shield of each quadrant.
    pub shield: f64,
    /// Seconds from empty to full. Default: never.
    pub shield_recharge: Option<f64>,
    /// The armour of each quadrant, or of the hull of a ship whose model gives that none. Default: 100.
    pub armour: f64,
    /// How that armour is kept. Default: `quadrants`.
    pub hull: HullKind,
    /// Any name, by which weapons' `versus` tables scale their damage to it. Default: none, which takes it in full.
    pub armour_kind: Option<String>,
    /// The kinds of `status` that do nothing to it, alone or as part of a stun. Default: none.
    pub immune_to: Vec<Status>,
    /// Widens the sphere that beams aim into, by this many metres a kilometre.
    pub evasion: f64,

    /// The guns' full charge. Default: unlimited.
    pub gun_energy: Option<f64>,
    /// Seconds from empty to full. Default: never.
    pub gun_recharge: Option<f64>,
    /// Ammunition, shared by all its guns. Default: unlimited.
    pub rounds: Option<u32>,
    /// Fixed guns, fired by the trigger.
    pub guns: Vec<MountDef>,
    /// Missile racks, fired one missile at a time.
    pub racks: Vec<MountDef>,
    /// Turrets.
    pub turrets: Vec<TurretDef>,
    /// Its turrets attack ships with components. Default: if it has components itself, or if their weapon is for
    /// allies. Siege weapons always do.
    pub turrets_attack_capitals: Option<bool>,

    /// It has ECM, which spoils turrets' lead. Default: yes.
    pub ecm: bool,
    /// It has a cloak.
    pub cloak: bool,
    /// It has spectral shields, which stop every gun's shots.
    pub spectral_shields: bool,
    /// It has blind fire, which aims a player's guns at a target that is near the nose.
    pub blind_fire: bool,
    /// Countermeasures carried. Default: 29.
    pub countermeasures: u32,

    /// Makes it a gate.
    pub gate: Option<GateDef>,
    /// How it goes through gates and warps.
    pub warp: WarpDef,
}

impl Default for ShipDef {
    fn default() -> Self {
        Self {
            name: None,
            not_simulated: Vec::new(),
            radius: None,
            model: None,
            mass: None,
            obstacle: false,
            marker: false,
            unit: None,
            altitude: None,
            hovers: false,
            halts_to_fire: false,
            rot: None,
            max_speed: 0.0,
            inertia: 0.9,
            pitch_rate: 130.0,
            yaw_rate: 130.0,
            roll_rate: 215.0,
            pitch_inertia: 0.85,
            yaw_inertia: 0.85,
            roll_inertia: 0.9,
            afterburner_fuel: 0.0,
            reverse_thrust: false,
            shield: 0.0,
            shield_recharge: None,
            armour: 100.0,
            hull: HullKind::Quadrants,
            armour_kind: None,
            immune_to: Vec::new(),
            evasion: 0.0,
            gun_energy: None,
            gun_recharge: None,
            rounds: None,
            guns: Vec::new(),
            racks: Vec::new(),
            turrets: Vec::new(),
            turrets_attack_capitals: None,
            ecm: true,
            cloak: false,
            spectral_shields: false,
            blind_fire: false,
            countermeasures: 29,
            gate: None,
            warp: WarpDef::default(),
        }
    }
}

impl ShipDef {
    pub(crate) fn body_rot(&self) -> Option<i32> {
        self.rot.or(self.unit.map(|_| 0))
    }

    /// Those of its timers that a status runs.
    pub(crate) fn timers_run_by(&self, status: Status) -> impl Iterator<Item = usize> {
        let is_immune = move |timer: usize| self.immune_to.iter().any(|&to| to == status || to as usize == timer);
        status.timers().filter(move |&timer| !is_immune(timer))
    }

    /// Whether it attacks in passes, with the weapons that suit them.
    pub(crate) fn is_plane(&self) -> bool {
        self.unit == Some(UnitKind::Aircraft) && !self.hovers
    }
}

//! A weapon as a designer writes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::payload::{LimpetDef, MixDef, SplitDef, StatusDef, WaveDef};
use super::projectile::{DEFAULT_GRAVITY, ProjectileDef};
use crate::base::{ACCELERATION, LEPTON, SPEED, whole};

/// How a weapon's effects get to their target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum WeaponKind {
    /// Shots that fly straight.
    #[default]
    Gun,
    /// A beam that strikes the first thing in line at once.
    Beam,
    /// Missiles that steer.
    Missile,
    /// Charges while the trigger is held, and strikes everything in line when it is let go.
    Nova,
    /// Shells that fall under gravity, missiles that hug the ground, or shots that strike at once: see `projectile`.
    Projectile,
}

/// Whom pilots and turrets aim a weapon at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    /// Hostile ships.
    #[default]
    Hostiles,
    /// Damaged allies.
    Allies,
}

/// How a missile steers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Guidance {
    /// At a point ahead of the target's nose, slowing while it turns.
    #[default]
    Pursuit,
    /// Proportional navigation: it turns so that the target's bearing holds still.
    Proportional,
    /// Not at all.
    Straight,
}

/// How a missile leaves its ship. It does not steer meanwhile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Launch {
    /// Half a second at double thrust.
    #[default]
    Pod,
    /// Half a second of dropping clear, then half a second at full thrust.
    Rail,
    /// It drops, drifts for a second and ends.
    Jettison,
}

/// A weapon type, in metres, seconds and degrees. Any weapon goes on any mount.
///
/// ```
/// use enfilade::WeaponDef;
///
/// let needle =
///     WeaponDef { speed: 400.0, lifetime: 2.0, fire_rate: 5.5, damage: 8.0, energy: 2.0, ..WeaponDef::default() };
/// # enfilade::Catalog::new().add_weapon("needle", needle).unwrap();
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct WeaponDef {
    /// What people call it. Default: its key.
    pub name: Option<String>,
    /// What it does in the game that it was imported from, and does not do here. Any ship that mounts it is marked too.
    pub not_simulated: Vec<String>,
    /// How its effects get to their target. Default: `gun`.
    pub kind: WeaponKind,
    /// Whom pilots and turrets aim it at. Default: `allies` if it repairs and does no damage, else `hostiles`.
    #[serde(rename = "for")]
    pub audience: Option<Audience>,
    /// It is for use on ships with components: turrets and pilots' missiles take only those, as a whole.
    pub siege: bool,

    /// Charge spent on each firing.
    pub energy: f64,
    /// Rounds spent on each firing.
    pub rounds: u32,
    /// Firings that a rack of it holds. Default: 1.
    pub rack_size: u32,
    /// The fraction of its mount's limit that each firing adds, from 0 to 1. At the limit it must cool. Default: 0.
    pub heat: f64,
    /// Seconds from overheated to cold. A mount cools whenever it is not firing at its full rate. Default: 4.
    pub cooling: f64,
    /// The fraction of its limit that an overheated mount cools to before it fires again. Default: 0.
    pub resume_heat: f64,

    /// Firings a second; with a `burst`, the wait after each burst is 1 over this. Every kind but a nova needs
    /// it, though in a pack a weapon that a `split` names may leave it out, and then has 1.
    pub fire_rate: f64,
    /// Firings in a burst, each at the full cost. One pull of the trigger fires them all. Default: 1.
    pub burst: u32,
    /// Seconds between the firings of a burst. Default: 0.1.
    pub burst_gap: f64,
    /// Each of those gaps is longer by a random time, up to this many seconds. Default: 0.
    pub burst_jitter: f64,
    /// Exact seconds for the first gaps of a burst, in place of `burst_gap` and its jitter. A 0 leaves that gap as it
    /// was. Default: none.
    pub burst_gaps: Vec<f64>,
    /// The wait after a firing, or after a whole burst, is longer by a random time, up to this many seconds. Default:
    /// 0.
    pub reload_jitter: f64,
    /// Shots a firing. Default: 1.
    pub pellets: u32,
    /// The half-angle of the cone that its shots fill evenly.
    pub spread: f64,
    /// The most that a shot strays about each axis.
    pub scatter: f64,
    /// One step in this many is heard, from ships that are not players'. Default: 1.
    pub sound_period: u32,
    /// Blind fire can aim it. Default: yes.
    pub blind_fire: bool,
    /// A turret aims at its pitch limit when the target is less than this far past it.
    pub pitch_slack: f64,

    /// Damage a hit, to shield or hull: the default for both of the next two. Below 0 it is `repair`.
    pub damage: f64,
    /// Damage a hit to a shield. With none, any shield stops the hit.
    pub shield_damage: Option<f64>,
    /// Damage a hit to armour with no shield before it.
    pub hull_damage: Option<f64>,
    /// Damage a hit to a component. Default: `hull_damage`.
    pub component_damage: Option<f64>,
    /// Factors on its damage to armour and components, by the target's `armour_kind`. Below 0 one repairs. Default: 1
    /// for every kind.
    pub versus: BTreeMap<String, f64>,
    /// Its damage to armour and components is rounded toward 0, after `versus` and any falloff. Default: no.
    pub whole_damage: bool,
    /// The least that a hit does to armour or a component after all that, unless it repairs, or is a blast from four
    /// or more `blast_step`s away. Default: no least.
    pub min_damage: Option<f64>,
    /// The most that it does. Default: no most.
    pub max_damage: Option<f64>,
    /// Armour restored by a hit, which also clears limpets.
    pub repair: f64,
    /// Shield taken from every quadrant by a hit. None of it reaches the armour.
    pub shield_drain: f64,
    /// Gun charge taken by a hit.
    pub charge_drain: f64,
    /// Metres a second that a hit adds to its target's velocity.
    pub push: f64,
    /// A status that a hit inflicts.
    pub status: Option<StatusDef>,
    /// A limpet that a hit attaches. Default: none.
    pub limpet: Option<LimpetDef>,
    /// Metres from where it strikes or bursts that its effects also reach, weakening on the way. Default: 0.
    pub blast_radius: f64,
    /// The fraction of its effects that a blast has left at its edge, from 0 to 1. Default: 0.
    pub blast_floor: f64,
    /// The blast weakens by steps of this many metres: its effects are divided by the whole steps to a ship's middle,
    /// but are never under `blast_floor`. Default: it weakens evenly.
    pub blast_step: Option<f64>,

    /// Guns, missiles and projectiles: metres a second. Default for a projectile: worked out from `range`.
    pub speed: f64,
    /// Guns and missiles: seconds of flight.
    pub lifetime: f64,
    /// Guns and missiles: the fraction of its ship's velocity that it takes. Default: 0, or 1 for a missile.
    pub inherit_velocity: Option<f64>,
    /// Guns: how far beyond a fighter's radius a shot strikes it. Missiles: their size, to those who shoot at them.
    pub radius: Option<f64>,
    /// Guns: a shot bursts within this many metres of any ship that it is for. Missiles: of the middle of their target.
    /// Default: 0, which is no fuse.
    pub proximity: f64,
    /// Guns and missiles: seconds of flight before `proximity` works. Default: 0.
    pub arm_time: f64,
    /// Guns and missiles: their effects are carried by a wave from their end, and not by contact.
    pub wave: Option<WaveDef>,
    /// Guns and missiles: the submunitions that they release where they end. Default: none.
    pub split: Option<SplitDef>,
    /// Guns: its shots are mines, which need no `speed`, are laid and not aimed, and touch nothing. Default: no.
    pub mine: bool,
    /// Guns and beams: further ships that a shot passes on to.
    pub pierce: u32,
    /// Guns: each shot lives a random share of `lifetime`, from this up to 1. Default: 1.
    pub shortest_life: f64,
    /// Guns: a shot that strikes nothing bursts at the end of its life, with any blast or wave that it has.
    pub airburst: bool,
    /// Guns: a shot strikes a fighter's shield bubble even when the shield is down.
    pub strikes_downed_shields: bool,
    /// Guns: another gun's shots, mixed in at random.
    pub mix: Option<MixDef>,

    /// Beams, novas and projectiles: metres.
    pub range: f64,
    /// Beams: metres out to which it does full damage. Default: `range`.
    pub falloff_start: Option<f64>,
    /// Beams: the fraction of its damage that is left at `range`. Default: 0.1.
    pub falloff_floor: f64,
    /// Beams: it takes aim at a target that is within this angle of its muzzle's line. Default: 1.
    pub aim_tolerance: f64,
    /// Beams: seconds that a firing lasts, with its damage spread over them. Default: an instant.
    pub sustain: f64,

    /// Novas: seconds to full charge, at even power. Default: 3.2.
    pub charge_time: f64,
    /// Novas: a lesser share of charge is lost when the trigger is let go. Default: 0.5.
    pub least_charge: f64,

    /// Missiles: how they steer. Default: `pursuit`.
    pub guidance: Guidance,
    /// Missiles: degrees a second. Default: 200.
    pub turn_rate: f64,
    /// Missiles: how they leave. Default: `pod`.
    pub launch: Launch,
    /// Missiles: seconds to lock, which is never under 1. Default: they launch without a lock.
    pub lock_time: Option<f64>,
    /// Missiles: metres. Default: 500.
    pub lock_range: f64,
    /// Missiles: the chance that a countermeasure draws one off, from 0 to 1. Default: 0.5.
    pub decoy_chance: f64,
    /// Missiles: they fly straight when a player launches them.
    pub straight_for_players: bool,
    /// Missiles: they pick a target of their own whenever they have none.
    pub picks_target: bool,
    /// Missiles: they keep a target that cloaks.
    pub sees_cloaked: bool,
    /// Missiles: the damage that shoots one down. Default: they cannot be shot.
    pub hit_points: Option<f64>,
    /// Missiles: seconds of afterburner that each one carried adds.
    pub afterburner_fuel: f64,

    /// Projectiles: how they fly.
    pub projectile: ProjectileDef,
}

impl Default for WeaponDef {
    fn default() -> Self {
        Self {
            name: None,
            not_simulated: Vec::new(),
            kind: WeaponKind::Gun,
            audience: None,
            siege: false,
            energy: 0.0,
            rounds: 0,
            rack_size: 1,
            heat: 0.0,
            cooling: 4.0,
            resume_heat: 0.0,
            fire_rate: 0.0,
            burst: 1,
            burst_gap: 0.1,
            burst_jitter: 0.0,
            burst_gaps: Vec::new(),
            reload_jitter: 0.0,
            pellets: 1,
            spread: 0.0,
            scatter: 0.0,
            sound_period: 1,
            blind_fire: true,
            pitch_slack: 0.0,
            damage: 0.0,
            shield_damage: None,
            hull_damage: None,
            component_damage: None,
            versus: BTreeMap::new(),
            whole_damage: false,
            min_damage: None,
            max_damage: None,
            repair: 0.0,
            shield_drain: 0.0,
            charge_drain: 0.0,
            push: 0.0,
            status: None,
            limpet: None,
            blast_radius: 0.0,
            blast_floor: 0.0,
            blast_step: None,
            speed: 0.0,
            lifetime: 0.0,
            inherit_velocity: None,
            radius: None,
            proximity: 0.0,
            arm_time: 0.0,
            wave: None,
            split: None,
            mine: false,
            pierce: 0,
            shortest_life: 1.0,
            airburst: false,
            strikes_downed_shields: false,
            mix: None,
            range: 0.0,
            falloff_start: None,
            falloff_floor: 0.1,
            aim_tolerance: 1.0,
            sustain: 0.0,
            charge_time: 3.2,
            least_charge: 0.5,
            guidance: Guidance::Pursuit,
            turn_rate: 200.0,
            launch: Launch::Pod,
            lock_time: None,
            lock_range: 500.0,
            decoy_chance: 0.5,
            straight_for_players: false,
            picks_target: false,
            sees_cloaked: false,
            hit_points: None,
            afterburner_fuel: 0.0,
            projectile: ProjectileDef::default(),
        }
    }
}

impl WeaponDef {
    /// The seconds of a burst's gap, counted from 0, and the most that chance adds to them.
    pub(crate) fn gap(&self, index: u32) -> (f64, f64) {
        match self.burst_gaps.get(index as usize) {
            Some(&exact) if exact > 0.0 => (exact, 0.0),
            _ => (self.burst_gap, self.burst_jitter),
        }
    }

    /// The fewest seconds between two firings of a burst, if it fires bursts.
    pub fn shortest_gap(&self) -> Option<f64> {
        let unlike = self.burst.saturating_sub(1).min(self.burst_gaps.len() as u32 + 1);
        (0..unlike).map(|index| self.gap(index).0).reduce(f64::min)
    }

    /// A projectile's leptons a frame, under a world's gravity.
    pub(crate) fn projectile_speed(&self, gravity: Option<f64>) -> f64 {
        if self.speed > 0.0 {
            return self.speed / SPEED;
        }
        // With no gravity any speed would reach, so it takes the one that it has by default.
        let fall = Some(self.projectile.fall(gravity)).filter(|&fall| fall > 0.0);
        whole((1.2 * fall.unwrap_or(DEFAULT_GRAVITY / ACCELERATION) * self.range / LEPTON).sqrt()).max(1.0)
    }
}

impl Launch {
    /// Seconds before the missile steers.
    pub(crate) fn duration(self) -> f64 {
        if self == Self::Pod { 0.5 } else { 1.0 }
    }
}

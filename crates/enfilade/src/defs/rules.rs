//! The two rule sets. Each difference between them is one field, read where it matters.

use serde::{Deserialize, Serialize};

use crate::base::{Checker, Result, limits};

/// How the simulation behaves wherever [`standard`](Self::standard) and [`original`](Self::original) differ.
///
/// Each field says what it is under both, in that order. Fields may be mixed freely.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Ticks a second, from 20 to 240. 60; 100.
    pub tick_rate: u32,
    /// Ticks between the steps in which ships fly, guns fire and shots move. 1; 4.
    pub ticks_per_step: u32,
    /// Shots in flight at once. 4,000,000; 200.
    pub max_shots: u32,
    /// Missiles in flight at once. 200,000; 200.
    pub max_missiles: u32,
    /// Countermeasures in flight at once. 200,000; 100.
    pub max_countermeasures: u32,
    /// Nova beams showing at once. 200,000; 8.
    pub max_nova_beams: u32,
    /// Gun groups on a ship. Guns of later groups fire only under full guns. 1,024; 20.
    pub max_gun_groups: u32,
    /// Tunnels at once, of gates and warps together. 200,000; 32.
    pub max_tunnels: u32,
    /// A gun pays, and starts its refire, for a shot that finds no room. No; yes.
    pub pay_for_lost_shots: bool,
    /// A shot can hit only this many ships and parts, chosen as it is fired. 0, for anything in its path; 20.
    pub shot_candidates: u32,
    /// Among a ship's components, a shot strikes the last face that it crosses in a step. No, the first; yes.
    pub strike_last_face: bool,
    /// Refire times are whole ticks, guns fire only as a step starts, and shots live whole steps. No; yes.
    pub rounded_refire: bool,
    /// The charge must exceed a volley's cost, and a failed volley starts its refire again. No; yes.
    pub strict_volleys: bool,
    /// Shields go below 0, and armour destroys only below 0. No; yes.
    pub negative_shields: bool,
    /// The hit that empties a player's reserve falls on the shield in full. No, only the rest of it; yes.
    pub emptied_reserve_is_wasted: bool,
    /// Ships with components recharge and fire their fixed guns. Yes; no.
    pub capital_guns: bool,
    /// Ships with components have the quadrant shields that their type gives them. Yes; no.
    pub capital_shields: bool,
    /// Siege weapons' shots damage the part that they strike. Yes; no.
    pub siege_damages_parts: bool,
    /// Parts with 2,500 armour or more ignore hits under 500. No; yes.
    pub heavy_parts_ignore_small_hits: bool,
    /// Lead is the earliest true intercept. Otherwise it is one pass along the target's nose. Yes; no.
    pub true_lead: bool,
    /// Turrets hold fire for their own hull, and they and pilots hold it for allies. Yes; no.
    pub line_of_fire: bool,
    /// Turrets choose by threat and share out targets. Otherwise they take the first, every 1 to 2 s. Yes; no.
    pub turrets_choose_by_threat: bool,
    /// A turret that is still swinging onto its target holds a shot that would miss. Yes; no.
    pub turrets_settle: bool,
    /// A turret fires at its weapon's rate and cost. Otherwise its track sets the rate, and only a beam costs
    /// energy. Yes; no.
    pub turrets_use_weapon_rate: bool,
    /// A turret measures its lead, range and angles from its base. Otherwise it does so from its muzzle. No; yes.
    pub turrets_aim_from_base: bool,
    /// Aimed and missile turrets fire on while their ship jumps, warps or is cloaked. No; yes.
    pub turrets_fire_in_transit: bool,
    /// The fraction of its lock range out to which a missile turret keeps a target. 1; 0.5.
    pub missile_turret_hold: f64,
    /// The chance that a pilot launches a missile when its wait is over. 1; 0.2.
    pub pilot_launch_chance: f64,
    /// A launch boosts a missile to several times its speed, and not just to it. No; yes.
    pub launches_overshoot: bool,
    /// A missile that has turned through most of a lap gives up, rather than orbit. Yes; no.
    pub missiles_give_up: bool,
    /// A Nova beam damages a part once for each leaf of its collision tree that it crosses. No, once; yes.
    pub nova_strikes_each_leaf: bool,
    /// Fighters that are not players' start with ECM on. No under both.
    pub fighters_start_with_ecm: bool,
    /// An arrival is moved on until the space that it needs is clear. Yes; no.
    pub arrivals_find_room: bool,
    /// A jump's or warp's path, and a warp's tunnel, grow to fit a large ship, so that it never pops. Yes; no.
    pub transits_fit_ships: bool,
    /// A ship is lined up for a warp once its pilot's inputs and its turn rates are within 0.05, wherever it points.
    /// Otherwise its nose must be steady on its target. No; yes.
    pub warps_align_by_inputs: bool,
    /// The throttle at which a ship flies out of a warp, once it can be seen. At 2 it tends to twice its speed. 1; 2.
    pub warp_in_throttle: f64,
    /// Each gate has its own queue for jumping out. Otherwise all share one. Yes; no.
    pub queue_at_each_gate: bool,
    /// Each step of a gate or warp order that has no length of its own takes a tick. No; yes.
    pub instant_steps_take_a_tick: bool,
    /// Allies can hit each other. Yes under both.
    pub friendly_fire: bool,
    /// Metres a second squared that pull projectiles and wrecked aircraft down. Under both, each projectile has its
    /// own.
    pub gravity: Option<f64>,
}

impl Rules {
    /// The default: the result that a user expects.
    pub fn standard() -> Self {
        Self::new(false)
    }

    /// The literal behaviour of the games that the engine's rules come from.
    pub fn original() -> Self {
        Self::new(true)
    }

    fn new(original: bool) -> Self {
        let standard = !original;
        let pick = |standard: usize, literal: u32| if original { literal } else { standard as u32 };
        Self {
            tick_rate: pick(60, 100),
            ticks_per_step: pick(1, 4),
            max_shots: pick(limits::SHOTS, 200),
            max_missiles: pick(limits::MISSILES, 200),
            max_countermeasures: pick(limits::MISSILES, 100),
            max_nova_beams: pick(limits::SHIPS, 8),
            max_gun_groups: pick(limits::MOUNTS, 20),
            max_tunnels: pick(limits::SHIPS, 32),
            pay_for_lost_shots: original,
            shot_candidates: pick(0, 20),
            strike_last_face: original,
            rounded_refire: original,
            strict_volleys: original,
            negative_shields: original,
            emptied_reserve_is_wasted: original,
            capital_guns: standard,
            capital_shields: standard,
            siege_damages_parts: standard,
            heavy_parts_ignore_small_hits: original,
            true_lead: standard,
            line_of_fire: standard,
            turrets_choose_by_threat: standard,
            turrets_settle: standard,
            turrets_use_weapon_rate: standard,
            turrets_aim_from_base: original,
            turrets_fire_in_transit: original,
            missile_turret_hold: if original { 0.5 } else { 1.0 },
            pilot_launch_chance: if original { 0.2 } else { 1.0 },
            launches_overshoot: original,
            missiles_give_up: standard,
            nova_strikes_each_leaf: original,
            fighters_start_with_ecm: false,
            arrivals_find_room: standard,
            transits_fit_ships: standard,
            warps_align_by_inputs: original,
            warp_in_throttle: if original { 2.0 } else { 1.0 },
            queue_at_each_gate: standard,
            instant_steps_take_a_tick: original,
            friendly_fire: true,
            gravity: None,
        }
    }

    /// Finds every field that is out of range.
    pub fn check(&self) -> Result<()> {
        Checker::run(|check| {
            let mut count = |key, value: u32, low: u32, high: usize| {
                check.between(key, f64::from(value), f64::from(low), high as f64);
            };
            count("tick_rate", self.tick_rate, *limits::TICK_RATES.start(), *limits::TICK_RATES.end() as usize);
            count("ticks_per_step", self.ticks_per_step, 1, 4);
            count("max_shots", self.max_shots, 0, limits::SHOTS);
            count("max_missiles", self.max_missiles, 0, limits::MISSILES);
            count("max_countermeasures", self.max_countermeasures, 0, limits::MISSILES);
            count("max_nova_beams", self.max_nova_beams, 0, limits::SHIPS);
            count("max_tunnels", self.max_tunnels, 0, limits::SHIPS);
            count("max_gun_groups", self.max_gun_groups, 1, limits::MOUNTS);
            count("shot_candidates", self.shot_candidates, 0, 1000);
            check.between("gravity", self.gravity, 0.0, limits::GRAVITY);
            check.between("warp_in_throttle", self.warp_in_throttle, 1.0, 2.0);
            check.share("missile_turret_hold", self.missile_turret_hold);
            check.share("pilot_launch_chance", self.pilot_launch_chance);
        })
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::standard()
    }
}

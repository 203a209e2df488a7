//! A weapon's table in the pack.

use std::fmt::Write;

use enfilade::limits::{BURST, DURATION, GRAVITY, RANGE, SIZE, SPEED, SUBMUNITIONS};
use rustc_hash::FxHashSet;

use super::parts::{Projectile, SWITCHES, Spread, Warhead};
use super::{BURST_DELAYS, Weapon, Weapons, cells, metres};
use crate::import::pack::{Figure, Pack, Table};
use crate::import::rules::{ACCELERATION, FRAME_RATE, LEPTON, Settings, speed};
use crate::packs;

const DISCARDED: &str = "the game discards Speed= when the projectile's ROT is 0, and works it out from Range=";
const NO_SPEED: &str = "these need a Speed= and have none, so theirs is worked out from Range=";

/// Cells of blast for each step of `Spread`. The figure is ours.
const SPREAD_STEP: f64 = 0.125;
/// Tiberian Sun's blasts reach this many cells, and are divided by at most this much on the way.
const WIDEST_SPREAD: f64 = 1.5;
const MOST_STEPS: f64 = 16.0;

impl Weapons<'_> {
    /// `rationed` holds the keys of those that a unit with `rounds` carries.
    pub fn write(&self, rationed: &FxHashSet<&str>, settings: &Settings, pack: &mut Pack) {
        pack.comment("Weapons. A comment gives the figure in the rules, at 15 frames a second and 25.6 m to a cell.");
        for weapon in &self.all {
            let (projectile, warhead) = (&self.projectiles[weapon.projectile], &self.warheads[weapon.warhead]);
            let mut table = pack.table(packs::Section::Weapons, &weapon.key);
            if let Some(name) = weapon.section.get("Name") {
                table.text("name", name.text);
            }
            table.not_simulated(weapon.marks.iter().filter(|_| weapon.has_range()));
            table.text("kind", "projectile");
            weapon.write_firing(&mut table);
            if rationed.contains(weapon.key.as_str()) {
                table.put("rounds", 1);
            }
            weapon.write_effects(warhead, settings, &mut table);
            weapon.write_blast(projectile, warhead, &mut table);
            weapon.write_speed(projectile, &mut table);
            if self.can_fire(weapon) {
                weapon.write_targets(projectile, &mut table);
            }
            weapon.write_flight(projectile, warhead, settings, &mut table);
        }
    }
}

impl Weapon<'_> {
    fn write_firing(&self, table: &mut Table) {
        table.figure("range", self.range().max(LEPTON), LEPTON..=SIZE);
        table.from(format_args!("Range={}", Figure(self.range)));
        // Nothing fires more than once a frame.
        let reload = self.section.integer("ROF", &mut table.pack.notes).unwrap_or(0);
        table.put("fire_rate", Figure(FRAME_RATE / f64::from(reload.max(self.effect_lasts.unwrap_or(0)).max(1))));
        match self.effect_lasts {
            Some(lasts) if lasts > reload => table.from(format_args!("ROF={reload}, but its trace lasts {lasts}")),
            _ => table.from(format_args!("ROF={reload}")),
        };
        if self.effect_lasts.is_none() {
            self.write_rhythm(table);
        }
        if self.section.is_on("IsLaser", &mut table.pack.notes) {
            table.text("look", "standard_laser");
        }
    }

    fn write_rhythm(&self, table: &mut Table) {
        let frames = |count: f64| Figure(count / FRAME_RATE);
        table.put("reload_jitter", frames(2.0));
        let Some(burst) = self.section.integer("Burst", &mut table.pack.notes).filter(|&burst| burst > 1) else {
            return;
        };
        table.figure("burst", burst.into(), 1.0..=BURST.into());
        table.put("burst_gap", frames(3.0)).put("burst_jitter", frames(2.0));
        let mut gaps = Vec::new();
        for key in BURST_DELAYS.iter().take(burst as usize - 1) {
            let delay = self.section.integer(key, &mut table.pack.notes).filter(|&delay| delay != -1);
            gaps.push(delay.map_or(0.0, |delay| f64::from(delay.max(1)) / FRAME_RATE));
        }
        if let Some(last) = gaps.iter().rposition(|&gap| gap > 0.0) {
            let gaps = gaps[..=last].iter().map(|&gap| table.within("burst_gaps", gap, 0.0..=DURATION).to_string());
            let gaps = Vec::from_iter(gaps).join(", ");
            table.put("burst_gaps", format_args!("[{gaps}]")).from("BurstDelay");
        }
    }

    fn write_effects(&self, warhead: &Warhead, settings: &Settings, table: &mut Table) {
        // Even a weapon that does no damage is chosen by these.
        let mut factors = String::new();
        for (kind, &factor) in settings.armour.names().iter().zip(&warhead.verses) {
            let _ = write!(factors, ", {kind} = {}", table.within("versus", factor, -1e6..=1e6));
        }
        table.put("versus", format_args!("{{{} }}", &factors[1..]));
        if warhead.limpet >= 1.0 {
            table.figure("limpet.slow", warhead.limpet / 100.0, 0.0..=1.0);
            return;
        }
        table.put("damage", Figure(self.damage));
        if self.stun > 0.0 {
            table.text("status.kind", "stunned").figure("status.duration", self.stun / FRAME_RATE, 0.0..=DURATION);
            table.from(format_args!("Damage={}", self.stun));
        }
        if self.damage <= 0.0 {
            return;
        }
        table.put("whole_damage", true);
        if let Some(least) = settings.min_damage {
            table.put("min_damage", least);
        }
        if let Some(most) = settings.max_damage {
            table.put("max_damage", most.max(settings.min_damage.unwrap_or(1)));
        }
    }

    fn write_blast(&self, projectile: &Projectile, warhead: &Warhead, table: &mut Table) {
        let is_cluster = projectile.blasts > 1;
        // The further blasts of a cluster tell only by their fringes, so those must be the game's own.
        let (reach, floor, step) = match warhead.spread {
            Spread::Cells(cells, floor) => (cells, floor, None),
            Spread::Steps(..0) => (WIDEST_SPREAD, 1.0, None),
            Spread::Steps(steps) if is_cluster => {
                (WIDEST_SPREAD, 1.0 / MOST_STEPS, Some((3.0 * f64::from(steps)).max(2.0)))
            }
            Spread::Steps(steps) => ((f64::from(steps) * SPREAD_STEP).min(WIDEST_SPREAD), 0.0, None),
        };
        if metres(reach) == 0.0 || self.damage <= 0.0 && self.stun == 0.0 || warhead.limpet >= 1.0 {
            return;
        }
        table.figure("blast_radius", metres(reach), 0.0..=SIZE);
        if floor > 0.0 {
            table.figure("blast_floor", floor, 0.0..=1.0);
        }
        if let Some(leptons) = step {
            table.figure("blast_step", leptons * LEPTON, 0.0..=SIZE);
        }
        if is_cluster {
            table.figure("projectile.cluster", projectile.blasts.into(), 1.0..=SUBMUNITIONS.into());
        }
    }

    fn write_speed(&self, projectile: &Projectile, table: &mut Table) {
        let notes = &mut table.pack.notes;
        let place = self.section.get("Speed").map(|entry| entry.place());
        match speed(&self.section, notes) {
            Some(_) if projectile.rot == 0 => notes.add(DISCARDED, table.key, place),
            Some((written, speed)) if speed > 0.0 => {
                table.put("speed", Figure(speed)).from(format_args!("Speed={written}"));
            }
            _ if projectile.rot != 0 && !projectile.instant => notes.add(NO_SPEED, table.key, place),
            _ => {}
        }
    }

    fn write_targets(&self, projectile: &Projectile, table: &mut Table) {
        table.flag("projectile.anti_air", projectile.anti_air);
        if !projectile.anti_ground {
            table.put("projectile.anti_ground", false);
        }
        if self.minimum_range > 0.0 {
            table.figure("projectile.minimum_range", metres(self.minimum_range), 0.0..=SIZE);
        }
    }

    fn write_flight(&self, projectile: &Projectile, warhead: &Warhead, settings: &Settings, table: &mut Table) {
        table.put("projectile.rot", projectile.rot);
        table.flag("projectile.instant", projectile.instant || warhead.limpet >= 1.0);
        for ((_, field), _) in SWITCHES.iter().zip(projectile.switches).filter(|(_, on)| *on) {
            table.put(&format!("projectile.{field}"), true);
        }
        let lobs = self.section.is_on("Lobber", &mut table.pack.notes);
        table.flag("projectile.lobber", lobs);
        if projectile.rot <= 0 {
            table.figure("projectile.gravity", f64::from(settings.gravity) * ACCELERATION, 0.0..=GRAVITY);
            return;
        }
        table.figure("projectile.acceleration", f64::from(projectile.acceleration) * ACCELERATION, 0.0..=SPEED);
        table.figure("projectile.weave", settings.weave, 0.0..=1000.0);
        if projectile.arm > 0 {
            table.figure("projectile.arming_time", f64::from(projectile.arm) / FRAME_RATE, 0.0..=DURATION);
        }
        if projectile.ranged {
            let fuel = cells(&self.section, "ProjectileRange", &mut table.pack.notes);
            table.figure("projectile.fuel_range", fuel.map_or(100_000.0 * LEPTON, metres), 0.0..=RANGE);
        }
    }
}

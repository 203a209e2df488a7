//! A weapon's table in the pack.

use std::fmt::Write;

use enfilade::limits::{BURST, DURATION, GRAVITY, RANGE, SIZE, SPEED};

use super::{Projectile, SWITCHES, Warhead, Weapon, Weapons, cells, metres};
use crate::import::pack::{Figure, Pack, Table};
use crate::import::rules::{ACCELERATION, FRAME_RATE, LEPTON, Settings, speed};
use crate::packs;

const DISCARDED: &str = "the game discards Speed= when the projectile's ROT is 0, and works it out from Range=";
const NO_SPEED: &str = "these need a Speed= and have none, so theirs is worked out from Range=";

impl Weapons<'_> {
    pub fn write(&self, settings: &Settings, pack: &mut Pack) {
        pack.comment("Weapons. A comment gives the figure in the rules, at 15 frames a second and 25.6 m to a cell.");
        for weapon in &self.all {
            let (projectile, warhead) = (&self.projectiles[weapon.projectile], &self.warheads[weapon.warhead]);
            let mut table = pack.table(packs::Section::Weapons, &weapon.key);
            if let Some(name) = weapon.section.get("Name") {
                table.text("name", name.text);
            }
            table.text("kind", "projectile");
            weapon.write_firing(&mut table);
            weapon.write_effects(warhead, settings, &mut table);
            weapon.write_speed(projectile, &mut table);
            weapon.write_flight(projectile, warhead, settings, &mut table);
        }
    }
}

impl Weapon<'_> {
    fn write_firing(&self, table: &mut Table) {
        let frames = |count: f64| Figure(count / FRAME_RATE);
        table.figure("range", metres(self.range).max(LEPTON), LEPTON..=SIZE);
        table.from(format_args!("Range={}", Figure(self.range)));
        // Nothing fires more than once a frame.
        let reload = self.section.integer("ROF", &mut table.pack.notes).unwrap_or(0);
        table.put("fire_rate", Figure(FRAME_RATE / f64::from(reload.max(1)))).from(format_args!("ROF={reload}"));
        table.put("reload_jitter", frames(2.0));
        if let Some(burst) = self.section.integer("Burst", &mut table.pack.notes).filter(|&burst| burst > 1) {
            table.figure("burst", burst.into(), 1.0..=BURST.into());
            table.put("burst_gap", frames(3.0)).put("burst_jitter", frames(2.0));
        }
        if self.section.is_on("IsLaser", &mut table.pack.notes) {
            table.text("look", "standard_laser");
        }
    }

    fn write_effects(&self, warhead: &Warhead, settings: &Settings, table: &mut Table) {
        if warhead.limpet >= 1.0 {
            table.figure("limpet.slow", warhead.limpet / 100.0, 0.0..=1.0);
            return;
        }
        table.put("damage", Figure(self.damage));
        if self.damage <= 0.0 {
            return;
        }
        let mut factors = String::new();
        for (kind, &factor) in settings.armour.names().iter().zip(&warhead.verses) {
            let _ = write!(factors, ", {kind} = {}", table.within("versus", factor, -1e6..=1e6));
        }
        table.put("versus", format_args!("{{{} }}", &factors[1..]));
        table.put("whole_damage", true).put("min_damage", settings.min_damage);
        if let Some(most) = settings.max_damage {
            table.put("max_damage", most.max(settings.min_damage));
        }
        if metres(warhead.spread) > 0.0 {
            table.figure("blast_radius", metres(warhead.spread), 0.0..=SIZE);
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

    fn write_flight(&self, projectile: &Projectile, warhead: &Warhead, settings: &Settings, table: &mut Table) {
        table.put("projectile.rot", projectile.rot);
        table.flag("projectile.instant", projectile.instant || warhead.limpet >= 1.0);
        table.flag("projectile.anti_air", projectile.anti_air);
        if !projectile.anti_ground {
            table.put("projectile.anti_ground", false);
        }
        for ((_, field), _) in SWITCHES.iter().zip(projectile.switches).filter(|(_, on)| *on) {
            table.put(&format!("projectile.{field}"), true);
        }
        let lobs = self.section.is_on("Lobber", &mut table.pack.notes);
        table.flag("projectile.lobber", lobs);
        if let Some(least) = cells(&self.section, "MinimumRange", &mut table.pack.notes).filter(|&least| least > 0.0) {
            table.figure("projectile.minimum_range", metres(least), 0.0..=SIZE);
        }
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

//! Weapons, each with its projectile and its warhead folded in.

use std::fmt::Write;

use enfilade::limits::{BURST, DURATION, GRAVITY, RANGE, SIZE, SPEED};

use super::chain::Chain;
use super::{ACCELERATION, CELL, FRAME_RATE, LEPTON, Rules, Settings, speed};
use crate::import::ini::Section;
use crate::import::notes::Notes;
use crate::import::pack::{Figure, Pack, Table};
use crate::import::values;
use crate::packs;

const DISCARDED: &str = "the game discards Speed= when the projectile's ROT is 0, and works it out from Range=";
const NO_SPEED: &str = "these need a Speed= and have none, so theirs is worked out from Range=";
const SHORT_VERSES: &str = "these warheads have too few Verses, which halts some versions of the game";
const PERCENT_LIMPET: &str = "a LimpetFactor below 1, as 50% is, makes an ordinary shot";

const WEAPON_KEYS: [&str; 14] = [
    "Damage",
    "ROF",
    "Speed",
    "Burst",
    "Range",
    "MinimumRange",
    "ProjectileRange",
    "Lobber",
    "IsLaser",
    "Projectile",
    "Warhead",
    "AmbientDamage",
    "IsRailgun",
    "Name",
];
/// A projectile's switches that are off by default and have a key of their own in a pack.
const SWITCHES: [(&str, &str); 5] = [
    ("Arcing", "arcing"),
    ("Floater", "floater"),
    ("Airburst", "airburst"),
    ("VeryHigh", "very_high"),
    ("Bouncy", "bouncy"),
];
const PROJECTILE_KEYS: [&str; 9] =
    ["ROT", "Acceleration", "Arm", "AG", "AA", "Inviso", "Ranged", "AirburstWeapon", "Cluster"];
const WARHEAD_KEYS: [&str; 4] = ["Verses", "Spread", "CellSpread", "LimpetFactor"];

/// Cells of blast for each step of `Spread`, and the most. The figures are ours.
const SPREAD_STEP: f64 = 0.125;
const WIDEST_SPREAD: f64 = 1.5;
/// Cells, for Red Alert 2's `Range=-2`, which is the whole map.
const WHOLE_MAP: f64 = 512.0;

struct Projectile {
    rot: i32,
    acceleration: i32,
    arm: i32,
    anti_ground: bool,
    anti_air: bool,
    instant: bool,
    ranged: bool,
    switches: [bool; 5],
    /// The weapon that it bursts into, and how many.
    cluster: Option<(usize, i32)>,
}

struct Warhead {
    verses: Vec<f64>,
    /// Cells.
    spread: f64,
    /// The percentage of its speed that the target loses.
    limpet: f64,
}

pub(super) struct Weapon<'a> {
    pub key: String,
    section: Section<'a>,
    damage: f64,
    /// Cells.
    range: f64,
    projectile: usize,
    warhead: usize,
}

pub(super) struct Weapons<'a> {
    pub all: Vec<Weapon<'a>>,
    /// These two end with one of defaults, for a weapon that names none.
    projectiles: Vec<Projectile>,
    warheads: Vec<Warhead>,
}

/// Where it is -1, an earlier file's stands.
fn cells(section: &Section, key: &str, notes: &mut Notes) -> Option<f64> {
    section.decimals(key, notes).find(|&cells| cells != -1.0)
}

fn metres(cells: f64) -> f64 {
    (cells * CELL).trunc().max(0.0) * LEPTON
}

impl Projectile {
    fn read(section: &Section, chain: &Chain, notes: &mut Notes) -> Self {
        let count = section.integer("Cluster", notes).unwrap_or(1).max(1);
        Self {
            rot: section.integer("ROT", notes).unwrap_or(0),
            acceleration: section.integer("Acceleration", notes).unwrap_or(3),
            arm: section.integer("Arm", notes).unwrap_or(0),
            anti_ground: section.switch("AG", notes).unwrap_or(true),
            anti_air: section.is_on("AA", notes),
            instant: section.is_on("Inviso", notes),
            ranged: section.is_on("Ranged", notes),
            switches: SWITCHES.map(|(key, _)| section.is_on(key, notes)),
            cluster: chain.weapons.named_by(section, "AirburstWeapon").map(|weapon| (weapon, count)),
        }
    }
}

impl Warhead {
    fn read(section: &Section, settings: &Settings, notes: &mut Notes) -> Self {
        let mut verses = vec![1.0; settings.armour.names().len()];
        for entry in section.versions("Verses").rev() {
            let written = || entry.text.split(',').filter(|factor| !factor.is_empty());
            if written().count() < verses.len() {
                notes.add(SHORT_VERSES, section.name, Some(entry.place()));
            }
            verses.iter_mut().zip(written()).for_each(|(factor, text)| *factor = values::factor(text));
        }
        let limpet = section.decimal("LimpetFactor", notes).unwrap_or(0.0);
        if limpet > 0.0 && limpet < 1.0 {
            notes.add(PERCENT_LIMPET, section.name, section.get("LimpetFactor").map(|entry| entry.place()));
        }
        let spread = match settings.armour {
            super::ArmourKinds::Eleven => section.decimal("CellSpread", notes).unwrap_or(0.0),
            super::ArmourKinds::Five => {
                (f64::from(section.integer("Spread", notes).unwrap_or(1)) * SPREAD_STEP).min(WIDEST_SPREAD)
            }
        };
        Self { verses, spread, limpet: limpet.trunc() }
    }
}

pub(super) fn read<'a>(chain: &Chain<'a>, rules: &mut Rules<'a>, settings: &Settings, pack: &mut Pack) -> Weapons<'a> {
    let (notes, nothing) = (&mut pack.notes, || Section::new(&[], ""));
    let known = [PROJECTILE_KEYS.as_slice(), &SWITCHES.map(|(key, _)| key)].concat();
    let sections: Vec<_> =
        chain.projectiles.iter().map(|id| rules.open_type(id, "projectile", &known, notes)).collect();
    let projectiles: Vec<_> =
        sections.into_iter().chain([nothing()]).map(|section| Projectile::read(&section, chain, notes)).collect();
    let sections: Vec<_> =
        chain.warheads.iter().map(|id| rules.open_type(id, "warhead", &WARHEAD_KEYS, notes)).collect();
    let warheads: Vec<_> =
        sections.into_iter().chain([nothing()]).map(|section| Warhead::read(&section, settings, notes)).collect();

    let mut all = Vec::new();
    for id in chain.weapons.iter() {
        let (key, notes) = (pack.claim(packs::Section::Weapons, id.text, "weapon"), &mut pack.notes);
        let section = rules.open_type(id, "weapon", &WEAPON_KEYS, notes);
        let range = cells(&section, "Range", notes).unwrap_or(0.0);
        all.push(Weapon {
            key,
            damage: section.integer("Damage", notes).unwrap_or(0).into(),
            range: if range == -2.0 && settings.armour == super::ArmourKinds::Eleven { WHOLE_MAP } else { range },
            projectile: chain.projectiles.named_by(&section, "Projectile").unwrap_or(projectiles.len() - 1),
            warhead: chain.warheads.named_by(&section, "Warhead").unwrap_or(warheads.len() - 1),
            section,
        });
    }
    pack.counts.push((all.len(), "weapon"));
    let mut weapons = Weapons { all, projectiles, warheads };
    weapons.fold_in_indirect_damage(&mut pack.notes);
    weapons
}

impl Weapons<'_> {
    /// A weapon that works through a beam, a flame or submunitions would otherwise do nothing.
    fn fold_in_indirect_damage(&mut self, notes: &mut Notes) {
        let (mut ambient, mut clusters) = (Vec::new(), Vec::new());
        for weapon in &mut self.all {
            let Some(extra) = weapon.section.integer("AmbientDamage", notes).filter(|&extra| extra != 0) else {
                continue;
            };
            if weapon.damage == 0.0 || weapon.section.is_on("IsRailgun", notes) {
                weapon.damage += f64::from(extra);
            }
            ambient.push(weapon.section.name);
        }
        let direct: Vec<_> = self.all.iter().map(|weapon| (weapon.damage, weapon.warhead)).collect();
        for weapon in &mut self.all {
            let Some((child, count)) = self.projectiles[weapon.projectile].cluster else { continue };
            if weapon.damage == 0.0 {
                (weapon.damage, weapon.warhead) = (direct[child].0 * f64::from(count), direct[child].1);
            }
            clusters.push(weapon.section.name);
        }
        notes.leave_out("AmbientDamage along the line of fire, for", &ambient);
        notes.leave_out("Bursting into an AirburstWeapon, for", &clusters);
    }

    /// Metres, if it can harm such a target.
    pub fn reach(&self, weapon: &Weapon, target_flies: bool) -> Option<f64> {
        let projectile = &self.projectiles[weapon.projectile];
        let is_fired = if target_flies { projectile.anti_air } else { projectile.anti_ground };
        (is_fired && weapon.damage > 0.0).then(|| metres(weapon.range))
    }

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
        if warhead.verses.iter().any(|&factor| factor != 1.0) {
            let mut factors = String::new();
            for (kind, &factor) in settings.armour.names().iter().zip(&warhead.verses) {
                let _ = write!(factors, ", {kind} = {}", table.within("versus", factor, -1e6..=1e6));
            }
            table.put("versus", format_args!("{{{} }}", &factors[1..]));
        }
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

//! Weapons, each with its projectile and its warhead folded in.

mod write;

use super::chain::Chain;
use super::{CELL, LEPTON, Rules, Settings};
use crate::import::ini::Section;
use crate::import::notes::Notes;
use crate::import::pack::Pack;
use crate::import::values;
use crate::packs;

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
        let cluster = chain.weapons.named_by(section, "AirburstWeapon").map(|weapon| (weapon, count));
        // These two end a cluster's carrier short of the target, and here it must go the whole way.
        let mut is_on =
            |key| section.is_on(key, notes) && !(cluster.is_some() && ["Ranged", "Airburst"].contains(&key));
        let (ranged, switches) = (is_on("Ranged"), SWITCHES.map(|(key, _)| is_on(key)));
        Self {
            rot: section.integer("ROT", notes).unwrap_or(0),
            acceleration: section.integer("Acceleration", notes).unwrap_or(3),
            arm: section.integer("Arm", notes).unwrap_or(0),
            anti_ground: section.switch("AG", notes).unwrap_or(true),
            anti_air: section.is_on("AA", notes),
            instant: section.is_on("Inviso", notes),
            ranged,
            switches,
            cluster,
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
            let (damage, warhead) = direct[child];
            if damage * f64::from(count) > weapon.damage.abs() {
                (weapon.damage, weapon.warhead) = (damage * f64::from(count), warhead);
            }
            clusters.push(weapon.section.name);
        }
        notes.leave_out("AmbientDamage along the line of fire, for", &ambient);
        notes.leave_out("Bursting into an AirburstWeapon, for", &clusters);
    }

    pub fn has_effect(&self, weapon: &Weapon) -> bool {
        weapon.damage != 0.0 || self.warheads[weapon.warhead].limpet >= 1.0
    }

    /// Metres, if it can harm such a target.
    pub fn reach(&self, weapon: &Weapon, target_flies: bool) -> Option<f64> {
        let projectile = &self.projectiles[weapon.projectile];
        let is_fired = if target_flies { projectile.anti_air } else { projectile.anti_ground };
        (is_fired && weapon.damage > 0.0).then(|| metres(weapon.range))
    }
}

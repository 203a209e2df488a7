//! Projectiles and warheads, which weapons share.

use crate::import::ini::Section;
use crate::import::notes::Notes;
use crate::import::rules::chain::Chain;
use crate::import::rules::marks::{self, Marks, Scope};
use crate::import::rules::{ArmourKinds, Rules, Settings};
use crate::import::values;

const SHORT_VERSES: &str = "these warheads have too few Verses, which halts some versions of the game";
const PERCENT_LIMPET: &str = "a LimpetFactor below 1, as 50% is, makes an ordinary shot";

/// A projectile's switches that are off by default and have a key of their own in a pack.
pub(super) const SWITCHES: [(&str, &str); 5] = [
    ("Arcing", "arcing"),
    ("Floater", "floater"),
    ("Airburst", "airburst"),
    ("VeryHigh", "very_high"),
    ("Bouncy", "bouncy"),
];
const PROJECTILE_KEYS: [&str; 11] =
    ["ROT", "Acceleration", "Arm", "AG", "AA", "Inviso", "Ranged", "AirburstWeapon", "Cluster", "Splits", "Inaccurate"];
const WARHEAD_KEYS: [&str; 6] = ["Verses", "Spread", "CellSpread", "PercentAtMax", "LimpetFactor", "Particle"];

pub(super) struct Projectile {
    pub rot: i32,
    pub acceleration: i32,
    pub arm: i32,
    pub anti_ground: bool,
    pub anti_air: bool,
    pub instant: bool,
    pub ranged: bool,
    pub switches: [bool; 5],
    pub blasts: i32,
    /// The weapon that it bursts into, and how many.
    pub bomblets: Option<(usize, i32)>,
    pub marks: Marks,
}

/// How far a warhead reaches.
#[derive(Clone, Copy)]
pub(super) enum Spread {
    /// Tiberian Sun's `Spread`, by which its damage thins.
    Steps(i32),
    /// Cells, and the share that is left there.
    Cells(f64, f64),
}

pub(super) struct Warhead {
    pub verses: Vec<f64>,
    pub spread: Spread,
    /// The percentage of its speed that the target loses.
    pub limpet: f64,
    /// Its weapon's `Damage` is the frames that it stuns for.
    pub is_pulse: bool,
    pub has_animations: bool,
    pub marks: Marks,
}

/// The last is one of defaults, for a weapon that names none.
pub(super) fn projectiles<'a>(chain: &Chain<'a>, rules: &mut Rules<'a>, notes: &mut Notes) -> Vec<Projectile> {
    let known = [&PROJECTILE_KEYS[..], &SWITCHES.map(|(key, _)| key), &marks::keys(&[Scope::Projectile])].concat();
    let sections: Vec<_> =
        chain.projectiles.iter().map(|id| rules.open_type(id, "projectile", &known, notes)).collect();
    sections.iter().chain([&Section::new(&[], "")]).map(|section| Projectile::read(section, chain, notes)).collect()
}

/// The last is for a weapon that names none, and does nothing.
pub(super) fn warheads<'a>(
    chain: &Chain<'a>,
    rules: &mut Rules<'a>,
    settings: &Settings,
    notes: &mut Notes,
) -> Vec<Warhead> {
    let known = [&WARHEAD_KEYS[..], &marks::keys(&[Scope::Warhead])].concat();
    let mut nothing = Warhead::read(&Section::new(&[], ""), rules, settings, notes);
    nothing.marks.replace_damage = true;
    let read = |id| Warhead::read(&rules.open_type(id, "warhead", &known, notes), rules, settings, notes);
    chain.warheads.iter().map(read).chain([nothing]).collect()
}

impl Projectile {
    fn read(section: &Section, chain: &Chain, notes: &mut Notes) -> Self {
        let count = section.integer("Cluster", notes).unwrap_or(1).max(0);
        let splits = section.switch("Splits", notes).unwrap_or_else(|| section.is_on("Airburst", notes));
        let bomblets =
            chain.weapons.named_by(section, "AirburstWeapon").filter(|_| splits).map(|weapon| (weapon, count));
        let mut marks = Marks::of(section, &[Scope::Projectile], notes);
        marks.add_if(splits, "the flight of its bomblets", "AirburstWeapon");
        marks.add_if(
            section.is_on("Inaccurate", notes) && section.is_on("Arcing", notes),
            "scattered aim",
            "Inaccurate",
        );
        // These two end the bomblets' carrier short of the target, and here it must go the whole way.
        let mut is_on =
            |key| section.is_on(key, notes) && !(bomblets.is_some() && ["Ranged", "Airburst"].contains(&key));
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
            blasts: if splits { 1 } else { count },
            bomblets,
            marks,
        }
    }
}

impl Warhead {
    fn read<'a>(section: &Section<'a>, rules: &mut Rules<'a>, settings: &Settings, notes: &mut Notes) -> Self {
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
        let is_pulse = section.is_on("EMEffect", notes);
        let spread = match settings.armour {
            ArmourKinds::Eleven => Spread::Cells(
                section.decimal("CellSpread", notes).unwrap_or(0.0),
                section.decimal("PercentAtMax", notes).filter(|_| !is_pulse).unwrap_or(1.0),
            ),
            ArmourKinds::Five => match section.integer("Spread", notes).unwrap_or(1) {
                cells if is_pulse => Spread::Cells(cells.into(), 1.0),
                steps => Spread::Steps(steps),
            },
        };
        let mut marks = Marks::of(section, &[Scope::Warhead], notes);
        let cloud = rules.follow(section, "Particle");
        let harms = rules.follow(&cloud, "HoldsWhat").integer("Damage", notes).unwrap_or(0) != 0;
        marks.add_if(harms || behaves_like(&cloud, "Gas"), "its cloud's damage", "Particle");
        marks.add_if(limpet >= 1.0, "seeing through a limpet", "LimpetFactor");
        Self {
            verses,
            spread,
            limpet: limpet.trunc(),
            is_pulse,
            has_animations: section.get("AnimList").is_some(),
            marks,
        }
    }
}

pub(super) fn behaves_like(particles: &Section, behaviour: &str) -> bool {
    particles.get("BehavesLike").is_some_and(|entry| entry.text.eq_ignore_ascii_case(behaviour))
}

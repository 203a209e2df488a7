//! Weapons, each with its projectile and its warhead folded in.

mod parts;
mod write;

use self::parts::{Projectile, Warhead, behaves_like};
use super::chain::Chain;
use super::marks::{self, Marks, Scope};
use super::{ArmourKinds, CELL, LEPTON, Rules, Settings};
use crate::import::ini::Section;
use crate::import::notes::Notes;
use crate::import::pack::Pack;
use crate::packs;

const NO_WARHEAD: &str = "these weapons have no Warhead=, so their Damage= does nothing";

const KEYS: [&str; 17] = [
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
    "UseSparkParticles",
    "AttachedParticleSystem",
    "Charges",
    "Name",
];
const BURST_DELAYS: [&str; 4] = ["BurstDelay0", "BurstDelay1", "BurstDelay2", "BurstDelay3"];

/// Cells, for Red Alert 2's `Range=-2`, which is the whole map.
const WHOLE_MAP: f64 = 512.0;
/// The most frames by which a particle of a railgun's trace outlives its `MaxEC`.
const TRACE_SLACK: i32 = 9;

pub(super) struct Weapon<'a> {
    pub key: String,
    section: Section<'a>,
    damage: f64,
    /// Frames that it stuns for.
    stun: f64,
    /// Cells.
    range: f64,
    minimum_range: f64,
    /// It leaves a wave or particles, and so fires no bursts, and waits this many frames at least.
    effect_lasts: Option<i32>,
    projectile: usize,
    warhead: usize,
    /// A building winds it up before each shot.
    pub charges: bool,
    /// Its own, its projectile's and its warhead's.
    pub marks: Marks,
}

pub(super) struct Weapons<'a> {
    pub all: Vec<Weapon<'a>>,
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

pub(super) fn read<'a>(chain: &Chain<'a>, rules: &mut Rules<'a>, settings: &Settings, pack: &mut Pack) -> Weapons<'a> {
    let projectiles = parts::projectiles(chain, rules, &mut pack.notes);
    let warheads = parts::warheads(chain, rules, settings, &mut pack.notes);
    let mut weapons = Weapons { all: Vec::new(), projectiles, warheads };
    let known = [&KEYS[..], &BURST_DELAYS, &marks::keys(&[Scope::Weapon])].concat();
    for id in chain.weapons.iter() {
        let (key, notes) = (pack.claim(packs::Section::Weapons, id.text, "weapon"), &mut pack.notes);
        let section = rules.open_type(id, "weapon", &known, notes);
        let range = cells(&section, "Range", notes).unwrap_or(0.0);
        let mut weapon = Weapon {
            key,
            damage: section.integer("Damage", notes).unwrap_or(0).into(),
            stun: 0.0,
            range: if range == -2.0 && settings.armour == ArmourKinds::Eleven { WHOLE_MAP } else { range },
            minimum_range: cells(&section, "MinimumRange", notes).unwrap_or(0.0),
            effect_lasts: None,
            projectile: chain.projectiles.named_by(&section, "Projectile").unwrap_or(weapons.projectiles.len() - 1),
            warhead: chain.warheads.named_by(&section, "Warhead").unwrap_or(weapons.warheads.len() - 1),
            charges: section.is_on("Charges", notes),
            marks: Marks::of(&section, &[Scope::Weapon], notes),
            section,
        };
        if weapon.damage != 0.0 && weapon.warhead == weapons.warheads.len() - 1 {
            notes.add(NO_WARHEAD, &weapon.key, weapon.section.get("Damage").map(|entry| entry.place()));
        }
        weapon.take_parts(&weapons.projectiles[weapon.projectile], &weapons.warheads[weapon.warhead], notes);
        weapon.take_particles(rules, notes);
        weapons.all.push(weapon);
    }
    pack.counts.push((weapons.all.len(), "weapon"));
    weapons.fold_in_bomblets();
    let idle = weapons.all.iter().filter(|weapon| !weapons.can_fire(weapon));
    pack.notes.leave_out("Weapons that no target is in reach of", &Vec::from_iter(idle.map(|weapon| &weapon.key)));
    weapons
}

impl<'a> Weapon<'a> {
    /// Settles what a hit does.
    fn take_parts(&mut self, projectile: &Projectile, warhead: &Warhead, notes: &mut Notes) {
        let Self { section, marks, .. } = self;
        marks.join(&projectile.marks);
        marks.join(&warhead.marks);
        if projectile.blasts == 0 || warhead.is_pulse {
            let frames = std::mem::take(&mut self.damage).max(0.0);
            self.stun = if projectile.blasts == 0 { 0.0 } else { frames };
        }
        let ambient = f64::from(section.integer("AmbientDamage", notes).unwrap_or(0));
        if ambient != 0.0 && section.is_on("IsRailgun", notes) {
            self.damage += ambient;
            marks.add_if(true, "a railgun's damage to others on its line", "AmbientDamage");
        } else if ambient != 0.0 && (section.is_on("IsSonic", notes) || section.is_on("UseFireParticles", notes)) {
            // One dose stands in for the many.
            self.damage = ambient;
        }
        if marks.replace_damage {
            (self.damage, self.stun) = (0.0, 0.0);
        }
        let is_idle = self.damage == 0.0 && self.stun == 0.0 && !marks.replace_damage && projectile.bomblets.is_none();
        marks.add_if(is_idle && section.get("Anim").is_some(), "any damage by its animations", "Anim");
        marks.add_if(is_idle && warhead.has_animations, "any damage by its animations", "AnimList");
        marks.add_if(self.damage < 0.0, "healing only one sort of unit", "Damage");
        marks.add_if(!projectile.anti_ground && !projectile.anti_air, "a weapon for neither ground nor air", "AG");
        let runs_out = cells(section, "ProjectileRange", notes).is_some_and(|fuel| fuel < self.range);
        let falls = projectile.rot <= 0 && !projectile.instant;
        marks.add_if(runs_out && falls && projectile.ranged, "a shell that bursts short", "ProjectileRange");
    }

    /// A weapon cannot fire while its last wave or particles live.
    fn take_particles(&mut self, rules: &mut Rules<'a>, notes: &mut Notes) {
        let mut is_on = |key| self.section.is_on(key, notes);
        if is_on("IsRailgun") || is_on("UseSparkParticles") {
            let system = rules.follow(&self.section, "AttachedParticleSystem");
            let particle = rules.follow(&system, "HoldsWhat");
            let has_particles = !particle.is_missing() && system.decimal("ParticlesPerCoord", notes) != Some(0.0);
            let (is_trace, life) = (behaves_like(&particle, "Railgun"), particle.integer("MaxEC", notes).unwrap_or(1));
            self.effect_lasts = Some(if has_particles && is_trace { life.saturating_add(TRACE_SLACK) } else { 0 });
            // Any other particle lives up to twice its figure, unless something ends it sooner.
            let longest = life.saturating_mul(2).saturating_add(system.integer("SparkSpawnFrames", notes).unwrap_or(0));
            let may_wait = has_particles && !is_trace && longest > self.section.integer("ROF", notes).unwrap_or(0);
            self.marks.add_if(may_wait, "waiting for its sparks", "AttachedParticleSystem");
        } else if is_on("IsSonic") || is_on("UseFireParticles") {
            self.effect_lasts = Some(0);
        }
    }

    /// Whether any distance is within its two limits, which a dummy weapon's are set against.
    pub fn has_range(&self) -> bool {
        metres(self.minimum_range) <= self.range()
    }

    /// Metres.
    pub fn range(&self) -> f64 {
        metres(self.range)
    }
}

impl Weapons<'_> {
    /// A weapon that works through its bomblets would otherwise do nothing.
    fn fold_in_bomblets(&mut self) {
        let direct: Vec<_> = self.all.iter().map(|weapon| (weapon.damage, weapon.warhead)).collect();
        for weapon in &mut self.all {
            let Some((child, count)) = self.projectiles[weapon.projectile].bomblets else { continue };
            let (damage, warhead) = direct[child];
            if damage * f64::from(count) > weapon.damage.abs() && weapon.stun == 0.0 {
                (weapon.damage, weapon.warhead) = (damage * f64::from(count), warhead);
            }
        }
    }

    pub fn can_fire(&self, weapon: &Weapon) -> bool {
        let projectile = &self.projectiles[weapon.projectile];
        (projectile.anti_ground || projectile.anti_air) && weapon.has_range()
    }

    pub fn has_effect(&self, weapon: &Weapon) -> bool {
        weapon.damage != 0.0 || weapon.stun > 0.0 || self.warheads[weapon.warhead].limpet >= 1.0
    }

    /// Metres, if it can harm such a target.
    pub fn reach(&self, weapon: &Weapon, target_flies: bool) -> Option<f64> {
        let projectile = &self.projectiles[weapon.projectile];
        let is_fired = if target_flies { projectile.anti_air } else { projectile.anti_ground };
        (is_fired && (weapon.damage > 0.0 || weapon.stun > 0.0)).then(|| weapon.range())
    }
}

//! What changes a fight in the games and is not simulated: one table, from keys to the marks that a unit then bears.

use std::fmt::{self, Display};

use super::chain::is_none;
use super::flight::{FLYER, JUMP_JET};
use crate::import::ini::Section;
use crate::import::notes::Notes;

/// Something that is not simulated, and the key that asks for it.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub what: &'static str,
    pub key: &'static str,
}

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.what, self.key)
    }
}

/// The sections in which the game heeds a key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Unit,
    /// A unit with a weapon.
    Armed,
    /// Any unit but a building.
    Mobile,
    /// A vehicle or infantry.
    Ground,
    Vehicle,
    Infantry,
    Weapon,
    Projectile,
    Warhead,
}

#[derive(Clone, Copy, PartialEq)]
enum When {
    On,
    /// It is on, and takes the place of the weapon's damage.
    Instead,
    Off,
    /// It is anything but 0 or `none`.
    Given,
    /// It is this class of locomotor.
    Class(&'static str),
}

use Scope::*;
use When::*;

const TABLE: &[(Scope, &str, When, &str)] = &[
    // Tiberian Sun.
    (Unit, "Cloakable", On, "cloaking"),
    (Unit, "CloakGenerator", On, "cloaking others"),
    (Unit, "SelfHealing", On, "healing itself"),
    (Unit, "Explodes", On, "its blast as it dies"),
    (Unit, "Immune", On, "immunity to damage"),
    (Unit, "LegalTarget", Off, "being no target"),
    (Unit, "HunterSeeker", On, "diving on its prey"),
    (Unit, "SuperWeapon", Given, "its superweapon"),
    (Unit, "EMPulseCannon", On, "firing only as a superweapon"),
    (Unit, "IsLimpetMine", On, "lying in wait as a mine"),
    (Armed, "InvisibleInGame", On, "being no target"),
    (Armed, "Fraidycat", On, "fleeing when it is hit"),
    (Mobile, "Locomotor", Class(JUMP_JET), "take-off and landing"),
    (Mobile, "Locomotor", Class("{4A582743-"), "burrowing"),
    (Mobile, "Locomotor", Class("{4A582745-"), "falling as a drop pod"),
    (Mobile, "Locomotor", Class("{4A582747-"), "teleporting"),
    (Mobile, "Locomotor", Class("{3DC0B295-"), "levitating"),
    (Ground, "Locomotor", Class(FLYER), "take-off and landing"),
    (Ground, "JumpJet", On, "take-off and landing"),
    (Vehicle, "DeployToFire", On, "deploying"),
    (Vehicle, "IsMobileEMP", On, "its own pulse"),
    (Vehicle, "Jellyfish", On, "stinging all round it"),
    (Vehicle, "SmallVisceroid", On, "merging"),
    (Infantry, "Cyborg", On, "surviving a killing hit"),
    (Infantry, "C4", On, "demolition charges"),
    (Infantry, "Engineer", On, "capturing buildings"),
    (Infantry, "VehicleThief", On, "stealing vehicles"),
    (Infantry, "Disguised", On, "disguise"),
    (Weapon, "IsSonic", On, "a sonic wave's repeated damage"),
    (Weapon, "UseFireParticles", On, "a flame's repeated damage"),
    (Projectile, "Degenerates", On, "weakening in flight"),
    (Projectile, "Dropping", On, "going off at the muzzle"),
    (Warhead, "EMEffect", On, "an EMP's effect on cloaks, mines and landed aircraft"),
    (Warhead, "Webby", Instead, "webs"),
    // Red Alert 2 and Yuri's Revenge.
    (Unit, "DeathWeapon", Given, "its blast as it dies"),
    (Unit, "Spawns", Given, "launching other units"),
    (Unit, "Enslaves", Given, "its slaves"),
    (Unit, "OpenTopped", On, "its passengers' fire"),
    (Unit, "Gunner", On, "its passenger's weapon"),
    (Unit, "CanBeOccupied", On, "its garrison's fire"),
    (Unit, "IsGattling", On, "a gattling's later stages"),
    (Unit, "CanDisguise", On, "disguise"),
    (Armed, "AirRangeBonus", Given, "more range against aircraft"),
    (Armed, "LandTargeting", Given, "its limits against targets on land"),
    (Mobile, "Deployer", On, "deploying"),
    (Mobile, "DeployFire", On, "deploying"),
    (Mobile, "IsSimpleDeployer", On, "deploying"),
    (Mobile, "Teleporter", On, "teleporting"),
    (Mobile, "BalloonHover", On, "hovering over its target"),
    (Mobile, "MissileSpawn", On, "flying as a missile"),
    (Mobile, "Naval", On, "keeping to water"),
    (Mobile, "Underwater", On, "diving"),
    (Weapon, "Suicide", On, "dying as it fires"),
    (Weapon, "Spawner", Instead, "launching other units"),
    (Weapon, "DrainWeapon", Instead, "draining power and money"),
    (Weapon, "NeverUse", Instead, "a weapon that is only for show"),
    (Weapon, "LimboLaunch", On, "leaping at its target"),
    (Weapon, "AreaFire", On, "firing at its own feet"),
    (Weapon, "FireOnce", On, "firing only once for each order"),
    (Weapon, "OmniFire", On, "firing without turning"),
    (Weapon, "DiskLaser", On, "charging before it fires"),
    (Weapon, "RadLevel", Given, "radiation"),
    (Projectile, "ShrapnelWeapon", Given, "shrapnel"),
    (Projectile, "FlakScatter", On, "scattered aim"),
    (Projectile, "Vertical", On, "falling straight down"),
    (Warhead, "IsLocomotor", Instead, "a magnetron's lift"),
    (Warhead, "MindControl", Instead, "mind control"),
    (Warhead, "Temporal", Instead, "erasing from time"),
    (Warhead, "Parasite", Instead, "a parasite's attack"),
    (Warhead, "IvanBomb", Instead, "planting bombs"),
    (Warhead, "BombDisarm", Instead, "disarming bombs"),
    (Warhead, "ElectricAssault", Instead, "charging a coil"),
    (Warhead, "Airstrike", Instead, "calling an airstrike"),
    (Warhead, "MakesDisguise", Instead, "disguise"),
    (Warhead, "NukeMaker", Instead, "calling down a nuke"),
    (Warhead, "DirectRocker", Instead, "rocking vehicles"),
    (Warhead, "Psychedelic", Instead, "driving units berserk"),
    (Warhead, "Radiation", On, "immunity to its radiation"),
    (Warhead, "Poison", On, "immunity to its poison"),
    (Warhead, "PsychicDamage", On, "immunity to its psychic damage"),
    (Warhead, "CausesDelayKill", On, "delayed kills"),
    (Warhead, "AffectsAllies", Off, "sparing allies"),
    // Engine extensions.
    (Warhead, "EMP.Duration", Given, "an extension's EMP"),
    (Warhead, "IronCurtain.Duration", Given, "invulnerability"),
    (Warhead, "AttachEffect.Duration", Given, "attached effects"),
    (Warhead, "KillDriver", On, "killing drivers"),
    (Unit, "ShieldType", Given, "shields"),
];

/// The keys by which engine extensions have one section take another's.
pub(super) const INHERITING: [&str; 2] = ["$Inherits", "BaseSection"];

/// Every key of the table that these scopes have.
pub(super) fn keys(scopes: &[Scope]) -> Vec<&'static str> {
    TABLE.iter().filter(|row| scopes.contains(&row.0)).map(|row| row.1).collect()
}

/// The marks of one type, with no two that say the same.
#[derive(Clone, Default)]
pub(super) struct Marks {
    list: Vec<Mark>,
    /// One of them is what its weapon does in place of damage.
    pub replace_damage: bool,
}

impl Marks {
    pub fn of(section: &Section, scopes: &[Scope], notes: &mut Notes) -> Self {
        let mut marks = Self::default();
        for &(_, key, when, what) in TABLE.iter().filter(|row| scopes.contains(&row.0)) {
            let holds = match when {
                On | Instead => section.is_on(key, notes),
                Off => section.switch(key, notes) == Some(false),
                Given => section.get(key).is_some_and(|entry| !is_none(entry.text) && entry.text.parse() != Ok(0.0)),
                Class(class) => super::flight::moves_by(section, class),
            };
            marks.add_if(holds, what, key);
            marks.replace_damage |= holds && when == Instead;
        }
        for key in INHERITING {
            marks.add_if(section.get(key).is_some(), "inherited keys", key);
        }
        marks
    }

    /// For what hangs on more than one key.
    pub fn add_if(&mut self, holds: bool, what: &'static str, key: &'static str) {
        if holds && self.list.iter().all(|mark| mark.what != what) {
            self.list.push(Mark { what, key });
        }
    }

    pub fn join(&mut self, other: &Self) {
        other.list.iter().for_each(|mark| self.add_if(true, mark.what, mark.key));
        self.replace_damage |= other.replace_damage;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Mark> {
        self.list.iter()
    }
}

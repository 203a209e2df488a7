//! Buildings, aircraft, vehicles and infantry, as ship types.

use enfilade::limits::{AMOUNT, SIZE};
use rustc_hash::FxHashMap;

use super::chain::{Chain, WEAPON_KEYS};
use super::weapons::{Weapon, Weapons};
use super::{LEPTON, Rules, Settings, speed};
use crate::import::duel::Fighter;
use crate::import::ini::Section;
use crate::import::notes::Notes;
use crate::import::pack::{Figure, Pack, Table, Text};
use crate::packs;

const NO_STRENGTH: &str = "these have no Strength, so they are given 1";
const UNKNOWN_ARMOUR: &str = "these kinds of armour are unknown, so they are read as none";

const KEYS: [&str; 11] = [
    "Name",
    "Strength",
    "Speed",
    "ROT",
    "Armor",
    "Turret",
    "FlightLevel",
    "PowersUpBuilding",
    "TurretCount",
    "IsGattling",
    "Ammo",
];

struct Sort {
    /// An index into the chain's `objects`.
    list: usize,
    unit: &'static str,
    /// Metres. The file gives no sizes.
    radius: f64,
}

/// In the order that they are written, with those that are likeliest to be fought first.
const SORTS: [Sort; 4] = [
    Sort { list: 2, unit: "vehicle", radius: 4.0 },
    Sort { list: 3, unit: "infantry", radius: 1.2 },
    Sort { list: 1, unit: "aircraft", radius: 5.0 },
    Sort { list: 0, unit: "building", radius: 10.0 },
];

struct Object<'a> {
    sort: &'a Sort,
    section: Section<'a>,
    strength: i32,
}

pub(super) fn write<'a>(
    chain: &Chain<'a>,
    weapons: &Weapons,
    rules: &mut Rules<'a>,
    settings: &Settings,
    pack: &mut Pack,
) {
    let known = [KEYS.as_slice(), &WEAPON_KEYS].concat();
    let mut objects = Vec::new();
    for sort in &SORTS {
        let first = objects.len();
        for id in chain.objects[sort.list].iter() {
            let section = rules.open_type(id, sort.unit, &known, &mut pack.notes);
            objects.push(Object { sort, strength: section.integer("Strength", &mut pack.notes).unwrap_or(0), section });
        }
        pack.counts.push((objects.len() - first, sort.unit));
    }
    let buildings = objects.iter().filter(|object| object.sort.unit == "building");
    let hosts: FxHashMap<_, _> = buildings.map(|host| (host.section.name.to_ascii_lowercase(), host)).collect();
    for object in &objects {
        // An upgrade has no body of its own, but stands on another building.
        let host = object.section.get("PowersUpBuilding").filter(|_| object.strength <= 0);
        let body = host.and_then(|host| hosts.get(&host.text.to_ascii_lowercase())).unwrap_or(&object);
        let key = pack.claim(packs::Section::Ships, object.section.name, object.sort.unit);
        let mut table = pack.table(packs::Section::Ships, &key);
        let moves = object.write_body(&mut table, settings);
        body.write_hull(&mut table, settings);
        let arms = object.arms(chain, weapons, &mut table.pack.notes);
        object.write_arms(&arms, &mut table);
        let reach = [false, true].map(|flies| arms.iter().filter_map(|arm| weapons.reach(arm, flies)).reduce(f64::max));
        let (radius, flies) = (object.sort.radius, object.sort.unit == "aircraft");
        pack.fighters.push(Fighter { key, radius, moves, flies, reach });
    }
    let having = |keys: &[&str]| -> Vec<_> {
        let armed = objects.iter().map(|object| &object.section).filter(|section| section.get("Primary").is_some());
        armed.filter(|section| keys.iter().any(|key| section.get(key).is_some())).map(|section| section.name).collect()
    };
    pack.notes.leave_out("Promotion to the elite weapons of", &having(&WEAPON_KEYS[2..5]));
    pack.notes.leave_out("Running out of Ammo, for", &having(&["Ammo"]));
}

impl Object<'_> {
    /// Returns whether it can move.
    fn write_body(&self, table: &mut Table, settings: &Settings) -> bool {
        let Self { sort, section, .. } = self;
        if let Some(name) = section.get("Name") {
            table.text("name", name.text);
        }
        table.text("unit", sort.unit).put("radius", Figure(sort.radius));
        let rot = section.integer("ROT", &mut table.pack.notes).unwrap_or(0);
        table.put("rot", rot);
        if sort.unit == "aircraft" {
            let own = section.integers("FlightLevel", &mut table.pack.notes).find(|&level| level != -1);
            table.figure("altitude", f64::from(own.unwrap_or(settings.flight_level)) * LEPTON, 0.0..=SIZE);
        }
        let speed = speed(section, &mut table.pack.notes).filter(|&(_, speed)| speed > 0.0 && sort.unit != "building");
        if let Some((written, speed)) = speed {
            table.put("max_speed", Figure(speed)).from(format_args!("Speed={written}"));
        }
        table.put("ecm", false).put("countermeasures", 0);
        speed.is_some()
    }

    fn write_hull(&self, table: &mut Table, settings: &Settings) {
        if self.strength <= 0 && !self.section.is_missing() {
            let place = ["Strength", "Name"].iter().find_map(|key| self.section.get(key)).map(|entry| entry.place());
            table.pack.notes.add(NO_STRENGTH, table.key, place);
        }
        let armour = self.section.get("Armor").and_then(|written| {
            let known = settings.armour.find(written.text);
            if known.is_none() {
                table.pack.notes.add(UNKNOWN_ARMOUR, format_args!("{:.40}", written.text), Some(written.place()));
            }
            known
        });
        table.text("hull", "pool").figure("armour", self.strength.max(1).into(), 1.0..=AMOUNT);
        table.text("armour_kind", armour.unwrap_or("none"));
    }

    /// Its primary weapon and its secondary, if that is another.
    fn arms<'a>(&self, chain: &Chain, weapons: &'a Weapons, notes: &mut Notes) -> Vec<&'a Weapon<'a>> {
        // One of Red Alert 2's that changes its weapon numbers them, and starts with the first, or a gattling's pair.
        let is_numbered = self.section.integer("TurretCount", notes).is_some_and(|count| count > 0);
        let keys = match is_numbered && self.section.get("Weapon1").is_some() {
            true if self.section.is_on("IsGattling", notes) => &WEAPON_KEYS[5..],
            true => &WEAPON_KEYS[5..6],
            false => &WEAPON_KEYS[..2],
        };
        let mut arms: Vec<_> = keys.iter().filter_map(|key| chain.weapons.named_by(&self.section, key)).collect();
        arms.dedup();
        // One that works by something that is left out, such as a web, would be fired in place of the real one.
        if arms.iter().any(|&index| weapons.has_effect(&weapons.all[index])) {
            arms.retain(|&index| weapons.has_effect(&weapons.all[index]));
        }
        arms.into_iter().map(|index| &weapons.all[index]).collect()
    }

    fn write_arms(&self, arms: &[&Weapon], table: &mut Table) {
        let has_turret = self.section.is_on("Turret", &mut table.pack.notes) && self.sort.unit != "infantry";
        let mounts = match (Vec::from_iter(arms.iter().map(|arm| Text(&arm.key))).as_slice(), has_turret) {
            ([], _) => return,
            ([only], _) => format!("[{{ weapon = {only} }}]"),
            ([first, second, ..], true) => format!("[{{ weapon = {first}, secondary = {second} }}]"),
            ([first, second, ..], false) => format!("[{{ weapon = {first} }}, {{ weapon = {second} }}]"),
        };
        table.put(if has_turret { "turrets" } else { "guns" }, mounts);
    }
}

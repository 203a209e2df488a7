//! Buildings, aircraft, vehicles and infantry, as ship types.

use enfilade::limits::{AMOUNT, SIZE, SPEED};
use rustc_hash::{FxHashMap, FxHashSet};

use super::chain::{Chain, WEAPON_KEYS};
use super::flight::{Flight, OWN_CONTROLS};
use super::marks::{self, Marks, Scope};
use super::weapons::{Weapon, Weapons};
use super::{FRAME_RATE, LEPTON, Rules, Settings, speed};
use crate::import::fighters::Fighter;
use crate::import::ini::Section;
use crate::import::notes::Notes;
use crate::import::pack::{Figure, Pack, Table, Text};
use crate::packs;

const NO_STRENGTH: &str = "these have no Strength, so they are given 1";
const UNKNOWN_ARMOUR: &str = "these kinds of armour are unknown, so they are read as none";

const KEYS: [&str; 16] = [
    "Name",
    "Strength",
    "Speed",
    "ROT",
    "Armor",
    "Turret",
    "FlightLevel",
    "PowersUpBuilding",
    "TurretCount",
    "Ammo",
    "Reload",
    "NoMovingFire",
    "DeploysInto",
    "ImmuneToEMP",
    "IsCoreDefender",
    "LargeVisceroid",
];

struct Sort {
    /// An index into the chain's `objects`.
    list: usize,
    unit: &'static str,
    /// Metres. The file gives no sizes.
    radius: f64,
    scopes: &'static [Scope],
}

const BUILDING: Sort = Sort { list: 0, unit: "building", radius: 10.0, scopes: &[Scope::Unit] };
/// In the order that they are written, with those that are likeliest to be fought first.
const SORTS: [Sort; 4] = [
    Sort {
        list: 2,
        unit: "vehicle",
        radius: 4.0,
        scopes: &[Scope::Unit, Scope::Mobile, Scope::Ground, Scope::Vehicle],
    },
    Sort {
        list: 3,
        unit: "infantry",
        radius: 1.2,
        scopes: &[Scope::Unit, Scope::Mobile, Scope::Ground, Scope::Infantry],
    },
    Sort { list: 1, unit: "aircraft", radius: 5.0, scopes: &[Scope::Unit, Scope::Mobile] },
    BUILDING,
];

struct Object<'a> {
    sort: &'a Sort,
    section: Section<'a>,
    strength: i32,
    flight: Option<Flight>,
    /// Its primary weapon and its secondary, if that is another.
    weapons: Vec<&'a Weapon<'a>>,
}

/// Returns the keys of the weapons that spend a unit's rounds.
pub(super) fn write<'a, 'w>(
    chain: &Chain<'a>,
    weapons: &'w Weapons<'w>,
    rules: &mut Rules<'a>,
    settings: &Settings,
    pack: &mut Pack,
) -> FxHashSet<&'w str>
where
    'a: 'w,
{
    let mut objects = Vec::new();
    for sort in &SORTS {
        let marking = marks::keys(&[sort.scopes, &[Scope::Armed]].concat());
        let (known, first) = ([&KEYS[..], &WEAPON_KEYS, &OWN_CONTROLS, &marking].concat(), objects.len());
        for id in chain.objects[sort.list].iter() {
            let section = rules.open_type(id, sort.unit, &known, &mut pack.notes);
            objects.push(Object::read(sort, section, chain, weapons, settings, &mut pack.notes));
        }
        pack.counts.push((objects.len() - first, sort.unit));
    }
    let buildings = objects.iter().filter(|object| object.is("building"));
    let buildings: FxHashMap<_, _> = buildings.map(|host| (host.section.name.to_ascii_lowercase(), host)).collect();
    let mut rationed = FxHashSet::default();
    for object in &objects {
        let building = |key| buildings.get(&object.section.get(key)?.text.to_ascii_lowercase()).copied();
        // An upgrade has no body of its own, but stands on another building.
        let body = building("PowersUpBuilding").filter(|_| object.strength <= 0).unwrap_or(object);
        let key = pack.claim(packs::Section::Ships, object.section.name, object.sort.unit);
        let mut table = pack.table(packs::Section::Ships, &key);
        let moves = object.write_body(&mut table);
        body.write_hull(&mut table, settings, !weapons.all.is_empty());
        let arms = object.arms(weapons);
        if object.write_arms(&arms, &mut table) {
            rationed.extend(arms.iter().map(|arm| arm.key.as_str()));
        }
        let marks = object.marks(building("DeploysInto"), &mut table.pack.notes);
        let marks = table.not_simulated(marks.iter());
        pack.notes.mark(&key, marks);
        let reach = [false, true].map(|flies| arms.iter().filter_map(|arm| weapons.reach(arm, flies)).reduce(f64::max));
        pack.fighters.push(Fighter { key, radius: object.sort.radius, moves, flies: object.flight.is_some(), reach });
    }
    let having = |keys: &[&str]| -> Vec<_> {
        let armed = objects.iter().filter(|object| !object.weapons.is_empty()).map(|object| &object.section);
        armed.filter(|section| keys.iter().any(|key| section.get(key).is_some())).map(|section| section.name).collect()
    };
    pack.notes.leave_out("Promotion to the elite weapons of", &having(&WEAPON_KEYS[2..5]));
    pack.notes.leave_out("Crushing, by", &having(&["Crusher"]));
    let timid = objects.iter().filter(|it| it.is("infantry") && !it.section.is_on("Fearless", &mut pack.notes));
    let timid = Vec::from_iter(timid.map(|object| object.section.name));
    pack.notes.leave_out("Lying prone under fire, for", &timid);
    rationed
}

impl<'a> Object<'a> {
    fn read(
        sort: &'a Sort,
        section: Section<'a>,
        chain: &Chain,
        weapons: &'a Weapons,
        settings: &Settings,
        notes: &mut Notes,
    ) -> Self {
        // One of Red Alert 2's that changes its weapon numbers them, and starts with the first, or a gattling's pair.
        let is_numbered = section.integer("TurretCount", notes).is_some_and(|count| count > 0);
        let keys = match is_numbered && section.get("Weapon1").is_some() {
            true if section.is_on("IsGattling", notes) => &WEAPON_KEYS[5..],
            true => &WEAPON_KEYS[5..6],
            false => &WEAPON_KEYS[..2],
        };
        let mut named: Vec<_> = keys.iter().filter_map(|key| chain.weapons.named_by(&section, key)).collect();
        named.dedup();
        let flight = (sort.unit != "building").then(|| Flight::of(&section, sort.unit == "aircraft", settings, notes));
        Self {
            sort,
            strength: section.integer("Strength", notes).unwrap_or(0),
            flight: flight.flatten(),
            weapons: named.into_iter().map(|index| &weapons.all[index]).collect(),
            section,
        }
    }

    /// Whether it is in that list. One that flies is an aircraft in the pack, whatever its list.
    fn is(&self, unit: &str) -> bool {
        self.sort.unit == unit
    }

    /// Returns whether it can move.
    fn write_body(&self, table: &mut Table) -> bool {
        let Self { sort, section, flight, .. } = self;
        if let Some(name) = section.get("Name") {
            table.text("name", name.text);
        }
        table.text("unit", if flight.is_some() { "aircraft" } else { sort.unit }).put("radius", Figure(sort.radius));
        let (rot, jets) =
            (section.integer("ROT", &mut table.pack.notes), flight.as_ref().and_then(|flight| flight.jets));
        table.put("rot", jets.map(|(_, rot)| rot).or(rot).unwrap_or(0));
        if let Some(flight) = flight {
            table.figure("altitude", f64::from(flight.height) * LEPTON, 0.0..=SIZE).flag("hovers", flight.hovers);
        }
        let jet_speed = jets.map(|(leptons, _)| (leptons, f64::from(leptons) * LEPTON * FRAME_RATE));
        let speed = jet_speed.or_else(|| speed(section, &mut table.pack.notes));
        let speed = speed.filter(|&(_, speed)| speed > 0.0 && !self.is("building"));
        if let Some((written, speed)) = speed {
            let key = if jets.is_some() { "a jump jet's Speed" } else { "Speed" };
            table.figure("max_speed", speed, 0.0..=SPEED).from(format_args!("{key}={written}"));
        } else if !self.is("building") {
            table.put("max_speed", 0);
        }
        table.put("ecm", false).put("countermeasures", 0);
        speed.is_some()
    }

    fn write_hull(&self, table: &mut Table, settings: &Settings, has_weapons: bool) {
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
        // A kind that no weapon names is taken for a slip.
        table.text(if has_weapons { "armour_kind" } else { "# armour_kind" }, armour.unwrap_or("none"));
        if self.is_proof_against_pulses(&mut table.pack.notes) {
            table.put("immune_to", "[\"stunned\"]");
        }
    }

    fn is_proof_against_pulses(&self, notes: &mut Notes) -> bool {
        let written = self.section.switch("ImmuneToEMP", notes);
        let mut is_on = |key| self.section.is_on(key, notes);
        self.flight.is_some()
            || written.unwrap_or_else(|| is_on("IsCoreDefender"))
            || self.is("infantry") && !is_on("Cyborg")
            || self.is("vehicle") && (is_on("SmallVisceroid") || is_on("LargeVisceroid"))
    }

    /// The weapons that it carries in the pack.
    fn arms(&self, weapons: &Weapons) -> Vec<&'a Weapon<'a>> {
        let mut arms: Vec<_> = self.weapons.iter().copied().filter(|arm| weapons.can_fire(arm)).collect();
        // One that works by something that is left out, such as a web, would be fired in place of the real one.
        if arms.iter().any(|arm| weapons.has_effect(arm)) {
            arms.retain(|arm| weapons.has_effect(arm));
        }
        arms
    }

    fn ammo(&self, notes: &mut Notes) -> Option<i32> {
        self.section.integer("Ammo", notes).filter(|&ammo| ammo >= 0 && !self.weapons.is_empty())
    }

    fn halts_to_fire(&self, notes: &mut Notes) -> bool {
        self.is("vehicle") && self.section.is_on("NoMovingFire", notes)
    }

    /// Whether its rounds come back, or are counted in a way of its own.
    fn rearms(&self, notes: &mut Notes) -> bool {
        self.is("aircraft")
            || self.is("building")
            || self.halts_to_fire(notes)
            || self.section.is_on("Fraidycat", notes)
            || self.section.integer("Reload", notes).is_some_and(|frames| frames > 0)
    }

    /// Returns whether it has only so many rounds.
    fn write_arms(&self, arms: &[&Weapon], table: &mut Table) -> bool {
        let notes = &mut table.pack.notes;
        let has_turret = self.section.is_on("Turret", notes) && !self.is("infantry");
        let (halts, rounds) = (self.halts_to_fire(notes), self.ammo(notes).filter(|_| !self.rearms(notes)));
        let mounts = match (Vec::from_iter(arms.iter().map(|arm| Text(&arm.key))).as_slice(), has_turret) {
            ([], _) => return false,
            ([only], _) => format!("[{{ weapon = {only} }}]"),
            ([first, second, ..], true) => format!("[{{ weapon = {first}, secondary = {second} }}]"),
            ([first, second, ..], false) => format!("[{{ weapon = {first} }}, {{ weapon = {second} }}]"),
        };
        table.put(if has_turret { "turrets" } else { "guns" }, mounts).flag("halts_to_fire", halts);
        rounds.map(|rounds| table.put("rounds", rounds)).is_some()
    }

    fn marks(&self, deploys_into: Option<&Object>, notes: &mut Notes) -> Marks {
        let mut marks = Marks::default();
        let weapons = || self.weapons.iter().filter(|weapon| weapon.has_range());
        weapons().for_each(|weapon| marks.join(&weapon.marks));
        marks.join(&Marks::of(&self.section, self.sort.scopes, notes));
        let deploys_to_fight =
            deploys_into.is_some_and(|building| !building.weapons.is_empty() || !self.weapons.is_empty());
        marks.add_if(deploys_to_fight && self.is("vehicle"), "deploying", "DeploysInto");
        let Some(first) = self.weapons.first() else { return marks };
        marks.join(&Marks::of(&self.section, &[Scope::Armed], notes));
        marks.add_if(first.charges && self.is("building"), "charging before it fires", "Charges");
        // A building refills at once, so a single round is no limit.
        let is_counted = self.ammo(notes).is_some_and(|ammo| ammo != 1 || !self.is("building"));
        marks.add_if(is_counted && self.rearms(notes), "running out and rearming", "Ammo");
        let is_too_short = |weapon: &&Weapon| weapon.range() < self.sort.radius + BUILDING.radius;
        marks.add_if(weapons().any(is_too_short), "a range too short for the sizes here", "Range");
        marks
    }
}

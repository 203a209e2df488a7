//! StarLancer's `gunstats.bin`, `missilestats.bin` and `shipstats.bin`.
//!
//! A table holds figures only. What a gun or a missile is follows from its place in the table, so each extends the stock
//! weapon of that place.

use std::ops::RangeInclusive;
use std::path::Path;

use enfilade::limits::{AMOUNT, DURATION, FIRE_RATE, RANGE, SPEED};

use super::fighters::Fighter;
use super::pack::{Pack, Table, Text};
use crate::packs::Section;
use crate::{Problem, decode_text};

const RECORD: usize = 352;
const NAME: usize = 64;
const TICK_RATE: f64 = 100.0;
const STEP_RATE: f64 = 25.0;
/// Metres in the game's unit.
const UNIT: f64 = 0.01;
/// Metres: the radius of a ship that gives none.
const RADIUS: f64 = 5.5;

const UNUSABLE: &str = "these figures are not above 0, so the stock weapon's are kept";
const NO_ARMOUR: &str = "these ships have an armour class of 0, so they are given 1 armour";

const GUNS: [&str; 15] = [
    "laser_cannon",
    "pulse_cannon",
    "messon_blaster",
    "proton_cannon",
    "gattling_lasers",
    "tachyon_cannon",
    "neutron_particle_gun",
    "collapser_guns",
    "gattling_plasma_cannon",
    "vulcan_battery",
    "nova_cannon",
    "turret_flak",
    "turret_lasers",
    "allied_huge_gun",
    "coalition_huge_gun",
];
/// The first so many guns spend energy, and the rest rounds.
const ENERGY_GUNS: usize = 7;
/// Later records hold only a name.
const MISSILES: [&str; 10] =
    ["screamer", "raptor", "havoc", "jack_hammer", "bandit", "vagabond", "solomon", "imp", "hawk", "torpedo"];

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Guns,
    Missiles,
    Ships,
}

/// Each sort's file, and how many records it has.
const FILES: [(Sort, &str, usize); 3] =
    [(Sort::Guns, "gunstats", 15), (Sort::Missiles, "missilestats", 16), (Sort::Ships, "shipstats", 256)];

pub(super) struct StatTable {
    sort: Sort,
    records: Vec<Record>,
}

struct Record {
    name: String,
    fields: [f64; 15],
}

impl StatTable {
    /// A table is known by its name, or else by its size.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        let refuse = |cause: String| Problem::new(format_args!("cannot import {}: {cause}", path.display()));
        let (name, size) = (path.file_name().unwrap_or_default().to_string_lossy().to_lowercase(), bytes.len());
        let by_name = FILES.iter().find(|(_, stem, _)| name.contains(stem));
        let Some(&(sort, stem, count)) = by_name.or_else(|| FILES.iter().find(|file| file.2 * RECORD == size)) else {
            let known = FILES.map(|(_, stem, count)| format!("{stem}.bin has {}", count * RECORD)).join(", ");
            let problem = refuse(format!("its name is no stat table's, and nor is its size of {size} bytes"));
            return Err(problem.cured_by(format_args!("it may be truncated: {known}")));
        };
        if size != count * RECORD {
            let fault = if size < count * RECORD { "truncated" } else { "too long" };
            let whole = format!("{count} records of {RECORD}, which is {}", count * RECORD);
            let problem = refuse(format!("it is {fault}: it has {size} bytes, and {stem}.bin has {whole}"));
            return Err(problem.cured_by("copy it from the game again"));
        }
        let records = bytes.as_chunks().0;
        // One name is too short to tell an encoding by, so they are read as one text.
        let names = records.iter().map(|record: &[u8; RECORD]| record[..NAME].split(|&byte| byte == 0).next());
        let names = Vec::from_iter(names.flatten()).join(&0);
        let names = decode_text(&names);
        let names = names.split('\0').chain(std::iter::repeat(""));
        Ok(Self { sort, records: records.iter().zip(names).map(|(bytes, name)| Record::new(name, bytes)).collect() })
    }
}

impl Record {
    fn new(name: &str, bytes: &[u8; RECORD]) -> Self {
        let fields = &bytes[NAME..];
        let fields = std::array::from_fn(|index| f32::from_le_bytes(fields.as_chunks().0[index]).into());
        Self { name: name.trim().to_owned(), fields }
    }

    fn is_blank(&self) -> bool {
        self.fields == [0.0; 15]
    }
}

/// The records of the last table of a sort that hold figures, each with its index and its key.
fn claim<'a>(tables: &'a [StatTable], sort: Sort, pack: &mut Pack) -> Vec<(usize, String, &'a Record)> {
    let (section, noun, used) = match sort {
        Sort::Guns => (Section::Weapons, "gun", GUNS.len()),
        Sort::Missiles => (Section::Weapons, "missile", MISSILES.len()),
        Sort::Ships => (Section::Ships, "ship", usize::MAX),
    };
    let records = tables.iter().rfind(|table| table.sort == sort).into_iter().flat_map(|table| &table.records);
    let (mut claimed, mut unused) = (Vec::new(), Vec::new());
    for (index, record) in records.enumerate() {
        if index >= used || record.is_blank() {
            unused.extend(Some(&record.name).filter(|name| !name.is_empty()));
            continue;
        }
        let id = if record.name.is_empty() { format!("{noun}_{index}") } else { record.name.clone() };
        claimed.push((index, pack.claim(section, &id, index), record));
    }
    pack.notes.leave_out(format_args!("Unused {noun} records"), &unused);
    pack.counts.push((claimed.len(), noun));
    claimed
}

pub(super) fn import(tables: &[StatTable], pack: &mut Pack) {
    let guns = claim(tables, Sort::Guns, pack);
    let key_of = |place: usize| guns.iter().find(|gun| gun.0 == place).map_or(GUNS[place], |gun| &gun.1);
    for (index, key, record) in &guns {
        let mut table = pack.table(Section::Weapons, key);
        write_gun(*index, record, &mut table);
        if GUNS[*index] == "turret_flak" {
            table.text("mix.weapon", key_of(index + 1));
        }
    }
    for (index, key, record) in claim(tables, Sort::Missiles, pack) {
        write_missile(MISSILES[index], record, &mut pack.table(Section::Weapons, &key));
    }
    // The stock Laser Cannon's figures, unless the table has its own.
    let first_gun = guns.first().filter(|gun| gun.0 == 0);
    let volley = 2.0 * first_gun.map_or(2.0, |gun| gun.2.fields[5].trunc());
    let mut armed = Vec::new();
    for (_, key, record) in claim(tables, Sort::Ships, pack) {
        let mut table = pack.table(Section::Ships, &key);
        write_ship(record, &mut table);
        let is_armed = record.fields[12] > 0.0 && record.fields[12].min(AMOUNT) >= volley;
        if is_armed {
            let gun = |side: i32| format!("{{ weapon = {}, at = [{side}, 0, -2] }}", Text(key_of(0)));
            table.put("guns", format_args!("[{}, {}]", gun(-3), gun(3))).from("not in the table");
            armed.push(key.clone());
        }
        let (moves, reach) = (record.fields[0] > 0.0, [None, is_armed.then_some(800.0)]);
        pack.fighters.push(Fighter { key, radius: RADIUS, moves, flies: true, reach });
    }
    pack.notes
        .leave_out("Models and mounts are in other files, so these are spheres with a pair of the first gun", &armed);
}

impl Table<'_> {
    /// A figure that the weapon cannot work without.
    fn needed(&mut self, field: &str, value: f64, most: f64) -> &mut Self {
        if value > 0.0 {
            return self.figure(field, value, 1e-6..=most);
        }
        self.pack.notes.add(UNUSABLE, format_args!("{}.{field}", self.key), None);
        self
    }

    fn amount(&mut self, field: &str, value: f64) -> &mut Self {
        self.figure(field, value, 0.0..=AMOUNT)
    }
}

fn metres_a_second(units_a_step: f64) -> f64 {
    units_a_step * UNIT * STEP_RATE
}

fn degrees_a_second(radians_a_step: f64) -> f64 {
    radians_a_step.to_degrees() * STEP_RATE
}

fn write_gun(index: usize, record: &Record, table: &mut Table) {
    let [life, speed, shield, hull, rate, energy, ..] = record.fields;
    table.text("extends", GUNS[index]).amount("shield_damage", shield).amount("hull_damage", hull);
    if GUNS[index] != "nova_cannon" {
        table.needed("speed", metres_a_second(speed), SPEED).needed("lifetime", life.trunc() / TICK_RATE, DURATION);
        table.needed("fire_rate", rate, FIRE_RATE);
    }
    if index < ENERGY_GUNS {
        table.amount("energy", energy.trunc());
    }
}

fn write_missile(stock: &str, record: &Record, table: &mut Table) {
    let [speed, turn, flight, shield, hull, lock, decoy, lock_range, component, ..] = record.fields;
    table.text("extends", stock).needed("speed", metres_a_second(speed), SPEED);
    table.needed("lifetime", f64::from(flight as f32 * 100.0).trunc() / TICK_RATE, DURATION);
    table.figure("turn_rate", degrees_a_second(turn), 0.0..=1e6).needed("lock_range", lock_range * UNIT, RANGE);
    table.figure("decoy_chance", decoy.trunc() / 100.0, 0.0..=1.0);
    if !["screamer", "solomon"].contains(&stock) {
        table.figure("lock_time", lock.trunc() / TICK_RATE, 0.0..=DURATION);
    }
    // These two work by their waves, and the game never reads their damage.
    if !["havoc", "imp"].contains(&stock) {
        table.amount("shield_damage", shield).amount("hull_damage", hull).amount("component_damage", component);
    }
}

fn write_ship(record: &Record, table: &mut Table) {
    const SHARE: RangeInclusive<f64> = 0.0..=1.0;
    let [speed, inertia, .., shield, armour, fuel, shield_recharge, energy, gun_recharge, rounds] = record.fields;
    table.figure("max_speed", metres_a_second(speed), 0.0..=SPEED).figure("inertia", inertia, SHARE);
    for (axis, &[rate, inertia]) in ["yaw", "pitch", "roll"].iter().zip(record.fields[2..].as_chunks().0) {
        table.figure(&format!("{axis}_rate"), degrees_a_second(rate), 0.0..=1800.0);
        table.figure(&format!("{axis}_inertia"), inertia, SHARE);
    }
    table.figure("afterburner_fuel", fuel.trunc(), 0.0..=DURATION);
    let quadrant = |class: f64| 6.0 * class.trunc() - 1.0;
    if quadrant(armour) < 1.0 {
        table.pack.notes.add(NO_ARMOUR, table.key, None);
    }
    table.amount("shield", quadrant(shield).max(0.0)).amount("armour", quadrant(armour).max(1.0));
    let seconds = 1e-6..=AMOUNT;
    table.figure("shield_recharge", if shield_recharge == 0.0 { 10.0 } else { shield_recharge }, seconds.clone());
    // With no time to divide by, the game fills the guns in a step.
    table.amount("gun_energy", energy);
    table.figure("gun_recharge", if gun_recharge == 0.0 { 1.0 / STEP_RATE } else { gun_recharge }, seconds);
    table.figure("rounds", rounds.trunc(), 0.0..=u32::MAX.into());
}

//! `enfilade inspect`.

use std::io::{self, Write};

use enfilade_content::printable;
use enfilade_lab::figures::{figure, percent};
use enfilade_lab::inspect::{AtDistance, Sheets, ShipSheet, WeaponSheet};

use crate::failure::{self, Failure};
use crate::setup::{Pack, Threads};
use crate::{progress, table};

#[derive(clap::Args)]
pub struct Inspect {
    /// Fire at this ship, which may be a stock one, and give the times to kill it
    #[arg(long, value_name = "SHIP")]
    target: Option<String>,
    /// Only these ships and weapons, which may be stock ones
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    only: Vec<String>,
    /// Print the sheets as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pack: Pack,
    #[command(flatten)]
    threads: Threads,
}

impl Inspect {
    pub fn execute(self) -> Result<(), Failure> {
        let subject = self.pack.open(&self.only)?;
        let target = self.target.as_ref().map(|key| subject.ship(key)).transpose()?;
        let measure = || Ok(progress::shown("sheets", |progress| Sheets::measure(&subject, target, progress))?);
        let sheets = self.threads.install(measure)?;
        failure::print_as(self.json, &sheets, &sheets.not_simulated, write)
    }
}

fn write(out: &mut dyn Write, sheets: &Sheets) -> io::Result<()> {
    match &sheets.target {
        _ if sheets.ships.is_empty() && sheets.weapons.is_empty() => {
            return writeln!(
                out,
                "It has no ships or weapons of its own. `enfilade inspect stock` has the stock ones."
            );
        }
        Some(target) => writeln!(out, "Measured by firing at a still {}. Kills are from half way.", printable(target))?,
        None => writeln!(out, "Measured by firing at a still sphere. Give --target SHIP for times to kill.")?,
    }
    writeln!(out, "Burst and Sustained are damage a second to bare armour. Shield and Hull are for one firing.")?;
    let headings = ["Weapon", ">Shield", ">Hull", ">Firings/s", ">Burst", ">Sustained", ">Reach m", ">Kill s", "Also"];
    write_filled(out, headings, sheets.weapons.iter().map(|(key, sheet)| weapon(key, sheet, sheets)))?;
    if !sheets.weapons.is_empty() {
        write!(out, "\nThe share of shots that hit, and a firing's damage to bare armour, by distance:")?;
    }
    let headings = ["Weapon", "Point blank", "A quarter", "Half way", "Three quarters", "At its limit"];
    let rows = sheets.weapons.iter().map(|(key, sheet)| {
        let mut cells: Vec<_> = [key.clone()].into_iter().chain(sheet.by_distance.iter().map(at_distance)).collect();
        // Those that would be nearer than point blank are left out.
        cells.splice(2..2, vec![String::new(); headings.len() - cells.len()]);
        std::array::from_fn(|column| cells[column].clone())
    });
    table::write(out, headings, rows)?;
    let headings = [
        "Ship",
        ">Speed m/s",
        ">Shield",
        ">Armour",
        ">About face s",
        ">Burst",
        ">Sustained",
        ">Drains in s",
        ">Overheats in s",
        ">Empty in s",
        ">Repairs/s",
        ">In racks",
        ">Kill s",
        "Weapons",
    ];
    write_filled(out, headings, sheets.ships.iter().map(|(key, sheet)| ship(key, sheet, sheets)))
}

/// Leaves out the columns that have nothing in them.
fn write_filled<const N: usize>(
    out: &mut dyn Write,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<_> = rows.collect();
    let filled: Vec<_> = (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
    let headings: Vec<_> = filled.iter().map(|&column| headings[column].to_owned()).collect();
    table::write_any(out, &headings, rows.iter().map(|row| filled.iter().map(|&at| row[at].clone()).collect()))
}

fn maybe(number: Option<f64>) -> String {
    number.map(figure).unwrap_or_default()
}

fn unless_zero(number: f64) -> String {
    maybe(Some(number).filter(|number| *number != 0.0))
}

fn kill(time: Option<f64>, sheets: &Sheets) -> String {
    if time.is_none() && sheets.target.is_some() { "never".to_owned() } else { maybe(time) }
}

fn weapon(key: &str, sheet: &WeaponSheet, sheets: &Sheets) -> [String; 9] {
    let firing = &sheet.firing;
    let amounts = [
        ("repairs ", firing.repair, ""),
        ("drains ", firing.shield_drain, " from each shield"),
        ("drains ", firing.charge_drain, " charge"),
        ("pushes ", firing.push, " m/s"),
        ("stops engines for ", firing.unpowered, " s"),
        ("stops guns for ", firing.guns_disabled, " s"),
        ("overheats in ", sheet.time_to_overheat.unwrap_or(0.0), " s"),
        ("cools in ", sheet.time_to_cool.unwrap_or(0.0), " s"),
        ("strikes ", if sheet.ships_struck > 1 { sheet.ships_struck as f64 } else { 0.0 }, " ships in line"),
        ("uses ", sheet.energy_per_second, " charge/s"),
    ];
    let amounts = amounts.into_iter().filter(|(_, amount, _)| *amount != 0.0);
    let mut also: Vec<_> = amounts.map(|(verb, amount, unit)| format!("{verb}{}{unit}", figure(amount))).collect();
    also.extend(firing.limpet.map(|slow| format!("limpet slows by {}", percent(slow))));
    also.extend(sheet.homing.filter(|&homes| homes).map(|_| "homes".to_owned()));
    let others = sheet.versus.iter().filter(|(_, damage)| **damage != firing.hull_damage);
    also.extend(others.map(|(kind, damage)| format!("{} to {kind}", figure(*damage))));
    let [shield, hull, rate, burst, sustained] =
        [firing.shield_damage, firing.hull_damage, sheet.burst_rate, sheet.burst_dps, sheet.sustained_dps].map(figure);
    let reach = sheet.reach.map_or("none".to_owned(), figure);
    [key.to_owned(), shield, hull, rate, burst, sustained, reach, kill(sheet.time_to_kill, sheets), also.join("; ")]
}

fn at_distance(at: &AtDistance) -> String {
    format!("{} m: {}, {}", figure(at.distance), percent(at.hit_share), figure(at.damage))
}

fn ship(key: &str, sheet: &ShipSheet, sheets: &Sheets) -> [String; 14] {
    let weapons: Vec<_> = sheet.weapons.iter().map(|(weapon, number)| format!("{number} {weapon}")).collect();
    [
        key.to_owned(),
        figure(sheet.max_speed),
        unless_zero(sheet.shield),
        figure(sheet.armour),
        maybe(sheet.about_face),
        figure(sheet.burst_dps),
        figure(sheet.sustained_dps),
        maybe(sheet.time_to_drain),
        maybe(sheet.time_to_overheat),
        maybe(sheet.time_to_empty),
        unless_zero(sheet.repair_per_second),
        unless_zero(sheet.rack_damage),
        kill(sheet.time_to_kill, sheets),
        weapons.join(", "),
    ]
}

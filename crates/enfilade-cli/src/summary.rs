//! A battle's result, for a person to read.

use std::collections::BTreeMap;
use std::io::{self, Write};

use enfilade::{PartClass, ShipTypeId};
use enfilade_content::{Scenario, printable};
use enfilade_lab::figures::{count, counted, figure, percent};
use enfilade_lab::{Fate, Report, ShipReport, TeamReport, describe_rules};

use crate::table::{self, tallied};

/// Past this many rows, ships are summed by type, and any other table is cut short.
const ROWS: usize = 40;

pub fn write(out: &mut dyn Write, scenario: &Scenario, report: &Report) -> io::Result<()> {
    let ships: Vec<_> = report.ships.iter().filter(|ship| ship.combatant).collect();
    let (name, rules) = (printable(&report.scenario), describe_rules(&scenario.rules));
    writeln!(out, "{name}: {}, {rules}, seed {}", counted(ships.len(), "ship"), report.seed)?;
    writeln!(out, "{}", printable(&report.result()))?;
    write_transits(out, &ships)?;

    let teams = report.teams.iter().map(|team| {
        let [left, kills, shots, hits, damage] = sums(team);
        [team.name.clone(), left, kills, shots, hits, damage]
    });
    write_short(out, ["Team", ">Left", ">Kills", ">Shots", ">Hits", ">Damage"], teams)?;
    if ships.len() <= ROWS {
        write_ships(out, scenario, &ships)?;
    } else {
        write_types(out, scenario, &ships)?;
    }
    write_weapons(out, report)?;
    write_components(out, &ships)?;
    writeln!(out, "\nState hash {:016x} after {} ticks", report.hash, count(report.ticks))
}

fn write_transits(out: &mut dyn Write, ships: &[&ShipReport]) -> io::Result<()> {
    let sum = |of: fn(&ShipReport) -> usize| ships.iter().map(|ship| of(ship)).sum::<usize>();
    let counts = [
        (sum(|ship| ship.jumps as usize), "arrival", "by gate"),
        (sum(|ship| ship.warps as usize), "arrival", "by warp"),
        (sum(|ship| usize::from(ship.fate == Fate::Departed)), "ship", "left the battle"),
        (sum(|ship| usize::from(ship.fate == Fate::Survived && ship.hidden)), "ship", "still in transit"),
    ];
    let told = counts.iter().filter(|(number, ..)| *number > 0);
    let told: Vec<_> = told.map(|(number, noun, rest)| format!("{} {rest}", counted(*number, noun))).collect();
    if told.is_empty() { Ok(()) } else { writeln!(out, "{}.", told.join("; ")) }
}

fn write_short<const N: usize>(
    out: &mut dyn Write,
    headings: [&str; N],
    mut rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    table::write(out, headings, rows.by_ref().take(ROWS))?;
    match rows.count() {
        0 => Ok(()),
        more => writeln!(out, "… and {} more; --json gives them all", count(more)),
    }
}

fn sums(team: &TeamReport) -> [String; 5] {
    let left = format!("{} of {}", count(team.survivors), count(team.ships));
    [left, count(team.kills), count(team.shots_fired), count(team.hits), figure(team.damage_dealt.round())]
}

fn type_name(scenario: &Scenario, key: &str) -> String {
    scenario.content.catalog[ShipTypeId::of(key)].name().to_owned()
}

fn write_ships(out: &mut dyn Write, scenario: &Scenario, ships: &[&ShipReport]) -> io::Result<()> {
    let rows = ships.iter().map(|ship| {
        let time = ship.lost_at.unwrap_or_default();
        let fate = match (ship.fate, &ship.destroyed_by) {
            (Fate::Survived, _) if ship.hidden => "in transit".to_owned(),
            (Fate::Survived, _) if ship.integrity >= 1.0 => "armour whole".to_owned(),
            (Fate::Survived, _) => format!("armour {}", percent(ship.integrity.clamp(0.01, 0.99))),
            (Fate::Destroyed, Some(killer)) => format!("destroyed at {time:.1} s by {killer}"),
            (Fate::Destroyed, None) => format!("destroyed at {time:.1} s"),
            (Fate::Departed, _) => format!("warped away at {time:.1} s"),
            (Fate::Removed, _) => format!("removed at {time:.1} s"),
        };
        let [kills, shots, hits] = [ship.kills, ship.shots_fired, ship.hits].map(count);
        let (kind, damage) = (type_name(scenario, &ship.kind), figure(ship.damage_dealt.round()));
        [ship.name.clone(), kind, ship.team.clone(), kills, shots, hits, damage, fate]
    });
    table::write(out, ["Ship", "Type", "Team", ">Kills", ">Shots", ">Hits", ">Damage", "Fate"], rows)
}

fn write_types(out: &mut dyn Write, scenario: &Scenario, ships: &[&ShipReport]) -> io::Result<()> {
    let mut types: BTreeMap<_, TeamReport> = BTreeMap::new();
    ships.iter().for_each(|ship| types.entry((&ship.team, &ship.kind)).or_default().add(ship));
    let rows = types.iter().map(|((team, kind), group)| {
        let [left, kills, shots, hits, damage] = sums(group);
        [type_name(scenario, kind), (*team).clone(), left, kills, shots, hits, damage]
    });
    write_short(out, ["Type", "Team", ">Left", ">Kills", ">Shots", ">Hits", ">Damage"], rows)
}

fn write_weapons(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut weapons: Vec<_> = report.weapons.iter().collect();
    weapons.sort_by(|a, b| b.damage.total_cmp(&a.damage));
    let rows = weapons.iter().map(|weapon| {
        let [kills, shots, hits] = [weapon.kills, weapon.shots_fired, weapon.hits].map(count);
        [weapon.name.clone(), kills, shots, hits, percent(weapon.accuracy()), figure(weapon.damage.round())]
    });
    write_short(out, ["Weapon", ">Kills", ">Shots", ">Hits", ">Accuracy", ">Damage"], rows)
}

fn write_components(out: &mut dyn Write, ships: &[&ShipReport]) -> io::Result<()> {
    let mut damaged: Vec<_> =
        ships.iter().filter(|ship| losses(ship).next().is_some()).map(|&ship| vec![ship]).collect();
    let by_team = damaged.len() > ROWS / 2;
    if by_team {
        let mut teams: BTreeMap<_, Vec<_>> = BTreeMap::new();
        damaged.iter().flatten().for_each(|&ship| teams.entry(&ship.team).or_default().push(ship));
        damaged = teams.into_values().collect();
    }
    let rows = damaged.iter().map(|ships| {
        let lost = tallied(ships.iter().flat_map(|ship| losses(ship)));
        let lost: Vec<_> = lost.into_iter().map(|(noun, number)| counted(number, noun)).collect();
        [if by_team { &ships[0].team } else { &ships[0].name }.clone(), lost.join(", ")]
    });
    write_short(out, [if by_team { "Team" } else { "Ship" }, "Components lost"], rows)
}

/// The loss of its hull is the ship's own, which is told elsewhere.
fn losses(ship: &ShipReport) -> impl Iterator<Item = &'static str> {
    ship.components_lost.iter().filter_map(|component| match component.class {
        PartClass::Hull => None,
        PartClass::Turret => Some("turret"),
        PartClass::Engine => Some("engine"),
        PartClass::ShieldGenerator => Some("shield generator"),
        PartClass::ForceField => Some("force field"),
        PartClass::Cockpit => Some("cockpit"),
        PartClass::Plain => Some("other part"),
    })
}

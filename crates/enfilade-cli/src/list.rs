//! `enfilade list`.

use enfilade::{Catalog, ShipType, Weapon, WeaponKind};
use enfilade_content::{Content, stock_scenarios};
use enfilade_lab::figures::figure;

use crate::failure::{self, Failure};
use crate::table::{self, tallied};

pub fn print() -> Result<(), Failure> {
    let catalog = Content::stock().catalog;
    failure::print(|out| {
        writeln!(out, "Run a scenario with `enfilade run NAME`. Any scenario can use these ships and weapons.")?;
        let scenarios = stock_scenarios().into_iter().map(|scenario| [scenario.name.to_owned(), scenario.description]);
        table::write(out, ["Scenario", "What happens"], scenarios)?;
        let ships = catalog.ships().map(|kind| ship(kind, &catalog));
        table::write(out, ["Ship", "Kind", ">Length m", ">Speed m/s", "Weapons"], ships)?;
        let headings = ["Weapon", "Kind", ">Shield", ">Hull", ">Shots/s", ">Speed m/s", ">Range m"];
        table::write(out, headings, catalog.weapons().map(weapon))
    })
}

fn unless_zero(number: f64) -> String {
    if number == 0.0 { "-".to_owned() } else { figure(number) }
}

fn ship(kind: &ShipType, catalog: &Catalog) -> [String; 5] {
    let sorts = [("marker", kind.def.marker), ("obstacle", kind.def.obstacle), ("capital", kind.has_components())];
    let sort = sorts.into_iter().find(|(_, is)| *is).map_or("fighter", |(sort, _)| sort);
    let weapons = tallied(kind.mounts.iter().map(|mount| mount.weapon));
    let weapons: Vec<_> = weapons.into_iter().map(|(id, number)| format!("{number} {}", catalog[id].key)).collect();
    let length = if kind.def.marker { 0.0 } else { kind.bounds.size().z.round() };
    [kind.key.clone(), sort.to_owned(), unless_zero(length), unless_zero(kind.def.max_speed), weapons.join(", ")]
}

fn weapon(weapon: &Weapon) -> [String; 7] {
    let kind = match weapon.def.kind {
        WeaponKind::Gun => "gun",
        WeaponKind::Beam => "beam",
        WeaponKind::Missile => "missile",
        WeaponKind::Nova => "nova",
        WeaponKind::Projectile => "projectile",
    };
    let [shield, hull, rate, speed, range] =
        [weapon.shield_damage(), weapon.hull_damage(), weapon.def.fire_rate, weapon.def.speed, weapon.range()]
            .map(unless_zero);
    [weapon.key.clone(), kind.to_owned(), shield, hull, rate, speed, range]
}

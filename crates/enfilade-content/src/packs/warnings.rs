//! Types that load, but cannot work as they are written.

use enfilade::{Catalog, Guidance, ShipType, Station, Weapon, WeaponKind};

use crate::document::Reader;

/// The keys that give a weapon something to do. One that is written as 0 says that it is harmless on purpose.
const EFFECT_KEYS: [&str; 13] = [
    "damage",
    "shield_damage",
    "hull_damage",
    "component_damage",
    "repair",
    "shield_drain",
    "charge_drain",
    "push",
    "status",
    "mix",
    "split",
    "limpet",
    "afterburner_fuel",
];

pub(super) fn of_weapon(weapon: &Weapon, table: &mut Reader) {
    super::weapon_parts::of_weapon(weapon, table);
    let def = &weapon.def;
    if !EFFECT_KEYS.iter().any(|key| table.node.has(key)) {
        table.warn("", "does nothing to what it hits", "give it a `damage`, which may be 0 if that is meant");
    }
    let gives_damage = table.get("damage").is_some_and(|damage| !damage.place.is_stock());
    if gives_damage && def.shield_damage.is_some() && def.hull_damage.is_some() {
        table.warn(
            "damage",
            "has no effect, since `shield_damage` and `hull_damage` are given",
            "set those two instead",
        );
    }
    if let Some(start) = def.falloff_start.filter(|&start| start > def.range) {
        let cause = format!("is {start} m, which is past the `range` of {} m, so the beam never weakens", def.range);
        table.warn("falloff_start", cause, "lower it, or leave it out");
    }
    let flight = def.speed * def.lifetime;
    let locks = def.guidance != Guidance::Straight || def.lock_time.is_some();
    if def.kind == WeaponKind::Missile && locks && flight < def.lock_range {
        let cause = format!("is {} m, but the missile flies only {flight:.0} m in its `lifetime`", def.lock_range);
        table.warn("lock_range", cause, "lower it, or raise `speed` or `lifetime`");
    }
}

pub(super) fn of_ship(kind: &ShipType, catalog: &Catalog, table: &mut Reader) {
    for fault in kind.warnings.iter().take(crate::limits::PROBLEMS) {
        table.push(table.problem(&fault.path, &fault.problem).harmless());
    }
    check_stores(kind, catalog, table);
}

pub(super) fn of_turrets(kind: &ShipType, table: &mut Reader) {
    let placed = kind.def.turrets.iter().enumerate();
    for turret in kind.turrets.iter().filter(|turret| kind.blinds(turret)).take(crate::limits::PROBLEMS) {
        let base = &kind.parts[usize::from(turret.base)].name;
        let (path, which) = match placed.clone().find(|(_, def)| def.at.distance(turret.rest.position) < 1e-6) {
            Some((index, _)) => (format!("turrets.{index}"), "can".to_owned()),
            None => ("model".to_owned(), format!("has a turret, \"{base}\", that can")),
        };
        let cause = format!("{which} never fire: its whole arc is blocked by the hull");
        table.warn(&path, cause, "move it out of the hull, or change its `up`, `yaw`, `pitch` or `arc`");
    }
}

fn check_stores(kind: &ShipType, catalog: &Catalog, table: &mut Reader) {
    let weapon = |mount: usize| &catalog[kind.mounts[mount].weapon];
    let at = |wanted: fn(Station) -> bool| (0..kind.mounts.len()).filter(move |&at| wanted(kind.mounts[at].station));
    let energy = |mount: usize| weapon(mount).def.energy;
    let guns = at(|station| matches!(station, Station::Fixed | Station::Spinning(_))).map(energy).sum::<f64>();
    let turrets = kind.turrets.iter().map(|turret| ("a turret's volley", turret.mounts.clone().map(energy).sum()));
    let racks = at(|station| station == Station::Rack).map(|mount| ("a launch", energy(mount)));
    let mut costs = std::iter::once(("a volley of its guns", guns)).chain(turrets).chain(racks);
    if let Some(full) = kind.def.gun_energy
        && let Some((what, cost)) = costs.find(|&(_, cost)| cost > full + 1e-9)
    {
        let cause = format!("is {full}, but {what} costs {cost}, so that can never be fired");
        table.warn("gun_energy", cause, format_args!("raise it to {cost} or more, or lower the weapons' `energy`"));
    } else if let Some(full) = kind.def.gun_energy.filter(|_| kind.def.gun_recharge.is_none())
        && (0..kind.mounts.len()).any(|mount| energy(mount) > 0.0)
    {
        let cause = format!("is {full} and never comes back, so the ship stops firing once that is spent");
        table.warn("gun_energy", cause, "give it a `gun_recharge` in seconds, or use `rounds` for a fixed supply");
    }
    // A ship that is given no rounds at all is meant to start empty.
    if let Some(full) = kind.def.rounds.filter(|&full| full > 0)
        && let Some(greedy) = (0..kind.mounts.len()).map(weapon).find(|weapon| weapon.def.rounds > full)
    {
        let cause = format!("is {full}, but one firing of `{}` takes {}", greedy.key, greedy.def.rounds);
        table.warn("rounds", cause, "raise it, or lower the weapon's `rounds`");
    }
}

//! Warnings of the keys of a ship that do nothing without others.

use enfilade::{Catalog, ShipType, TurretKind, UnitKind};

use crate::document::Reader;
use crate::limits;

/// `gives` says whether the type's own table has a key. One that it only inherits may well be of no more use.
pub(super) fn of_ship(kind: &ShipType, catalog: &Catalog, gives: &dyn Fn(&str) -> bool, table: &mut Reader) {
    let def = &kind.def;
    let weapons = || kind.mounts.iter().map(|mount| &catalog[mount.weapon].def);
    let has_fuel = def.afterburner_fuel > 0.0 || weapons().any(|weapon| weapon.afterburner_fuel > 0.0);
    let idle = [
        ("shield_recharge", !table.node.has("shield"), "a `shield`"),
        ("gun_recharge", def.gun_energy.is_none(), "a `gun_energy`"),
        ("reverse_thrust", def.reverse_thrust && !has_fuel, "`afterburner_fuel`"),
    ];
    for (key, _, needed) in idle.into_iter().filter(|&(key, is_idle, _)| is_idle && gives(key)) {
        table.warn(key, format_args!("has no effect without {needed}"), "give that, or leave this out");
    }
    if def.unit == Some(UnitKind::Building) && def.max_speed > 0.0 && gives("max_speed") {
        table.warn("max_speed", "has no effect on a building", "give it another `unit`, or leave this out");
    }

    let has_facing = def.rot.is_some() || def.unit.is_some();
    for key in ["pitch_rate", "yaw_rate", "roll_rate"].into_iter().filter(|key| has_facing && gives(key)) {
        table.warn(key, "has no effect, since the ship turns by its `rot`", "set that instead");
    }

    let turrets = def.turrets.iter().enumerate().filter(|(_, turret)| turret.kind != TurretKind::Missile);
    let keys = turrets.flat_map(|(index, _)| {
        ["magazine", "launch_wait", "launch_chance"].map(|key| format!("turrets.{index}.{key}"))
    });
    let written: Vec<_> = keys.filter(|path| table.get(path).is_some()).take(limits::PROBLEMS).collect();
    for path in written {
        table.warn(&path, "has no effect without `kind = \"missile\"`", "give that, or leave this out");
    }
}

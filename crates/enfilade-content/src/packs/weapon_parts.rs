//! Warnings of the parts of a weapon that do nothing together, or work against each other.

use enfilade::{Audience, Catalog, ShipType, Weapon, WeaponKind};

use crate::document::Reader;
use crate::problems::suggest;

pub(super) fn of_weapon(weapon: &Weapon, table: &mut Reader) {
    let def = &weapon.def;
    let idle = [
        ("cooling", def.heat == 0.0, "`heat`"),
        ("resume_heat", def.heat == 0.0, "`heat`"),
        ("burst_gap", def.burst == 1, "a `burst` of 2 or more"),
        ("burst_jitter", def.burst == 1, "a `burst` of 2 or more"),
        ("burst_gaps", def.burst as usize <= def.burst_gaps.len(), "a `burst` of more firings than it has gaps"),
        ("blast_floor", def.blast_radius == 0.0, "a `blast_radius`"),
        ("blast_step", def.blast_radius == 0.0, "a `blast_radius`"),
        ("arm_time", def.proximity == 0.0, "a `proximity`"),
    ];
    for (key, is_idle, needed) in idle {
        if is_idle && table.get(key).is_some_and(|value| !value.place.is_stock()) {
            table.warn(key, format_args!("has no effect without {needed}"), "give that, or leave this out");
        }
    }
    if def.wave.is_some() && def.blast_radius > 0.0 {
        table.warn("blast_radius", "has no effect, since the `wave` carries the effects", "keep one of the two");
    }
    if def.kind == WeaponKind::Projectile {
        let flight = &def.projectile;
        if flight.minimum_range > def.range {
            table.warn("projectile.minimum_range", "is beyond `range`, so it never fires", "lower it");
        }
        if !flight.anti_air && !flight.anti_ground {
            table.warn("projectile.anti_ground", "is off, as is `anti_air`, so it never fires", "switch one on");
        }
    }
    let (harms, mends) = (weapon.hull_damage() + weapon.shield_damage() > 0.0, def.repair > 0.0 || def.damage < 0.0);
    match def.audience {
        Some(Audience::Allies) if harms && !mends => {
            table.warn("for", "aims it at allies, which it only damages", "give it a `repair` in place of its damage");
        }
        Some(Audience::Hostiles) if mends && !harms => {
            table.warn("for", "aims it at enemies, which it repairs", "leave it out, and it is for allies");
        }
        _ => {}
    }
}

/// A kind of armour is any name, so a slip shows only as a name that nothing else has.
pub(super) fn of_ship(kind: &ShipType, catalog: &Catalog, table: &mut Reader) {
    let known = || catalog.weapons().flat_map(|weapon| weapon.def.versus.keys()).map(String::as_str);
    if let Some(name) = &kind.def.armour_kind
        && !catalog.weapons().any(|weapon| weapon.def.versus.contains_key(name))
    {
        let cause = format!("is \"{name}\", which no weapon's `versus` names, so it has no effect");
        table.warn("armour_kind", cause, suggest(name, known()));
    }
}

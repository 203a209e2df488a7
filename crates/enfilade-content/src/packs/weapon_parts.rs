//! Warnings of the parts of a weapon that do nothing together, or work against each other.

use std::collections::{BTreeMap, BTreeSet};

use enfilade::{Audience, Catalog, ShipType, Weapon, WeaponKind};

use crate::document::Reader;
use crate::names::{difference, folded};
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
        ("falloff_floor", def.falloff_start.is_none() && def.falloff_floor < 1.0, "a `falloff_start`"),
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

/// The kinds of armour that weapons' `versus` tables name, by how they read. A kind is any name, so a slip shows only
/// as a name that nothing else has, or as two that read alike.
pub(super) struct ArmourKinds(BTreeMap<String, BTreeSet<String>>);

impl ArmourKinds {
    pub fn of(catalog: &Catalog) -> Self {
        let mut kinds = BTreeMap::<_, BTreeSet<_>>::new();
        let names: BTreeSet<_> = catalog.weapons().flat_map(|weapon| weapon.def.versus.keys()).collect();
        for name in names {
            kinds.entry(folded(name)).or_default().insert(name.clone());
        }
        Self(kinds)
    }

    pub fn check(&self, kind: &ShipType, table: &mut Reader) {
        let Some(name) = &kind.def.armour_kind else { return };
        let Some(spellings) = self.0.get(&folded(name)) else {
            let cause = format!("is \"{name}\", which no weapon's `versus` names, so it has no effect");
            return table.warn("armour_kind", cause, suggest(name, self.0.values().flatten().map(String::as_str)));
        };
        if let Some(twin) = spellings.iter().find(|spelling| *spelling != name) {
            let cause = format!("is \"{name}\", so a weapon's `versus` for \"{twin}\" has no effect on it");
            table.warn("armour_kind", cause, format_args!("did you mean `{twin}`? {}", difference(name, twin)));
        }
    }
}

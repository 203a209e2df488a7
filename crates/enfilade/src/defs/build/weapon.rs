//! Works out a weapon from its checked definition.

use crate::base::{Time, WeaponId};
use crate::defs::catalog::Catalog;
use crate::defs::weapons::{
    Audience, BeamDelivery, Cost, Delivery, Effects, Pattern, ShotDelivery, Usage, Weapon, WeaponDef, WeaponKind,
};

/// A mine is laid for a ship that is within this many of its fuse's radii.
const LAYING_RADII: f64 = 10.0;

/// The fraction of a blast's or a wave's radius, or of a submunition's reach, that is counted on.
const SURE_SHARE: f64 = 0.5;

impl Weapon {
    pub(crate) fn new(key: &str, def: WeaponDef, catalog: &Catalog) -> Self {
        let (damage, repair) = (def.damage.max(0.0), def.repair - def.damage.min(0.0));
        let (shield_damage, hull_damage) = (def.shield_damage.unwrap_or(damage), def.hull_damage.unwrap_or(damage));
        let child = def.split.as_ref().map(|split| &catalog[WeaponId::of(&split.weapon)]);
        let helps = repair > 0.0 || child.is_some_and(|child| child.audience == Audience::Allies);
        let only_helps = helps && shield_damage + hull_damage == 0.0;
        let delivery = match def.kind {
            WeaponKind::Gun => Delivery::Shot(ShotDelivery {
                mix: def.mix.as_ref().map(|mix| (WeaponId::of(&mix.weapon), mix.share)),
                bursts: def.airburst || def.split.is_some(),
            }),
            WeaponKind::Beam => Delivery::Beam(BeamDelivery {
                range: def.range,
                falloff_start: def.falloff_start.unwrap_or(def.range),
                falloff_floor: def.falloff_floor,
                tolerance_cosine: libm::cos(def.aim_tolerance.to_radians()),
                sustain: Time::from_seconds(def.sustain),
            }),
            WeaponKind::Missile => Delivery::Missile,
            WeaponKind::Nova => Delivery::Nova,
            WeaponKind::Projectile => Delivery::Projectile,
        };
        let weapon = Self {
            id: WeaponId::of(key),
            key: key.to_owned(),
            cost: Cost { energy: def.energy, rounds: def.rounds, heat: def.heat },
            pattern: Pattern {
                fire_rate: if def.kind == WeaponKind::Nova { 1.0 / def.charge_time } else { def.fire_rate },
                burst: def.burst,
                pellets: def.pellets,
                spread_cosine: libm::cos(def.spread.to_radians()),
                scatter: def.scatter.to_radians(),
            },
            delivery,
            effects: Effects {
                shield_damage,
                hull_damage,
                component_damage: def.component_damage.unwrap_or(hull_damage),
                repair,
                shield_drain: def.shield_drain,
                charge_drain: def.charge_drain,
                push: def.push,
                status: def.status,
                limpet: def.limpet,
                is_graded: !def.versus.is_empty() || def.whole_damage || def.min_damage.or(def.max_damage).is_some(),
            },
            has_warhead: def.blast_radius > 0.0 || def.wave.is_some() || def.split.is_some(),
            usage: Usage::default(),
            audience: def.audience.unwrap_or(if only_helps { Audience::Allies } else { Audience::Hostiles }),
            offspring: def.offspring(catalog) as u32,
            def,
        };
        Self { usage: Usage::new(&weapon, child), ..weapon }
    }
}

impl Usage {
    fn new(weapon: &Weapon, child: Option<&Weapon>) -> Self {
        let Weapon { def, effects, pattern, .. } = weapon;
        let count = def.split.as_ref().map_or(0.0, |split| f64::from(split.count));
        let own_punch = (effects.shield_damage + effects.hull_damage) / 2.0 + effects.repair;
        let punch = own_punch + child.map_or(0.0, |child| child.usage.punch * count);
        let own_spill = def.wave.map_or(def.blast_radius, |wave| wave.radius);
        let spill = own_spill.max(child.map_or(0.0, |child| child.usage.reach));
        let bursts = matches!(weapon.delivery, Delivery::Shot(shot) if shot.bursts);
        let beyond = if bursts { def.proximity.max(spill * SURE_SHARE) } else { def.proximity };
        let beyond = if def.kind == WeaponKind::Gun { beyond } else { 0.0 };
        let cone = if pattern.pellets > 1 { libm::sin(def.spread.min(90.0).to_radians()) * SURE_SHARE } else { 0.0 };
        let has_other_effects = effects.status.is_some()
            || effects.limpet.is_some()
            || effects.shield_drain > 0.0
            || effects.charge_drain > 0.0;
        Self {
            punch,
            firepower: punch * weapon.sustained_rate() * f64::from(pattern.pellets),
            reach: weapon.range() + if def.mine { def.proximity * LAYING_RADII } else { beyond },
            beyond,
            slack: (beyond, cone),
            is_choosy: has_other_effects && !effects.damages() && effects.push == 0.0 && !weapon.has_warhead,
        }
    }
}

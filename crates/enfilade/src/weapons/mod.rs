//! A weapon is independent parts: a cost, a pattern, a delivery, whom it is for, and effects.

mod check;
mod def;
pub(crate) mod lead;
mod payload;
mod usage;

pub use def::{Audience, Guidance, Launch, WeaponDef, WeaponKind};
pub use payload::{LimpetDef, MixDef, SplitDef, Status, StatusDef, WaveDef};

use crate::time::Time;
use crate::{Catalog, WeaponId};

/// A checked weapon type in a [`Catalog`](crate::Catalog).
#[derive(Clone, Debug)]
pub struct Weapon {
    /// Its id.
    pub id: WeaponId,
    /// The key that it was added under.
    pub key: String,
    /// What it was made from.
    pub def: WeaponDef,
    pub(crate) cost: Cost,
    pub(crate) pattern: Pattern,
    pub(crate) delivery: Delivery,
    pub(crate) effects: Effects,
    has_warhead: bool,
    pub(crate) usage: usage::Usage,
    audience: Audience,
    /// The most submunitions that one of its shots comes to, over every generation.
    offspring: u32,
}

/// What a firing spends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub energy: f64,
    pub rounds: u32,
    /// The share of its mount's limit.
    pub heat: f64,
}

/// When and which way it fires.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern {
    pub fire_rate: f64,
    pub burst: u32,
    pub pellets: u32,
    /// The cosine of the cone's half-angle.
    pub spread_cosine: f64,
    /// Radians.
    pub scatter: f64,
}

/// What carries the effects. Figures that need no working out are read from the definition.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Delivery {
    Shot(ShotDelivery),
    Beam(BeamDelivery),
    Missile,
    Nova,
    Projectile,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShotDelivery {
    pub mix: Option<(WeaponId, f64)>,
    /// There is more to the end of a shot's life than taking it out.
    pub bursts: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BeamDelivery {
    pub range: f64,
    pub falloff_start: f64,
    pub falloff_floor: f64,
    pub tolerance_cosine: f64,
    pub sustain: Time,
}

impl BeamDelivery {
    /// The share of its effects that a beam has at this distance.
    pub fn strength_at(&self, distance: f64) -> f64 {
        if distance <= self.falloff_start || self.range <= self.falloff_start {
            return 1.0;
        }
        let fallen = (distance - self.falloff_start) / (self.range - self.falloff_start);
        crate::math::lerp(1.0, self.falloff_floor, fallen.min(1.0))
    }
}

/// What a hit does, whatever delivered it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effects {
    pub shield_damage: f64,
    pub hull_damage: f64,
    pub component_damage: f64,
    pub repair: f64,
    pub shield_drain: f64,
    pub charge_drain: f64,
    pub push: f64,
    pub status: Option<StatusDef>,
    pub limpet: Option<LimpetDef>,
    /// Its damage to armour goes through `versus`, rounding or limits.
    pub is_graded: bool,
}

impl Effects {
    pub fn damages(&self) -> bool {
        self.shield_damage > 0.0 || self.hull_damage > 0.0 || self.component_damage > 0.0
    }
}

impl WeaponDef {
    /// The seconds of a burst's gap, counted from 0, and the most that chance adds to them.
    pub(crate) fn gap(&self, index: u32) -> (f64, f64) {
        match self.burst_gaps.get(index as usize) {
            Some(&exact) if exact > 0.0 => (exact, 0.0),
            _ => (self.burst_gap, self.burst_jitter),
        }
    }

    /// The fewest seconds between two firings of a burst, if it fires bursts.
    pub fn shortest_gap(&self) -> Option<f64> {
        let unlike = self.burst.saturating_sub(1).min(self.burst_gaps.len() as u32 + 1);
        (0..unlike).map(|index| self.gap(index).0).reduce(f64::min)
    }
}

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
            usage: usage::Usage::default(),
            audience: def.audience.unwrap_or(if only_helps { Audience::Allies } else { Audience::Hostiles }),
            offspring: def.offspring(catalog) as u32,
            def,
        };
        Self { usage: usage::Usage::new(&weapon, child), ..weapon }
    }

    /// Whether it has a blast, a wave or submunitions.
    #[inline]
    pub fn has_warhead(&self) -> bool {
        self.has_warhead
    }

    /// Whom pilots and turrets aim it at.
    pub fn audience(&self) -> Audience {
        self.audience
    }

    /// What people call it.
    pub fn name(&self) -> &str {
        self.def.name.as_deref().unwrap_or(&self.key)
    }

    /// How far it reaches, in metres. For a missile this is its lock range.
    pub fn range(&self) -> f64 {
        match self.def.kind {
            WeaponKind::Gun => self.def.speed * self.def.lifetime,
            WeaponKind::Beam | WeaponKind::Nova | WeaponKind::Projectile => self.def.range,
            WeaponKind::Missile => self.def.lock_range,
        }
    }

    /// Firings a second with the trigger held for good, taking its bursts, their random waits and its cooling together.
    pub fn sustained_rate(&self) -> f64 {
        let (def, burst) = (&self.def, f64::from(self.pattern.burst));
        let gaps: f64 = (0..def.burst - 1).map(|index| def.gap(index)).map(|(gap, jitter)| gap + jitter / 2.0).sum();
        let wait = (gaps + 1.0 / self.pattern.fire_rate + def.reload_jitter / 2.0) / burst;
        if def.heat == 0.0 {
            return 1.0 / wait;
        }
        let room = 1.0 - def.resume_heat;
        let firings = (room / def.heat - 1e-9).ceil();
        firings / ((firings - 1.0) * wait + wait.max(room * def.cooling))
    }

    /// What a hit of this `damage` does to armour of a kind, by `versus` and its rounding and limits. Below 0 it repairs.
    pub fn against_armour(&self, damage: f64, armour_kind: Option<&str>) -> f64 {
        if damage == 0.0 {
            return 0.0;
        }
        let def = &self.def;
        let scaled = damage * armour_kind.and_then(|kind| def.versus.get(kind)).unwrap_or(&1.0);
        // 100 × 0.29 comes to a hair under 29.
        let rounded = if def.whole_damage { (scaled * (1.0 + 1e-12)).trunc() } else { scaled };
        if rounded < 0.0 {
            return rounded;
        }
        rounded.max(def.min_damage.unwrap_or(0.0)).min(def.max_damage.unwrap_or(f64::MAX))
    }

    /// The share of its effects that its blast has on something, from the metres to the nearest of that and to its middle.
    pub(crate) fn blast_strength(&self, nearest: f64, middle: f64) -> f64 {
        let WeaponDef { blast_radius, blast_floor, blast_step, .. } = self.def;
        match blast_step {
            _ if nearest >= blast_radius => 0.0,
            Some(step) => (middle / step).floor().max(1.0).recip().max(blast_floor),
            None => 1.0 - (1.0 - blast_floor) * nearest / blast_radius,
        }
    }

    /// What a hit does to a shield.
    pub fn shield_damage(&self) -> f64 {
        self.effects.shield_damage
    }

    /// What a hit does to bare armour.
    pub fn hull_damage(&self) -> f64 {
        self.effects.hull_damage
    }

    pub(crate) fn inherit_velocity(&self) -> f64 {
        self.def.inherit_velocity.unwrap_or(if self.def.kind == WeaponKind::Missile { 1.0 } else { 0.0 })
    }

    /// The size of a shot or a missile, in metres.
    pub fn radius(&self) -> f64 {
        self.def.radius.unwrap_or(if self.def.kind == WeaponKind::Missile { 1.5 } else { 0.0 })
    }
}

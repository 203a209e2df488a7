//! A checked weapon.

use super::def::{Audience, Guidance, WeaponDef, WeaponKind};
use super::payload::{LimpetDef, StatusDef};
use super::usage::Usage;
use crate::base::{SPEED, Time, WeaponId, math};
use crate::defs::rules::Rules;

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
    pub(crate) has_warhead: bool,
    pub(crate) usage: Usage,
    pub(crate) audience: Audience,
    /// The most submunitions that one of its shots comes to, over every generation.
    pub(crate) offspring: u32,
}

/// What a firing spends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub energy: f64,
    pub rounds: u32,
    /// The fraction of its mount's limit.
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

/// What carries the effects. Stats that need no working out are read from the definition.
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
    /// The fraction of its effects that a beam has at this distance.
    pub fn strength_at(&self, distance: f64) -> f64 {
        if distance <= self.falloff_start || self.range <= self.falloff_start {
            return 1.0;
        }
        let fallen = (distance - self.falloff_start) / (self.range - self.falloff_start);
        math::lerp(1.0, self.falloff_floor, fallen.min(1.0))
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

impl Weapon {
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

    /// What a hit of this `damage` does to armour of a kind, by `versus` and its rounding and limits. Below 0 it
    /// repairs.
    pub fn against_armour(&self, damage: f64, armour_kind: Option<&str>) -> f64 {
        self.graded(damage, armour_kind, self.def.min_damage)
    }

    /// As [`against_armour`](Self::against_armour), with another least.
    pub(crate) fn graded(&self, damage: f64, armour_kind: Option<&str>, least: Option<f64>) -> f64 {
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
        rounded.max(least.unwrap_or(0.0)).min(def.max_damage.unwrap_or(f64::MAX))
    }

    /// The fraction of its effects that its blast has on something, from the metres to the nearest of that and to its
    /// middle.
    pub(crate) fn blast_strength(&self, nearest: f64, middle: f64) -> f64 {
        let WeaponDef { blast_radius, blast_floor, blast_step, .. } = self.def;
        match blast_step {
            _ if nearest >= blast_radius => 0.0,
            Some(step) => (middle / step).floor().max(1.0).recip().max(blast_floor),
            None => 1.0 - (1.0 - blast_floor) * nearest / blast_radius,
        }
    }

    /// Metres a second that its shots fly at, unless it is a beam or a nova. A projectile's is as under its own
    /// gravity.
    pub fn speed(&self) -> Option<f64> {
        self.speed_under(&Rules::standard())
    }

    /// As [`speed`](Self::speed), in a world that may have a gravity of its own.
    pub fn speed_under(&self, rules: &Rules) -> Option<f64> {
        match self.def.kind {
            WeaponKind::Gun | WeaponKind::Missile => Some(self.def.speed),
            WeaponKind::Projectile => Some(self.def.projectile_speed(rules.gravity) * SPEED),
            WeaponKind::Beam | WeaponKind::Nova => None,
        }
    }

    /// Whether what it fires steers toward a target.
    pub fn is_homing(&self) -> bool {
        match self.def.kind {
            WeaponKind::Missile => self.def.guidance != Guidance::Straight,
            WeaponKind::Projectile => self.def.projectile.rot > 0,
            WeaponKind::Gun | WeaponKind::Beam | WeaponKind::Nova => false,
        }
    }

    /// Whether something whose middle is this far from its blast is spared its `min_damage`.
    pub(crate) fn is_fringe(&self, middle: f64) -> bool {
        self.def.blast_step.is_some_and(|step| middle / step >= 4.0)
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

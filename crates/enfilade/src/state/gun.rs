//! One mount as it now is.

use crate::base::{Rng, ShotId, Span, Time, WeaponId};
use crate::defs::{Catalog, Station, WeaponDef};
use crate::protocol::{Hold, MountScale};

/// One mount.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gun {
    pub weapon: WeaponId,
    pub scale: MountScale,
    pub ready_at: Time,
    /// Firings still to come in its burst.
    pub burst_left: u32,
    pub heat: Heat,
    /// Why it did not fire when it was last asked to.
    pub hold: Option<Hold>,
    /// What was last in its line of fire, and when it looks again.
    pub blocked: Option<(Hold, Time)>,
    /// How long its trigger has been held in all, which decides the shots that are heard.
    pub held_for: Time,
    /// When the hold began that is not yet counted in that.
    pub held_since: Option<Time>,
    /// Missiles left, in a rack or a missile turret.
    pub stock: u32,
    /// Free shots that tracks have called for.
    pub cued: u32,
    pub source_hint: u32,
    pub burn: Option<Burn>,
}

impl Gun {
    pub fn new(weapon: WeaponId, station: Station, catalog: &Catalog) -> Self {
        Self {
            weapon,
            scale: MountScale::default(),
            ready_at: Time::ZERO,
            burst_left: 0,
            heat: Heat::default(),
            hold: Some(Hold::TriggerUp),
            blocked: None,
            held_for: Time::ZERO,
            held_since: None,
            stock: if station == Station::Rack { catalog[weapon].def.rack_size } else { 0 },
            cued: 0,
            source_hint: u32::MAX,
            burn: None,
        }
    }

    /// Takes another weapon. The mount keeps its scale, and a swap is no way round the refire or the heat.
    pub fn swap(&mut self, new: Self) {
        *self = Self { scale: self.scale, ready_at: self.ready_at, heat: self.heat, ..new };
    }

    pub fn is_bursting(&self, step: &Span) -> bool {
        self.burst_left > 0 && keeps_time(self.ready_at, step)
    }
}

/// A burst goes on by itself only while it keeps to its time, give or take the step that coarse rules round to.
pub(crate) fn keeps_time(due: Time, step: &Span) -> bool {
    due + (step.end - step.start) > step.start
}

/// A mount's heat, as a fraction of its limit. It is worked out when it is read, so a mount that cools costs nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heat {
    pub level: f64,
    pub cools_from: Time,
    /// It is overheated until then.
    pub locked_until: Time,
}

impl Heat {
    pub fn at(&self, moment: Time, def: &WeaponDef) -> f64 {
        (self.level - (moment - self.cools_from).seconds() / def.cooling).max(0.0)
    }

    pub fn add(&mut self, heat: f64, def: &WeaponDef, now: Time, next_firing: Time) {
        (self.level, self.cools_from) = (self.at(now, def) + heat, next_firing);
        // A sum of firings that should come to exactly the limit may fall a hair short.
        if self.level >= 1.0 - 1e-6 {
            *self =
                Self { level: 1.0, cools_from: now, locked_until: now.after((1.0 - def.resume_heat) * def.cooling) };
        }
    }
}

/// A sustained beam that is still burning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Burn {
    pub shot: ShotId,
    /// Its firing's random numbers, so that it stays on one point of its target.
    pub rng: Rng,
    pub began: Time,
    pub cast_to: Time,
    pub until: Time,
}

/// The guns' charge. It is worked out when it is read, so a ship that recharges costs nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Charge {
    pub level: f64,
    pub since: Time,
    /// What it gains a second, up to `full`.
    pub rate: f64,
    pub full: f64,
}

impl Charge {
    pub fn full(full: f64) -> Self {
        Self { level: full, since: Time::ZERO, rate: 0.0, full }
    }

    #[inline]
    pub fn at(&self, moment: Time) -> f64 {
        (self.level + self.rate * (moment - self.since).seconds()).min(self.full).max(self.level)
    }

    pub fn set(&mut self, level: f64, moment: Time) {
        (self.level, self.since) = (level, moment.max(self.since));
    }

    pub fn spend(&mut self, energy: f64, moment: Time) {
        self.set((self.at(moment) - energy).max(0.0), moment);
    }

    pub fn set_rate(&mut self, rate: f64, full: f64, moment: Time) {
        if (rate, full) != (self.rate, self.full) {
            self.set(self.at(moment), moment);
            (self.rate, self.full) = (rate, full);
        }
    }
}

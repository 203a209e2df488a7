//! Finds the faults of a weapon's definition.

use super::{Delivery, WeaponDef, WeaponKind};
use crate::error::{Checker, Named};
use crate::{Catalog, WeaponId, limits};

impl WeaponDef {
    pub(crate) fn check(&self, catalog: &Catalog, check: &mut Checker) {
        self.check_needed_keys(check);
        self.check_stray_keys(check);
        self.check_firing(catalog, check);
        self.check_effects(check);
        self.check_missile(check);
    }

    fn check_needed_keys(&self, check: &mut Checker) {
        use WeaponKind::*;
        let needed: [(_, _, _, &[_]); 4] = [
            ("fire_rate", self.fire_rate, limits::FIRE_RATE, &[Gun, Beam, Missile]),
            ("speed", self.speed, limits::SPEED, &[Gun, Missile]),
            ("lifetime", self.lifetime, limits::DURATION, &[Gun, Missile]),
            ("range", self.range, limits::RANGE, &[Beam, Nova]),
        ];
        for (key, value, high, kinds) in needed {
            if value != 0.0 {
                check.positive(key, value, high);
            } else if kinds.contains(&self.kind) {
                check.fault(key, format_args!("must be given, and above 0, for a {}", self.kind.noun()));
            }
        }
    }

    /// A key that this kind of weapon would ignore is a mistake that the designer should hear of.
    fn check_stray_keys(&self, check: &mut Checker) {
        use WeaponKind::*;
        let default = Self::default();
        macro_rules! only_for {
            ($kinds:pat => $($key:ident),+) => {$(
                if !matches!(self.kind, $kinds) && self.$key != default.$key {
                    check.fault(stringify!($key), format_args!("means nothing to a {}", self.kind.noun()));
                }
            )+};
        }
        only_for!(Gun | Beam | Missile => fire_rate, pellets, spread, scatter, energy, rounds);
        only_for!(Gun | Missile => speed, lifetime, inherit_velocity, radius);
        only_for!(Gun => pierce, shortest_life, airburst, strikes_downed_shields, mix);
        only_for!(Beam | Nova => range);
        only_for!(Beam => falloff_start, falloff_floor, aim_tolerance, sustain);
        only_for!(Nova => charge_time, least_charge);
        only_for!(Missile => guidance, turn_rate, launch, rack_size, lock_time, lock_range, decoy_chance);
        only_for!(Missile => straight_for_players, picks_target, sees_cloaked, proximity, blast_radius, wave);
        only_for!(Missile => hit_points, afterburner_fuel);
    }

    fn check_firing(&self, catalog: &Catalog, check: &mut Checker) {
        check.amount("energy", self.energy);
        check.between("pellets", f64::from(self.pellets), 1.0, f64::from(limits::PELLETS));
        check.between("spread", self.spread, 0.0, 180.0);
        check.between("scatter", self.scatter, 0.0, 180.0);
        check.between("sound_period", f64::from(self.sound_period), 1.0, 1000.0);
        check.between("pitch_slack", self.pitch_slack, 0.0, 180.0);
        check.share("inherit_velocity", self.inherit_velocity);
        check.between("radius", self.radius, 0.0, limits::SIZE);
        check.between("pierce", f64::from(self.pierce), 0.0, 1000.0);
        check.share("shortest_life", self.shortest_life);
        check.between("falloff_start", self.falloff_start, 0.0, limits::RANGE);
        check.share("falloff_floor", self.falloff_floor);
        check.positive("aim_tolerance", self.aim_tolerance, 90.0);
        check.duration("sustain", self.sustain);
        let overlaps = self.sustain * self.fire_rate > 1.0 + 1e-6;
        check.require("sustain", !overlaps, "must be no longer than the time between firings, 1 / `fire_rate`");
        check.positive("charge_time", self.charge_time, limits::DURATION);
        check.share("least_charge", self.least_charge);
        if let Some(mix) = &self.mix {
            let other = catalog.weapon(WeaponId::of(&mix.weapon));
            check.known("mix.weapon", Named::Weapon, &mix.weapon, other.is_some());
            let is_gun = other.is_none_or(|other| matches!(other.delivery, Delivery::Shot(_)));
            check.require("mix.weapon", is_gun, "must name a gun");
            check.share("mix.share", mix.share);
        }
    }

    fn check_effects(&self, check: &mut Checker) {
        check.amount("damage", self.damage);
        check.amount("shield_damage", self.shield_damage);
        check.amount("hull_damage", self.hull_damage);
        check.amount("component_damage", self.component_damage);
        check.amount("repair", self.repair);
        check.amount("shield_drain", self.shield_drain);
        check.amount("charge_drain", self.charge_drain);
        check.between("push", self.push, -limits::SPEED, limits::SPEED);
        if let Some(status) = &self.status {
            check.duration("status.duration", status.duration);
            check.duration("status.player_duration", status.player_duration);
        }
    }

    fn check_missile(&self, check: &mut Checker) {
        check.between("turn_rate", self.turn_rate, 0.0, 1e6);
        check.between("rack_size", f64::from(self.rack_size), 1.0, 1e6);
        check.duration("lock_time", self.lock_time);
        check.positive("lock_range", self.lock_range, limits::RANGE);
        check.share("decoy_chance", self.decoy_chance);
        check.between("proximity", self.proximity, 0.0, limits::SIZE);
        let is_dud = self.kind == WeaponKind::Missile && self.proximity > 0.0 && self.blast_radius == 0.0;
        check.require(
            "proximity",
            !is_dud || self.wave.is_some(),
            "needs a `blast_radius` or a `wave` to reach the target",
        );
        check.between("blast_radius", self.blast_radius, 0.0, limits::SIZE);
        check.positive("hit_points", self.hit_points, limits::AMOUNT);
        check.duration("afterburner_fuel", self.afterburner_fuel);
        if let Some(wave) = &self.wave {
            check.positive("wave.radius", wave.radius, limits::SIZE);
            check.positive("wave.duration", wave.duration, limits::DURATION);
        }
    }
}

impl WeaponKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Beam => "beam",
            Self::Missile => "missile",
            Self::Nova => "nova",
        }
    }
}

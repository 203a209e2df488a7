//! Finds the faults of a weapon's definition.

use crate::base::{Checker, Named, WeaponId, limits};
use crate::defs::catalog::Catalog;
use crate::defs::weapons::{Delivery, WeaponDef, WeaponKind};

impl WeaponDef {
    pub(crate) fn check(&self, catalog: &Catalog, check: &mut Checker) {
        self.check_needed_keys(check);
        self.check_stray_keys(check);
        self.check_firing(catalog, check);
        self.check_rhythm(check);
        self.check_effects(check);
        self.check_warhead(check);
        self.check_split(catalog, check);
        self.check_missile(check);
        self.check_projectile(check);
    }

    fn check_projectile(&self, check: &mut Checker) {
        if self.kind != WeaponKind::Projectile {
            return;
        }
        let def = &self.projectile;
        let discarded = "is worked out from `range` when `projectile.rot` is 0: leave it out, or give a `rot` of -1";
        check.require("speed", def.rot != 0 || self.speed == 0.0, discarded);
        check.between("range", Some(self.range).filter(|range| range.is_finite()), f64::MIN, limits::SIZE);
        check.within("projectile", |check| {
            check.between("minimum_range", def.minimum_range, 0.0, limits::SIZE);
            check.between("cluster", f64::from(def.cluster), 1.0, f64::from(limits::SUBMUNITIONS));
            check.require("cluster", def.cluster <= 1 || self.blast_radius > 0.0, "needs a `blast_radius`");
            check.between("acceleration", def.acceleration, 0.0, limits::SPEED);
            check.between("weave", def.weave, 0.0, 1000.0);
            check.duration("arming_time", def.arming_time);
            check.between("fuel_range", def.fuel_range, 0.0, limits::RANGE);
            check.between("gravity", def.gravity, 0.0, limits::GRAVITY);
        });
    }

    fn check_needed_keys(&self, check: &mut Checker) {
        use WeaponKind::*;
        let needed: [(_, _, _, &[_]); 4] = [
            ("fire_rate", self.fire_rate, limits::FIRE_RATE, &[Gun, Beam, Missile, Projectile]),
            ("speed", self.speed, limits::SPEED, &[Gun, Missile]),
            ("lifetime", self.lifetime, limits::DURATION, &[Gun, Missile]),
            ("range", self.range, limits::RANGE, &[Beam, Nova, Projectile]),
        ];
        for (key, value, high, kinds) in needed {
            if value != 0.0 {
                check.positive(key, value, high);
            } else if kinds.contains(&self.kind) && !(self.mine && key == "speed") {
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
        only_for!(Gun | Beam | Missile | Projectile => fire_rate, pellets, spread, scatter, energy, rounds);
        only_for!(Gun | Beam | Missile | Projectile => heat, cooling, resume_heat);
        only_for!(Gun | Beam | Missile | Projectile => blast_radius, blast_floor, blast_step);
        only_for!(Gun | Beam | Missile | Projectile => burst, burst_gap, burst_gaps, burst_jitter, reload_jitter);
        only_for!(Gun | Missile | Projectile => speed);
        only_for!(Projectile => projectile);
        only_for!(Gun | Missile => lifetime, inherit_velocity, radius, proximity, arm_time, wave, split);
        only_for!(Gun | Beam => pierce);
        only_for!(Gun => mine, shortest_life, airburst, strikes_downed_shields, mix);
        if self.range != 0.0 && matches!(self.kind, Gun | Missile) {
            let instead = if self.kind == Gun { "`speed` × `lifetime`" } else { "its `lock_range`" };
            check.fault("range", format_args!("means nothing to a {}, which reaches {instead}", self.kind.noun()));
        }
        only_for!(Beam => falloff_start, falloff_floor, aim_tolerance, sustain);
        only_for!(Nova => charge_time, least_charge);
        only_for!(Missile => guidance, turn_rate, launch, lock_time, lock_range, decoy_chance);
        only_for!(Missile => straight_for_players, picks_target, sees_cloaked);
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

    fn check_rhythm(&self, check: &mut Checker) {
        check.share("heat", self.heat);
        check.positive("cooling", self.cooling, limits::DURATION);
        check.between("resume_heat", self.resume_heat, 0.0, 0.99);
        check.between("burst", f64::from(self.burst), 1.0, f64::from(limits::BURST));
        check.between("burst_gap", self.burst_gap, 1.0 / limits::FIRE_RATE, limits::DURATION);
        check.duration("burst_jitter", self.burst_jitter);
        check.duration("reload_jitter", self.reload_jitter);
        let are_few = self.burst_gaps.len() < limits::BURST as usize;
        check.require("burst_gaps", are_few, format_args!("must be fewer than {}", limits::BURST));
        for (index, &gap) in self.burst_gaps.iter().enumerate().filter(|(_, gap)| **gap != 0.0) {
            check.between(&format!("burst_gaps.{index}"), gap, 1.0 / limits::FIRE_RATE, limits::DURATION);
        }
        let overlaps = self.shortest_gap().is_some_and(|gap| self.sustain > gap);
        check.require("sustain", !overlaps, "must be no longer than the time between firings, `burst_gap`");
    }

    fn check_effects(&self, check: &mut Checker) {
        check.between("damage", self.damage, -limits::AMOUNT, limits::AMOUNT);
        for (kind, &factor) in &self.versus {
            check.between(&format!("versus.{kind}"), factor, -1e6, 1e6);
        }
        check.amount("min_damage", self.min_damage);
        check.amount("max_damage", self.max_damage);
        let is_crossed = self.min_damage.zip(self.max_damage).is_some_and(|(least, most)| least > most);
        check.require("min_damage", !is_crossed, "must be no more than `max_damage`");
        check.share("limpet.slow", self.limpet.map(|limpet| limpet.slow));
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
        check.positive("hit_points", self.hit_points, limits::AMOUNT);
        check.duration("afterburner_fuel", self.afterburner_fuel);
    }

    fn check_warhead(&self, check: &mut Checker) {
        check.between("proximity", self.proximity, 0.0, limits::SIZE);
        check.between("blast_radius", self.blast_radius, 0.0, limits::SIZE);
        check.share("blast_floor", self.blast_floor);
        check.positive("blast_step", self.blast_step, limits::SIZE);
        check.duration("arm_time", self.arm_time);
        if let Some(wave) = &self.wave {
            check.positive("wave.radius", wave.radius, limits::SIZE);
            check.positive("wave.duration", wave.duration, limits::DURATION);
        }
        let (is_gun, is_fused) = (self.kind == WeaponKind::Gun, self.proximity > 0.0);
        if !is_gun && self.kind != WeaponKind::Missile {
            return;
        }
        let (key, reach) = self.wave.map_or(("blast_radius", self.blast_radius), |wave| ("wave.radius", wave.radius));
        if is_fused && self.split.is_none() && reach == 0.0 {
            check.fault("proximity", "needs a `blast_radius`, a `wave` or a `split` to reach the target");
        } else if is_gun && is_fused && self.split.is_none() && reach <= self.proximity {
            check.fault("proximity", format_args!("must be under `{key}`, or the shot bursts out of reach"));
        }
        let never_arms = self.arm_time > 0.0 && self.arm_time >= self.lifetime;
        check.require("arm_time", !never_arms, "must be under `lifetime`, or the fuse never arms");
        check.require("mine", !is_gun || !self.mine || is_fused, "needs a `proximity` to set it off");
        if is_gun && self.pierce > 0 {
            check.require("pierce", !is_fused, "cannot work with `proximity`: the shot bursts before it strikes");
            check.require("pierce", self.wave.is_none(), "cannot work with a `wave`, which does nothing by contact");
        }
    }

    fn check_split(&self, catalog: &Catalog, check: &mut Checker) {
        let Some(split) = &self.split else { return };
        let child = catalog.weapon(WeaponId::of(&split.weapon));
        check.known("split.weapon", Named::Weapon, &split.weapon, child.is_some());
        let flies = child.is_none_or(|child| matches!(child.delivery, Delivery::Shot(_) | Delivery::Missile));
        check.require("split.weapon", flies, "must name a gun or a missile");
        check.between("split.spread", split.spread, 0.0, 180.0);
        check.require("split.count", split.count > 0, "must be at least 1, not 0");
        let (total, most) = (self.offspring(catalog).saturating_mul(self.pellets.into()), limits::SUBMUNITIONS);
        check.require(
            "split.count",
            total <= most.into(),
            format_args!("makes {total} submunitions a firing, over all pellets and generations; the most is {most}"),
        );
    }

    /// A weapon can name only those added before it, so the generations come to an end.
    pub(super) fn offspring(&self, catalog: &Catalog) -> u64 {
        let Some(split) = &self.split else { return 0 };
        let grandchildren = catalog.weapon(WeaponId::of(&split.weapon)).map_or(0, |child| child.offspring);
        u64::from(split.count) * (1 + u64::from(grandchildren))
    }
}

impl WeaponKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Beam => "beam",
            Self::Missile => "missile",
            Self::Nova => "nova",
            Self::Projectile => "projectile",
        }
    }
}

pub(crate) fn check_weapon(weapon: &str, catalog: &Catalog, check: &mut Checker) {
    if weapon.is_empty() {
        check.fault("weapon", "must be given");
    } else {
        check.known("weapon", Named::Weapon, weapon, catalog.weapon(WeaponId::of(weapon)).is_some());
    }
}

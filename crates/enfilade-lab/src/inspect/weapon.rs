//! A weapon's sheet, measured on one fixed mount that never lacks charge or rounds.

use enfilade::{Audience, ShipDef, ShipType, Weapon, WeaponDef, WeaponKind};
use indexmap::IndexMap;
use serde::Serialize;

use super::rhythm::Rhythm;
use super::stand::{Stand, dummy};
use super::tidy;
use super::volley::{Effects, Landed};
use crate::sweep::axis::rounded;
use crate::{Error, Rate, Subject};

/// Shots at each distance, for a weapon whose shots differ by chance: so many volleys of so many.
const VOLLEYS: u64 = 4;
const SHOTS: u32 = 256;
/// The shares of its reach that it is fired from, after point blank.
const DISTANCES: [f64; 4] = [0.25, 0.5, 0.75, 0.99];
/// Its reach is found to within this share.
const FINE: f64 = 1e-3;
/// Ships that are lined up before a weapon that passes through them.
const LONGEST_LINE: u32 = 32;

/// What a weapon really does. Distances are in metres, from the muzzle to the target's skin; a projectile's, to its middle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WeaponSheet {
    /// What people call it.
    pub name: String,
    /// Its kind.
    pub kind: WeaponKind,
    /// Whom it is aimed at.
    #[serde(rename = "for")]
    pub audience: Audience,
    /// Metres a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// As it is written. A missile's is its lock range.
    pub range: f64,
    /// Whether what it fires steers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub homing: Option<bool>,
    /// The farthest that a true shot has any effect, unless none ever does.
    pub reach: Option<f64>,
    /// Firings a second from cold.
    pub burst_rate: f64,
    /// Firings a second in the long run, with its stops to cool.
    pub sustained_rate: f64,
    /// Damage a second to bare armour at `burst_rate`.
    pub burst_dps: f64,
    /// Damage a second to bare armour at `sustained_rate`.
    pub sustained_dps: f64,
    /// Charge a second that it needs at `burst_rate`.
    pub energy_per_second: f64,
    /// Seconds of fire until it overheats, if it does.
    pub time_to_overheat: Option<f64>,
    /// Seconds from then until it fires again.
    pub time_to_cool: Option<f64>,
    /// What one firing does, from the nearest distance at which it works in full; with a fuse, as that trips.
    pub firing: Effects,
    /// One firing's damage to each kind of armour that it names. Below 0 it repairs.
    pub versus: IndexMap<String, f64>,
    /// How many ships of a line one firing reaches.
    pub ships_struck: usize,
    /// From point blank to the end of its reach.
    pub by_distance: Vec<AtDistance>,
    /// Seconds to kill the chosen target from `kill_distance`, if it can.
    pub time_to_kill: Option<f64>,
    /// Half its reach, or as near as it can fire.
    pub kill_distance: Option<f64>,
}

/// What a weapon does from one distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AtDistance {
    /// Metres.
    pub distance: f64,
    /// The share of its shots that reach the target, from 0 to 1.
    pub hit_share: f64,
    /// The shots behind that share, if chance has a part in it.
    pub sample: Option<Rate>,
    /// One firing's damage to bare armour. Below 0 it repairs.
    pub damage: f64,
}

/// One weapon on the range.
struct Test<'a> {
    subject: &'a Subject,
    weapon: &'a Weapon,
    dummy: ShipDef,
    /// Mounts that fire at once, and volleys.
    sample: (usize, u64),
}

impl<'a> Test<'a> {
    fn new(subject: &'a Subject, weapon: &'a Weapon, target: Option<&ShipType>) -> Self {
        let def = &weapon.def;
        let kinds = subject.ships.iter().map(|&id| &subject.catalog[id]);
        let mut carriers = kinds.filter(|kind| kind.mounts.iter().any(|mount| mount.weapon == weapon.id)).peekable();
        let is_for_units = carriers.peek().is_none() || carriers.any(|kind| kind.def.unit.is_some());
        let dummy = dummy(def, def.kind == WeaponKind::Projectile && is_for_units, target);
        let is_aimed_by_chance = def.kind == WeaponKind::Beam && dummy.evasion > 0.0;
        let is_scattered = def.spread + def.scatter > 0.0 || def.shortest_life < 1.0;
        let shots = def.pellets.saturating_mul(def.split.as_ref().map_or(1, |split| split.count));
        // A ship takes one wave at a time, and a blast shoots down the missiles beside it.
        let family = std::iter::successors(Some(def), |def| {
            Some(&subject.catalog[enfilade::WeaponId::of(&def.split.as_ref()?.weapon)].def)
        });
        let needs_room =
            family.into_iter().any(|def| def.wave.is_some() || def.hit_points.is_some() && def.blast_radius > 0.0);
        let sample = match is_aimed_by_chance || is_scattered || def.mix.is_some() || def.split.is_some() {
            false => (1, 1),
            true if needs_room => (1, 8 * VOLLEYS),
            // Two mounts would make a pair, and fire in turn.
            true => (SHOTS.div_ceil(shots.max(1)) as usize | 1, VOLLEYS),
        };
        Self { subject, weapon, dummy, sample }
    }

    fn stand(&self, mounts: usize, dummy: ShipDef) -> Result<Stand, Error> {
        Stand::rig(self.subject, self.weapon.def.clone(), mounts, dummy)
    }

    fn fire(&self, stand: &Stand, distance: f64, targets: usize, is_shielded: bool) -> Result<Landed, Error> {
        let mut landed = Landed::default();
        for seed in 0..self.sample.1 {
            landed.fire(stand.set_out(distance, targets, seed)?, &self.weapon.def, is_shielded)?;
        }
        Ok(landed)
    }

    fn point_blank(&self) -> f64 {
        let (def, range) = (&self.weapon.def, self.weapon.range());
        match def.kind {
            WeaponKind::Projectile => (def.projectile.minimum_range + 1.0).max(range / 10.0).min(range).max(0.0),
            _ if range > 0.0 => (range / 10.0).min(1.0),
            _ => 1.0,
        }
    }

    /// Moves the target out until one shot with no spread has no effect on it.
    fn reach(&self) -> Result<Option<f64>, Error> {
        let def = self.weapon.def.clone();
        let def = WeaponDef { spread: 0.0, scatter: 0.0, pellets: 1, shortest_life: 1.0, mix: None, ..def };
        let stand = Stand::rig(self.subject, def.clone(), 1, ShipDef { evasion: 0.0, ..self.dummy.clone() })?;
        let reaches = |distance: f64| -> Result<bool, Error> {
            let mut landed = Landed::default();
            landed.fire(stand.set_out(distance, 1, 0)?, &def, false).map(|()| landed.hits.count > 0)
        };
        let (range, blank) = (self.weapon.range(), self.point_blank());
        let mut miss = None;
        let mut tries = [1.0 - FINE, 0.75, 0.5, 0.25, 0.0].map(|share| blank.max(range * share)).into_iter();
        let mut hit = loop {
            let Some(distance) = tries.next() else { return Ok(None) };
            if reaches(distance)? {
                break distance;
            }
            miss = Some(distance);
        };
        // Nobody fires a projectile at what is out of its range.
        if miss.is_none() && (def.kind == WeaponKind::Projectile || range > blank && !reaches(range * (1.0 + FINE))?) {
            return Ok(Some(tidy(range)));
        }
        while miss.map_or(hit < enfilade::limits::RANGE, |miss| miss - hit > FINE * hit) {
            let distance = miss.map_or(2.0 * hit, |miss| miss.midpoint(hit));
            if reaches(distance)? { hit = distance } else { miss = Some(distance) }
        }
        Ok(Some(rounded(hit, hit, 3)))
    }

    fn distances(&self, reach: Option<f64>) -> Vec<f64> {
        let (blank, is_locked) = (self.point_blank(), self.weapon.def.lock_time.is_some());
        let farthest = reach.map_or(0.0, |reach| if is_locked { reach.min(self.weapon.range()) } else { reach });
        let others = DISTANCES.map(|share| rounded(share * farthest, share * farthest, 3));
        [tidy(blank)].into_iter().chain(others.into_iter().filter(|distance| *distance > blank)).collect()
    }
}

fn damage(effects: &Effects) -> f64 {
    tidy(effects.hull_damage - effects.repair)
}

impl WeaponSheet {
    pub(super) fn measure(subject: &Subject, weapon: &Weapon, target: Option<&ShipType>) -> Result<Self, Error> {
        /// A distance from which it does this share of its best counts as one at which it works in full.
        const IN_FULL: f64 = 0.9;
        let (test, def) = (Test::new(subject, weapon, target), &weapon.def);
        let reach = test.reach()?;
        let (distances, stand) = (test.distances(reach), test.stand(test.sample.0, test.dummy.clone())?);
        let fired = distances.iter().map(|&at| test.fire(&stand, at, 1, false)).collect::<Result<Vec<_>, _>>()?;
        let worth = |landed: &Landed| damage(&landed.effects()).abs() + 1e-3 * landed.hits.share();
        // In battle a fuse trips at its edge, which point blank is well inside.
        let nearest = if def.mine { usize::MAX } else { usize::from(def.proximity > 0.0) }.min(fired.len() - 1);
        let most = fired[nearest..].iter().map(worth).fold(0.0, f64::max);
        let best = nearest + fired[nearest..].iter().position(|landed| worth(landed) >= IN_FULL * most).unwrap_or(0);

        let shielded = ShipDef { shield: super::stand::STORE, ..test.dummy.clone() };
        let shielded = test.fire(&test.stand(test.sample.0, shielded)?, distances[best], 1, true)?.effects();
        let Effects { shield_damage, shield_drain, .. } = shielded;
        let firing = Effects { shield_damage, shield_drain, ..fired[best].effects() };
        let against = |kind: &String| {
            let stand = test.stand(test.sample.0, ShipDef { armour_kind: Some(kind.clone()), ..test.dummy.clone() })?;
            Ok((kind.clone(), damage(&test.fire(&stand, distances[best], 1, false)?.effects())))
        };
        let passes = if def.kind == WeaponKind::Nova { LONGEST_LINE } else { def.pierce.min(LONGEST_LINE) };
        let line = (passes > 0).then(|| test.fire(&stand, distances[best], passes as usize + 2, false)).transpose()?;

        let single = test.stand(1, test.dummy.clone())?;
        let rhythm = Rhythm::measure(single.thinned()?.set_out(0.0, 0, 0)?)?.mounts.remove(0);
        let kill_distance = target.map(|_| distances[distances.len().saturating_sub(3)]);
        let kill = target.zip(kill_distance).filter(|_| fired.iter().any(|landed| landed.effects().hull_damage > 0.0));
        let at = |(&distance, landed): (&f64, &Landed)| AtDistance {
            distance,
            hit_share: tidy(landed.hits.share()),
            sample: (test.sample.1 > 1).then_some(landed.hits),
            damage: damage(&landed.effects()),
        };
        let speed = weapon.speed_under(&subject.rules);
        Ok(Self {
            name: weapon.name().to_owned(),
            kind: def.kind,
            audience: weapon.audience(),
            speed,
            range: weapon.range(),
            homing: speed.map(|_| weapon.is_homing()),
            reach,
            burst_rate: tidy(rhythm.burst_rate),
            sustained_rate: tidy(rhythm.sustained_rate),
            burst_dps: tidy(rhythm.burst_rate * firing.hull_damage),
            sustained_dps: tidy(rhythm.sustained_rate * firing.hull_damage),
            energy_per_second: tidy(rhythm.burst_rate * def.energy),
            time_to_overheat: rhythm.overheated.map(tidy),
            time_to_cool: rhythm.cooled_in.map(tidy),
            firing,
            versus: def.versus.keys().map(against).collect::<Result<_, Error>>()?,
            ships_struck: line.as_ref().unwrap_or(&fired[best]).ships,
            by_distance: distances.iter().zip(&fired).map(at).collect(),
            time_to_kill: kill.map(|(target, at)| single.time_to_kill(target, at)).transpose()?.flatten(),
            kill_distance,
        })
    }
}

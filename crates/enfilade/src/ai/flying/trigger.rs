//! When a fighting pilot fires guns, missiles and countermeasures.

use serde::{Deserialize, Serialize};

use super::{Fight, FlightContext};
use crate::base::Time;
use crate::defs::{Audience, Delivery, Launch, Station, Weapon, WeaponDef, WeaponKind};
use crate::protocol::{Controls, Hold};
use crate::query::{Aimer, Sighting};
use crate::state::Pilot;

/// A gun that fires less often than this a second is aimed shot by shot, and not in bursts.
const DELIBERATE_RATE: f64 = 2.0;
/// A burst lasts for at least this many of the main gun's shots.
const SHOTS_A_BURST: f64 = 3.0;
/// A burst that begins dead on target, with charge to spare, lasts this many times as long.
const SURE_BURST: f64 = 3.0;
/// A miss of this many of the target's radii is still all but sure to hit.
pub(super) const SURE_MISS: f64 = 0.8;
/// A nova has to cross a fighter's box, which is much smaller than its bubble.
const NOVA_MISS: f64 = 0.35;
/// A pilot who has run the charge down lets it come back to this fraction.
const RESTED: f64 = 0.35;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Rhythm {
    burst_until: Time,
    pause_until: Time,
    is_resting: bool,
    /// Seconds of lock still to go before the next missile.
    missile_wait: f64,
    next_countermeasure: Option<Time>,
}

impl Rhythm {
    pub fn new(context: &FlightContext) -> Self {
        let missile_wait = context.rng(5).between(0.0, context.skill.stats().missile_wait.0);
        Self {
            burst_until: Time::ZERO,
            pause_until: Time::ZERO,
            is_resting: false,
            missile_wait,
            next_countermeasure: None,
        }
    }
}

/// Whether a weapon is aimed with care, shot by shot.
pub(super) fn is_deliberate(weapon: &Weapon) -> bool {
    weapon.pattern.fire_rate < DELIBERATE_RATE || weapon.def.kind != WeaponKind::Gun
}

impl FlightContext<'_> {
    /// How far a mount's shot would pass from the middle of the target, in the target's radii, if it is in range.
    pub(super) fn miss(&self, mount: usize, sighting: &Sighting) -> Option<f64> {
        let (from, barrel) = self.sight_line(mount, sighting.core);
        let aimer = Aimer::new(&self.arms.guns[mount], self.view.catalog, from, self.body.velocity);
        if aimer.weapon.def.mine {
            return self.has_passer(mount).then_some(0.0);
        }
        let way = Some(aimer.lead(sighting, 1.0, self.view.rules)).filter(|lead| lead.in_range)?.point - from;
        let ahead = way.dot(barrel);
        match aimer.weapon.delivery {
            Delivery::Beam(beam) if ahead >= way.length() * beam.tolerance_cosine => Some(0.0),
            _ => (ahead > 0.0).then(|| {
                (way.cross(barrel).length() - aimer.weapon.usage.slack_at(ahead)).max(0.0) / sighting.core.max(0.5)
            }),
        }
    }
}

impl Fight {
    pub(super) fn pull_trigger(
        &mut self,
        context: &FlightContext,
        slot: usize,
        sighting: &Sighting,
        controls: &mut Controls,
    ) {
        let (arms, catalog, skill_stats, now) =
            (context.arms, context.view.catalog, context.skill.stats(), context.now);
        if context.body.devices.is_cloaked() {
            return;
        }
        let (mut least_miss, mut slowest_burst) = (f64::INFINITY, 0.0f64);
        let (mut clear_groups, mut deliberate_groups) = (0u32, 0u32);
        for (index, group) in context.kind.groups.iter().enumerate() {
            let leader = usize::from(group.leader);
            let weapon = &catalog[arms.guns[leader].weapon];
            if !self.suits(context, weapon, slot) {
                continue;
            } else if weapon.def.kind == WeaponKind::Nova {
                controls.nova |= self.holds_nova(context, leader, sighting);
                continue;
            }
            let is_deliberate = is_deliberate(weapon);
            let spread = if is_deliberate { SURE_MISS } else { skill_stats.fire_spread };
            let Some(miss) = context.miss(leader, sighting).filter(|&miss| miss <= spread) else { continue };
            clear_groups |= 1 << index.min(31);
            deliberate_groups |= u32::from(is_deliberate) << index.min(31);
            least_miss = least_miss.min(miss);
            slowest_burst =
                slowest_burst.max(if is_deliberate { 0.0 } else { SHOTS_A_BURST / weapon.pattern.fire_rate });
        }
        let (rhythm, full) =
            (&mut self.rhythm, context.kind.def.gun_energy.filter(|_| context.kind.def.gun_recharge.is_some()));
        let is_drained = arms.trigger_hold.is_none() && arms.guns.iter().any(|gun| gun.hold == Some(Hold::NoCharge));
        rhythm.is_resting =
            (rhythm.is_resting || is_drained) && full.is_some_and(|full| arms.charge.at(now) < full * RESTED);
        if clear_groups != 0 && now >= rhythm.pause_until && !rhythm.is_resting {
            let is_sure = least_miss <= SURE_MISS && full.is_none_or(|full| arms.charge.at(now) > full / 2.0);
            rhythm.burst_until =
                now.after(skill_stats.burst.max(slowest_burst) * if is_sure { SURE_BURST } else { 1.0 });
            rhythm.pause_until = rhythm.burst_until.after(skill_stats.pause);
        }
        // Guns that are aimed shot by shot take no pause.
        let clear_groups = if now < rhythm.burst_until { clear_groups } else { clear_groups & deliberate_groups };
        controls.fire = clear_groups != 0;
        controls.held_groups = if controls.fire && context.view.rules.true_lead { !clear_groups } else { 0 };
    }

    /// Whether a weapon is the right one for the ship in a slot. An order to attack may name a ship of any team.
    fn suits(&self, context: &FlightContext, weapon: &Weapon, slot: usize) -> bool {
        let (view, body, audience) = (context.view, context.body, weapon.audience());
        let is_attack = audience == Audience::Hostiles && self.arsenal.audience == audience;
        (is_attack || view.is_audience((body.id, body.team), audience, slot))
            && view.would_affect(weapon, body.team, slot)
    }

    /// Charging stops the other guns' recharge, so it is begun only on a straight run at the target.
    fn holds_nova(&self, context: &FlightContext, mount: usize, sighting: &Sighting) -> bool {
        let (offset, charge) = (sighting.position - context.body.pose.position, context.arms.nova_charge());
        let def = &context.view.catalog[context.arms.guns[mount].weapon].def;
        let is_lined_up = context.miss(mount, sighting).is_some_and(|miss| miss <= NOVA_MISS);
        if charge > 0.0 {
            let is_last_chance = offset.length() < 0.4 * def.range;
            return !(is_lined_up && (charge >= 1.0 || charge >= def.least_charge && is_last_chance));
        }
        offset.length() < 2.0 * def.range && offset.dot(context.body.pose.forward()) > 0.9 * offset.length()
    }

    pub(super) fn work_missiles(&mut self, context: &FlightContext, pilot: &mut Pilot, controls: &mut Controls) {
        let (skill_stats, now, rhythm) = (context.skill.stats(), context.now, &mut self.rhythm);
        let wait = |purpose, (least, most): (f64, f64)| context.rng(purpose).between(least, most);
        controls.countermeasure = rhythm.next_countermeasure.take_if(|due| *due <= now).is_some();
        rhythm.next_countermeasure = (now < pilot.warned_until)
            .then(|| rhythm.next_countermeasure.unwrap_or_else(|| now.after(wait(6, skill_stats.countermeasure_wait))));

        let Some(target) = pilot.target.filter(|_| pilot.armed.is_some()) else { return };
        let is_capital = context.view.space.spheres[target.ship.slot()].has_faces;
        let racks = context
            .arms
            .guns
            .iter()
            .zip(&context.kind.mounts)
            .filter(|(gun, mount)| mount.station == Station::Rack && gun.stock > 0);
        let weapons = racks.map(|(gun, _)| &context.view.catalog[gun.weapon]);
        let suits = |def: &WeaponDef| {
            def.launch != Launch::Jettison && if is_capital { def.wave.is_none() } else { !def.siege }
        };
        let Some(weapon) = weapons
            .filter(|weapon| suits(&weapon.def) && self.suits(context, weapon, target.ship.slot()))
            .min_by_key(|weapon| !weapon.def.siege)
        else {
            return;
        };
        let rhythm = &mut self.rhythm;
        let was_armed = pilot.armed.replace(weapon.id) == Some(weapon.id);
        if weapon.def.kind != WeaponKind::Missile {
            controls.launch = context.is_rack_lined_up(pilot, weapon.id, target);
        } else if was_armed
            && (context.arms.lock.is_held(pilot) || context.arms.lock.is_in_sights)
            && !context.body.devices.is_cloaked()
        {
            rhythm.missile_wait -= context.period;
            if rhythm.missile_wait <= 0.0 {
                rhythm.missile_wait = wait(7, skill_stats.missile_wait);
                controls.launch = context.rng(8).chance(context.view.rules.pilot_launch_chance);
            }
        }
    }
}

//! How a fighting ship flies. The distance that it keeps comes from its weapons and its target's.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::steering::bearing_rate;
use super::trigger::is_deliberate;
use super::{Fight, FlightContext};
use crate::base::{Target, math};
use crate::protocol::Controls;
use crate::query::{Aimer, Sighting};
use crate::state::Body;

/// A ship whose weapons reach this many times as far as its target's stays out of the target's range.
const OUTRANGES: f64 = 1.5;
/// As fractions of its reach: where a dogfighter sits on a tail, where a ship with turrets stands off, and the farthest
/// that a sniper goes.
const TAIL_RANGE: f64 = 0.15;
const STAND_OFF_RANGE: f64 = 0.6;
const SNIPING_RANGE: f64 = 0.85;
/// A ship rolls for its turrets if the mean of their axes is this long, until its target is within these radians of it.
const LOPSIDED: f64 = 0.6;
const BEARING: f64 = 1.4;
/// Seconds in which a pilot means to make up the gap to the distance that they want.
const APPROACH_TIME: f64 = 1.5;
/// Seconds of chasing after which a pilot breaks a turning fight, and seconds that a break lasts.
const PATIENCE: (f64, f64) = (7.0, 14.0);
const BREAK: (f64, f64) = (1.5, 3.0);
/// Seconds for which a pilot who has been hit weaves.
const SHAKEN: f64 = 2.0;
/// A pilot who is being shot at weaves in until the target is this fraction of its reach away, and only then takes aim.
const COMMIT_RANGE: f64 = 0.45;
/// A pilot under fire gives up an attack when a shield is down to this fraction, unless on the target's tail.
const FLINCH: f64 = 0.3;
/// The cosine within which a target's nose is on the ship.
const AIMED_AT: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Manoeuvre {
    /// Nose on the lead point.
    Pursue,
    /// Off along a heading, to spoil an attacker's aim or to gain room for another pass.
    BreakOff { heading: DVec3, burn: bool },
    /// Straight away from the target, until it is this far behind.
    OpenRange { distance: f64 },
}

/// How things stand between a ship and its target.
struct Situation {
    offset: DVec3,
    way: DVec3,
    distance: f64,
    /// Metres a second at which the gap is shrinking.
    closing: f64,
    /// Metres that the ship wants between them.
    wanted: f64,
    /// For a ship that outranges its target and can keep it so, the distance at which it must turn and run.
    run_at: Option<f64>,
    is_sniping: bool,
    /// A fighter that has just been hit, or that is in its target's sights.
    is_threatened: bool,
    /// The radius of what a shot has to cross: a bubble, or a hull's thickness once a shield is down.
    girth: f64,
    cruise: f64,
}

impl Fight {
    pub(super) fn fly(&mut self, context: &FlightContext, target: Target, sighting: &Sighting) -> Controls {
        let situation = self.assess(context, target, sighting);
        if self.arsenal.by_turrets || self.arsenal.reach == 0.0 {
            return self.stand_off(context, sighting, &situation);
        }
        if situation.cruise > 0.0 && !context.kind.has_components() {
            self.reconsider(context, sighting, &situation);
        }
        let (heading, burn) = match self.manoeuvre {
            Manoeuvre::Pursue if situation.is_threatened && self.has_far_to_go(&situation) => (situation.way, false),
            Manoeuvre::Pursue => return self.pursue(context, sighting, &situation),
            Manoeuvre::BreakOff { heading, burn } => (heading, burn),
            Manoeuvre::OpenRange { .. } => (-situation.way, situation.is_threatened),
        };
        let heading = if situation.is_threatened { self.jink.weave(context, heading) } else { heading };
        context.steer(heading, DVec3::ZERO, if burn { 2.0 } else { 1.0 }, context.skill.stats().turn_limit)
    }

    fn has_far_to_go(&self, situation: &Situation) -> bool {
        !situation.is_sniping && situation.distance > self.arsenal.reach * COMMIT_RANGE
    }

    fn assess(&self, context: &FlightContext, target: Target, sighting: &Sighting) -> Situation {
        let (body, reach) = (context.body, self.arsenal.reach);
        let Body { kind, stats, .. } = &context.view.bodies[target.ship.slot()];
        let theirs = &context.view.catalog[*kind];
        let offset = sighting.position - body.pose.position;
        let (way, distance) = (offset.normalize_or(body.pose.forward()), offset.length());
        let cruise = body.stats.cruise_speed;
        let is_fighter = cruise > 0.0 && !context.kind.has_components();
        let is_sniping = stats.reach > 0.0 && reach > stats.reach * OUTRANGES && !(is_fighter && self.must_close);
        let is_in_sights = !theirs.has_components()
            && distance < stats.reach.min(3.0 * reach) * 1.25
            && sighting.nose.dot(way) < -AIMED_AT;
        let is_bare = !theirs.is_sphere
            && !theirs.has_components()
            && context.view.hulls[target.ship.slot()].shields.min() <= 0.1 * theirs.def.shield;
        // What the target gains while this ship turns round and gets up to speed.
        let lost_turning = stats.cruise_speed * (2.0 * context.quarter_turn() + 1.0);
        let danger = stats.reach * 1.15 + theirs.radius + lost_turning;
        let run_at = (is_sniping && cruise > stats.cruise_speed && danger < reach * 0.75).then_some(danger);
        let fraction = if is_sniping {
            SNIPING_RANGE * 0.9
        } else if self.arsenal.by_turrets || context.kind.has_components() {
            STAND_OFF_RANGE
        } else {
            TAIL_RANGE
        };
        let wanted = (reach * fraction).max(1.5 * (context.kind.radius + sighting.core));
        Situation {
            offset,
            way,
            distance,
            closing: (body.velocity - sighting.velocity).dot(way),
            wanted,
            run_at,
            is_sniping,
            is_threatened: is_fighter && (is_in_sights || context.was_hit_within(SHAKEN)),
            girth: if is_bare { theirs.bounds.size().min_element() / 2.0 } else { sighting.core },
            cruise,
        }
    }

    fn reconsider(&mut self, context: &FlightContext, sighting: &Sighting, situation: &Situation) {
        let Situation { way, distance, closing, .. } = *situation;
        let (now, body) = (context.now, context.body);
        let rng = || context.rng(4);
        let aside = || math::across(rng().keyed(1).in_cube(), way).unwrap_or(body.pose.rotation * DVec3::Y);
        let turning_room = 3.0 * (context.kind.radius + sighting.core) + closing.max(0.0) * context.quarter_turn();
        let is_hurt = context.was_hit_within(0.2) && context.hull.shields.min() < FLINCH * context.kind.def.shield;
        let flee =
            || Manoeuvre::BreakOff { heading: (aside() + body.pose.forward() * 0.3).normalize_or(way), burn: true };
        let has_a_shot = way.dot(body.pose.forward()) > 0.95;
        let is_on_its_tail = has_a_shot && sighting.nose.dot(way) > 0.0 && !self.has_far_to_go(situation);
        let next = match self.manoeuvre {
            Manoeuvre::OpenRange { distance: enough } if distance < enough && now < self.until => return,
            Manoeuvre::BreakOff { .. } if now < self.until => return,
            Manoeuvre::OpenRange { .. } | Manoeuvre::BreakOff { .. } => Manoeuvre::Pursue,
            Manoeuvre::Pursue if situation.run_at.is_some_and(|run_at| distance < run_at) => {
                Manoeuvre::OpenRange { distance: self.arsenal.reach * SNIPING_RANGE }
            }
            Manoeuvre::Pursue if distance < turning_room || self.dodged_at_close_range(situation) => {
                let pull_out = sighting.radius > 4.0 * context.kind.radius;
                match pull_out {
                    true => Manoeuvre::OpenRange { distance: (self.arsenal.reach * 0.6).max(2.0 * turning_room) },
                    false => Manoeuvre::BreakOff { heading: (aside() + way * 0.5).normalize(), burn: false },
                }
            }
            Manoeuvre::Pursue if is_hurt && !is_on_its_tail && distance < self.arsenal.reach => flee(),
            Manoeuvre::Pursue if !has_a_shot && distance < self.arsenal.reach && now >= self.until => flee(),
            Manoeuvre::Pursue if has_a_shot && now >= self.until => Manoeuvre::Pursue,
            Manoeuvre::Pursue => return,
        };
        let (least, most) = match next {
            Manoeuvre::Pursue => PATIENCE,
            Manoeuvre::BreakOff { .. } => BREAK,
            Manoeuvre::OpenRange { .. } if situation.run_at.is_some() => (60.0, 60.0),
            Manoeuvre::OpenRange { .. } => PATIENCE,
        };
        (self.manoeuvre, self.until) = (next, now.after(rng().between(least, most)));
    }

    /// A run on a capital ship ends when its hull turns the pilot away.
    fn dodged_at_close_range(&self, situation: &Situation) -> bool {
        self.was_turned_away && situation.distance < self.arsenal.reach * 0.5
    }

    fn pursue(&self, context: &FlightContext, sighting: &Sighting, situation: &Situation) -> Controls {
        let body = context.body;
        let mut way = situation.way;
        if let Some(mount) = self.arsenal.main_gun.map(usize::from) {
            let (from, barrel) = context.sight_line(mount, situation.girth);
            let aimer = Aimer::new(&context.arms.guns[mount], context.view.catalog, from, body.velocity);
            let mut point = aimer.lead(sighting, 1.0, context.view.rules).point;
            if !is_deliberate(aimer.weapon) {
                point += self.jink.wander(context, sighting.velocity.cross(way).length());
            }
            // It is the barrel that must point there, and that need not lie along the nose.
            way = ((point - from).normalize_or(way) + body.pose.forward() - barrel).normalize_or(way);
        }
        let speed = sighting.velocity.dot(situation.way) + (situation.distance - situation.wanted) / APPROACH_TIME;
        let holds_range = situation.is_sniping || context.kind.has_components();
        let is_far_behind =
            situation.distance > 1.2 * self.arsenal.reach && situation.closing < 0.25 * situation.cruise;
        // A ship turns three times as fast at full throttle as at rest.
        let throttle = match way.dot(body.pose.forward()) {
            facing if facing < 0.97 && !(holds_range && facing > 0.9) || situation.cruise == 0.0 => 1.0,
            _ if is_far_behind => 2.0,
            _ => (speed / situation.cruise).clamp(if holds_range { 0.0 } else { 0.5 }, 1.0),
        };
        let sweep = bearing_rate(situation.offset, sighting.velocity - body.velocity);
        context.steer(way, sweep, throttle, context.skill.stats().turn_limit)
    }

    /// Closes to the turrets' range, and then circles there with a flank to the target.
    fn stand_off(&self, context: &FlightContext, sighting: &Sighting, situation: &Situation) -> Controls {
        let Situation { way, distance, wanted, cruise, .. } = *situation;
        if cruise == 0.0 || self.arsenal.reach == 0.0 {
            return Controls::default();
        }
        let wanted = wanted.max(0.8 * (context.kind.radius + sighting.radius));
        let nose = context.body.pose.forward();
        let abeam = math::across(way.cross(DVec3::Y), way).unwrap_or(DVec3::X);
        let abeam = if abeam.dot(nose) < 0.0 { -abeam } else { abeam };
        let inward = ((distance / wanted - 1.0) * 4.0).clamp(-0.7, 1.0);
        let heading = (way * inward + abeam * (1.0 - inward.abs())).normalize();
        context.steer_rolling(heading, DVec3::ZERO, self.roll_to_bear(context, way), 0.5 + 0.5 * inward.abs(), 1.0)
    }

    /// The roll that lifts a target above the deck of a ship whose turrets are mostly on one side, if it needs one.
    fn roll_to_bear(&self, context: &FlightContext, way: DVec3) -> Option<f64> {
        let (side, way) = (self.arsenal.armed_side.truncate(), context.body.pose.rotation.conjugate() * way);
        let angle = libm::atan2(side.perp_dot(way.truncate()), side.dot(way.truncate()));
        (side.length() > LOPSIDED && angle.abs() > BEARING).then(|| angle - BEARING.copysign(angle))
    }
}

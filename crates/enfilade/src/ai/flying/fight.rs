//! The `fight` order: whom to attack. `manoeuvres` flies the attack, and `trigger` fires.

use glam::DVec3;

use super::arsenal::Arsenal;
use super::evasion::Jink;
use super::manoeuvres::Manoeuvre;
use super::trigger::Rhythm;
use super::{Fight, FlightContext};
use crate::base::{Purpose, Rng, Target, Time};
use crate::defs::{Audience, Pace, PartClass};
use crate::protocol::Controls;
use crate::query::{CAPITALS, FIGHTERS, Preferences, Scorer, Search};
use crate::state::{AimTarget, Pilot};

/// Seconds between looks for a collision, as a rule and for `WARY` seconds after dodging one.
const SCAN: (f64, f64) = (0.25, 0.125);
const WARY: f64 = 1.5;
/// Seconds between second thoughts about the target.
const RECONSIDER: (f64, f64) = (3.0, 6.0);
/// A pilot is aiming with the target within this many times their reach, and within this cosine of the nose.
const AIMING: (f64, f64) = (1.5, 0.8);
/// Seconds between searches when there is nobody to fight.
const SEARCH_AGAIN: f64 = 0.5;
/// A fighter turns on an attacker that has lately done this fraction of a quadrant's armour in damage.
const PROVOCATION: f64 = 0.7;
/// The present target seems this much nearer than it is, and one of the other size this much farther.
const LOYALTY: f64 = 0.5;
const MISMATCH: f64 = 2.5;
/// A crippled ship seems nearer too, so that pilots finish what they have begun.
const PREFERENCES: Preferences = Preferences { loyalty: LOYALTY, unarmed: 1.0, crippled: 0.5 };
/// A component that its own ship hides seems this much farther.
const HIDDEN: f64 = 4.0;
/// A sniper keeps away from a target that it is not wearing down for this many seconds, and for this many times as
/// long again as it takes to fly its own reach, since it cannot fire while it runs.
const SNIPERS_PATIENCE: (f64, f64) = (5.0, 1.5);

impl FlightContext<'_> {
    pub(super) fn rng(&self, purpose: u64) -> Rng {
        self.view.rng(self.body.id, self.now, Purpose::Pilot).keyed(purpose)
    }

    fn may_attack(&self, slot: usize, audience: Audience) -> bool {
        self.view.bodies[slot].is_valid_target(false)
            && self.view.is_audience((self.body.id, self.body.team), audience, slot)
    }

    /// One of the nearest few, blurred by chance so that a squadron does not all pick the same one.
    fn choose_ship(&self, arsenal: &Arsenal, present: Option<Target>) -> Option<usize> {
        let (view, mut rng) = (self.view, self.rng(0));
        let teams = view.tags_for(self.body.team, arsenal.audience);
        let own_sort = if self.kind.has_components() || arsenal.has_siege { CAPITALS } else { FIGHTERS };
        let current = present.map(|target| AimTarget::Ship(target.ship.into()));
        let scorer = Scorer { preferences: &PREFERENCES, reach: arsenal.reach, current };
        let mut best: Option<(f64, usize)> = None;
        for sort in [FIGHTERS, CAPITALS] {
            let search = Search { point: self.body.pose.position, range: f64::INFINITY, tags: teams & sort };
            let nearest = view.nearest_ships(arsenal.audience, search, |slot| self.may_attack(slot, arsenal.audience));
            for (distance, slot) in nearest.iter() {
                let mismatch = if sort == own_sort {
                    1.0
                } else if self.kind.has_components() {
                    100.0
                } else {
                    MISMATCH
                };
                let cost = scorer.cost_of_ship(view, slot, distance) * mismatch * rng.between(1.0, 1.5);
                best = best.filter(|best| best.0 <= cost).or(Some((cost, slot)));
            }
        }
        best.map(|(_, slot)| slot)
    }

    /// A fighter picks on a component that is near, in plain sight and worth its weapons.
    fn choose_part(&self, slot: usize, arsenal: &Arsenal, present: Option<Target>) -> Target {
        let (ship, mut rng) = (self.view.posed(slot), self.rng(1));
        let from = self.view.bodies[slot].pose.to_inner(self.body.pose.position);
        let mut best = (f64::INFINITY, Target::from(self.view.bodies[slot].id));
        for target in self.view.components(slot).take_while(|_| !self.kind.has_components()) {
            let part = target.part.unwrap_or(0);
            let is_vital = ship.kind.is_vital(usize::from(part));
            let reluctance = match ship.kind.parts[usize::from(part)].class {
                _ if arsenal.audience == Audience::Allies && !ship.hull.is_worn(ship.kind, part) => continue,
                PartClass::ShieldGenerator => 0.4,
                PartClass::Turret if arsenal.has_siege => 3.0,
                _ if is_vital && !arsenal.has_siege => 3.0,
                _ => 1.0,
            };
            let way = ship.part_centre(part) - from;
            let loyalty = if present == Some(target) { LOYALTY } else { 1.0 };
            let cost = way.length() * reluctance * loyalty * rng.between(1.0, 1.3);
            if cost < best.0 {
                let is_other = |other: u16| ship.kind.parts[usize::from(other)].assembly != part;
                let is_hidden = !is_vital && ship.first_face(from, way, is_other).is_some();
                let cost = if is_hidden { cost * HIDDEN } else { cost };
                best = if cost < best.0 { (cost, target) } else { best };
            }
        }
        best.1
    }

    /// What is left of a component, or of a ship's weakest shield and armour.
    fn strength_of(&self, target: Target) -> f64 {
        let hull = &self.view.hulls[target.ship.slot()];
        hull.shields.min() + target.part.map_or(hull.armour.min(), |part| hull.parts[usize::from(part)].armour)
    }

    /// The fighter that has hurt this one enough to be turned on.
    fn attacker_to_turn_on(&self) -> Option<Target> {
        let threat =
            self.hull.recent_threat(self.now).filter(|threat| threat.damage >= PROVOCATION * self.kind.def.armour)?;
        let attacker = self.view.body(threat.attacker)?;
        let are_fighters = !self.kind.has_components() && !self.view.catalog[attacker.kind].has_components();
        (are_fighters && self.may_attack(attacker.id.slot(), Audience::Hostiles)).then(|| attacker.id.into())
    }
}

impl Fight {
    pub(super) fn new(context: &FlightContext) -> Self {
        Self {
            pace: Pace::Intent,
            target: None,
            next_choice: context.now,
            // Staggered, so that a fleet's pilots do not all look round in the same tick.
            next_scan: context.now.after(context.rng(2).between(0.0, SCAN.0)),
            dodge: None,
            wary_until: Time::ZERO,
            was_turned_away: false,
            arsenal: Arsenal::default(),
            manoeuvre: Manoeuvre::Pursue,
            until: Time::ZERO,
            rhythm: Rhythm::new(context),
            jink: Jink::default(),
            low_water: (f64::MAX, context.now),
            must_close: false,
        }
    }

    /// Returns `None` once the order is over.
    pub(super) fn update(
        &mut self,
        context: &FlightContext,
        ordered: Option<Target>,
        pilot: &mut Pilot,
    ) -> Option<Controls> {
        let sight = |target: Option<Target>| context.view.sight_ship(target?, 1.0, false);
        let mut sighting = sight(self.target);
        if context.now >= self.next_choice || self.target.is_some() && sighting.is_none() {
            if ordered.is_some() {
                sight(ordered)?;
            }
            self.choose(context, ordered, sighting.is_some());
            sighting = sight(self.target);
        }
        if context.now >= self.next_scan {
            self.dodge = context.dodge();
            self.wary_until = if self.dodge.is_some() { context.now.after(WARY) } else { self.wary_until };
            self.next_scan = context.now.after(if context.now < self.wary_until { SCAN.1 } else { SCAN.0 });
            self.jink.update(context);
            if ordered.is_none()
                && self.target.is_some_and(|target| !context.may_attack(target.ship.slot(), self.arsenal.audience))
            {
                self.next_choice = context.now;
            }
        }
        pilot.target = self.target;
        let limit = context.skill.stats().turn_limit;
        let mut controls = match (self.dodge, self.target.zip(sighting)) {
            (Some(way), _) => context.steer(way, DVec3::ZERO, 1.0, limit),
            (None, Some((target, sighting))) => self.fly(context, target, &sighting),
            (None, None) => Controls::default(),
        };
        self.was_turned_away = self.dodge.is_some() && self.target.is_some_and(|target| target.part.is_some());
        if let Some((target, sighting)) = self.target.zip(sighting) {
            self.pull_trigger(context, target.ship.slot(), &sighting, &mut controls);
        }
        self.work_missiles(context, pilot, &mut controls);
        let is_aiming = sighting.is_some_and(|sighting| self.is_aiming(context, sighting.position));
        self.pace = if is_aiming || controls.fire || context.now < self.wary_until { Pace::Intent } else { Pace::Easy };
        Some(controls)
    }

    /// Whether the pilot is about to have a shot at something there.
    fn is_aiming(&self, context: &FlightContext, point: DVec3) -> bool {
        let offset = point - context.body.pose.position;
        let distance = offset.length();
        self.manoeuvre == Manoeuvre::Pursue
            && distance < AIMING.0 * self.arsenal.reach
            && offset.dot(context.body.pose.forward()) > AIMING.1 * distance
    }

    fn choose(&mut self, context: &FlightContext, ordered: Option<Target>, is_valid: bool) {
        self.arsenal = context.arsenal();
        let present = self.target.filter(|_| is_valid);
        let ship = match ordered
            .or_else(|| context.attacker_to_turn_on().filter(|_| self.arsenal.audience == Audience::Hostiles))
        {
            Some(target) => Some(target.ship.slot()),
            None if self.arsenal.reach > 0.0 => context.choose_ship(&self.arsenal, self.target),
            None => None,
        };
        let part_of = |slot: usize| context.choose_part(slot, &self.arsenal, present);
        self.target = ordered.filter(|target| target.part.is_some()).or(ship.map(part_of));
        self.take_stock(context, self.target != present);
        let wait =
            if self.target.is_some() { context.rng(3).between(RECONSIDER.0, RECONSIDER.1) } else { SEARCH_AGAIN };
        self.next_choice = context.now.after(wait);
    }

    /// Notices a target whose shields come back as fast as they are shot away, or that nothing is hitting.
    fn take_stock(&mut self, context: &FlightContext, is_new: bool) {
        let Some(target) = self.target else { return };
        let distance = context.view.bodies[target.ship.slot()].pose.position.distance(context.body.pose.position);
        let strength = context.strength_of(target);
        if is_new || strength < self.low_water.0 || distance > self.arsenal.reach {
            self.low_water = (strength, context.now);
        }
        let patience =
            SNIPERS_PATIENCE.0 + SNIPERS_PATIENCE.1 * self.arsenal.reach / context.body.stats.cruise_speed.max(1.0);
        self.must_close = !is_new && (self.must_close || (context.now - self.low_water.1).seconds() > patience);
    }
}

//! The `fight` order: whom to attack. `manoeuvres` flies the attack, and `trigger` fires.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::manoeuvres::Manoeuvre;
use super::trigger::Rhythm;
use super::{Cockpit, Pilot};
use crate::dice::{Dice, Purpose};
use crate::space::nearest::{Nearest, Search};
use crate::space::{CAPITALS, FIGHTERS};
use crate::time::Time;
use crate::{Audience, Controls, Relation, Station, Target, WeaponKind};

/// Seconds between looks for a collision, and between second thoughts about the target.
const GLANCE: f64 = 0.15;
const RECONSIDER: (f64, f64) = (3.0, 6.0);
/// Seconds between searches when there is nobody to fight.
const SEARCH_AGAIN: f64 = 0.5;
/// A fighter turns on an attacker that has lately done this share of a quadrant's armour in damage.
const PROVOCATION: f64 = 0.7;
/// The present target seems this much nearer than it is, and one of the other size this much farther.
const LOYALTY: f64 = 0.5;
const MISMATCH: f64 = 2.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Fight {
    target: Option<Target>,
    next_choice: Time,
    next_glance: Time,
    dodge: Option<DVec3>,
    /// It has just dodged, while attacking a ship with components.
    pub(super) was_turned_away: bool,
    pub(super) arsenal: Arsenal,
    pub(super) manoeuvre: Manoeuvre,
    /// When the manoeuvre is given up.
    pub(super) until: Time,
    pub(super) rhythm: Rhythm,
}

/// What a ship has left to fight with.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Arsenal {
    /// The mount that the pilot aims the ship for: the strongest that the trigger fires.
    pub main_gun: Option<u16>,
    /// Metres out to which the weapons that matter most do their full work. It is 0 if there are none.
    pub reach: f64,
    /// Turrets do the fighting, so the nose need not point at the target.
    pub by_turrets: bool,
    /// The mean of its turrets' yaw axes, by firepower. It is long if they are mostly on one side.
    pub armed_side: DVec3,
    audience: Audience,
    has_siege: bool,
}

impl Cockpit<'_> {
    pub(super) fn dice(&self, purpose: u64) -> Dice {
        self.view.dice(self.body.id, self.now, Purpose::Pilot).keyed(purpose)
    }

    fn arsenal(&self) -> Arsenal {
        let mut arsenal = Arsenal::default();
        // The sum of firepower, and of firepower times reach, for the trigger, the turrets and the racks.
        let (mut totals, mut strongest) = ([(0.0, 0.0); 3], -1.0);
        for (index, (gun, mount)) in self.arms.guns.iter().zip(&self.kind.mounts).enumerate() {
            let weapon = &self.view.catalog[gun.weapon];
            let is_spent = self.arms.rounds.is_some_and(|rounds| rounds < weapon.cost.rounds)
                || mount.station == Station::Rack && gun.stock == 0;
            if is_spent || !self.hull.is_shown(mount.part) {
                continue;
            }
            let is_forward = self.arms.is_selected(mount) && mount.rest.forward().z < -0.5;
            let is_spare_nova = weapon.def.kind == WeaponKind::Nova && self.arms.full_guns;
            let power = weapon.firepower().max(1e-6) * if is_spare_nova { 1e-3 } else { 1.0 };
            let total = match mount.station {
                Station::Fixed | Station::Spinning(_) if is_forward => &mut totals[0],
                Station::Aimed(_) | Station::Launcher(_) => &mut totals[1],
                Station::Rack => &mut totals[2],
                _ => continue,
            };
            *total = (
                total.0 + power,
                total.1
                    + power
                        * weapon
                            .def
                            .falloff_start
                            .map_or(weapon.range(), |start| start.clamp(weapon.range() / 4.0, weapon.range())),
            );
            if let Station::Aimed(turret) = mount.station {
                arsenal.armed_side += self.kind.turrets[usize::from(turret)].rest.rotation * DVec3::Y * power;
            }
            arsenal.has_siege |= weapon.def.siege;
            if is_forward && power > strongest {
                (strongest, arsenal.main_gun, arsenal.audience) = (power, Some(index as u16), weapon.def.audience);
            }
        }
        let [trigger, turrets, racks] = totals;
        arsenal.armed_side /= turrets.0.max(f64::MIN_POSITIVE);
        arsenal.by_turrets = turrets.0 > 0.0
            && if self.kind.has_components() { turrets.0 > trigger.0 } else { trigger.0 + racks.0 == 0.0 };
        let (power, weighted) = if arsenal.by_turrets {
            turrets
        } else if trigger.0 > 0.0 {
            trigger
        } else {
            racks
        };
        arsenal.reach = if power > 0.0 { weighted / power } else { 0.0 };
        arsenal
    }

    fn is_quarry(&self, slot: usize, audience: Audience) -> bool {
        let other = &self.view.bodies[slot];
        let relation = self.view.teams.relation(self.body.team, other.team);
        let needs_repair =
            || slot != self.slot && self.view.hulls[slot].integrity(&self.view.catalog[other.kind]) < 1.0;
        other.is_valid_target(false)
            && if audience == Audience::Allies {
                relation == Relation::Ally && needs_repair()
            } else {
                relation == Relation::Hostile
            }
    }

    /// One of the nearest few, blurred by chance so that a squadron does not all pick the same one.
    fn choose_ship(&self, arsenal: &Arsenal, present: Option<Target>) -> Option<usize> {
        let (view, mut dice) = (self.view, self.dice(0));
        let tags = view.space.tags_of(self.body.team);
        let teams = if arsenal.audience == Audience::Allies { tags.allied } else { tags.hostile };
        let own_sort = if self.kind.has_components() || arsenal.has_siege { CAPITALS } else { FIGHTERS };
        let mut best: Option<(f64, usize)> = None;
        for sort in [FIGHTERS, CAPITALS] {
            let search = Search { point: self.body.pose.position, range: f64::INFINITY, tags: teams & sort };
            let nearest = Nearest::find(&view.space.ships.tree, &view.space.spheres, search, |slot| {
                self.is_quarry(slot, arsenal.audience)
            });
            for (distance, slot) in nearest.iter() {
                let loyalty =
                    if present.is_some_and(|target| target.ship == view.bodies[slot].id) { LOYALTY } else { 1.0 };
                let mismatch = if sort == own_sort {
                    1.0
                } else if self.kind.has_components() {
                    100.0
                } else {
                    MISMATCH
                };
                let cost = (distance + arsenal.reach / 4.0) * loyalty * mismatch * dice.between(1.0, 1.5);
                best = best.filter(|best| best.0 <= cost).or(Some((cost, slot)));
            }
        }
        best.map(|(_, slot)| slot)
    }

    /// A fighter picks on one of the nearer components of a ship that has them.
    fn choose_part(&self, slot: usize) -> Target {
        let (ship, mut dice) = (self.view.posed(slot), self.dice(1));
        let from = self.view.bodies[slot].pose.to_inner(self.body.pose.position);
        let cost = |target: Target| {
            let part = target.part.unwrap_or(0);
            let toughness = if ship.kind.is_vital(usize::from(part)) { 2.0 } else { 1.0 };
            (ship.part_centre(part).distance(from) * toughness * dice.between(1.0, 1.3), target)
        };
        let costs = self.view.components(slot).take_while(|_| !self.kind.has_components()).map(cost);
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.view.bodies[slot].id.into(), |(_, target)| target)
    }

    /// The fighter that has hurt this one enough to be turned on.
    fn tormentor(&self) -> Option<Target> {
        let grudge =
            self.hull.recent_grudge(self.now).filter(|grudge| grudge.damage >= PROVOCATION * self.kind.def.armour)?;
        let attacker = self.view.body(grudge.attacker)?;
        let are_fighters = !self.kind.has_components() && !self.view.catalog[attacker.kind].has_components();
        (are_fighters && self.is_quarry(attacker.id.slot(), Audience::Hostiles)).then(|| attacker.id.into())
    }
}

impl Fight {
    pub(super) fn new(cockpit: &Cockpit) -> Self {
        Self {
            target: None,
            next_choice: cockpit.now,
            // Staggered, so that a fleet's pilots do not all look round in the same tick.
            next_glance: cockpit.now.after(cockpit.dice(2).between(0.0, GLANCE)),
            dodge: None,
            was_turned_away: false,
            arsenal: Arsenal::default(),
            manoeuvre: Manoeuvre::Pursue,
            until: Time::ZERO,
            rhythm: Rhythm::new(cockpit),
        }
    }

    /// Returns `None` once the order is over.
    pub(super) fn update(&mut self, cockpit: &Cockpit, ordered: Option<Target>, pilot: &mut Pilot) -> Option<Controls> {
        let sight = |target: Option<Target>| cockpit.view.sight_ship(target?, 1.0, false);
        let mut sighting = sight(self.target);
        if cockpit.now >= self.next_choice || self.target.is_some() && sighting.is_none() {
            if ordered.is_some() {
                sight(ordered)?;
            }
            self.choose(cockpit, ordered, sighting.is_some());
            sighting = sight(self.target);
        }
        if cockpit.now >= self.next_glance {
            (self.dodge, self.next_glance) = (cockpit.dodge(), cockpit.now.after(GLANCE));
            if ordered.is_none()
                && self.target.is_some_and(|target| !cockpit.is_quarry(target.ship.slot(), self.arsenal.audience))
            {
                self.next_choice = cockpit.now;
            }
        }
        pilot.target = self.target;
        let limit = cockpit.skill.habits().turn_limit;
        let mut controls = match (self.dodge, self.target.zip(sighting)) {
            (Some(way), _) => cockpit.steer(way, DVec3::ZERO, 1.0, limit),
            (None, Some((target, sighting))) => self.fly(cockpit, target, &sighting),
            (None, None) => Controls::default(),
        };
        self.was_turned_away = self.dodge.is_some() && self.target.is_some_and(|target| target.part.is_some());
        if let Some(sighting) = sighting {
            self.pull_trigger(cockpit, &sighting, &mut controls);
        }
        self.work_missiles(cockpit, pilot, &mut controls);
        Some(controls)
    }

    fn choose(&mut self, cockpit: &Cockpit, ordered: Option<Target>, is_valid: bool) {
        self.arsenal = cockpit.arsenal();
        let present = self.target.filter(|_| is_valid);
        let ship = match ordered.or_else(|| cockpit.tormentor()) {
            Some(target) => Some(target.ship.slot()),
            None if self.arsenal.reach > 0.0 => cockpit.choose_ship(&self.arsenal, self.target),
            None => None,
        };
        let part_of = |slot: usize| {
            present.filter(|target| target.ship.slot() == slot).unwrap_or_else(|| cockpit.choose_part(slot))
        };
        self.target = ordered.filter(|target| target.part.is_some()).or(ship.map(part_of));
        let wait =
            if self.target.is_some() { cockpit.dice(3).between(RECONSIDER.0, RECONSIDER.1) } else { SEARCH_AGAIN };
        self.next_choice = cockpit.now.after(wait);
    }
}

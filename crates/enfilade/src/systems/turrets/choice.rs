//! How an aimed turret chooses its target.

use std::collections::BinaryHeap;

use glam::DVec3;

use super::TurretContext;
use super::reach_filter::ReachFilter;
use crate::base::{Path, Target};
use crate::defs::{Audience, PartClass, WeaponKind};
use crate::protocol::Relation;
use crate::query::{CAPITALS, FIGHTERS, Nearest, Preferences, Scorer, Search};
use crate::state::{AimTarget, Gun};
use crate::systems::aiming::search_range;

const PREFERENCES: Preferences = Preferences { loyalty: 1.0 / 1.5, unarmed: 2.0, crippled: 1.0 };
/// Factors on a target's cost for attacking this ship, and for being on the far side of its own.
const ATTACKER: f64 = 0.5;
const FAR_SIDE: f64 = 5.0;
/// How many of the best in reach are tried for a line past the turret's own ship, which is the costly test.
const SHORTLIST: usize = 4;
/// The most components of one ship that a turret weighs in one look, besides its hulls and its current target.
const MOST_COMPONENTS: usize = 64;
/// Targets are looked for this much beyond the weapon's range, since one that is closing meets the shot halfway.
const SEARCH_MARGIN: f64 = 1.5;

/// A target that a turret is weighing. A heap of them gives the least cost first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Candidate {
    cost: f64,
    target: AimTarget,
    /// Its cost allows for the other turrets that are on it.
    is_counted: bool,
}

impl Eq for Candidate {}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        other.cost.total_cmp(&self.cost).then_with(|| other.target.key().cmp(&self.target.key()))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Keeps a ship's sorted list of taken targets true, if it has been made.
pub(super) fn retake(taken: &mut Vec<u64>, old: Option<AimTarget>, new: Option<AimTarget>) {
    let [old, new] = [old, new].map(|target| target.map_or(u64::MAX, AimTarget::key));
    if let Ok(place) = taken.binary_search(&old) {
        taken.remove(place);
        taken.insert(taken.partition_point(|&key| key < new), new);
    }
}

impl TurretContext<'_> {
    /// Whether the turret's weapon is meant for this, as things stand with it and between the teams.
    pub(super) fn is_fair(&self, aim_target: AimTarget) -> bool {
        let AimTarget::Ship(target) = aim_target else { return true };
        let (view, weapon, slot) = (self.view, self.weapon(), target.ship.slot());
        let is_worn =
            |part| view.hulls[slot].is_worn(view.posed(slot).kind, part) || !view.hulls[slot].limpets.is_empty();
        view.body(target.ship).is_some()
            && view.is_audience((self.body.id, self.body.team), weapon.audience(), slot)
            && view.would_affect(weapon, self.body.team, slot)
            && (weapon.audience() == Audience::Hostiles || target.part.is_none_or(is_worn))
    }

    /// Ships of the sorts that this turret attacks.
    pub(super) fn search(&self) -> Search {
        let weapon = self.weapon();
        let by_default =
            self.kind.has_components() || self.body.unit.is_some() || weapon.audience() == Audience::Allies;
        let takes_capitals = self.kind.def.turrets_attack_capitals.unwrap_or(by_default);
        let sorts = if weapon.def.siege { CAPITALS } else { FIGHTERS | if takes_capitals { CAPITALS } else { 0 } };
        let teams = self.view.tags_for(self.body.team, weapon.audience());
        let range = |gun: &Gun| match &self.view.catalog[gun.weapon] {
            weapon if weapon.def.kind == WeaponKind::Gun => weapon.usage.reach * gun.scale.speed * SEARCH_MARGIN,
            weapon if weapon.def.kind == WeaponKind::Projectile => search_range(weapon.usage.reach),
            weapon => weapon.usage.reach * SEARCH_MARGIN,
        };
        let range = range(self.last_gun(false)).max(range(self.last_gun(true)));
        Search { point: self.frame.position, range, tags: teams & sorts }
    }

    /// What there is to shoot at on a ship: the whole of it, or each of its components.
    fn targets_on(&self, slot: usize) -> impl Iterator<Item = AimTarget> {
        self.targets_among(slot, self.view.posed(slot).kind.components.iter().copied()).map(AimTarget::Ship)
    }

    /// Likewise, among some of its components.
    fn targets_among(&self, slot: usize, parts: impl Iterator<Item = u16>) -> impl Iterator<Item = Target> {
        let (body, ship, weapon) = (&self.view.bodies[slot], self.view.posed(slot), self.weapon());
        let is_fair = body.is_valid_target(false) && self.is_fair(AimTarget::Ship(body.id.into()));
        let is_whole = weapon.def.siege || !self.view.space.spheres[slot].has_faces;
        let parts = parts.take_while(move |_| is_fair && !is_whole).filter(move |&part| ship.is_targetable(part));
        let components = parts.map(|part| Target { ship: body.id, part: Some(part) });
        let is_wanted =
            move |&target: &Target| weapon.audience() == Audience::Hostiles || self.is_fair(AimTarget::Ship(target));
        (is_fair && is_whole).then(|| body.id.into()).into_iter().chain(components.filter(is_wanted))
    }

    fn can_reach(&self, aim_target: AimTarget) -> bool {
        self.view
            .sight(aim_target, self.fraction)
            .is_some_and(|target| self.solve(aim_target, &target, 1.0).obstacle.is_none())
    }

    /// The first in slot order, and on it the first component that can be reached.
    pub(super) fn choose_first(&self) -> Option<AimTarget> {
        let Search { point, range, tags } = self.search();
        let mut first = None;
        self.view.space.ships.bvh.along(self.view.vectors, Path { tags, ..Path::ball(point, range) }, &mut |slot| {
            // The BVH's boxes depend on its history, so they must not decide what is near enough.
            let is_near = self.view.space.spheres[slot as usize].distance_from(point) <= range;
            if is_near && first.is_none_or(|(best, _)| slot < best) {
                first = self
                    .targets_on(slot as usize)
                    .find(|&aim_target| self.can_reach(aim_target))
                    .map(|aim_target| (slot, aim_target))
                    .or(first);
            }
            1.0
        });
        first.map(|(_, aim_target)| aim_target)
    }

    /// The best of the nearest few fighters, ships with components and missiles that it can reach.
    pub(super) fn choose_by_threat(&mut self) -> Option<AimTarget> {
        let mut candidates = std::mem::take(self.candidates);
        self.list_candidates(&mut candidates);
        if self.taken.is_empty() && !candidates.is_empty() {
            self.taken
                .extend(self.arms.turrets.iter().map(|turret| turret.aim_target.map_or(u64::MAX, AimTarget::key)));
            self.taken.sort_unstable();
        }
        let (mut heap, mut masked, mut chosen) = (BinaryHeap::from(candidates), 0, None);
        while let Some(Candidate { cost, target, is_counted }) = heap.pop().filter(|_| masked < SHORTLIST) {
            let crowd = if is_counted { 1.0 } else { self.crowd(target) };
            if crowd > 1.0 {
                heap.push(Candidate { cost: cost * crowd, target, is_counted: true });
                continue;
            }
            let Some(sighting) = self.view.sight(target, self.fraction) else { continue };
            let solution = self.solve(target, &sighting, 1.0);
            if solution.obstacle.is_none() && !self.is_masked(&solution, &sighting) {
                chosen = Some(target);
                break;
            }
            chosen = chosen.or(solution.obstacle.is_none().then_some(target));
            masked += usize::from(solution.obstacle.is_none());
        }
        heap.clear();
        *self.candidates = heap.into_vec();
        chosen
    }

    fn list_candidates(&self, candidates: &mut Vec<Candidate>) {
        let (view, search, priorities) = (self.view, self.search(), &self.turret.def.priorities);
        let ((ships, missiles), audience) = (view.space.spheres.split_at(view.bodies.len()), self.weapon().audience());
        let current = self.arms.turrets[self.index].aim_target;
        let (scorer, filter) =
            (Scorer { preferences: &PREFERENCES, reach: search.range, current }, ReachFilter::new(self));
        let mut add = |target: AimTarget, distance: f64, factor: f64| {
            let cost = scorer.cost(target, distance) * factor;
            candidates.extend(cost.is_finite().then_some(Candidate { cost, target, is_counted: false }));
        };
        let sorts = [(FIGHTERS, priorities.fighters > 0.0), (CAPITALS, true)];
        for (sort, _) in sorts.into_iter().filter(|&(sort, wanted)| wanted && search.tags & sort != 0) {
            let search = Search { tags: search.tags & sort, ..search };
            let can_reach = |slot| self.targets_on(slot).any(|target| self.can_reach(target));
            let may_reach = |slot: usize| filter.may_reach(&ships[slot]);
            let mut nearest = view.nearest_ships(audience, search, may_reach);
            nearest.iter().for_each(|(_, slot)| view.bodies[slot].prefetch_outline());
            // Those that only seem to be in reach must not hide one that is.
            if sort == FIGHTERS && nearest.is_full() && !nearest.iter().any(|(_, slot)| can_reach(slot)) {
                nearest = view.nearest_ships(audience, search, |slot| may_reach(slot) && can_reach(slot));
            }
            for (_, slot) in nearest.iter() {
                let is_attacker = self.pilots[slot].target.is_some_and(|theirs| theirs.ship == self.body.id);
                let factor = scorer.factor_for(view, slot) * if is_attacker { ATTACKER } else { 1.0 };
                self.weigh_ship(slot, |target, distance, own| add(AimTarget::Ship(target), distance, factor * own));
            }
        }
        if priorities.missiles > 0.0 && audience == Audience::Hostiles && self.can_shoot_missiles() {
            let target = |slot: usize| {
                let missile = view.missiles[slot].as_ref()?;
                let is_hostile = view.teams.relation(self.body.team, missile.by.team) == Relation::Hostile;
                is_hostile.then_some(AimTarget::Missile { slot: slot as u32, id: missile.id })
            };
            let may_reach = |slot: usize| filter.may_reach(&missiles[slot]) && target(slot).is_some();
            for (distance, slot) in Nearest::find(&view.space.missiles.bvh, missiles, search, may_reach).iter() {
                target(slot).into_iter().for_each(|target| add(target, distance, 1.0 / priorities.missiles));
            }
        }
    }

    /// Gives what there is to shoot at on a ship, each with its distance and a factor on its cost.
    fn weigh_ship(&self, slot: usize, mut add: impl FnMut(Target, f64, f64)) {
        let (priorities, body, ship) = (&self.turret.def.priorities, &self.view.bodies[slot], self.view.posed(slot));
        let (kind, turret) = (ship.kind, body.pose.to_inner(self.frame.position));
        // Measured against the hull's own proportions, so that a long ship's far side is its other flank.
        let (centre, scale) = (kind.bounds.centre(), kind.bounds.size().max(DVec3::splat(1e-6)).recip());
        let stride = kind.components.len().div_ceil(MOST_COMPONENTS).max(1);
        let skipped = if stride > 1 { self.rng().keyed(2).between(0.0, stride as f64) as usize } else { 0 };
        let current =
            self.arms.turrets[self.index].aim_target.and_then(AimTarget::ship).filter(|it| it.ship == body.id);
        let sample = kind.components.iter().copied().skip(skipped).step_by(stride);
        let always = kind.vital.iter().copied().chain(current.and_then(|it| it.part)).filter(|_| stride > 1);
        for target in self.targets_among(slot, sample.chain(always)) {
            let Some(part) = target.part else {
                let priority = if kind.has_components() { priorities.hulls } else { priorities.fighters };
                return add(target, turret.length(), 1.0 / priority);
            };
            let (at, is_vital) = (ship.part_centre(part), kind.is_vital(part.into()));
            let priority = match kind.parts[usize::from(part)].class {
                _ if is_vital => priorities.hulls,
                PartClass::Turret => priorities.turrets,
                PartClass::Engine => priorities.engines,
                PartClass::ShieldGenerator => priorities.shield_generators,
                _ => priorities.other_components,
            };
            let is_far = !is_vital && ((at - centre) * scale).dot((turret - at) * scale) < 0.0;
            add(target, at.distance(turret), if is_far { FAR_SIDE } else { 1.0 } / priority);
        }
    }

    /// The factor on a target's cost for the other turrets that are on it.
    fn crowd(&self, target: AimTarget) -> f64 {
        let (key, own) = (target.key(), usize::from(self.arms.turrets[self.index].aim_target == Some(target)));
        let sharing =
            self.taken.partition_point(|&other| other <= key) - self.taken.partition_point(|&other| other < key);
        let AimTarget::Missile { slot, .. } = target else { return 1.0 + sharing.saturating_sub(own) as f64 };
        // Other ships' turrets count too, and for more: one missile needs few shots.
        let claims = self.view.missiles[slot as usize].as_ref().map_or(0, |missile| missile.claims as usize);
        let others = 1.0 + sharing.max(claims).saturating_sub(own) as f64;
        others * others * others
    }

    fn can_shoot_missiles(&self) -> bool {
        let weapon = self.weapon();
        matches!(weapon.def.kind, WeaponKind::Gun | WeaponKind::Beam)
            && weapon.hull_damage() > 0.0
            && weapon.def.wave.is_none()
    }
}

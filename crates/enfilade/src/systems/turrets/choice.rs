//! How an aimed turret chooses its target.

use super::TurretContext;
use super::aimed::Solution;
use super::reach_filter::ReachFilter;
use crate::base::{Path, Target};
use crate::defs::{Audience, PartClass, WeaponKind};
use crate::protocol::Relation;
use crate::query::{CAPITALS, FIGHTERS, Nearest, Search, Sighting};
use crate::state::{AimTarget, Gun};
use crate::systems::aiming::search_range;

/// A target is worth this much more for being the one already tracked, or for attacking this ship.
const LOYALTY: f64 = 1.5;
const ATTACKER: f64 = 2.0;
/// And this much less for being unarmed, or on the far side of its own ship.
const UNARMED: f64 = 0.5;
const FAR_SIDE: f64 = 0.2;
/// How many of the worthiest are tried for a line past the turret's own ship, which is the costly test.
const SHORTLIST: usize = 4;
/// Targets are looked for this much beyond the weapon's range, since one that is closing meets the shot halfway.
const SEARCH_MARGIN: f64 = 1.5;

struct Choice {
    worth: f64,
    aim_target: AimTarget,
    target: Sighting,
    solution: Solution,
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
    fn marks_on(&self, slot: usize) -> impl Iterator<Item = AimTarget> {
        let body = &self.view.bodies[slot];
        let is_fair = body.is_valid_target(false) && self.is_fair(AimTarget::Ship(body.id.into()));
        let is_whole = self.weapon().def.siege || !self.view.space.spheres[slot].has_faces;
        let components = self.view.components(slot).take_while(move |_| is_fair && !is_whole);
        let is_for_hostiles = self.weapon().audience() == Audience::Hostiles;
        let components = components.filter(move |&target| is_for_hostiles || self.is_fair(AimTarget::Ship(target)));
        (is_fair && is_whole).then(|| Target::from(body.id)).into_iter().chain(components).map(AimTarget::Ship)
    }

    fn can_reach(&self, aim_target: AimTarget) -> bool {
        self.view
            .sight(aim_target, self.share)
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
                    .marks_on(slot as usize)
                    .find(|&aim_target| self.can_reach(aim_target))
                    .map(|aim_target| (slot, aim_target))
                    .or(first);
            }
            1.0
        });
        first.map(|(_, aim_target)| aim_target)
    }

    /// The worthiest of the nearest few fighters, ships with components and missiles that it can reach.
    pub(super) fn choose_by_threat(&self) -> Option<AimTarget> {
        let (view, search, priorities) = (self.view, self.search(), &self.turret.def.priorities);
        let (ships, missiles) = view.space.spheres.split_at(view.bodies.len());
        let glance = ReachFilter::new(self);
        let mut shortlist: [Option<Choice>; SHORTLIST] = Default::default();
        let mut weigh = |aim_target: AimTarget| {
            let Some(target) = view.sight(aim_target, self.share) else { return };
            let worth = self.worth(aim_target, &target, search.range);
            let is_beaten = |choice: &Option<Choice>| worth > choice.as_ref().map_or(0.0, |choice| choice.worth);
            let Some(place) = shortlist.iter().position(is_beaten) else { return };
            let solution = self.solve(aim_target, &target, 1.0);
            if solution.obstacle.is_none() {
                shortlist[place..].rotate_right(1);
                shortlist[place] = Some(Choice { worth, aim_target, target, solution });
            }
        };
        let sorts = [(FIGHTERS, priorities.fighters > 0.0), (CAPITALS, true)];
        for (sort, _) in sorts.into_iter().filter(|&(sort, wanted)| wanted && search.tags & sort != 0) {
            let search = Search { tags: search.tags & sort, ..search };
            let can_reach = |slot| self.marks_on(slot).any(|aim_target| self.can_reach(aim_target));
            let may_reach = |slot| sort == CAPITALS || glance.may_reach(&ships[slot]);
            let mut nearest = Nearest::find(&view.space.ships.bvh, ships, search, may_reach);
            // Those that only seem to be in reach must not hide one that is.
            if sort == FIGHTERS && nearest.is_full() && !nearest.iter().any(|(_, slot)| can_reach(slot)) {
                nearest =
                    Nearest::find(&view.space.ships.bvh, ships, search, |slot| may_reach(slot) && can_reach(slot));
            }
            nearest.iter().flat_map(|(_, slot)| self.marks_on(slot)).for_each(&mut weigh);
        }
        if priorities.missiles > 0.0 && self.weapon().audience() == Audience::Hostiles && self.can_shoot_missiles() {
            let aim_target = |slot: usize| {
                let missile = view.missiles[slot].as_ref()?;
                let is_hostile = view.teams.relation(self.body.team, missile.by.team) == Relation::Hostile;
                is_hostile.then_some(AimTarget::Missile { slot: slot as u32, id: missile.id })
            };
            let nearest = Nearest::find(&view.space.missiles.bvh, missiles, search, |slot| {
                aim_target(slot).is_some_and(|aim_target| self.can_reach(aim_target))
            });
            nearest.iter().filter_map(|(_, slot)| aim_target(slot)).for_each(&mut weigh);
        }
        let mut choices = shortlist.iter().flatten();
        let in_plain_sight = choices.find(|choice| !self.is_masked(&choice.solution, &choice.target));
        in_plain_sight.or(shortlist[0].as_ref()).map(|choice| choice.aim_target)
    }

    fn can_shoot_missiles(&self) -> bool {
        let weapon = self.weapon();
        matches!(weapon.def.kind, WeaponKind::Gun | WeaponKind::Beam)
            && weapon.hull_damage() > 0.0
            && weapon.def.wave.is_none()
    }

    fn worth(&self, aim_target: AimTarget, target: &Sighting, range: f64) -> f64 {
        let own = self.arms.turrets[self.index].aim_target == Some(aim_target);
        let sharing =
            self.arms.turrets.iter().filter(|other| other.aim_target == Some(aim_target)).count() - usize::from(own);
        let (priority, crowd) = match aim_target {
            AimTarget::Ship(ship) => (self.priority(ship, target), 1.0 + sharing as f64),
            AimTarget::Missile { slot, .. } => {
                // Other ships' turrets count too, and for more: one missile needs few shots.
                let claims = self.view.missiles[slot as usize].as_ref().map_or(0, |missile| missile.claims as usize);
                let others = 1.0 + sharing.max(claims.saturating_sub(usize::from(own))) as f64;
                (self.turret.def.priorities.missiles, others * others * others)
            }
        };
        priority / crowd * if own { LOYALTY } else { 1.0 }
            / (0.25 + target.position.distance(self.frame.position) / range)
    }

    fn priority(&self, target: Target, sighting: &Sighting) -> f64 {
        let (priorities, slot) = (&self.turret.def.priorities, target.ship.slot());
        let (body, kind) = (&self.view.bodies[slot], self.view.posed(slot).kind);
        let is_attacker = self.pilots[slot].target.is_some_and(|theirs| theirs.ship == self.body.id);
        let threat = if kind.mounts.is_empty() {
            UNARMED
        } else if is_attacker {
            ATTACKER
        } else {
            1.0
        };
        let Some(part) = target.part.map(usize::from) else {
            return threat * if kind.has_components() { priorities.hulls } else { priorities.fighters };
        };
        let priority = match kind.parts[part].class {
            _ if kind.is_vital(part) => return threat * priorities.hulls,
            PartClass::Turret => priorities.turrets,
            PartClass::Engine => priorities.engines,
            PartClass::ShieldGenerator => priorities.shield_generators,
            _ => priorities.other_components,
        };
        // Measured against the hull's own proportions, so that a long ship's far side is its other flank.
        let proportioned = |point| {
            (body.pose.to_inner(point) - kind.bounds.centre()) / kind.bounds.size().max(glam::DVec3::splat(1e-6))
        };
        let (part, turret) = (proportioned(sighting.position), proportioned(self.frame.position));
        threat * priority * if part.dot(turret - part) < 0.0 { FAR_SIDE } else { 1.0 }
    }
}

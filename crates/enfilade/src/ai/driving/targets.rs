//! Whom a driver attacks.

use super::DriveContext;
use crate::base::Target;
use crate::defs::{Audience, Delivery, Station, UnitKind, Weapon};
use crate::query::{Nearest, Preferences, Scorer, Search, View};
use crate::state::AimTarget;
use crate::systems::aiming::{Gunner, search_range};

const PREFERENCES: Preferences = Preferences { loyalty: 0.6, unarmed: 1.5, crippled: 1.0 };
/// A weapon is thought no worse than this against any armour, so that its ship still fights what is left.
const LEAST_EFFECT: f64 = 0.1;
/// Metres that a healer goes to an ally.
const HEALERS_ROUND: f64 = 300.0;

/// The most ships of a sort that are listed, and the tags that a team can have, capital ships aside.
const FEW: usize = 16;
const TAGS: usize = 16;
const GROUND: usize = 0;
const AIR: usize = 1;

/// How many ships of one tag are on the ground or in the air, and the first few.
#[derive(Clone, Copy, Default)]
struct Roster {
    count: usize,
    slots: [u32; FEW],
}

/// The BVH cannot tell ground from air, so a search of it for the last few of either would visit all of the other.
#[derive(Default)]
pub(crate) struct Presence([[Roster; TAGS]; 2]);

impl Presence {
    pub fn of(view: &View) -> Self {
        let mut presence = Self::default();
        for (slot, sphere) in
            (0..).zip(&view.space.spheres[..view.bodies.len()]).filter(|(_, sphere)| sphere.is_present())
        {
            let realms = match sphere.unit {
                None => GROUND..=AIR,
                Some(UnitKind::Aircraft) => AIR..=AIR,
                Some(_) => GROUND..=GROUND,
            };
            for realm in realms {
                let roster = &mut presence.0[realm][sphere.tags.trailing_zeros() as usize % TAGS];
                roster.slots.get_mut(roster.count).into_iter().for_each(|entry| *entry = slot);
                roster.count += 1;
            }
        }
        presence
    }

    /// Every ship with one of these tags in a realm, if they are few.
    fn few(&self, realm: usize, tags: u32) -> Option<impl Iterator<Item = usize>> {
        let rosters =
            self.0[realm].iter().enumerate().filter(move |(tag, _)| tags >> tag & 1 != 0).map(|(_, roster)| roster);
        let are_few = rosters.clone().all(|roster| roster.count <= FEW);
        are_few.then(|| rosters.flat_map(|roster| &roster.slots[..roster.count]).map(|&slot| slot as usize))
    }
}

impl<'a> DriveContext<'a> {
    pub fn gunner(&self) -> Gunner<'a> {
        Gunner { view: self.view, body: self.body }
    }

    pub fn weapon(&self, mount: usize) -> &'a Weapon {
        &self.view.catalog[self.arms.guns[mount].weapon]
    }

    /// The mounts that it fights with.
    pub fn mounts(&self) -> impl Iterator<Item = usize> + Clone {
        let is_laid = |&mount: &usize| self.kind.mounts[mount].station != Station::Rack;
        (0..self.kind.mounts.len()).filter(is_laid)
    }

    /// Whether its weapons are meant for a ship, as things stand with that and between the teams.
    pub fn may_attack(&self, slot: usize) -> bool {
        let (view, own) = (self.view, (self.body.id, self.body.team));
        view.bodies[slot].is_valid_target(false)
            && view.is_audience(own, self.audience(), slot)
            && self.mounts().any(|mount| view.would_affect(self.weapon(mount), own.1, slot))
    }

    fn audience(&self) -> Audience {
        self.mounts().next().map_or(Audience::Hostiles, |mount| self.weapon(mount).audience())
    }

    /// Of the nearest few that it can attack, the one that is nearest and that its weapons hurt most.
    pub fn choose_target(&self, present: Option<Target>) -> Option<Target> {
        let (view, gunner, teams) = (self.view, self.gunner(), self.view.space.tags_of(self.body.team));
        let weapons = || self.mounts().map(|mount| self.weapon(mount));
        let reach = weapons().map(Weapon::range).fold(0.0, f64::max);
        let (teams, range) = match self.audience() {
            Audience::Allies => (teams.allied, reach + HEALERS_ROUND),
            Audience::Hostiles => (teams.hostile, if self.can_move() { f64::INFINITY } else { search_range(reach) }),
        };
        let suited = |slot: usize| weapons().filter(move |weapon| gunner.suits(weapon, slot));
        let is_fit = |slot: usize| self.may_attack(slot) && suited(slot).next().is_some();
        let takes_air = weapons().any(|it| it.def.projectile.anti_air || !matches!(it.delivery, Delivery::Projectile));
        let few = match (weapons().any(|it| it.def.projectile.anti_ground), takes_air) {
            (false, false) => return None,
            (true, true) => None,
            _ => self.presence.get_or_init(|| Presence::of(view)).few(if takes_air { AIR } else { GROUND }, teams),
        };
        let (point, spheres) = (self.body.pose.position, &view.space.spheres);
        let search = || view.nearest_ships(self.audience(), Search { point, range, tags: teams }, is_fit);
        let nearest = few.is_none().then(search);
        let listed = few.into_iter().flatten().map(|slot| (spheres[slot].distance_from(point), slot));
        let listed = listed.filter(|&(distance, slot)| distance <= range && is_fit(slot));
        let scorer = Scorer { preferences: &PREFERENCES, reach, current: present.map(AimTarget::Ship) };
        let (mut rng, mut best) = (self.rng().keyed(1), (f64::INFINITY, None));
        for (distance, slot) in nearest.iter().flat_map(Nearest::iter).chain(listed) {
            let (target, kind) = (Target::from(view.bodies[slot].id), &view.catalog[view.bodies[slot].kind]);
            let effect = suited(slot).map(|weapon| kind.effect_of(weapon)).fold(LEAST_EFFECT, f64::max);
            let cost = scorer.cost_of_ship(view, slot, distance) * rng.between(1.0, 1.3) / effect.min(1.0).sqrt();
            // One that it can fire at from where it stands comes before any that it cannot.
            let cost = if cost < best.0 && !self.can_fire_at(target) { cost + 100.0 * reach } else { cost };
            best = if cost < best.0 { (cost, Some(target)) } else { best };
        }
        best.1
    }

    fn can_fire_at(&self, target: Target) -> bool {
        let (gunner, aim_target, muzzle) = (self.gunner(), AimTarget::Ship(target), self.body.pose.position);
        let Some(sighting) = self.view.sight(aim_target, 1.0) else { return false };
        self.mounts().map(|mount| &self.arms.guns[mount]).any(|gun| {
            gunner.lay(gun, muzzle, aim_target, &sighting, 1.0).refusal.is_none()
                && !gunner.is_behind_terrain(gun, muzzle, &sighting)
        })
    }
}

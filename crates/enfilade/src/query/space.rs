//! Where everything is during a step: caches that are rebuilt from the state, and never stored.

use std::sync::OnceLock;

use glam::DVec3;

use crate::base::{Bounds, Bvh, ITEMS_A_LOOK, TeamId, for_each, prefetch};
use crate::defs::{Catalog, UnitKind};
use crate::protocol::Relation;
use crate::state::{Body, Missile, Teams};

/// Refits after which a BVH's shape no longer suits where its items have gone.
const REFITS_A_REBUILD: u32 = 32;

/// A search that meets this many ships in one place gives up, or a heap of ships would cost the square of their number.
/// Whether it will is the same in any order of meeting them, so the BVH's shape still plays no part.
pub(crate) const HEAP: u32 = 32;

/// A BVH's tags have a bit for each team, shared when there are many, and one for scenery.
const TEAM_BITS: u16 = 15;
const SCENERY: u32 = 1 << TEAM_BITS;
/// Ships with components use the upper half of the tags.
pub(crate) const FIGHTERS: u32 = 0xFFFF;
pub(crate) const CAPITALS: u32 = !FIGHTERS;

/// The sphere that holds a ship or a missile, and the way it goes during the step.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Sphere {
    pub start: DVec3,
    pub travel: DVec3,
    pub radius: f64,
    /// None are set if there is nothing here to touch.
    pub tags: u32,
    /// It is struck on its triangles.
    pub has_faces: bool,
    /// The sphere is all there is to it.
    pub is_solid: bool,
    /// A portal cuts it.
    pub is_cut: bool,
    pub unit: Option<UnitKind>,
}

impl Sphere {
    const ABSENT: Self = Self {
        start: DVec3::ZERO,
        travel: DVec3::ZERO,
        radius: 0.0,
        tags: 0,
        has_faces: false,
        is_solid: true,
        is_cut: false,
        unit: None,
    };

    #[inline]
    pub fn of_ship(body: &Body, catalog: &Catalog) -> Self {
        if !body.is_present() {
            return Self::ABSENT;
        }
        let kind = &catalog[body.kind];
        let tags = match (kind.def.marker, kind.def.obstacle) {
            (true, _) => 0,
            (_, true) => SCENERY,
            _ => team_bit(body.team) << if kind.has_components() { 16 } else { 0 },
        };
        let (start, travel) = (body.previous.position, body.pose.position - body.previous.position);
        Self {
            start,
            travel,
            radius: kind.radius,
            tags,
            has_faces: kind.is_struck_on_faces(),
            is_solid: kind.is_sphere,
            is_cut: body.transit.portal.is_some(),
            unit: body.unit,
        }
    }

    fn of_missile(missile: &Option<Missile>, catalog: &Catalog) -> Self {
        let Some(missile) = missile.as_ref().filter(|missile| missile.hit_points.is_some()) else {
            return Self::ABSENT;
        };
        let (start, travel) = (missile.previous.position, missile.pose.position - missile.previous.position);
        Self {
            start,
            travel,
            radius: catalog[missile.weapon].radius(),
            tags: team_bit(missile.by.team),
            has_faces: false,
            is_solid: true,
            is_cut: false,
            unit: None,
        }
    }

    #[inline]
    pub fn is_present(&self) -> bool {
        self.tags != 0
    }

    #[inline]
    pub fn centre_at(&self, fraction: f64) -> DVec3 {
        self.start + self.travel * fraction
    }

    /// As it stands at the end of the step.
    #[inline]
    pub fn distance_from(&self, point: DVec3) -> f64 {
        (self.centre_at(1.0).distance(point) - self.radius).max(0.0)
    }

    #[inline]
    pub fn swept(&self) -> Bounds {
        let end = self.start + self.travel;
        Bounds { min: self.start.min(end), max: self.start.max(end) }.widened(self.radius)
    }
}

fn team_bit(team: TeamId) -> u32 {
    1 << (team.0 % TEAM_BITS)
}

/// A BVH that follows things as they move, come and go.
#[derive(Debug, Default)]
pub(crate) struct DynamicBvh {
    pub bvh: Bvh,
    holds: Vec<bool>,
    refits: u32,
    centres: Vec<(DVec3, u32)>,
}

impl DynamicBvh {
    /// Its items have been shuffled, so the next update must sort them afresh.
    pub fn wear_out(&mut self) {
        self.refits = REFITS_A_REBUILD;
    }

    fn update(&mut self, spheres: &[Sphere]) {
        // Only a rollback takes slots away.
        let has_shrunk = spheres.len() < self.holds.len();
        self.holds.resize(spheres.len(), false);
        let has_newcomer = spheres.iter().zip(&self.holds).any(|(sphere, held)| sphere.is_present() && !held);
        self.refits += 1;
        if has_newcomer || has_shrunk || self.refits > REFITS_A_REBUILD {
            self.centres.clear();
            for ((sphere, held), index) in spheres.iter().zip(&mut self.holds).zip(0..) {
                *held = sphere.is_present();
                self.centres.extend(held.then_some((sphere.start, index)));
            }
            self.bvh.rebuild(&mut self.centres);
            self.refits = 0;
        }
        self.bvh.refit(|index| Some(&spheres[index]).filter(|sphere| sphere.is_present()).map(|s| (s.swept(), s.tags)));
    }
}

/// The tags of the teams that one team is hostile to, and allied with.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TeamTags {
    pub hostile: u32,
    pub allied: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Space {
    /// An *object* is an index into this: every ship slot, and then every missile slot.
    pub spheres: Vec<Sphere>,
    pub ship_slots: usize,
    /// The ships that are struck on their faces, in order.
    pub faced: Vec<u32>,
    pub ships: DynamicBvh,
    pub missiles: DynamicBvh,
    /// The ships that were put somewhere new since the BVH was updated, in order.
    pub strays: Vec<u32>,
    /// The few ships that need repair, once a weapon for allies has asked. Among the rest they would be slow to find.
    pub worn: OnceLock<Bvh>,
    team_tags: Vec<TeamTags>,
    teams_revision: u64,
}

impl Space {
    pub fn index(&mut self, bodies: &[Body], missiles: &[Option<Missile>], catalog: &Catalog, threads: bool) {
        self.spheres.resize(bodies.len() + missiles.len(), Sphere::ABSENT);
        let (ships, flying) = self.spheres.split_at_mut(bodies.len());
        for_each(threads, ITEMS_A_LOOK, ships, |slot, sphere| {
            if let Some(Body { life, pose, previous, transit, .. }) = bodies.get(slot + 8) {
                prefetch(life);
                prefetch(pose);
                prefetch(previous);
                prefetch(transit);
            }
            *sphere = Sphere::of_ship(&bodies[slot], catalog);
        });
        for_each(threads, ITEMS_A_LOOK, flying, |slot, sphere| *sphere = Sphere::of_missile(&missiles[slot], catalog));
        self.worn.take();
        self.faced.clear();
        self.faced
            .extend((0..).zip(ships).filter(|(_, ship)| ship.has_faces && ship.is_present()).map(|(slot, _)| slot));
        self.ship_slots = bodies.len();
    }

    /// Follows one ship that has been shoved since the step was indexed.
    pub fn reindex(&mut self, body: &Body, catalog: &Catalog) {
        let sphere = Sphere::of_ship(body, catalog);
        let start = std::mem::replace(&mut self.spheres[body.id.slot()], sphere).start;
        self.ships.bvh.enlarge(body.id.slot, start, sphere.swept());
    }

    pub fn update_bvhs(&mut self, teams: &Teams) {
        let (ships, missiles) = self.spheres.split_at(self.ship_slots);
        self.ships.update(ships);
        self.missiles.update(missiles);
        self.strays.clear();
        if self.teams_revision != teams.revision {
            self.teams_revision = teams.revision;
            let ids = (0..teams.len() as u16).map(TeamId);
            let tags = |team, relation| {
                let related = ids.clone().filter(|&other| teams.relation(team, other) == relation);
                related.fold(0, |tags, other| tags | team_bit(other)) * 0x1_0001
            };
            let of_team =
                |team| TeamTags { hostile: tags(team, Relation::Hostile), allied: tags(team, Relation::Ally) };
            self.team_tags = ids.clone().map(of_team).collect();
        }
    }

    /// The world has been put back to another state: until the next tick, nothing here says where a ship is.
    pub fn rewind(&mut self, teams_differ: bool) {
        self.ship_slots = 0;
        self.strays.clear();
        if teams_differ {
            self.teams_revision = 0;
        }
    }

    pub fn note_stray(&mut self, slot: u32) {
        if let (Err(place), true) = (self.strays.binary_search(&slot), (slot as usize) < self.ship_slots) {
            self.strays.insert(place, slot);
        }
    }

    pub fn tags_of(&self, team: TeamId) -> TeamTags {
        self.team_tags[usize::from(team.0)]
    }
}

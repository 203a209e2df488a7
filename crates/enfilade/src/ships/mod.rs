//! Ships: their types, and their state in columns by slot.
//!
//! A phase writes one column and reads the others, which is what lets it run on several threads.

pub(crate) mod body;
pub(crate) mod collisions;
pub(crate) mod def;
pub(crate) mod devices;
pub(crate) mod flight;
pub(crate) mod hull;
pub(crate) mod kind;
mod loans;
pub(crate) mod power;
pub(crate) mod quadrants;
mod survey;
pub(crate) mod wrecks;

use serde::{Deserialize, Serialize};

use self::body::{Body, Life};
use self::hull::Hull;
use crate::guns::Armament;
use crate::orders::Pilot;
use crate::{Catalog, Error, Result, Rules, ShipId, Spawn, TeamId, limits};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ships {
    pub bodies: Vec<Body>,
    pub hulls: Vec<Hull>,
    pub arms: Vec<Armament>,
    pub pilots: Vec<Pilot>,
    free: Vec<u32>,
    /// Living combatants, by team.
    census: Vec<u32>,
}
crate::world::clone_reusing!(Ships: bodies, hulls, arms, pilots, free, census);

impl Ships {
    /// The last id in the slot that the next ship takes.
    pub fn vacancy(&self) -> Result<ShipId> {
        match self.free.last() {
            Some(&slot) => Ok(self.bodies[slot as usize].id),
            None if self.bodies.len() < limits::SHIPS => Ok(ShipId { slot: self.bodies.len() as u32, generation: 0 }),
            None => Err(Error::Full { what: "ships", limit: limits::SHIPS }),
        }
    }

    /// Fills the [`vacancy`](Self::vacancy).
    pub fn add(&mut self, id: ShipId, spawn: &Spawn, catalog: &Catalog, rules: &Rules) {
        fn put<T>(column: &mut Vec<T>, slot: usize, value: T) {
            match column.get_mut(slot) {
                Some(vacant) => *vacant = value,
                None => column.push(value),
            }
        }
        self.free.pop();
        let kind = &catalog[spawn.kind];
        put(&mut self.bodies, id.slot(), Body::new(id, spawn, kind, catalog, rules));
        put(&mut self.hulls, id.slot(), Hull::new(kind));
        put(&mut self.arms, id.slot(), Armament::new(kind, catalog));
        put(&mut self.pilots, id.slot(), Pilot::new(spawn, kind));
        self.count(id.slot(), catalog, 1);
    }

    pub fn vacate(&mut self, slot: usize) {
        (self.bodies[slot].life, self.bodies[slot].on_loan) = (Life::Vacant, false);
        self.free.push(slot as u32);
    }

    /// Adds a ship to its team's census, or takes it out, if it is a living combatant.
    pub fn count(&mut self, slot: usize, catalog: &Catalog, change: i32) {
        let body = &self.bodies[slot];
        if body.is_alive() && catalog[body.kind].is_combatant() {
            let team = usize::from(body.team.0);
            self.census.resize(self.census.len().max(team + 1), 0);
            self.census[team] = self.census[team].saturating_add_signed(change);
        }
    }

    pub fn survivors(&self, team: TeamId) -> usize {
        self.census.get(usize::from(team.0)).map_or(0, |&count| count as usize)
    }

    /// The slot of a ship or a wreck.
    pub fn slot(&self, id: ShipId) -> Result<usize> {
        body::find(&self.bodies, id).map(|_| id.slot()).ok_or(Error::StaleShip(id))
    }

    /// Whether a stored state's columns agree with each other.
    pub fn is_sound(&self) -> bool {
        let is_vacant = |&slot: &u32| self.bodies.get(slot as usize).is_some_and(|body| body.life == Life::Vacant);
        [self.hulls.len(), self.arms.len(), self.pilots.len()] == [self.bodies.len(); 3]
            && self.bodies.iter().enumerate().all(|(slot, body)| body.id.slot() == slot)
            && self.free.iter().all(is_vacant)
    }
}

//! Ships, in columns by slot.
//!
//! A phase writes some columns and reads the others, which is what lets it run on several threads.

use super::armament::Armament;
use super::body::{Body, Life, find_body};
use super::drive::Drive;
use super::hull::Hull;
use super::pilot::Pilot;
use crate::base::{Error, Result, ShipId, TeamId, clone_reusing, limits};
use crate::defs::{Catalog, Rules};
use crate::protocol::Spawn;

#[derive(Debug, Default)]
pub(crate) struct Ships {
    pub bodies: Vec<Body>,
    pub hulls: Vec<Hull>,
    pub arms: Vec<Armament>,
    pub pilots: Vec<Pilot>,
    pub drives: Vec<Option<Box<Drive>>>,
    pub free: Vec<u32>,
    /// Living combatants, by team.
    pub census: Vec<u32>,
}
clone_reusing!(Ships: bodies, hulls, arms, pilots, drives, free, census);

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
        let body = &self.bodies[id.slot()];
        put(&mut self.drives, id.slot(), body.has_facing.then(|| Box::new(Drive::new(body, kind))));
        self.count(id.slot(), catalog, 1);
    }

    pub fn vacate(&mut self, slot: usize) {
        (self.bodies[slot].life, self.bodies[slot].has_authority) = (Life::Vacant, false);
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

    /// Has every unit find its footing again, as the ground may have changed.
    pub fn unsettle(&mut self) {
        self.drives.iter_mut().flatten().for_each(|drive| drive.placed = None);
    }

    pub fn survivors(&self, team: TeamId) -> usize {
        self.census.get(usize::from(team.0)).map_or(0, |&count| count as usize)
    }

    /// The slot of a ship or a wreck.
    pub fn slot(&self, id: ShipId) -> Result<usize> {
        find_body(&self.bodies, id).map(|_| id.slot()).ok_or(Error::StaleShip(id))
    }

    /// Whether a stored state's columns agree with each other.
    pub fn is_valid(&self) -> bool {
        let is_vacant = |&slot: &u32| self.bodies.get(slot as usize).is_some_and(|body| body.life == Life::Vacant);
        [self.hulls.len(), self.arms.len(), self.pilots.len(), self.drives.len()] == [self.bodies.len(); 4]
            && self.bodies.iter().zip(&self.drives).all(|(body, drive)| body.has_facing == drive.is_some())
            && self.bodies.iter().enumerate().all(|(slot, body)| body.id.slot() == slot)
            && self.free.iter().all(is_vacant)
    }
}

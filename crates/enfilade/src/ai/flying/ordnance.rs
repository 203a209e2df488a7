//! When a pilot lays a mine, and fires a rack that holds something other than missiles.

use super::FlightContext;
use super::trigger::SURE_MISS;
use crate::base::{Target, WeaponId};
use crate::defs::Station;
use crate::query::{Aimer, Search};
use crate::state::Pilot;

impl FlightContext<'_> {
    /// Whether any ship that a mount's mine is for is about to pass, be it the pilot's target or not.
    pub(super) fn has_passer(&self, mount: usize) -> bool {
        let (view, body) = (self.view, self.body);
        let aimer = Aimer::new(&self.arms.guns[mount], view.catalog, body.pose.position, body.velocity);
        let audience = aimer.weapon.audience();
        let passes = |slot: usize| {
            view.is_audience((body.id, body.team), audience, slot)
                && (view.sight_ship(view.bodies[slot].id.into(), 1.0, false))
                    .is_some_and(|sighting| aimer.lead(&sighting, 1.0, view.rules).in_range)
        };
        let (range, tags) = (aimer.weapon.usage.reach, view.tags_for(body.team, audience));
        let search = Search { point: body.pose.position, range, tags };
        view.nearest_ships(audience, search, passes).iter().next().is_some()
    }

    /// Whether to press the launch control for a weapon that does not steer. It must be let go between presses.
    pub(super) fn is_rack_lined_up(&self, pilot: &Pilot, weapon: WeaponId, target: Target) -> bool {
        let is_ready = |&rack: &usize| {
            let gun = &self.arms.guns[rack];
            self.kind.mounts[rack].station == Station::Rack
                && gun.weapon == weapon
                && gun.stock > 0
                && gun.ready_at <= self.now
        };
        let rack = (0..self.arms.guns.len()).find(is_ready).filter(|_| !pilot.controls.launch);
        let miss = rack.and_then(|rack| self.miss(rack, &self.view.sight_ship(target, 1.0, false)?));
        miss.is_some_and(|miss| miss <= SURE_MISS) && !self.body.devices.is_cloaked()
    }
}

//! Summaries of a world that are cheap enough to take every tick.

use super::World;
use crate::base::{Result, ShipId, WeaponId};
use crate::protocol::{EventKind, Hold};
use crate::state::Life;

impl World {
    /// A digest of where every ship is, of its shields and armour, and of the last tick's firings and damage.
    ///
    /// Unlike [`hash`](Self::hash) it costs little beside a tick, and a later version gives the same for the same
    /// battle. A difference that it does not cover shows in it as soon as it moves or harms a ship.
    pub fn fingerprint(&self) -> u32 {
        let mut digest = u64::from(self.state.sim.next_id.0) << 32 | self.state.shots.len() as u64;
        let mut add = |values: &[f64]| {
            let folded = values.iter().fold(0, |all: u64, value| all.rotate_left(7).wrapping_add(value.to_bits()));
            digest = (digest.rotate_left(23) ^ folded).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        };
        for (body, hull) in self.state.sim.ships.bodies.iter().zip(&self.state.sim.ships.hulls) {
            if body.life != Life::Vacant {
                let (at, turn) = (body.pose.position, body.pose.rotation);
                add(&[at.x, at.y, at.z, turn.x, turn.y, turn.z, hull.shields.sum(), hull.armour.sum()]);
            }
        }
        for event in &self.events {
            match event.kind {
                EventKind::Fired { velocity, .. } => add(&[event.time, velocity.x, velocity.y, velocity.z]),
                EventKind::Hit { damage, .. } => add(&[event.time, damage]),
                EventKind::Destroyed { .. } => add(&[event.time]),
                _ => {}
            }
        }
        (digest >> 32 ^ digest) as u32
    }

    /// The weapon on each of a ship's mounts and why it did not fire, as [`mounts`](Self::mounts) gives them, without
    /// the cost of placing their muzzles.
    pub fn holds(&self, id: ShipId) -> Result<impl Iterator<Item = (WeaponId, Option<Hold>)>> {
        let (ships, slot) = (&self.state.sim.ships, self.state.sim.ships.slot(id)?);
        let (body, hull, arms) = (&ships.bodies[slot], &ships.hulls[slot], &ships.arms[slot]);
        Ok(self.catalog[body.kind].mounts.iter().zip(&arms.guns).enumerate().map(move |(index, (mount, gun))| {
            let is_whole = body.is_alive() && hull.is_shown(mount.part);
            (gun.weapon, if is_whole { arms.hold(index, mount.station) } else { Some(Hold::Destroyed) })
        }))
    }
}

//! What a loaded save holds, in terms that every release shares.

use enfilade::{Frame, World};
use xxhash_rust::xxh3::xxh3_64;

/// A count and a hash for each sort of thing in a world.
pub fn contents(world: &World) -> String {
    fn sum_up(name: &str, items: impl Iterator<Item = String>) -> String {
        let mut items: Vec<_> = items.collect();
        items.sort();
        format!("{name}={}:{:08x}", items.len(), xxh3_64(items.concat().as_bytes()) as u32)
    }
    macro_rules! sum_up {
        ($name:literal, $items:expr, $($field:ident),+) => {
            sum_up($name, $items.map(|item| format!("{:?}", ($(&item.$field),+))))
        };
    }
    let mut frame = Frame::default();
    world.write_frame(&mut frame, 1.0);
    let ids = || world.ships().map(|ship| ship.id);
    [
        sum_up!("ships", world.ships(), id, kind, team, alive, hidden, pose, velocity, shields, armour, order, target),
        sum_up!("supplies", world.ships(), id, charge, rounds, countermeasures, afterburner_fuel, lock, ecm, controls),
        sum_up!("mounts", ids().flat_map(|id| world.mounts(id).into_iter().flatten()), weapon, stock, heat),
        sum_up!("turrets", ids().flat_map(|id| world.turrets(id).into_iter().flatten()), yaw, pitch, quarry, launcher),
        sum_up!("parts", ids().flat_map(|id| world.parts(id).into_iter().flatten()), shown, armour),
        sum_up!("shots", frame.shots.iter(), id, weapon, side, position, velocity, age),
        sum_up!("missiles", frame.missiles.iter(), id, weapon, pose, velocity, target),
        sum_up!("tunnels", frame.tunnels.iter(), owner, kind, pose, stage, progress),
        sum_up!("journeys", frame.ships.iter().filter(|ship| ship.transit.is_some()), id, transit, portal),
    ]
    .join(" ")
}

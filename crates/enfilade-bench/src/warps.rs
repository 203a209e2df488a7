//! What a whole tick costs while ships warp or queue through gates, beside the same ships flying under their pilots.

use enfilade::glam::DVec3;
use enfilade::{
    Catalog, Command, EventKind, GateDef, MountDef, Order, Phase, ShipDef, ShipId, Spawn, WeaponDef, World,
};

use crate::Result;
use crate::battle::single_threaded;
use crate::report::{Report, Transits};
use crate::scenes::CENTRE;
use crate::timing::{Cost, mean_ns, timed_tick};

const SHIPS: usize = 1000;
/// Gates, or markers to warp to. Each has its own wing of ships.
const PLACES: usize = 100;
const WING: usize = SHIPS / PLACES;
/// Metres between places, and between the two sides, which never come near enough to fire.
const SPACING: f64 = 2000.0;
const APART: f64 = 50_000.0;
/// Long enough for a turn and a whole warp, or for the first ship of each queue to arrive.
const TICKS: u32 = 1020;
/// The two worlds take turns of this many ticks, so that a busy moment of the machine slows both.
const BLOCK: u32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Warp,
    Gate,
}

pub fn beside_flying(way: Way, ticks: Option<u32>) -> Result<Report> {
    let ticks = ticks.unwrap_or(TICKS);
    let (mut flying, journeys) = fleet(way)?;
    let mut travelling = flying.clone();
    for (ship, order) in journeys {
        travelling.command(ship, Command::Order(order))?;
    }
    let (mut usual, mut costs, mut arrivals) = (Vec::new(), Vec::new(), 0);
    for done in (0..ticks).step_by(BLOCK as usize) {
        let block = BLOCK.min(ticks - done);
        usual.extend((0..block).map(|_| timed_tick(&mut flying, &Phase::ALL)));
        for _ in 0..block {
            costs.push(timed_tick(&mut travelling, &Phase::ALL));
            arrivals +=
                travelling.events().iter().filter(|event| matches!(event.kind, EventKind::JumpedIn { .. })).count();
        }
    }
    let mean = |costs: &[Cost]| mean_ns(costs.iter().map(|cost| cost.measured));
    let worst_ns = costs.iter().map(|cost| cost.measured.as_nanos() as u64).max().unwrap_or_default();
    let transits = Transits { flying_mean_ns: mean(&usual), worst_ns, arrivals };
    let report = Report::new(if way == Way::Warp { "warps" } else { "gates" }, SHIPS, SHIPS, &costs, 0);
    Ok(Report { transits: Some(transits), ..report })
}

/// Two sides that face each other, and the order that takes each ship to the next place on its own side.
fn fleet(way: Way) -> Result<(World, Vec<(ShipId, Order)>)> {
    let mut catalog = Catalog::new();
    let gun = WeaponDef { speed: 400.0, lifetime: 2.0, fire_rate: 5.0, damage: 8.0, ..WeaponDef::default() };
    catalog.add_weapon("gun", gun)?;
    let guns = vec![MountDef::new("gun", DVec3::ZERO)];
    let fighter = catalog.add_ship("fighter", ShipDef { max_speed: 80.0, guns, ..ShipDef::default() })?;
    let gate = (way == Way::Gate).then(GateDef::default);
    let place = catalog.add_ship("place", ShipDef { marker: true, gate, ..ShipDef::default() })?;

    let mut world = single_threaded(catalog)?;
    let mut journeys = Vec::new();
    for (team, forward) in [("red", DVec3::NEG_Z), ("blue", DVec3::Z)] {
        let team = world.team(team)?;
        let spots: Vec<_> = (0..PLACES / 2)
            .map(|index| CENTRE + DVec3::new((index % 7) as f64, (index / 7) as f64, 0.0) * SPACING - forward * APART)
            .collect();
        let places = spots.iter().map(|&spot| world.spawn(Spawn::new(place, team, spot).facing(forward)));
        let places = places.collect::<enfilade::Result<Vec<_>>>()?;
        for (index, spot) in spots.into_iter().enumerate() {
            for sequence in 0..WING as u32 {
                let at = spot + DVec3::X * 30.0 * f64::from(sequence) + forward * 400.0;
                let target = places[(index + 1) % places.len()];
                let order = if way == Way::Warp { Order::WarpOut { target, sequence } } else { Order::JumpOut(target) };
                journeys.push((world.spawn(Spawn::new(fighter, team, at).facing(forward))?, order));
            }
        }
    }
    // The first ticks grow the engine's buffers, and find each pilot a target.
    (0..60).for_each(|_| _ = world.tick());
    Ok((world, journeys))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_timed_ticks_cover_every_ships_warp_and_an_arrival_at_every_gate() {
        for (way, arrivals) in [(Way::Warp, SHIPS), (Way::Gate, PLACES)] {
            assert_eq!(beside_flying(way, None).unwrap().transits.unwrap().arrivals, arrivals);
        }
    }
}

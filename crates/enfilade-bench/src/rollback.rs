//! What a rollback's save and restore cost, beside a tick and beside cloning a Rapier world of the same bodies.

use std::hint::black_box;
use std::time::Duration;

use enfilade::glam::DVec3;
use enfilade::{Catalog, Command, Frame, MountDef, ShipDef, Spawn, WeaponDef, World};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

use crate::Result;
use crate::battle::single_threaded;
use crate::peers::RAPIER;
use crate::random::Random;
use crate::report::Report;
use crate::timing::{Cost, median_ns, timed};

const SHIPS: usize = 200;
const WARM_UP: u32 = 600;
const TICKS: u32 = 300;
/// Snapshots that are written in turn, as for 8 frames of rollback.
const RING: usize = 9;

/// The engine's time is a save and a restore, the whole is a tick, and Rapier's is one clone.
pub fn beside_a_tick(ticks: Option<u32>) -> Result<Report> {
    let mut world = dogfight()?;
    let (mut ring, mut costs, shots) = (vec![world.clone(); RING], Vec::new(), world.shot_count());
    let physics = as_bodies(&world);
    for tick in 0..ticks.unwrap_or(TICKS) as usize {
        let whole = timed(|| _ = world.tick());
        let snapshot = &mut ring[tick % RING];
        let measured = timed(|| {
            snapshot.clone_from(&world);
            world.clone_from(black_box(snapshot));
        });
        costs.push(Cost { measured, whole });
    }
    let mut report = Report::new("rollback", SHIPS, shots, &costs, 0);
    report.peers.insert(RAPIER, median_ns(costs.iter().map(|_| time_clone(&physics))));
    Ok(report)
}

/// Fighters under their pilots, with their triggers held: two guns each keep about 5,000 shots in flight.
fn dogfight() -> Result<World> {
    let mut catalog = Catalog::new();
    let gun = WeaponDef { speed: 400.0, lifetime: 2.0, fire_rate: 8.2, damage: 1.0, ..WeaponDef::default() };
    catalog.add_weapon("gun", gun)?;
    let guns = [-3.0, 3.0].map(|x| MountDef::new("gun", [x, 0.0, -2.0])).into();
    let def = ShipDef { max_speed: 80.0, shield: 60.0, armour: 1e6, guns, ..ShipDef::default() };
    let fighter = catalog.add_ship("fighter", def)?;
    let (mut world, mut random) = (single_threaded(catalog)?, Random::new(3));
    let teams = [world.team("red")?, world.team("blue")?];
    for index in 0..SHIPS {
        let ship = world.spawn(Spawn::new(fighter, teams[index % 2], random.in_ball() * 1200.0))?;
        world.command(ship, Command::Fire(1e6))?;
    }
    (0..WARM_UP).for_each(|_| _ = world.tick());
    Ok(world)
}

/// A moving ball for each ship and each shot, stepped once so that Rapier has its islands and its tree.
fn as_bodies(world: &World) -> PhysicsWorld {
    let (mut frame, mut physics) = (Frame::default(), PhysicsWorld::new());
    world.write_frame(&mut frame, 1.0);
    let vector = |vector: DVec3| Vector::from(vector.as_vec3().to_array());
    let ships = frame.ships.iter().map(|ship| (ship.pose.position, ship.velocity, world.catalog()[ship.kind].radius));
    let shots = frame.shots.iter().map(|shot| (shot.position, shot.velocity.as_dvec3(), 0.1));
    for (position, velocity, radius) in ships.chain(shots) {
        let body = RigidBodyBuilder::dynamic().translation(vector(position)).linvel(vector(velocity));
        physics.insert(body, ColliderBuilder::ball(radius as f32));
    }
    physics.step();
    physics
}

/// Leaves out its scratch space, and the time that it takes to drop the copy.
fn time_clone(physics: &PhysicsWorld) -> Duration {
    let PhysicsWorld { islands, broad_phase, narrow_phase, bodies, colliders, .. } = physics;
    let mut copy = None;
    let time = timed(|| {
        copy = Some((islands.clone(), broad_phase.clone(), narrow_phase.clone(), bodies.clone(), colliders.clone()));
    });
    black_box(copy);
    time
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_worlds_hold_200_ships_and_about_5000_shots() {
        let world = dogfight().unwrap();
        assert!((5000..5600).contains(&world.shot_count()), "{} shots", world.shot_count());
        assert_eq!(as_bodies(&world).bodies.len(), SHIPS + world.shot_count());
    }
}

//! The same content, seed and commands give the same state.

use enfilade::{EventKind, Execution, Frame, Layer, Rules, State, World};

use crate::battle::{battle, catalog, run};

/// Runs two worlds side by side, and returns how many hits they agreed on.
pub fn assert_run_alike(a: &mut World, b: &mut World, ticks: u32) -> usize {
    let mut hits = 0;
    for _ in 0..ticks {
        assert_eq!(a.tick(), b.tick());
        assert_eq!(a.hash(), b.hash(), "at tick {}", a.ticks());
        hits += a.events().iter().filter(|event| matches!(event.kind, EventKind::Hit { .. })).count();
    }
    hits
}

#[test]
fn one_two_and_eight_threads_and_narrow_vectors_give_the_same_hashes() {
    let hashes = |threads, vectors| {
        let mut world = battle(Rules::standard(), 22, 3);
        world.set_execution(Execution { threads: true, vectors });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut most_shots = 0;
        let mut second = || {
            pool.install(|| run(&mut world, 60));
            most_shots = most_shots.max(world.shot_count());
            world.hash()
        };
        let hashes = [second(), second(), second()];
        assert!(most_shots > 20_000, "only {most_shots} shots, which is too few to be shared among threads");
        hashes
    };
    let alone = hashes(1, true);
    assert_eq!(hashes(2, true), alone);
    assert_eq!(hashes(8, true), alone);
    assert_eq!(hashes(1, false), alone);
}

#[test]
fn the_test_battle_uses_every_kind_of_weapon() {
    let mut world = battle(Rules::standard(), 4, 1);
    let mut seen = [false; 6];
    for _ in 0..900 {
        for event in world.tick() {
            match event.kind {
                EventKind::Hit { layer: Layer::Component, .. } => seen[0] = true,
                EventKind::Beam { struck: true, .. } => seen[1] = true,
                EventKind::MissileEnded { .. } => seen[2] = true,
                EventKind::ShotBurst { .. } => seen[3] = true,
                EventKind::Destroyed { .. } => seen[4] = true,
                EventKind::Removed { .. } => seen[5] = true,
                _ => {}
            }
        }
    }
    assert_eq!(seen, [true; 6]);
}

#[test]
fn another_seed_gives_another_battle() {
    let [mut a, mut b] = [1, 2].map(|seed| battle(Rules::standard(), 3, seed));
    run(&mut a, 300);
    run(&mut b, 300);
    assert!(a.ships().zip(b.ships()).any(|(a, b)| a.pose != b.pose));
}

/// A snapshot starts with empty caches, so this also shows that no result depends on what the caches hold.
#[test]
fn a_snapshot_taken_at_any_tick_runs_on_identically() {
    for rules in [Rules::standard(), Rules::original()] {
        let mut world = battle(rules, 4, 5);
        let hits: usize = (0..200).map(|_| assert_run_alike(&mut world.clone(), &mut world, 5)).sum();
        assert!(hits > 50);
    }
}

#[test]
fn a_world_serialised_mid_battle_runs_on_identically() {
    for rules in [Rules::standard(), Rules::original()] {
        let mut world = battle(rules, 4, 7);
        while world.missile_count() == 0 || world.shot_count() == 0 {
            assert!(world.time() < 60.0, "no missile was launched");
            world.tick();
        }
        let state: State = serde_json::from_str(&serde_json::to_string(world.state()).unwrap()).unwrap();
        let mut loaded = World::from_state(catalog(), state).unwrap();
        assert!(assert_run_alike(&mut world, &mut loaded, 600) > 0);
    }
}

#[test]
fn a_state_is_refused_by_a_catalog_that_lacks_its_types() {
    let state = battle(Rules::standard(), 2, 1).state().clone();
    let error = World::from_state(enfilade::Catalog::new(), state).unwrap_err();
    assert!(error.to_string().contains("that the catalog lacks"), "{error}");
}

#[test]
fn looking_at_a_world_does_not_change_it() {
    let [mut watched, mut unwatched] = [9, 9].map(|seed| battle(Rules::standard(), 3, seed));
    let mut frame = Frame::default();
    for _ in 0..400 {
        watched.write_frame(&mut frame, 0.5);
        for ship in watched.ships() {
            let read = watched.mounts(ship.id).unwrap().count() + watched.turrets(ship.id).unwrap().count();
            assert!(read + watched.parts(ship.id).unwrap().count() >= 3);
            watched.cast_ray(ship.pose.position, ship.pose.forward(), 1000.0, Some(ship.id));
            ship.target.map(|target| watched.lead_point(ship.id, target));
        }
        assert_run_alike(&mut watched, &mut unwatched, 1);
    }
}

//! Going back to an earlier state, and running on from it.

use enfilade::glam::DVec3;
use enfilade::{Command, Error, Event, EventKind, Order, Relation, Repeats, Rules, ShipTypeId, Spawn, TeamId, World};

use crate::battle::{battle, run};
use crate::repeatability::assert_run_alike;

fn fighter(team: u16, x: f64) -> Spawn {
    Spawn::new(ShipTypeId::of("fighter"), TeamId(team), [x, 100.0, 0.0])
}

#[test]
fn a_world_that_keeps_going_astray_and_back_ends_as_one_that_went_straight() {
    for rules in [Rules::standard(), Rules::original()] {
        let (mut straight, mut hits) = (battle(rules, 4, 5), 0);
        let (mut rolled, mut snapshot) = (straight.clone(), straight.clone());
        for round in 0..100 {
            snapshot.clone_from(&rolled);
            // More slots and other relations leave every cache wrong for the state that comes back.
            (0..round % 7).for_each(|x| _ = rolled.spawn(fighter(x % 2, f64::from(x) * 30.0)).unwrap());
            rolled.set_relation(TeamId(0), TeamId(1), Relation::Ally).unwrap();
            run(&mut rolled, 8);
            rolled.clone_from(&snapshot);

            for ship in straight.ships() {
                let cast = |world: &World| world.cast_ray(ship.pose.position + 90.0, DVec3::NEG_ONE, 900.0, None);
                assert_eq!(cast(&rolled), cast(&straight));
            }
            for world in [&mut straight, &mut rolled] {
                world.set_relation(TeamId(0), TeamId(1), Relation::Hostile).unwrap();
            }
            hits += assert_run_alike(&mut straight, &mut rolled, 8);
        }
        assert!(hits > 50);
    }
}

#[test]
fn a_warm_save_and_restore_allocate_nothing() {
    let mut world = battle(Rules::standard(), 4, 1);
    while world.missile_count() == 0 {
        world.tick();
    }
    let mut snapshot = world.clone();
    run(&mut world, 8);
    let mut spare = world.clone();
    spare.clone_from(&snapshot);
    snapshot.clone_from(&world);
    let allocations = allocation_counter::measure(|| {
        snapshot.clone_from(&spare);
        spare.clone_from(&world);
    });
    assert_eq!((allocations.count_total, spare.hash()), (0, world.hash()));
    assert!(world.shot_count() > 100 && snapshot.hash() != world.hash());
}

#[test]
fn the_id_of_a_ship_that_was_rolled_back_names_no_other() {
    for (ticks, reuses_a_slot) in [(0, false), (30, false), (30, true)] {
        let mut world = battle(Rules::standard(), 2, 1);
        if reuses_a_slot {
            let ship = world.ships().next().unwrap().id;
            world.command(ship, Command::Remove).unwrap();
        }
        run(&mut world, ticks);
        let (snapshot, first) = (world.clone(), fighter(0, 0.0));
        let mispredicted = world.spawn(first).unwrap();
        for (wait, other) in [(0, fighter(1, 0.0)), (0, fighter(0, 1.0)), (0, Spawn { tag: 1, ..first }), (1, first)] {
            world.clone_from(&snapshot);
            run(&mut world, wait);
            let ship = world.spawn(other).unwrap();
            assert_eq!(ship.slot(), mispredicted.slot());
            assert_eq!(world.ship(mispredicted).unwrap_err(), Error::StaleShip(mispredicted));

            let mut peer = snapshot.clone();
            run(&mut peer, wait);
            assert_eq!((peer.spawn(other).unwrap(), peer.hash()), (ship, world.hash()), "a peer that guessed right");
        }
        world.clone_from(&snapshot);
        assert_eq!(world.spawn(first).unwrap(), mispredicted, "the same ship again");
    }
}

#[test]
fn opening_ships_are_known_by_their_order_until_the_first_tick() {
    let [mut a, mut b] = [1, 2].map(|seed| battle(Rules::standard(), 1, seed));
    assert_eq!(a.spawn_opening(fighter(0, 0.0)).unwrap(), b.spawn_opening(fighter(1, 9.0)).unwrap());
    a.tick();
    assert!(a.spawn_opening(fighter(0, 0.0)).is_err());
}

fn shown(world: &mut World, repeats: &mut Repeats, ticks: u32) -> Vec<Event> {
    (0..ticks)
        .flat_map(|_| world.tick().iter().filter(|event| repeats.is_new(event)).copied().collect::<Vec<_>>())
        .collect()
}

#[test]
fn each_event_of_a_battle_is_shown_once_however_often_its_tick_runs() {
    let (mut straight, mut repeats) = (battle(Rules::standard(), 3, 2), Repeats::default());
    let (mut rolled, mut count) = (straight.clone(), 0);
    for _ in 0..75 {
        let expected: Vec<_> = (0..8).flat_map(|_| straight.tick().to_vec()).collect();
        let snapshot = rolled.clone();
        assert_eq!(shown(&mut rolled, &mut repeats, 8), expected);
        for _ in 0..2 {
            rolled.clone_from(&snapshot);
            assert_eq!(shown(&mut rolled, &mut repeats, 8), []);
        }
        count += expected.len();
    }
    assert!(count > 1000);
}

#[test]
fn a_re_run_shows_what_is_new_in_it_and_not_what_only_came_a_little_later() {
    let (mut world, mut repeats) = (battle(Rules::standard(), 1, 1), Repeats::default());
    let [early, late] = [0, 1].map(|slot| world.ships().nth(slot).unwrap().id);
    [early, late].into_iter().for_each(|ship| world.command(ship, Command::ReplaceOrders(Order::Drift)).unwrap());
    world.tick();
    let snapshot = world.clone();
    world.command(late, Command::Fire(0.01)).unwrap();
    assert_eq!(shown(&mut world, &mut repeats, 8).len(), 2, "one shot from each gun");

    world.clone_from(&snapshot);
    repeats.rewind(world.ticks());
    world.schedule(0.04, late, Command::Fire(0.01)).unwrap();
    world.schedule(0.06, early, Command::Fire(0.01)).unwrap();
    let new = shown(&mut world, &mut repeats, 8);
    assert!(
        new.len() == 2 && new.iter().all(|event| matches!(event.kind, EventKind::Fired { by, .. } if by.ship == early))
    );
}

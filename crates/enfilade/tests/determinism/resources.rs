//! What a running battle takes in memory.

use enfilade::{Command, Execution, Order, Rules, ShipScale};

use crate::battle::{battle, run};

#[test]
fn a_warm_tick_allocates_nothing() {
    let mut world = battle(Rules::standard(), 4, 1);
    world.set_execution(Execution { threads: false, vectors: true });
    for ship in world.ships().collect::<Vec<_>>() {
        world.command(ship.id, Command::Scale(ShipScale { damage_taken: 1e-6, ..ShipScale::default() })).unwrap();
    }
    run(&mut world, 3000);
    // A buffer still grows when the battle sets a new record, so a few ticks in a thousand may allocate.
    let allocating = (0..1000).filter(|_| allocation_counter::measure(|| run(&mut world, 1)).count_total > 0).count();
    assert!(world.shot_count() > 100);
    assert!(allocating <= 3, "{allocating} ticks allocated");
}

#[test]
fn a_shot_takes_at_most_64_bytes_with_its_share_of_the_rest() {
    let mut world = battle(Rules::standard(), 12, 1);
    for ship in world.ships().collect::<Vec<_>>() {
        world.command(ship.id, Command::ReplaceOrders(Order::Drift)).unwrap();
        world.command(ship.id, Command::Fire(1.0)).unwrap();
    }
    run(&mut world, 60);
    assert!(world.shot_count() > 5000);
    assert!(
        world.shot_memory() <= 64 * world.shot_count(),
        "{} bytes for {} shots",
        world.shot_memory(),
        world.shot_count()
    );
}

//! No sequence of orders and losses leaves a ship frozen or hidden, or a queue stuck.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

/// Three gates, two markers, and then the travellers.
const PLACES: usize = 5;
const OBJECTS: usize = 11;

fn objects(arena: &mut Arena) -> [ShipId; OBJECTS] {
    let tough = |def| ShipDef { armour: 1e9, ..def };
    let carried = WarpDef { extra_depth: 300.0, carried: true, ..WarpDef::default() };
    let nimble = |def| ShipDef { pitch_rate: 60.0, yaw_rate: 60.0, ..def };
    [
        arena.gate([0.0, 0.0, 900.0]),
        arena.gate(FAR),
        arena.still("neutral", gate(GateKind::Advanced), [3000.0, 0.0, 0.0]),
        arena.marker([-2000.0, 0.0, 0.0]),
        arena.marker([0.0, 5000.0, 0.0]),
        arena.player(tough(fighter())),
        arena.still("red", tough(fighter()), [100.0, 0.0, 0.0]),
        arena.enemy(tough(fighter()), [200.0, 0.0, 0.0]),
        arena.enemy(tough(fighter()), [2500.0, 0.0, -500.0]),
        arena.still("red", nimble(slow(hulk([30.0, 30.0, 200.0]))), [0.0, 900.0, 0.0]),
        arena.enemy(nimble(ShipDef { warp: carried, ..hulk([50.0, 50.0, 400.0]) }), [0.0, -1500.0, 0.0]),
    ]
}

/// The object that is told, and what it is told.
fn deed(objects: &[ShipId], (action, who, whom): (u8, usize, usize)) -> (ShipId, Command) {
    let (anything, target) = (objects[who], objects[whom]);
    let (place, traveller) = (objects[who % PLACES], objects[PLACES + who % (OBJECTS - PLACES)]);
    match action {
        0..=3 => (traveller, Command::Order(Order::JumpOut(objects[whom % PLACES]))),
        4..=5 => (traveller, Command::Order(Order::JumpIn(objects[whom % PLACES]))),
        6..=7 => (traveller, Command::Order(warp_out(target))),
        8 => (anything, Command::Order(warp_in(target))),
        9 => (anything, Command::Order(Order::JumpOut(target))),
        10 => (anything, Command::Order(Order::JumpIn(target))),
        11 => (anything, Command::Order(Order::GateOpen)),
        12 => (place, Command::Order(Order::GateClose)),
        13 => (place, Command::Order(Order::GateCollapse)),
        14 => (anything, Command::ReplaceOrders(Order::Drift)),
        15 => (traveller, Command::ReplaceOrders(warp_in(target))),
        16 => (anything, Command::Destroy),
        _ => (anything, Command::Remove),
    }
}

fn is_busy(ship: &ShipStatus) -> bool {
    ship.alive && !matches!(ship.order, Order::Drift | Order::Manual)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_order_ends_every_ship_is_free_and_every_gate_still_works(
        original: bool,
        max_tunnels in 3..12u32,
        (late, by_gate, place) in (0.0..20.0, any::<bool>(), 0..OBJECTS),
        deeds in prop::collection::vec((0..60u32, (0..18u8, 0..OBJECTS, 0..OBJECTS)), 1..30),
    ) {
        let rules = if original { Rules::original() } else { at_rate(20) };
        let mut arena = Arena::new(Rules { max_tunnels, ..rules });
        let objects = objects(&mut arena);
        // One starts out of the world, as reinforcements do.
        arena.commands(objects[7], [Command::Withdraw(true), Command::Order(Order::JumpIn(objects[1]))]);
        // And one is due later, whatever has become of it and its target by then.
        let arrival = if by_gate { Order::JumpIn(objects[place]) } else { warp_in(objects[place]) };
        arena.command(objects[8], Command::Withdraw(true));
        arena.world.schedule(late, objects[8], Command::Order(arrival)).unwrap();
        for (wait, choice) in deeds {
            let (ship, command) = deed(&objects, choice);
            // A refusal is one of the things that may happen.
            _ = arena.world.command(ship, command);
            arena.run(f64::from(wait.saturating_sub(15)) / 10.0);
        }
        arena.run((late + 0.1 - arena.world.time()).max(0.0));
        while arena.world.ships().any(|ship| is_busy(&ship)) {
            let busy: Vec<_> = arena.world.ships().filter(is_busy).map(|ship| (ship.id, ship.order)).collect();
            prop_assert!(arena.world.time() < 1000.0, "stuck: {busy:?}");
            arena.run(2.0);
        }
        arena.run(0.2);
        prop_assert!(arena.world.ships().all(|ship| ship.pose.position.is_finite() && !(ship.alive && ship.hidden)));
        for ship in objects.into_iter().skip(PLACES) {
            if arena.is_alive(ship) {
                arena.assert_free(ship);
            }
        }
        for tunnel in arena.frame().tunnels {
            prop_assert!(matches!(tunnel.stage, TunnelStage::Open | TunnelStage::Dead));
            let ship = arena.send(fighter(), tunnel.pose.to_outer(DVec3::Z * 300.0), Order::JumpOut(tunnel.owner));
            let start = arena.world.time();
            prop_assert!(arena.await_arrival(ship) - start < 15.0);
        }
    }
}

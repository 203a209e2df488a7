//! With random weapons under random commands, every firing is paid for once, and nothing else is paid for.

use crate::combinations::{carrier, invent};
use crate::storm::{WEAPONS, Whim};
use crate::support::*;

/// Ships that neither recharge nor have their charge drained, so that the books must balance exactly.
fn fleet(whim: &mut Whim, rules: Rules) -> Arena {
    let (mut arena, mut keys) = (Arena::new(rules), Vec::new());
    for key in WEAPONS {
        let energy = whim.pick(&[0.0, 0.7, 3.0]);
        while arena.world.add_weapon(key, WeaponDef { energy, charge_drain: 0.0, ..invent(whim, &keys) }).is_err() {}
        keys.push(key.to_owned());
    }
    for key in WEAPONS {
        arena.shooter(ShipDef { gun_recharge: None, rounds: Some(whim.pick(&[5, 400])), ..carrier(whim, key) });
    }
    arena
}

#[test]
fn charge_and_rounds_fall_by_exactly_what_was_fired() {
    let (mut charge_spent, mut rounds_spent) = (0.0, 0);
    for (rules, seed) in [at_rate(20), at_rate(60), at_rate(144)].into_iter().cycle().zip(0..45) {
        let mut whim = Whim::new(seed);
        let mut world = fleet(&mut whim, Rules { max_shots: 500, max_missiles: 50, ..rules }).world;
        let teams = ["red", "blue"].map(|name| world.team(name).unwrap());
        let kinds: Vec<_> = world.ships().map(|ship| ship.kind).collect();
        for _ in 0..600 {
            if world.ships().count() < 10 {
                world.spawn(Spawn::new(whim.pick(&kinds), whim.pick(&teams), whim.place())).unwrap();
            }
            let ships: Vec<_> = world.ships().map(|ship| ship.id).collect();
            match whim.command(&ships, &teams) {
                Command::ScaleMount { scale, .. } if scale.energy != 1.0 => {}
                command => _ = world.command(whim.pick(&ships), command),
            }
            let (before, events): (Vec<_>, _) = (world.ships().collect(), world.tick().to_vec());
            for (before, after) in before.iter().filter_map(|before| Some((before, world.ship(before.id).ok()?))) {
                let fired = events.iter().filter_map(|event| match event.kind {
                    EventKind::Fired { by, weapon, .. } if by.ship == before.id => Some(&world.catalog()[weapon].def),
                    _ => None,
                });
                let (energy, rounds) = fired.fold((0.0, 0), |sum, def| (sum.0 + def.energy, sum.1 + def.rounds));
                assert_eq!(before.rounds.unwrap() - after.rounds.unwrap(), rounds, "seed {seed}");
                assert!((before.charge.unwrap() - after.charge.unwrap() - energy).abs() < 1e-6, "seed {seed}");
                assert!(after.pose.position.is_finite() && after.armour.sum().is_finite(), "seed {seed}: {after:?}");
                (charge_spent, rounds_spent) = (charge_spent + energy, rounds_spent + rounds);
            }
        }
    }
    assert!(charge_spent > 1000.0 && rounds_spent > 200, "{charge_spent} charge and {rounds_spent} rounds is too few");
}

//! Ships that are hit part by part.

use crate::support::*;

const PORT: DVec3 = DVec3::new(-30.0, 0.0, 0.0);
const STARBOARD: DVec3 = DVec3::new(30.0, 0.0, 0.0);

fn under_fire(rules: Rules, damage: f64, def: ShipDef) -> (Arena, ShipId) {
    let mut arena = Arena::with(rules, WeaponDef { shield_damage: Some(1.0), hull_damage: Some(damage), ..gun() });
    let ship = arena.shooter(def);
    (arena, ship)
}

/// What one shot takes from a part on the port side.
fn one_hit(rules: Rules, damage: f64, part: PartDef, others: &[PartDef]) -> f64 {
    let (mut arena, ship) = under_fire(rules, damage, capital([part].into_iter().chain(others.iter().cloned())));
    arena.shoot_from_ahead(PORT);
    assert_eq!(arena.world.shot_count(), 0, "the part stops the shot");
    arena.damage(ship)
}

#[test]
fn the_part_struck_takes_the_hull_damage_and_a_shot_between_parts_flies_on() {
    for rules in both_rules() {
        let (mut arena, ship) = under_fire(rules, 10.0, capital([component(PartClass::Plain, PORT, 100.0)]));
        arena.shoot_from_ahead(PORT);
        arena.shoot_from_ahead(PORT / 2.0);
        assert_eq!([0, 1].map(|part| arena.part(ship, part).armour), [2000.0, 90.0]);
        assert_eq!((arena.hits(ship)[0].layer, arena.world.shot_count()), (Layer::Component, 1));
    }
}

#[test]
fn heavy_parts_ignore_small_hits_only_under_original_and_otherwise_a_threshold_is_the_parts_own() {
    let part = |armour| component(PartClass::Plain, PORT, armour);
    assert_eq!(one_hit(Rules::original(), 499.0, part(2499.0), &[]), 499.0);
    assert_eq!(one_hit(Rules::original(), 499.0, part(2500.0), &[]), 0.0);
    assert_eq!(one_hit(Rules::original(), 500.0, part(2500.0), &[]), 500.0);
    assert_eq!(one_hit(Rules::standard(), 1.0, part(20_000.0), &[]), 1.0);
    for (damage, taken) in [(49.0, 0.0), (50.0, 50.0)] {
        assert_eq!(one_hit(Rules::standard(), damage, PartDef { threshold: 50.0, ..part(100.0) }, &[]), taken);
    }
}

#[test]
fn a_shield_generator_quarters_hits_under_a_thousand_until_it_is_lost() {
    let (part, generator) =
        (component(PartClass::Plain, PORT, 2000.0), component(PartClass::ShieldGenerator, STARBOARD, 20.0));
    for rules in both_rules() {
        assert_eq!(one_hit(rules.clone(), 996.0, part.clone(), std::slice::from_ref(&generator)), 249.0);
        assert_eq!(one_hit(rules.clone(), 1000.0, part.clone(), std::slice::from_ref(&generator)), 1000.0);
        let (mut arena, ship) = under_fire(rules, 100.0, capital([part.clone(), generator.clone()]));
        [STARBOARD, PORT].into_iter().for_each(|point| arena.shoot_from_ahead(point));
        assert_eq!(arena.part(ship, 1).armour, 1900.0);
    }
}

#[test]
fn a_force_field_stops_fire_and_takes_no_harm() {
    let field = PartDef { class: PartClass::ForceField, ..block("field", PORT + ahead(20.0), [20.0, 20.0, 1.0]) };
    for rules in both_rules() {
        assert_eq!(
            one_hit(rules, 10.0, field.clone(), &[component(PartClass::Plain, PORT + ahead(-20.0), 100.0)]),
            0.0
        );
    }
}

#[test]
fn an_assembly_is_damaged_and_lost_as_one_with_what_it_carries_and_its_wreck_appears() {
    let linked = |part| PartDef { link: 4, ..part };
    let parts = [
        linked(block("bare", PORT, [10.0; 3])),
        linked(component(PartClass::Plain, STARBOARD, 15.0)),
        PartDef { parent: Some("bare".to_owned()), ..block("mast", DVec3::Y * 20.0, [1.0; 3]) },
        linked(PartDef { damaged: true, ..block("wreck", STARBOARD, [4.0; 3]) }),
    ];
    for rules in both_rules() {
        let (mut arena, ship) = under_fire(rules, 10.0, capital(parts.clone()));
        let shown = |arena: &Arena| [1, 2, 3, 4].map(|part| arena.part(ship, part).shown);
        arena.shoot_from_ahead(PORT);
        assert_eq!((arena.part(ship, 2).armour, shown(&arena)), (5.0, [true, true, true, false]));
        arena.shoot_from_ahead(STARBOARD);
        assert_eq!(shown(&arena), [false, false, false, true]);
        assert_eq!(arena.count(|kind| matches!(kind, EventKind::ComponentLost { .. })), 1);
        [PORT, STARBOARD].into_iter().for_each(|point| arena.shoot_from_ahead(point));
        assert_eq!((arena.world.shot_count(), arena.hits(ship).len(), arena.ship(ship).alive), (1, 2, true));
    }
}

#[test]
fn a_component_at_zero_is_lost_but_under_original_only_below_it() {
    for (rules, shown) in both_rules().into_iter().zip([false, true]) {
        let (mut arena, ship) = under_fire(rules, 10.0, capital([component(PartClass::Plain, PORT, 10.0)]));
        arena.shoot_from_ahead(PORT);
        assert_eq!(arena.part(ship, 1).shown, shown);
    }
}

#[test]
fn a_lost_engine_takes_its_share_of_the_speed() {
    let engines = [PORT, STARBOARD, DVec3::Y * 30.0, DVec3::Y * -30.0].map(|at| component(PartClass::Engine, at, 5.0));
    let (mut arena, ship) = under_fire(Rules::original(), 10.0, ShipDef { max_speed: 40.0, ..capital(engines) });
    arena.shoot_from_ahead(PORT);
    arena.command(ship, Command::ReplaceOrders(Order::Manual));
    arena.command(ship, Command::Controls(Controls { throttle: 1.0, ..Controls::default() }));
    arena.run(8.0);
    assert_near!(arena.ship(ship).velocity.length(), 30, 0.01);
}

#[test]
fn a_lost_hull_destroys_the_ship() {
    for rules in both_rules() {
        let (mut arena, ship) = under_fire(rules, 2001.0, capital([component(PartClass::Plain, PORT, 100.0)]));
        arena.shoot_from_ahead(DVec3::ZERO);
        assert!(!arena.ship(ship).alive);
    }
}

#[test]
fn siege_shots_burst_on_a_part_but_under_original_do_it_no_damage() {
    for (rules, damage) in both_rules().into_iter().zip([1000.0, 0.0]) {
        let mut arena = Arena::with(rules, WeaponDef { siege: true, damage: 1000.0, radius: Some(12.0), ..gun() });
        let ship = arena.shooter(capital([]));
        arena.shoot_from_ahead(DVec3::ZERO);
        assert_eq!((arena.damage(ship), arena.world.shot_count()), (damage, 0));
        assert_eq!(arena.hits(ship).len() + arena.glances().len(), 1);
    }
}

#[test]
fn ships_with_components_fire_and_recharge_except_under_original() {
    for (rules, steps) in both_rules().into_iter().zip([true, false]) {
        let mut arena = Arena::with(rules, gun());
        let (gun_energy, gun_recharge, shield_recharge) = (Some(100.0), Some(10.0), Some(10.0));
        let guns = gunship().guns;
        let ship =
            arena.shooter(ShipDef { guns, gun_energy, gun_recharge, shield: 100.0, shield_recharge, ..capital([]) });
        arena.commands(ship, [Command::Charge(0.0), Command::Shields(Quadrants::all(0.0))]);
        arena.fire(ship, 1.0);
        let share = f64::from(u8::from(steps));
        assert_near!(arena.fired(), 5.0 * share);
        assert_near!(arena.ship(ship).charge.unwrap(), 10.0 * share);
        assert_near!(arena.ship(ship).shields.fore, 10.0 * share);
        assert_eq!(arena.damage(ship), 0.0, "a fixed gun ignores its own ship");
    }
}

#[test]
fn capital_ships_sink_each_other_with_siege_turrets() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { siege: true, damage: 300.0, fire_rate: 1.0, ..gun() });
    let ship = ShipDef { turrets: vec![TurretDef::new("gun", [0.0, 7.0, 0.0])], ..capital([]) };
    arena.shooter(ship.clone());
    arena.enemy(ship, bearing(70.0, 0.0, 600.0));
    assert!(arena.run_until(|arena| arena.world.outcome().is_some()) < 15.0);
}

#[test]
fn a_ship_with_no_hull_that_can_be_struck_is_destroyed_with_its_last_component() {
    let pods = [-20.0, 20.0].map(|x| component(PartClass::Plain, DVec3::X * x, 8.0));
    for root in [None, Some(PartDef::default())] {
        let mut arena = Arena::with(Rules::standard(), gun());
        let ship = arena.shooter(built_of(root.into_iter().chain(pods.clone()).collect::<Vec<_>>()));
        arena.shoot_from_ahead(pods[0].at);
        assert!(arena.is_alive(ship));
        arena.shoot_from_ahead(pods[1].at);
        assert!(!arena.is_alive(ship));
    }
}

#[test]
fn setting_the_armour_of_a_ship_with_components_sets_its_hulls() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship = arena.shooter(capital([]));
    arena.command(ship, Command::Armour(Quadrants::all(8.0)));
    assert_eq!((arena.ship(ship).armour, arena.ship(ship).condition.guns), (Quadrants::all(8.0), 1.0));
    arena.shoot_from_ahead(DVec3::ZERO);
    assert!(!arena.is_alive(ship));
}

#[test]
fn repairing_the_wreck_of_a_component_gives_it_no_armour() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { damage: 0.0, repair: 30.0, ..gun() });
    let engine = PartDef { link: 1, ..component(PartClass::Engine, DVec3::X * 20.0, 50.0) };
    let ship = arena.shooter(capital([engine.clone(), PartDef { damaged: true, ..engine.clone() }]));
    arena.command(ship, Command::ComponentArmour { part: 1, armour: 0.0 });
    arena.shoot_from_ahead(engine.at);
    assert_eq!((arena.glances().len(), arena.part(ship, 1).armour), (1, 0.0));
}

#[test]
fn an_original_shot_can_strike_only_the_parts_that_were_in_line_as_it_was_fired() {
    for (rules, hits) in both_rules().into_iter().zip([1, 0]) {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.enemy(capital([component(PartClass::Engine, DVec3::X * 30.0, 500.0)]), ahead(400.0));
        arena.loose(DVec3::ZERO, ahead(1.0));
        arena.run(0.2);
        arena.teleport(ship, [-30.0, 0.0, -400.0]);
        arena.run(2.0);
        assert_eq!(arena.hits(ship).len(), hits);
    }
}

#[test]
fn an_original_shot_has_room_for_only_the_first_twenty_parts_in_line() {
    // The later a part comes, the nearer it is. With the hull they are 26.
    for (rules, struck) in both_rules().into_iter().zip([25, 19]) {
        let mut arena = Arena::with(rules, gun());
        let engine = |index: u8| PartDef {
            name: format!("engine {index}"),
            ..component(PartClass::Engine, DVec3::Z * 40.0 * f64::from(index), 500.0)
        };
        let ship = arena.enemy(capital((1..=25).map(engine)), ahead(1100.0));
        arena.loose(DVec3::ZERO, ahead(1.0));
        arena.run(2.0);
        assert_eq!(arena.hits(ship)[0].contact.part, Some(struck));
    }
}

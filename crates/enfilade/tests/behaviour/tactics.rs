//! What keeps a pilot's fights from being lost at once, or never decided.

use crate::support::*;

/// A red pilot at the origin, with unlimited charge and thick armour.
fn pilot(arena: &mut Arena, def: ShipDef) -> ShipId {
    arena.put("red", ShipDef { max_speed: 100.0, armour: THICK, ..def }, DVec3::ZERO, |spawn| {
        spawn.ordered(Order::Fight(None))
    })
}

fn collisions(arena: &Arena) -> usize {
    arena.count(|kind| matches!(kind, EventKind::Collided { .. }))
}

#[test]
fn a_pilot_hits_a_target_that_would_fit_between_its_guns() {
    let mut arena = Arena::with(Rules::standard(), gun());
    pilot(&mut arena, armed(&[("gun", -12.0), ("gun", 12.0)]));
    let target = arena.enemy(dummy(2.0), ahead(1000.0));
    arena.run(8.0);
    // Only one gun of the two can hit, and the last shots are still on their way.
    assert!(arena.hits(target).len() * 4 > arena.fired(), "{} of {}", arena.hits(target).len(), arena.fired());
}

#[test]
fn a_pilot_aims_a_gun_that_is_set_askew_by_its_barrel() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let guns = vec![MountDef { facing: bearing(10.0, 0.0, 1.0), ..MountDef::new("gun", DVec3::ZERO) }];
    pilot(&mut arena, ShipDef { guns, ..gunship() });
    let target = arena.enemy(dummy(6.0), ahead(1000.0));
    arena.run(8.0);
    assert!(arena.hits(target).len() * 2 > arena.fired(), "{} of {}", arena.hits(target).len(), arena.fired());
}

#[test]
fn a_pilot_under_fire_weaves_and_is_hit_less_than_a_ship_that_flies_straight() {
    let hits = |order| {
        let mut arena = Arena::with(Rules::standard(), gun());
        arena.weapon("long", WeaponDef { lifetime: 10.0, ..gun() });
        let def = ShipDef { max_speed: 100.0, armour: THICK, ..gunship() };
        let ship = arena.put("red", def, DVec3::ZERO, |spawn| Spawn { velocity: ahead(100.0), ..spawn.ordered(order) });
        arena.enemy(fort(TurretDef { weapon: "long".to_owned(), ..turret() }), ahead(2000.0));
        arena.run(15.0);
        arena.hits(ship).len()
    };
    let (weaving, straight) = (hits(Order::Fight(None)), hits(Order::Drift));
    assert!(weaving * 3 < straight * 2, "{weaving} hits against {straight}");
}

#[test]
fn a_sniper_that_cannot_wear_its_target_down_closes_in() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { lifetime: 1.0, ..gun() });
    arena.weapon("rifle", WeaponDef { speed: 3000.0, lifetime: 1.0, fire_rate: 1.0, ..gun() });
    let sniper = pilot(&mut arena, armed(&[("rifle", 0.0)]));
    let target = arena.enemy(ShipDef { shield: 1000.0, shield_recharge: Some(0.01), ..gunship() }, ahead(2500.0));
    let gap = |arena: &Arena| arena.ship(sniper).pose.position.distance(arena.ship(target).pose.position);
    arena.run(40.0);
    assert!(gap(&arena) > 2000.0);
    arena.run_until(|arena| gap(arena) < 600.0);
}

#[test]
fn a_pilot_gets_round_a_wall_that_hides_its_target() {
    let mut arena = Arena::with(Rules::standard(), gun());
    pilot(&mut arena, gunship());
    let wall = ShipDef { obstacle: true, ..built_of([block("wall", DVec3::ZERO, [900.0, 700.0, 60.0])]) };
    arena.still("neutral", wall, ahead(600.0));
    let target = arena.enemy(dummy(6.0), ahead(1400.0));
    arena.run(30.0);
    assert!(!arena.hits(target).is_empty());
    assert_eq!(collisions(&arena), 0);
}

#[test]
fn a_pilot_attacks_a_shield_generator_first_if_it_can_see_it() {
    for (generator_z, first_lost) in [(30.0, PartClass::ShieldGenerator), (-30.0, PartClass::Engine)] {
        let mut arena = Arena::with(Rules::standard(), gun());
        pilot(&mut arena, gunship());
        let parts = [
            PartDef { class: PartClass::Hull, armour: Some(THICK), ..block("hull", DVec3::ZERO, [200.0, 200.0, 40.0]) },
            component(PartClass::Engine, [50.0, 0.0, 30.0], 10.0),
            component(PartClass::ShieldGenerator, [-50.0, 0.0, generator_z], 10.0),
        ];
        let target = arena.enemy(built_of(parts), ahead(900.0));
        let lost = |arena: &Arena| {
            arena.log.iter().find_map(|event| match event.kind {
                EventKind::ComponentLost { part, .. } => Some(arena.kind(target).parts[usize::from(part)].class),
                _ => None,
            })
        };
        arena.run_until(|arena| lost(arena).is_some());
        assert_eq!(lost(&arena), Some(first_lost));
    }
}

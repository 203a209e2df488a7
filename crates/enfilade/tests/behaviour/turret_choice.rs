//! What a turret picks as its target, and when it gives one up.

use crate::support::*;

fn quarry(arena: &Arena, ship: ShipId) -> Option<Target> {
    if let Some(Quarry::Ship(target)) = arena.turret(ship).quarry { Some(target) } else { None }
}

fn battery(count: u32, turret: TurretDef) -> ShipDef {
    let turrets =
        (0..count).map(|index| TurretDef { at: DVec3::new(0.0, 2.0 + f64::from(index), 0.0), ..turret.clone() });
    ShipDef { turrets: turrets.collect(), ..dummy(0.1) }
}

/// A missile that one shot of "gun" brings down.
fn fragile() -> WeaponDef {
    WeaponDef { hit_points: Some(5.0), radius: Some(2.0), ..missile() }
}

#[test]
fn a_turret_takes_the_greater_threat_but_under_original_the_first_in_slot_order() {
    for (rules, choice) in both_rules().into_iter().zip([1, 0]) {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(fort(turret()));
        let enemies =
            [arena.enemy(dummy(5.0), bearing(20.0, 0.0, 750.0)), arena.enemy(gunship(), bearing(-20.0, 0.0, 100.0))];
        arena.run(2.2);
        assert_eq!(quarry(&arena, ship), Some(enemies[choice].into()));
    }
}

#[test]
fn a_turret_passes_over_friends_neutrals_the_invalid_and_the_unreachable() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(fort(TurretDef { pitch: [-10.0, 90.0], ..turret() }));
        let place = |yaw| bearing(yaw, 0.0, 100.0);
        arena.still("red", dummy(5.0), place(30.0));
        arena.still("neutral", dummy(5.0), place(60.0));
        arena.enemy(dummy(5.0), bearing(90.0, 0.0, 850.0));
        arena.enemy(dummy(5.0), bearing(0.0, -50.0, 100.0));
        for (yaw, command) in [
            (120.0, Command::Device(Device::Cloak, true)),
            (150.0, Command::Targetable(false)),
            (180.0, Command::Destroy),
        ] {
            let invalid = arena.enemy(ShipDef { cloak: true, ..dummy(5.0) }, place(yaw));
            arena.command(invalid, command);
        }
        let fair_game = arena.enemy(dummy(5.0), bearing(-90.0, 0.0, 700.0));
        arena.run(2.2);
        assert_eq!(quarry(&arena, ship), Some(fair_game.into()));
    }
}

#[test]
fn a_lost_target_is_replaced_at_once_but_under_original_at_a_look_every_one_to_two_seconds() {
    for (rules, span) in both_rules().into_iter().zip([0.0..0.04, 1.0..2.05]) {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(fort(turret()));
        (0..12).for_each(|index| _ = arena.enemy(dummy(5.0), bearing(f64::from(index) * 30.0, 0.0, 300.0)));
        arena.run_until(|arena| quarry(arena, ship).is_some());
        for look in 0..11 {
            let lost = quarry(&arena, ship).unwrap();
            arena.command(lost.ship, Command::Targetable(false));
            let wait = arena.run_until(|arena| quarry(arena, ship).is_some_and(|next| next != lost));
            assert!(span.contains(&(wait + 1e-6)), "look {look} took {wait} s");
        }
    }
}

#[test]
fn with_nothing_in_reach_a_turret_keeps_tracking_its_last_target_except_under_original() {
    for (rules, yaw) in both_rules().into_iter().zip([90.0, 0.0]) {
        let mut arena = Arena::with(rules, gun());
        let (ship, target) = (arena.shooter(fort(turret())), arena.enemy(dummy(5.0), ahead(300.0)));
        arena.run(3.0);
        arena.teleport(target, bearing(90.0, 0.0, 2000.0));
        arena.run(0.5);
        let fired = arena.fired();
        arena.run(4.0);
        assert_near!(arena.turret(ship).yaw, yaw);
        assert_eq!(arena.fired(), fired);
    }
}

#[test]
fn a_ships_turrets_spread_over_equal_threats_but_under_original_all_take_the_first() {
    for (rules, expected) in both_rules().into_iter().zip([[2, 2, 2], [6, 0, 0]]) {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(battery(6, turret()));
        let enemies = [-15.0, 0.0, 15.0].map(|yaw| arena.enemy(dummy(5.0), bearing(yaw, 0.0, 400.0)));
        arena.run(4.0);
        let on = |enemy: ShipId| {
            arena
                .world
                .turrets(ship)
                .unwrap()
                .filter(|turret| turret.quarry == Some(Quarry::Ship(enemy.into())))
                .count()
        };
        assert_eq!(enemies.map(on), expected);
    }
}

#[test]
fn who_aims_at_whole_ships_and_who_at_components_goes_by_the_gun_and_its_ship() {
    // What each aims at on a fighter and on a capital ship: nothing, the whole ship, or a part.
    let cases = [
        (true, true, None, [None, Some(None)]),
        (false, true, None, [Some(None), Some(Some(0))]),
        (false, false, None, [Some(None), None]),
        (false, true, Some(false), [Some(None), None]),
    ];
    for (siege, has_components, turrets_attack_capitals, expected) in cases {
        let choices = [dummy(5.0), capital([component(PartClass::Engine, DVec3::X * 20.0, THICK)])].map(|target| {
            let mut arena = Arena::with(Rules::original(), WeaponDef { siege, ..gun() });
            let hull = if has_components { capital([]) } else { dummy(5.0) };
            let ship = arena.shooter(ShipDef {
                turrets: vec![TurretDef::new("gun", DVec3::Y * 9.0)],
                turrets_attack_capitals,
                ..hull
            });
            arena.enemy(target, ahead(300.0));
            arena.run(2.2);
            quarry(&arena, ship).map(|target| target.part)
        });
        assert_eq!(choices, expected);
    }
}

#[test]
fn priorities_decide_which_components_go_first() {
    let parts = [(PartClass::Engine, -30.0), (PartClass::ShieldGenerator, 30.0)]
        .map(|(class, x)| component(class, DVec3::X * x, 20.0));
    for (engines, shield_generators, first) in [(9.0, 3.0, 1), (3.0, 9.0, 2)] {
        let mut arena = Arena::with(Rules::standard(), gun());
        let priorities = Priorities { engines, shield_generators, hulls: 0.0, ..Priorities::default() };
        arena.shooter(ShipDef { turrets_attack_capitals: Some(true), ..fort(TurretDef { priorities, ..turret() }) });
        let target = arena.enemy(capital(parts.clone()), ahead(300.0));
        arena.run(15.0);
        let lost =
            |event: &Event| if let EventKind::ComponentLost { part, .. } = event.kind { Some(part) } else { None };
        assert_eq!(arena.log.iter().filter_map(lost).collect::<Vec<_>>(), [first, 3 - first]);
        assert_eq!(arena.part(target, 0).armour, 2000.0);
    }
}

#[test]
fn a_turret_keeps_a_target_that_it_is_given_for_as_long_as_that_is_valid() {
    for rules in both_rules() {
        let mut arena = Arena::with(rules, gun());
        let ship = arena.shooter(fort(turret()));
        let (near, far) = (arena.enemy(gunship(), ahead(100.0)), arena.enemy(dummy(5.0), bearing(90.0, 0.0, 700.0)));
        arena.command(ship, Command::TurretTarget { turret: Some(0), target: Some(far.into()) });
        arena.run(8.0);
        assert!(arena.damage(far) > 0.0);
        assert_eq!(quarry(&arena, ship), Some(far.into()));
        arena.command(far, Command::Remove);
        arena.run(2.2);
        assert_eq!(quarry(&arena, ship), Some(near.into()));
    }
}

#[test]
fn turrets_shoot_down_missiles_that_have_hit_points_and_only_those() {
    for (weapon, end) in [(fragile(), MissileEnd::ShotDown), (missile(), MissileEnd::Struck)] {
        for defence in [gun(), WeaponDef { range: 600.0, falloff_start: None, ..beam() }] {
            let mut arena = Arena::with(Rules::standard(), defence);
            arena.weapon("missile", weapon.clone());
            let ship = arena.shooter(ShipDef { radius: Some(1.5), ..fort(turret()) });
            let attacker = arena
                .put("blue", bomber(), bearing(60.0, 20.0, 1200.0), |spawn| spawn.facing(bearing(60.0, 20.0, -1.0)));
            arena.aim_at(attacker, ship);
            arena.command(attacker, Command::Launch);
            arena.run(15.0);
            assert_eq!(arena.missile_ends()[0].2, end);
        }
    }
}

#[test]
fn neighbours_do_not_all_pile_on_one_missile() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { speed: 100.0, lifetime: 9.0, ..gun() });
    arena.weapon("missile", fragile());
    let ship = arena.shooter(battery(4, turret()));
    for x in [-60.0, -20.0, 20.0, 60.0] {
        let attacker = arena.put("blue", bomber(), [x, 0.0, -1500.0], |spawn| spawn.facing(DVec3::Z));
        arena.aim_at(attacker, ship);
        arena.command(attacker, Command::Launch);
    }
    arena.run_until(|arena| arena.fired() >= 4 + 8);
    let mut quarries: Vec<_> =
        arena.world.turrets(ship).unwrap().map(|turret| format!("{:?}", turret.quarry.unwrap())).collect();
    quarries.sort();
    quarries.dedup();
    assert_eq!(quarries.len(), 4);
}

#[test]
fn a_repair_turret_tends_damaged_allies_and_stops_when_they_are_whole() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { damage: 0.0, repair: 30.0, ..beam() });
    arena.shooter(fort(turret()));
    let [friend, enemy] =
        [("red", 40.0), ("blue", -40.0)].map(|(team, yaw)| arena.still(team, dummy(5.0), bearing(yaw, 0.0, 200.0)));
    let hurt = Quadrants { fore: THICK - 80.0, ..Quadrants::all(THICK) };
    [friend, enemy].into_iter().for_each(|ship| arena.command(ship, Command::Armour(hurt)));
    arena.run(10.0);
    assert_eq!((arena.ship(friend).armour, arena.ship(enemy).armour, arena.fired()), (Quadrants::all(THICK), hurt, 3));
}

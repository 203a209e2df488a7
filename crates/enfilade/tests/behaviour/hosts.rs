//! A game that keeps its own flight model, physics and damage.

use crate::support::*;

const HOSTED: Systems = Systems { flight: false, collisions: false, damage: true };

fn hosted(arena: &mut Arena, team: &str, def: ShipDef, at: DVec3, systems: Systems) -> ShipId {
    arena.put(team, def, at, |spawn| Spawn { systems, ..spawn })
}

/// Moves a ship in a straight line, as its host would, for this long.
fn drive(arena: &mut Arena, ship: ShipId, velocity: DVec3, seconds: f64) {
    for _ in 0..(seconds * 60.0) as u32 {
        let pose = Pose::at(arena.ship(ship).pose.position + velocity / 60.0);
        arena.command(ship, Command::Move { pose, velocity });
        arena.step();
    }
}

#[test]
fn a_turret_leads_a_ship_by_the_velocity_that_its_host_gives() {
    let mut arena = Arena::with(Rules::standard(), gun());
    arena.shooter(fort(turret()));
    let target = hosted(&mut arena, "blue", dummy(5.0), DVec3::new(-200.0, 50.0, -300.0), HOSTED);
    drive(&mut arena, target, DVec3::X * 100.0, 4.0);
    // It crosses 75 m or more while a shot flies, and those of the last second have yet to arrive.
    assert!(arena.fired() > 12 && arena.hits(target).len() + 5 >= arena.fired(), "{} hits", arena.hits(target).len());
    assert_near!(arena.ship(target).pose.position.x, 200.0);
}

#[test]
fn a_hosts_ship_fires_from_where_it_is_put_and_its_shots_inherit_its_velocity() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { inherit_velocity: Some(1.0), ..gun() });
    let ship = hosted(&mut arena, "red", gunship(), DVec3::ZERO, HOSTED);
    arena.command(ship, Command::Fire(1.0));
    drive(&mut arena, ship, DVec3::X * 60.0, 1.0);
    assert_eq!(arena.fired(), 5);
    for Firing { time, muzzle, velocity, .. } in arena.firings() {
        assert_near!(muzzle.position.x, 60.0 * time);
        assert_near!(velocity.distance(DVec3::new(60.0, 0.0, -400.0)), 0.0, 0.01);
    }
}

#[test]
fn a_push_is_handed_to_the_host_whether_or_not_it_keeps_damage() {
    for damage in [true, false] {
        let mut arena = Arena::with(Rules::standard(), WeaponDef { push: 3.0, ..gun() });
        let ship = hosted(&mut arena, "red", dummy(5.0), DVec3::ZERO, Systems { damage, ..HOSTED });
        arena.shoot_from_ahead(DVec3::ZERO);
        let pushes = arena.log.iter().filter_map(|event| match event.kind {
            EventKind::Pushed { contact, gain } => Some((contact.ship, gain)),
            _ => None,
        });
        assert_eq!(pushes.collect::<Vec<_>>(), [(ship, DVec3::Z * 3.0)]);
        assert_eq!((arena.ship(ship).velocity, arena.damage(ship)), (DVec3::ZERO, if damage { 8.0 } else { 0.0 }));
    }
}

#[test]
fn a_collision_hands_the_host_its_impulse_and_does_not_move_its_ship() {
    let mut arena = Arena::new(Rules::standard());
    let def = ShipDef { mass: Some(10.0), ..dummy(5.0) };
    let own = hosted(&mut arena, "red", def.clone(), DVec3::ZERO, Systems { flight: false, ..Systems::default() });
    arena.moving_enemy(def, ahead(30.0), DVec3::Z * 40.0);
    arena.run(1.0);
    let impulses = arena.log.iter().filter_map(|event| match event.kind {
        EventKind::Collided { ships, impulse, .. } => Some(if ships[0] == own { impulse } else { -impulse }),
        _ => None,
    });
    // Equal masses trade velocities: 10 t gains 40 m/s.
    assert_eq!(impulses.map(DVec3::round).collect::<Vec<_>>(), [DVec3::Z * 400.0]);
    assert_eq!(arena.ship(own).pose.position, DVec3::ZERO);
}

#[test]
fn an_obstacle_that_the_host_moves_stops_shots_and_rays_only_while_it_is_in_the_way() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let (shooter, target) = (arena.shooter(gunship()), arena.enemy(dummy(5.0), ahead(200.0)));
    let door = hosted(&mut arena, "neutral", rock(20.0), ahead(100.0), HOSTED);
    let first = |arena: &Arena| {
        arena
            .world
            .cast_ray(DVec3::ZERO, DVec3::NEG_Z, 500.0, Some(shooter))
            .map(|hit| (hit.ship, hit.distance.round()))
    };
    arena.fire(shooter, 1.0);
    arena.run(1.0);
    assert_eq!((arena.glances().len(), arena.damage(target), first(&arena)), (5, 0.0, Some((door, 80.0))));

    drive(&mut arena, door, DVec3::Y * 50.0, 1.0);
    arena.fire(shooter, 1.0);
    arena.run(1.0);
    assert_eq!((arena.glances().len(), arena.damage(target), first(&arena)), (5, 40.0, Some((target, 195.0))));
}

#[test]
fn an_obstacle_that_the_host_moves_knocks_the_engines_ships_aside() {
    let mut arena = Arena::new(Rules::standard());
    let ship = arena.shooter(dummy(5.0));
    let ram = hosted(&mut arena, "neutral", rock(20.0), ahead(40.0), Systems { flight: false, ..Systems::default() });
    drive(&mut arena, ram, DVec3::Z * 30.0, 1.0);
    assert_near!(arena.ship(ship).velocity.z, 60.0);
    assert_near!(arena.ship(ram).pose.position.z, -10.0);
}

#[test]
fn a_host_can_ask_where_to_aim() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship = hosted(&mut arena, "red", gunship(), DVec3::ZERO, HOSTED);
    let target = hosted(&mut arena, "blue", dummy(5.0), ahead(320.0), HOSTED);
    arena.command(target, Command::Teleport { pose: Pose::at(ahead(320.0)), velocity: DVec3::X * 240.0 });
    // A 3-4-5 triangle: in a second the target goes 240 m, and the shot 400.
    assert_near!(arena.world.lead_point(ship, target).unwrap().distance(DVec3::new(240.0, 0.0, -320.0)), 0.0);
}

#[test]
fn types_that_are_added_mid_battle_fight_and_a_rollback_takes_them_back() {
    let mut arena = Arena::new(Rules::standard());
    let target = arena.enemy(dummy(5.0), ahead(100.0));
    arena.run(1.0);
    let snapshot = arena.world.clone();
    for _ in 0..2 {
        arena.weapon("gun", gun());
        let ship = arena.shooter(gunship());
        arena.fire(ship, 0.1);
        arena.run(0.5);
        assert_eq!(arena.ship(target).armour.min(), THICK - 8.0);
        arena.world.clone_from(&snapshot);
    }
}

#[test]
fn an_input_keeps_each_control_to_a_127th() {
    let axes =
        Controls { pitch: -1.0, yaw: 1.0, roll: 64.0 / 127.0, throttle: 1.0, balance: -1.0, ..Controls::default() };
    let buttons = Controls { reverse: true, fire: true, countermeasure: true, held_groups: 0x8000_0005, ..axes };
    let others = Controls { afterburner: true, nova: true, launch: true, strafe: -1.0, ..Controls::default() };
    for controls in [Controls::default(), buttons, others] {
        assert_eq!(Input::from(controls).controls(), controls);
    }
    let wild = Input::from(Controls { pitch: f32::NAN, yaw: 7.0, roll: 0.5, ..Controls::default() }).controls();
    assert_eq!((wild.pitch, wild.yaw, wild.roll), (0.0, 1.0, 64.0 / 127.0));
    assert_eq!((size_of::<Input>(), Input::default().controls()), (20, Controls::default()));
}

#[test]
fn an_inputs_choices_hold_however_often_it_is_repeated() {
    let mut arena = Arena::with(Rules::standard(), gun());
    arena.weapon("cannon", gun());
    let (_, dart) = (arena.weapon("missile", missile()), arena.weapon("dart", missile()));
    let racks = ["missile", "dart"].map(|weapon| MountDef::new(weapon, DVec3::ZERO)).into();
    let ship = arena.player(ShipDef { ecm: true, racks, ..armed(&[("gun", 0.0), ("cannon", 1.0)]) });
    let enemy = arena.enemy(dummy(5.0), ahead(500.0));
    let rack = arena.world.mounts(ship).unwrap().position(|mount| mount.weapon == dart).unwrap() as u16;
    let input = Input::default().targeting(enemy).selecting(Some(1)).arming(rack).switching(Device::Ecm, true);
    for input in [input, input, Input::default()] {
        arena.world.apply_input(ship, input);
        arena.step();
        let ShipStatus { target, group, full_guns, armed, ecm, .. } = arena.ship(ship);
        assert_eq!((target, group, full_guns, armed), (Some(enemy.into()), 1, false, Some(dart)));
        assert!(ecm.unwrap().on);
    }
    arena.world.apply_input(ship, input.selecting(None).switching(Device::Ecm, false));
    assert!(arena.ship(ship).full_guns && !arena.ship(ship).ecm.unwrap().on);
}

#[test]
fn an_input_that_asks_for_what_is_not_there_still_steers() {
    let mut arena = Arena::new(Rules::standard());
    let (ship, gone) = (arena.player(dummy(5.0)), arena.enemy(dummy(5.0), ahead(500.0)));
    arena.command(gone, Command::Remove);
    let controls = Controls { throttle: 1.0, ..Controls::default() };
    let input = Input::from(controls).targeting(gone).selecting(Some(9)).arming(9).switching(Device::Cloak, true);
    [ship, gone].into_iter().for_each(|ship| arena.world.apply_input(ship, input));
    assert_eq!((arena.ship(ship).controls, arena.ship(ship).target), (controls, None));
}

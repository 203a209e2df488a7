//! Changing a live ship, and keeping parts of the game for the host.

use crate::support::*;

fn range() -> (Arena, ShipId, ShipId) {
    let mut arena = Arena::with(Rules::standard(), gun());
    let (ship, target) = (arena.shooter(gunship()), arena.enemy(dummy(5.0), ahead(400.0)));
    (arena, ship, target)
}

fn damages(arena: &Arena, ship: ShipId) -> Vec<f64> {
    arena.hits(ship).iter().map(|hit| hit.damage).collect()
}

#[test]
fn shots_in_flight_keep_their_figures_when_their_mount_is_scaled_or_refitted() {
    let (mut arena, ship, target) = range();
    let heavy = arena.weapon("heavy", WeaponDef { damage: 50.0, ..gun() });
    let scale =
        |effects| Command::ScaleMount { mount: Some(0), scale: MountScale { effects, ..MountScale::default() } };
    for change in [scale(2.0), scale(1.0), Command::Weapon { mount: 0, weapon: heavy }, Command::Remove] {
        arena.fire(ship, 0.2);
        arena.command(ship, change);
    }
    arena.run(1.5);
    assert_eq!(damages(&arena, target), [8.0, 16.0, 8.0, 50.0]);
    assert!(arena.hits(target).iter().all(|hit| hit.contact.by.unwrap().ship == ship));
}

#[test]
fn a_mounts_rate_cost_and_speed_can_be_scaled() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { energy: 4.0, ..gun() });
    let ship = arena.shooter(ShipDef { gun_energy: Some(100.0), ..gunship() });
    let scale = MountScale { fire_rate: 3.0, energy: 0.5, speed: 2.0, effects: 1.0 };
    arena.command(ship, Command::ScaleMount { mount: None, scale });
    arena.fire(ship, 1.95);
    assert_eq!((arena.fired(), arena.ship(ship).charge, arena.firings()[0].velocity), (30, Some(40.0), ahead(800.0)));
}

#[test]
fn a_ships_speed_recharge_and_damage_taken_can_be_scaled() {
    let mut arena = Arena::with(Rules::standard(), gun());
    let ship =
        arena.player(ShipDef { max_speed: 80.0, gun_energy: Some(100.0), gun_recharge: Some(100.0), ..dummy(5.0) });
    for damage_taken in [0.0, 0.5] {
        arena.command(
            ship,
            Command::Scale(ShipScale { speed: 1.5, gun_recharge: 3.0, damage_taken, ..ShipScale::default() }),
        );
        arena.shoot_from_ahead(DVec3::ZERO);
    }
    assert_eq!(arena.ship(ship).armour.fore, THICK - 4.0);
    arena.commands(ship, [Command::Charge(0.0), Command::Controls(Controls { throttle: 1.0, ..Controls::default() })]);
    arena.run(10.0);
    assert_near!(arena.ship(ship).velocity.length(), 120, 0.01);
    assert_near!(arena.ship(ship).charge.unwrap(), 30, 0.01);
}

#[test]
fn any_weapon_goes_on_any_mount() {
    let nova = WeaponDef { kind: WeaponKind::Nova, range: 500.0, damage: 100.0, ..WeaponDef::default() };
    let launcher = TurretDef { kind: TurretKind::Missile, ..turret() };
    let rack = ShipDef { racks: gunship().guns, ..dummy(5.0) };
    for (station, def) in [gunship(), fort(turret()), fort(launcher), rack].into_iter().enumerate() {
        for weapon in [gun(), beam(), missile(), nova.clone()] {
            let mut arena = Arena::with(Rules::standard(), gun());
            let (kind, weapon) = (weapon.kind, arena.weapon("new", weapon));
            let (ship, target) = (arena.shooter(def.clone()), arena.enemy(dummy(9.0), ahead(200.0)));
            arena.command(ship, Command::Weapon { mount: 0, weapon });
            arena.aim_at(ship, target);
            let _ = arena.world.command(ship, Command::Launch);
            arena.fire(ship, 4.0);
            arena.run(16.0);
            assert!(
                arena.hits(target).iter().any(|hit| hit.contact.weapon == Some(weapon)),
                "a {kind:?} on station {station}"
            );
        }
    }
}

#[test]
fn a_removed_ship_is_no_kill_and_its_id_never_names_another() {
    let (mut arena, _, target) = range();
    arena.command(target, Command::Remove);
    arena.step();
    let next = arena.enemy(dummy(5.0), ahead(400.0));
    assert_ne!(next, target);
    assert_eq!(arena.world.ship(target), Err(Error::StaleShip(target)));
    assert_eq!(arena.count(|kind| matches!(kind, EventKind::Destroyed { .. })), 0);
    assert_eq!(arena.count(|kind| matches!(kind, EventKind::Removed { demise: None, .. })), 1);
}

#[test]
fn a_shot_can_hit_a_ship_that_took_its_firers_slot() {
    let (mut arena, ship, _) = range();
    arena.fire(ship, 0.1);
    arena.command(ship, Command::Remove);
    arena.step();
    let newcomer = arena.enemy(dummy(5.0), ahead(200.0));
    arena.run(1.0);
    assert_eq!(arena.damage(newcomer), 8.0);
}

#[test]
fn turrets_follow_a_change_of_team_or_of_relations() {
    let mut arena = Arena::with(Rules::standard(), beam());
    let (ship, other) = (arena.shooter(fort(turret())), arena.still("red", dummy(5.0), ahead(200.0)));
    let (red, gold) = (arena.ship(ship).team, arena.world.team("gold").unwrap());
    arena.run(2.0);
    arena.command(other, Command::Team(gold));
    arena.run_until(|arena| arena.fired() > 0);
    arena.world.set_relation(gold, red, Relation::Neutral).unwrap();
    arena.run(3.0);
    assert_eq!(arena.fired(), 1);
}

#[test]
fn a_docked_ship_rides_with_its_berth_and_fires_nothing_until_it_is_let_go() {
    let (mut arena, ship, _) = range();
    let berth = arena.put("red", dummy(20.0), DVec3::Y * 22.0, |spawn| spawn.moving(DVec3::X * 10.0));
    arena.command(ship, Command::Dock(Some(berth)));
    arena.fire(ship, 2.0);
    assert_near!(arena.ship(ship).pose.position.distance(DVec3::X * 20.0), 0);
    assert_eq!((arena.fired(), arena.damage(ship)), (0, 0.0));
    arena.command(berth, Command::Remove);
    arena.fire(ship, 1.0);
    assert!(arena.fired() > 0);
}

#[test]
fn a_host_that_keeps_damage_is_told_of_each_contact_and_nothing_is_lost() {
    let (mut arena, ship, target) = range();
    arena.command(target, Command::Systems(Systems { damage: false, ..Systems::default() }));
    arena.fire(ship, 0.3);
    arena.run(1.5);
    assert_eq!((arena.glances(), arena.ship(target).armour), (vec![Harmless::HostDecides; 2], Quadrants::all(THICK)));
}

#[test]
fn a_ship_without_collisions_passes_through_others() {
    let (mut arena, _, _) = range();
    let systems = Systems { collisions: false, ..Systems::default() };
    let ghost = arena.put("red", dummy(5.0), ahead(-50.0), |spawn| Spawn { systems, ..spawn.moving(ahead(50.0)) });
    arena.run(2.0);
    assert_near!(arena.ship(ghost).pose.position.z, -50);
}

#[test]
fn a_move_sweeps_its_way_through_shots_and_a_teleport_does_not() {
    let (pose, velocity) = (Pose::at(ahead(-300.0)), DVec3::ZERO);
    for (command, hits) in [(Command::Move { pose, velocity }, 1), (Command::Teleport { pose, velocity }, 0)] {
        let mut arena = Arena::with(Rules::standard(), gun());
        let ship = arena.enemy(dummy(5.0), ahead(300.0));
        arena.command(ship, Command::Systems(Systems { flight: false, ..Systems::default() }));
        arena.loose(DVec3::X * -10.0, DVec3::X);
        arena.step();
        arena.command(ship, command);
        arena.step();
        assert_eq!((arena.hits(ship).len(), arena.ship(ship).pose), (hits, pose));
    }
}

#[test]
fn shields_armour_and_rounds_can_be_set_and_no_armour_destroys() {
    let mut arena = Arena::with(Rules::standard(), WeaponDef { rounds: 1, ..gun() });
    let ship = arena.shooter(ShipDef { shield: 50.0, ..gunship() });
    let shields = Quadrants { left: 1.0, right: 2.0, fore: 3.0, aft: 4.0 };
    arena.commands(ship, [Command::Shields(shields), Command::Rounds(Some(2))]);
    arena.fire(ship, 1.0);
    assert_eq!((arena.ship(ship).shields, arena.fired()), (shields, 2));
    arena.command(ship, Command::Armour(Quadrants { aft: 0.0, ..shields }));
    arena.step();
    assert_eq!(arena.count(|kind| matches!(kind, EventKind::Destroyed { by: None, .. })), 1);
}

#[test]
fn a_spawn_a_shot_and_a_truce_can_be_stored_and_scheduled_like_any_command() {
    let (mut arena, ship, target) = range();
    let ([ours, theirs], kind) = ([ship, target].map(|ship| arena.ship(ship).team), arena.ship(target).kind);
    let (weapon, position, velocity) = (arena.kind(ship).mounts[0].weapon, ahead(300.0), ahead(1000.0));
    let commands = [
        WorldCommand::Spawn(Spawn::new(kind, theirs, DVec3::X * 900.0).ordered(Order::Drift)),
        WorldCommand::SpawnShot(LooseShot { weapon, owner: Some(ship), position, velocity, lifetime: None }),
        WorldCommand::SetRelation(ours, theirs, Relation::Neutral),
    ];
    let stored: Vec<WorldCommand> = serde_json::from_str(&serde_json::to_string(&commands).unwrap()).unwrap();
    stored.into_iter().for_each(|command| arena.world.schedule_any(1.0, command).unwrap());
    assert!(arena.world.schedule_any(1.0, WorldCommand::SetRelation(ours, ours, Relation::Hostile)).is_err());

    let facts =
        |arena: &Arena| (arena.world.ships().count(), arena.hits(target).len(), arena.world.relation(ours, theirs));
    arena.run(0.9);
    assert_eq!(facts(&arena), (2, 0, Relation::Hostile));
    arena.world = World::load(arena.world.catalog().clone(), &arena.world.save()).unwrap();
    arena.run(0.5);
    assert_eq!(facts(&arena), (3, 1, Relation::Neutral));
    assert!(matches!(arena.world.apply(commands[0].clone()), Ok(Made::Ship(made)) if arena.is_alive(made)));
}

#[test]
fn a_ray_on_a_snapshot_of_many_ships_follows_what_is_moved_and_added_between_rays() {
    let mut arena = Arena::new(Rules::standard());
    let row: Vec<_> = (1..=40).map(|place| arena.enemy(dummy(5.0), ahead(f64::from(place) * 100.0))).collect();
    arena.step();
    arena.world = arena.world.clone();
    let cast = |arena: &Arena| {
        arena.world.cast_ray(DVec3::ZERO, ahead(1.0), 1e4, None).map(|hit| (hit.ship, hit.distance.round()))
    };
    assert_eq!(cast(&arena), Some((row[0], 95.0)));
    arena.teleport(row[39], ahead(50.0));
    assert_eq!(cast(&arena), Some((row[39], 45.0)));
    let newcomer = arena.enemy(dummy(5.0), ahead(20.0));
    assert_eq!(cast(&arena), Some((newcomer, 15.0)));
}

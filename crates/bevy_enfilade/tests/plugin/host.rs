//! The host's own entities as ships.

use bevy::math::DVec3;
use bevy_enfilade::enfilade::{Command, Controls, EventKind, Harmless, Order, ShipStatus, Systems};

use super::*;

fn status(app: &App, entity: Entity) -> ShipStatus {
    app.world().resource::<Battle>().ship(app.world().get::<Ship>(entity).unwrap().0).unwrap()
}

#[test]
fn an_enlisted_entity_keeps_its_scale_and_outlives_its_ship() {
    let mut app = headless(battle(PAIR));
    let transform = Transform::from_xyz(0.0, 300.0, 0.0).with_scale(Vec3::splat(3.0));
    let enlist = Enlist::new("dart", "gold").moving([0.0, 60.0, 0.0]).ordered(Order::Drift);
    let entity = app.world_mut().spawn((enlist, transform)).id();
    app.ticks(11);
    assert_eq!(app.count::<Ship>(), 3);
    let moved = *app.world().get::<Transform>(entity).unwrap();
    assert!((moved.translation.y - 310.0).abs() < 1e-3 && moved.scale == transform.scale, "{moved:?}");

    let ship = status(&app, entity).id;
    app.battle().command(ship, Command::Remove).unwrap();
    app.ticks(1);
    assert!(!app.world().entity(entity).contains::<Ship>());
}

#[test]
fn an_unknown_type_is_refused_by_name() {
    let mut app = headless(battle(PAIR));
    let entity = app.world_mut().spawn(Enlist::new("dirt", "blue")).id();
    app.ticks(2);
    let refusals: Vec<_> = app.world_mut().resource_mut::<Messages<EnlistRefused>>().drain().collect();
    assert_eq!(refusals, [EnlistRefused { entity, reason: "the battle has no ship type `dirt`".into() }]);
}

#[test]
fn a_pilots_trigger_fires_and_the_hit_names_their_entity() {
    let mut app = headless(battle(PAIR));
    let pilot = Pilot(Controls { fire: true, ..default() });
    let entity =
        app.world_mut().spawn((Enlist::new("dart", "blue"), pilot, Transform::from_xyz(0.0, 0.0, -100.0))).id();
    app.ticks(20);
    let hit = app.world().resource::<Heard>().0.iter().find_map(|event| match event.kind {
        EventKind::Hit { contact, .. } => Some((contact.ship, Entity::from_bits(contact.by?.tag))),
        _ => None,
    });
    assert_eq!(hit, Some((app.ship("post"), entity)));
}

#[test]
fn a_host_driven_ship_goes_where_its_transform_does() {
    let mut app = headless(battle(PAIR));
    app.add_systems(FixedUpdate, |mut own: Single<&mut Transform, With<HostDriven>>| own.translation.y += 2.0);
    let start = Transform::from_xyz(0.0, 100.0, 0.0);
    let entity = app.world_mut().spawn((Enlist::new("dart", "blue"), HostDriven::default(), start)).id();
    app.ticks(10);
    assert_eq!(app.world().get::<Transform>(entity).unwrap().translation.y, 120.0);
    let ship = status(&app, entity);
    assert!(ship.pose.position.abs_diff_eq(DVec3::Y * 120.0, 1e-9), "{:?}", ship.pose);
    assert!(ship.velocity.abs_diff_eq(DVec3::Y * 120.0, 1e-9), "2 m a tick is 120 m/s, not {}", ship.velocity);

    app.world_mut().get_mut::<Transform>(entity).unwrap().translation.x = 9000.0;
    app.world_mut().get_mut::<HostDriven>(entity).unwrap().teleport();
    app.ticks(1);
    let ship = status(&app, entity);
    assert_eq!((ship.pose.position.x, ship.velocity.x), (9000.0, 0.0));
}

#[test]
fn a_ship_that_the_host_lets_go_flies_itself_again() {
    let mut app = headless(battle(PAIR));
    let own = (HostDriven::default(), Pilot(Controls { throttle: 1.0, ..default() }));
    let entity = app.world_mut().spawn((Enlist::new("dart", "blue"), own, Transform::from_xyz(0.0, 100.0, 0.0))).id();
    app.ticks(60);
    assert_eq!(status(&app, entity).pose.position.z, 0.0);
    app.world_mut().entity_mut(entity).remove::<HostDriven>();
    app.ticks(60);
    assert!(status(&app, entity).pose.position.z < -20.0);
}

#[test]
fn a_hull_is_the_entitys_own_meshes_once_they_have_loaded() {
    let mut app = headless(battle(PAIR));
    app.init_resource::<Assets<Mesh>>();
    let mesh = app.world().resource::<Assets<Mesh>>().reserve_handle();
    let mut spawn = |y| {
        let wing = (Mesh3d(mesh.clone()), Transform::from_xyz(10.0, 0.0, 0.0));
        let placed = Transform::from_xyz(0.0, y, 0.0).with_scale(Vec3::splat(2.0));
        app.world_mut().spawn((Enlist::new("dart", "blue"), HullFromMeshes, placed, children![wing])).id()
    };
    let (first, second) = (spawn(100.0), spawn(200.0));
    app.ticks(1);
    assert_eq!(app.count::<Ship>(), 2);

    app.world_mut().resource_mut::<Assets<Mesh>>().insert(&mesh, Cuboid::new(4.0, 1.0, 6.0).into()).unwrap();
    app.ticks(1);
    let kind = status(&app, first).kind;
    assert_eq!(kind, status(&app, second).kind, "ships of one shape share a type");
    let battle = app.battle();
    let kind = &battle.catalog()[kind];
    assert_eq!((kind.bounds.min, kind.bounds.max), (DVec3::new(16.0, -1.0, -6.0), DVec3::new(24.0, 1.0, 6.0)));
    assert_eq!(kind.mounts.len(), 1, "it keeps its type's gun");
}

#[test]
fn a_mesh_of_lines_is_no_hull() {
    let lines = Mesh::from(Segment3d::new(Vec3::ZERO, Vec3::X));
    assert_eq!(shape_from_mesh(&lines, default()).unwrap_err(), "its mesh is not a list of triangles");
}

#[test]
fn an_entity_that_keeps_its_damage_is_told_of_each_shot_and_loses_nothing() {
    let mut app = headless(battle(PAIR));
    let own = (Enlist::new("dart", "blue").keeping_damage(), HostDriven::default());
    let (entity, post) = (app.world_mut().spawn((own, Transform::from_xyz(0.0, 0.0, -300.0))).id(), app.ship("post"));
    app.battle().command(post, Command::Fire(1.0)).unwrap();
    app.ticks(90);
    let heard = app.world().resource::<Heard>().0.iter();
    let told =
        heard.filter(|event| matches!(event.kind, EventKind::Glanced { why: Harmless::HostDecides, .. })).count();
    assert_eq!((told, status(&app, entity).integrity), (5, 1.0));
    app.world_mut().entity_mut(entity).remove::<HostDriven>();
    assert_eq!(status(&app, entity).systems, Systems { damage: false, ..default() });
}

#[test]
fn the_engines_ships_bounce_off_an_obstacle_that_the_host_drives() {
    let mut app = headless(battle(&format!("ships.wall = {{ radius = 20, obstacle = true }}{PAIR}")));
    app.world_mut().spawn((Enlist::new("wall", "neutral"), HostDriven::default(), Transform::from_xyz(50.0, 0.0, 0.0)));
    app.ticks(60);
    assert_eq!(status(&app, app.entity("runner")).velocity.x.round(), -60.0);
}

#[test]
fn a_warp_carries_a_host_driven_entity_and_leaves_it_where_it_arrives() {
    let mut app = headless(battle(PAIR));
    let fly = |mut own: Single<&mut Transform, (With<HostDriven>, Without<TakenOver>)>| own.translation.y += 1.0;
    app.add_systems(FixedUpdate, fly);
    let start = Transform::from_xyz(5000.0, 0.0, 0.0);
    let entity = app.world_mut().spawn((Enlist::new("dart", "red"), HostDriven::default(), start)).id();
    app.ticks(1);
    let (ship, target) = (status(&app, entity).id, app.ship("post"));
    app.battle().command(ship, Command::Order(Order::WarpOut { target, sequence: 1 })).unwrap();
    app.ticks(1);
    assert!(app.world().entity(entity).contains::<TakenOver>());
    while app.world().entity(entity).contains::<TakenOver>() {
        assert!(app.battle().time() < 20.0);
        app.ticks(1);
    }
    app.ticks(1);
    let (ship, shown) = (status(&app, entity), app.world().get::<Transform>(entity).unwrap().translation);
    assert!(shown.length() < 1000.0 && shown.abs_diff_eq(ship.pose.position.as_vec3(), 1e-3), "{shown}");
    assert!(
        ship.velocity.abs_diff_eq(DVec3::Y * 60.0, 0.01),
        "the way there is no part of its speed: {}",
        ship.velocity
    );
}

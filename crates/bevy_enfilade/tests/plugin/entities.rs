//! Ships as entities, and where they are placed.

use bevy::math::DVec3;
use bevy_enfilade::enfilade::{Command, EventKind, ShipTypeId, Spawn, TeamId};

use super::*;

fn dart_at(x: f64) -> Spawn {
    Spawn::new(ShipTypeId::of("dart"), TeamId(0), [x, 0.0, 0.0])
}

#[test]
fn each_ship_has_one_entity_with_its_name() {
    let mut app = headless(battle(PAIR));
    assert_eq!(app.count::<Ship>(), 2);
    let post = app.world().entity(app.entity("post"));
    assert_eq!(post.get::<Name>().unwrap().as_str(), "post");
    assert_eq!(post.get::<Transform>().unwrap().translation, Vec3::new(0.0, 0.0, -200.0));
}

#[test]
fn a_ship_that_takes_anothers_slot_gets_an_entity_of_its_own() {
    let mut app = headless(battle(PAIR));
    let (post, old) = (app.ship("post"), app.entity("post"));
    app.battle().command(post, Command::Remove).unwrap();
    app.battle().tick();
    let ship = app.battle().spawn(dart_at(500.0)).unwrap();
    assert_eq!(ship.slot(), post.slot());
    app.ticks(0);
    let entities = app.world().resource::<ShipEntities>();
    assert_eq!(entities.get(post), None);
    assert_eq!(app.world().get::<Ship>(entities.get(ship).unwrap()), Some(&Ship(ship)));
    assert!(app.world().get_entity(old).is_err());
}

#[test]
fn a_ships_last_event_still_finds_its_entity() {
    #[derive(Resource)]
    struct Last(String);
    let mut app = headless(battle(PAIR));
    let read = |mut events: MessageReader<BattleEvent>,
                entities: Res<ShipEntities>,
                names: Query<&Name>,
                mut commands: Commands| {
        for event in events.read() {
            if let EventKind::Removed { ship, .. } = event.kind {
                commands.insert_resource(Last(names.get(entities.get(ship).unwrap()).unwrap().to_string()));
            }
        }
    };
    app.add_systems(Update, read);
    let post = app.ship("post");
    app.battle().command(post, Command::Destroy).unwrap();
    (0..40).for_each(|_| app.ticks(10));
    assert_eq!(app.world().resource::<Last>().0, "post");
    assert_eq!(app.count::<Ship>(), 1);
}

#[test]
fn despawning_an_entity_removes_its_ship() {
    let mut app = headless(battle(PAIR));
    let (post, entity) = (app.ship("post"), app.entity("post"));
    app.world_mut().despawn(entity);
    app.ticks(1);
    assert!(app.battle().ship(post).is_err());
    assert_eq!(app.count::<Ship>(), 1);
}

#[test]
fn a_restart_replaces_the_entities_and_harms_no_new_ship() {
    let mut app = headless(battle(PAIR));
    app.ticks(30);
    let (runner, post) = (app.entity("runner"), app.entity("post"));
    app.insert_resource(battle(PAIR));
    app.world_mut().despawn(post);
    app.ticks(1);
    assert!(app.world().get_entity(runner).is_err());
    assert_eq!((app.count::<Ship>(), app.battle().ships().count()), (2, 2));
}

#[test]
fn removing_the_battle_clears_its_entities_and_its_frame() {
    let mut app = headless(battle(PAIR));
    app.world_mut().remove_resource::<Battle>();
    app.ticks(1);
    assert_eq!(app.count::<Ship>(), 0);
    assert!(app.world().resource::<BattleFrame>().ships.is_empty());
}

#[test]
fn entities_follow_a_rollback() {
    let mut app = headless(battle(PAIR));
    let (snapshot, post) = (app.battle().clone(), app.ship("post"));
    app.battle().command(post, Command::Remove).unwrap();
    app.battle().spawn(dart_at(500.0)).unwrap();
    app.battle().spawn(dart_at(900.0)).unwrap();
    app.ticks(2);
    assert_eq!(app.count::<Ship>(), 3);
    **app.battle() = snapshot;
    app.ticks(1);
    assert_eq!((app.count::<Ship>(), app.battle().ships().count()), (2, 2));
    assert_eq!(app.world().get::<Ship>(app.entity("post")), Some(&Ship(post)));
}

#[test]
fn the_origin_follows_the_camera_so_that_far_ships_keep_their_millimetres() {
    let mut app = headless(no_ships());
    let ship = app.battle().team("blue").and_then(|_| app.battle().spawn(dart_at(1e9 + 0.001))).unwrap();
    let camera =
        app.world_mut().spawn((BattleCamera::default(), WorldPose::looking([1e9, 0.0, 20.0], DVec3::ZERO))).id();
    app.ticks(0);
    let place = |entity| app.world().get::<Transform>(entity).unwrap().translation;
    assert_eq!(place(camera), Vec3::ZERO);
    let entity = app.world().resource::<ShipEntities>().get(ship).unwrap();
    assert!(place(entity).abs_diff_eq(Vec3::new(0.001, 0.0, -20.0), 1e-6), "{}", place(entity));
}

#[test]
fn a_camera_with_only_a_transform_leaves_the_origin_alone() {
    let mut app = headless(battle(PAIR));
    app.world_mut().spawn((BattleCamera::default(), Transform::from_xyz(50.0, 0.0, 0.0)));
    app.ticks(1);
    assert_eq!(*app.world().resource::<Origin>(), Origin(DVec3::ZERO));
}

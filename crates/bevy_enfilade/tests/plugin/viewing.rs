//! Watching a battle, with everything but the GPU.

use bevy_enfilade::enfilade::{LooseShot, WeaponId};

use super::*;

/// Everything that a HUD or an inspector can ask.
fn ask_everything(battle: Res<Battle>, mut camera: Single<(&mut BattleCamera, &mut WorldPose)>) {
    for ship in battle.ships() {
        let mounts = battle.mounts(ship.id).unwrap().count();
        let rest = (battle.turrets(ship.id).unwrap().count(), battle.parts(ship.id).unwrap().count());
        let lead = ship.target.and_then(|target| battle.lead_point(ship.id, target));
        let ray = battle.cast_ray(ship.pose.position, ship.pose.forward(), 5000.0, Some(ship.id));
        std::hint::black_box((mounts, rest, lead, ray, battle.outcome(), battle.hash()));
        (camera.0.cockpit, camera.1.0) = (Some(ship.id), ship.pose);
    }
}

#[test]
fn watching_a_battle_never_changes_it() {
    for (scenario, original) in [("skirmish", false), ("siege", true)] {
        let mut world = Battle::load(scenario).unwrap().clone();
        let mut app = headless(Battle::load(scenario).unwrap());
        app.insert_resource(DrawSettings { original, ..default() }).add_systems(Update, ask_everything);
        app.world_mut().spawn((BattleCamera::default(), WorldPose::default()));
        let mut most_drawn = 0;
        for _ in 0..100 {
            app.seconds(0.19);
            let scene = app.world().resource::<BattleScene>();
            most_drawn = most_drawn.max(scene.shots.len() + scene.particles.len());
        }
        assert!(most_drawn > 0, "{scenario} was seen");
        (0..app.battle().ticks()).for_each(|_| _ = world.tick());
        assert_eq!(app.battle().hash(), world.hash(), "{scenario}");
    }
}

/// A camera at the origin, with a row of shots that starts 20 m ahead of it.
fn shot_at(shots: u32, lights: usize) -> App {
    let mut app = headless(no_ships());
    app.insert_resource(DrawSettings { lights, ..default() });
    app.world_mut().spawn((BattleCamera::default(), WorldPose::default()));
    for index in (0..shots).rev() {
        let position = [0.0, 0.0, -20.0 - f64::from(index)].into();
        let weapon = WeaponId::of("needle");
        let shot = LooseShot { weapon, owner: None, position, velocity: [1.0, 0.0, 0.0].into(), lifetime: None };
        app.battle().spawn_shot(shot).unwrap();
    }
    app.ticks(10);
    app
}

#[test]
fn shots_make_no_entities_and_only_the_nearest_cast_light() {
    let [mut few, mut many] = [20, 2000].map(|shots| shot_at(shots, 8));
    assert!(many.world().resource::<BattleScene>().shots.len() >= 2000);
    assert_eq!(few.count::<Transform>(), many.count::<Transform>());
    let mut lights = many.world_mut().query_filtered::<&Transform, With<PointLight>>();
    let mut places: Vec<_> = lights.iter(many.world()).map(|light| -light.translation.z.round() as i32).collect();
    places.sort_unstable();
    assert_eq!(places, [20, 21, 22, 23, 24, 25, 26, 27]);
}

#[test]
fn effects_and_lights_go_with_their_battle() {
    let mut app = shot_at(20, 8);
    app.world_mut().remove_resource::<Battle>();
    app.ticks(1);
    assert!(app.world().resource::<BattleScene>().shots.is_empty());
    let mut lights = app.world_mut().query_filtered::<&Visibility, With<PointLight>>();
    assert_eq!(lights.iter(app.world()).collect::<Vec<_>>(), [Visibility::Hidden; 8]);
}

#[test]
fn a_battle_may_be_replaced_in_the_middle_of_a_frame() {
    let mut app = headless(Battle::load("skirmish").unwrap());
    app.world_mut().spawn((BattleCamera::default(), WorldPose::default()));
    app.ticks(900);
    let nothing =
        || bevy_enfilade::enfilade::World::new(bevy_enfilade::enfilade::Catalog::new(), default(), 0).unwrap();
    app.add_systems(Update, move |mut commands: Commands| commands.insert_resource(Battle::new(nothing())));
    app.ticks(5);
    assert!(!app.world().resource::<BattleScene>().ships.is_empty(), "the old frame is drawn to its end");
    app.ticks(5);
    assert!(app.world().resource::<BattleScene>().ships.is_empty());
}

#[test]
fn shaking_leaves_a_camera_where_its_owner_put_it() {
    let shooter = r#"
        spawn = [
            { name = "shooter", ship = "dart", team = "blue", at = [0, 0, 0], order = "drift" },
            { name = "player", ship = "dart", team = "red", at = [0, 0, -50], order = "drift", player = true },
        ]
        script = [{ time = 0, ship = "shooter", fire = 1 }]"#;
    let mut app = headless(battle(shooter));
    let pilot = Some(app.ship("player"));
    let camera = app.world_mut().spawn(BattleCamera { pilot, ..default() }).id();
    app.add_systems(Update, |camera: Single<&Transform, With<BattleCamera>>| {
        assert_eq!(camera.rotation, Quat::IDENTITY)
    });
    let shaken = (0..60).filter(|_| {
        app.ticks(1);
        app.world().get::<Transform>(camera).unwrap().rotation != Quat::IDENTITY
    });
    assert!(shaken.count() > 5);
}

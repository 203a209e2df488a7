//! The `avian` example, run with no window and no GPU.

#[path = "../../examples/avian/combat.rs"]
mod combat;
#[path = "../../examples/avian/game.rs"]
mod game;

use avian3d::prelude::{Position, RigidBodyDisabled};
use bevy::log::LogPlugin;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy_enfilade::enfilade::{EventKind, Layer, Station};

use self::game::{Class, FAR_GATE, FLEES_AT};
use super::*;

#[test]
fn a_game_of_rigid_bodies_gains_guns_turrets_shields_and_gates_in_under_50_lines() {
    let no_gpu = RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() };
    let plugins = offscreen::windowless().set(no_gpu).set(game::assets()).disable::<LogPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, game::plugin, combat::plugin)).add_plugins(listen);
    app.finish();
    app.cleanup();
    // The game's clock waits for the model, however slow the disk.
    let start = std::time::Instant::now();
    while app.world_mut().query::<&Mesh3d>().iter(app.world()).count() < 3 {
        assert!(start.elapsed().as_secs() < 60, "the model never loaded");
        app.seconds(0.0);
    }
    let run = |app: &mut App, seconds: f32| (0..seconds as u32).for_each(|_| app.ticks(60));
    run(&mut app, FLEES_AT - 1.0);

    let mut bodies = app.world_mut().query::<(Entity, &Class, &Ship)>();
    let (red, _, &Ship(ship)) = bodies.iter(app.world()).find(|(_, class, _)| class.1 == "red").unwrap();
    let catalog = app.battle().catalog().clone();
    let kind = &catalog[app.battle().ship(ship).unwrap().kind];
    assert!((kind.bounds.size().x - 10.0).abs() < 0.01, "its hull is the model's 2 units, scaled by 5");
    assert!(kind.bounds.centre().x.abs() < 0.01, "{:?}", kind.bounds);
    let heard = |app: &App, wanted: &dyn Fn(EventKind) -> bool| {
        app.world().resource::<Heard>().0.iter().any(|event| wanted(event.kind))
    };
    for station in [Station::Fixed, Station::Aimed(0)] {
        let is_from = |mount: u16| kind.mounts[usize::from(mount)].station == station;
        let stopped = |event| matches!(event, EventKind::Hit { contact, layer: Layer::Shield, .. } if contact.by.and_then(|by| by.mount).is_some_and(is_from));
        assert!(heard(&app, &stopped), "no shield stopped a shot from {station:?}");
    }
    assert!(heard(&app, &|event| matches!(event, EventKind::Pushed { .. })));

    run(&mut app, 3.0);
    assert!(app.world().entity(red).contains::<RigidBodyDisabled>());
    run(&mut app, 15.0);
    let (body, followed) =
        (app.world().get::<Position>(red).unwrap().0, app.battle().ship(ship).unwrap().pose.position);
    assert!(!app.world().entity(red).contains::<RigidBodyDisabled>() && body.distance(FAR_GATE) < 1000.0, "{body}");
    assert!(followed.as_vec3().distance(body) < 0.01, "the ship is at {followed}, and its body at {body}");
    assert!(include_str!("../../examples/avian/combat.rs").lines().count() < 50);
}

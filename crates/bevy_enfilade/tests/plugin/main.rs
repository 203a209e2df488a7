//! The plugins, in apps that are stepped by hand.

mod avian;
mod entities;
mod gates;
mod host;
mod live;
mod models;
#[path = "../../examples/screenshot/offscreen.rs"]
mod offscreen;
mod pictures;
mod rollback;
mod ticking;
mod viewing;

use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_enfilade::enfilade::{Event, ShipId};
use bevy_enfilade::enfilade_content::{Content, Scenario};
use bevy_enfilade::prelude::*;

const TYPES: &str = r#"
format = 1
weapons.needle = { kind = "gun", speed = 400, lifetime = 2, fire_rate = 5, shield_damage = 8, hull_damage = 6 }
ships.dart = { radius = 6, max_speed = 80, armour = 80, cloak = true, guns = [{ weapon = "needle", at = [0, 0, -7] }] }
"#;

/// `runner` drifts along +X at 60 m/s from the origin, and `post` stands 200 m ahead of the origin.
const PAIR: &str = r#"
spawn = [
    { name = "runner", ship = "dart", team = "blue", at = [0, 0, 0], velocity = [60, 0, 0], order = "drift" },
    { name = "post", ship = "dart", team = "red", at = [0, 0, -200], order = "drift" },
]
"#;

fn battle(rest: &str) -> Battle {
    Battle::from_scenario(&Scenario::parse(&format!("{TYPES}{rest}"), "test.toml", &default()).unwrap())
}

fn no_ships() -> Battle {
    Battle::empty(Content::parse(TYPES, "test.toml").unwrap(), 1)
}

/// Every event that has been sent.
#[derive(Resource, Default)]
struct Heard(Vec<Event>);

fn listen(app: &mut App) {
    let hear = |mut events: MessageReader<BattleEvent>, mut heard: ResMut<Heard>| {
        heard.0.extend(events.read().map(|event| event.0));
    };
    app.init_resource::<Heard>().add_systems(Update, hear);
}

/// An app with no renderer, in which time stands still until it is told otherwise.
fn headless(battle: Battle) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, EnfiladePlugins, listen))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
        .insert_resource(battle)
        .update();
    app
}

trait Stepped {
    fn playback(&mut self, change: impl Fn(&mut Playback) + Send + Sync + 'static);
    /// One frame, with this many ticks in it.
    fn ticks(&mut self, ticks: u32);
    /// One frame, of this much real time.
    fn seconds(&mut self, seconds: f64);
    fn battle(&mut self) -> Mut<'_, Battle>;
    fn ship(&self, name: &str) -> ShipId;
    fn entity(&self, name: &str) -> Entity;
    fn count<C: Component>(&mut self) -> usize;
}

impl Stepped for App {
    fn playback(&mut self, change: impl Fn(&mut Playback) + Send + Sync + 'static) {
        self.world_mut().run_system_once(move |mut playback: Playback| change(&mut playback)).unwrap();
    }

    fn ticks(&mut self, ticks: u32) {
        self.playback(move |playback| playback.step(ticks));
        self.seconds(0.0);
    }

    fn seconds(&mut self, seconds: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds))).update();
    }

    fn battle(&mut self) -> Mut<'_, Battle> {
        self.world_mut().resource_mut()
    }

    fn ship(&self, name: &str) -> ShipId {
        self.world().resource::<Battle>().named(name).unwrap()
    }

    fn entity(&self, name: &str) -> Entity {
        self.world().resource::<ShipEntities>().get(self.ship(name)).unwrap()
    }

    fn count<C: Component>(&mut self) -> usize {
        self.world_mut().query::<&C>().iter(self.world()).count()
    }
}

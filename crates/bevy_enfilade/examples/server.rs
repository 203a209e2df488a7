//! Fights a battle in real time with no window, and reports each kill. It needs none of the crate's features.
//!
//! `cargo run --release -p bevy_enfilade --example server`

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::prelude::*;
use bevy_enfilade::enfilade::EventKind;
use bevy_enfilade::prelude::*;

fn main() -> Result {
    App::new()
        .add_plugins((MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(Duration::from_millis(16))), SimulationPlugin))
        .insert_resource(Battle::load("skirmish")?)
        .add_systems(Update, report)
        .run();
    Ok(())
}

fn report(battle: Res<Battle>, mut events: MessageReader<BattleEvent>, mut exit: MessageWriter<AppExit>) {
    let name = |ship| battle.name_of(ship).unwrap_or("a stranger");
    for event in events.read() {
        if let EventKind::Destroyed { ship, by: Some(by), .. } = event.kind {
            println!("{:6.2} s  {} destroyed {}", event.time, name(by.ship), name(ship));
        }
    }
    if battle.outcome().is_some() {
        exit.write(AppExit::Success);
    }
}

//! The clock, the events and the order of systems.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};

use super::*;

#[test]
fn an_app_gives_the_bare_worlds_hash_and_events_at_any_frame_rate() {
    let mut world = Battle::load("skirmish").unwrap().clone();
    let mut app = headless(Battle::load("skirmish").unwrap());
    for frame in [0.004, 0.2, 1.0 / 60.0, 0.05, 0.0].into_iter().cycle().take(400) {
        app.seconds(frame);
    }
    let events: Vec<_> = (0..app.battle().ticks()).flat_map(|_| world.tick().to_vec()).collect();
    assert!(events.len() > 500, "the fight was joined");
    assert_eq!(app.battle().hash(), world.hash());
    assert!(app.world().resource::<Heard>().0 == events);
}

#[test]
fn a_battle_ticks_at_its_own_rate() {
    for rate in [20, 60, 100, 240] {
        let options = bevy_enfilade::enfilade_content::Options { tick_rate: Some(rate), ..default() };
        let scenario = Scenario::parse(&format!("{TYPES}{PAIR}"), "test.toml", &options).unwrap();
        let mut app = headless(Battle::from_scenario(&scenario));
        (0..10).for_each(|_| app.seconds(0.1));
        assert_eq!(app.battle().ticks(), u64::from(rate));
    }
}

#[test]
fn a_paused_battle_moves_only_when_it_is_stepped() {
    let mut app = headless(battle(PAIR));
    app.playback(|playback| playback.set_paused(true));
    app.seconds(0.2);
    assert_eq!(app.battle().ticks(), 0);
    app.playback(|playback| playback.step(1));
    app.seconds(0.2);
    app.seconds(0.2);
    assert_eq!(app.battle().ticks(), 1);
}

#[test]
fn slow_motion_runs_fewer_ticks_and_a_senseless_speed_runs_none() {
    for (speed, ticks) in [(0.25, 3), (2.0, 24), (-1.0, 0), (f64::NAN, 0)] {
        let mut app = headless(battle(PAIR));
        app.playback(move |playback| playback.set_speed(speed));
        app.seconds(0.2);
        assert_eq!(app.battle().ticks(), ticks, "at {speed}");
    }
}

#[test]
fn a_fast_battle_widens_the_hosts_limit_on_a_frame_and_then_gives_it_back() {
    let mut app = headless(battle(PAIR));
    let usual = std::time::Duration::from_millis(100);
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(usual);
    for (speed, times) in [(100.0, 100), (100.0, 100), (3.0, 3), (0.0, 1), (1.0, 1)] {
        app.playback(move |playback| playback.set_speed(speed));
        assert_eq!(app.world().resource::<Time<Virtual>>().max_delta(), usual * times, "at {speed}");
    }
}

#[test]
fn transforms_are_blended_between_ticks() {
    let mut app = headless(battle(PAIR));
    // The runner covers a metre a tick, and the picture is one tick behind the clock.
    app.seconds(10.25 / 60.0);
    let x = app.world().get::<Transform>(app.entity("runner")).unwrap().translation.x;
    assert!((x - 9.25).abs() < 1e-3, "{x}");
}

#[test]
fn no_two_systems_have_an_ambiguous_order() {
    let mut app = App::new();
    app.add_plugins((bevy::time::TimePlugin, EnfiladePlugins)).insert_resource(battle(PAIR));
    let strict = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
    let mut schedules = app.world_mut().remove_resource::<Schedules>().unwrap();
    // `First` holds Bevy's own exclusive system for messages, which it orders against nothing.
    for (label, schedule) in schedules.iter_mut().filter(|(_, schedule)| schedule.label() != First.intern()) {
        if let Err(error) = schedule.set_build_settings(strict.clone()).initialize(app.world_mut()) {
            panic!("{label:?}: {}", error.to_string(schedule.graph(), app.world()));
        }
    }
}

//! Running ticks again.

use bevy_enfilade::enfilade::{self, Command, EventKind};

use super::*;

#[test]
fn a_re_run_sends_only_the_events_that_are_new_in_it() {
    let mut app = headless(battle(PAIR));
    let (runner, post) = (app.ship("runner"), app.ship("post"));
    app.ticks(5);
    app.battle().command(runner, Command::Fire(0.01)).unwrap();
    let snapshot = enfilade::World::clone(&app.battle());
    app.ticks(8);
    let mut straight = snapshot.clone();
    let late_input = |world: &mut enfilade::World| {
        if world.ticks() == 7 {
            world.command(post, Command::Fire(0.01)).unwrap();
        }
    };
    for _ in 0..2 {
        app.battle().run_again(&snapshot, late_input);
        app.ticks(1);
    }
    for _ in 0..10 {
        late_input(&mut straight);
        straight.tick();
    }
    assert_eq!(app.battle().hash(), straight.hash());
    let shooters = app.world().resource::<Heard>().0.iter().filter_map(|event| match event.kind {
        EventKind::Fired { by, .. } => Some(by.ship),
        _ => None,
    });
    assert_eq!(shooters.collect::<Vec<_>>(), [runner, post]);
}

#[test]
fn a_save_takes_the_battles_place_and_its_ships_keep_their_entities() {
    let mut app = headless(battle(PAIR));
    app.ticks(10);
    let (save, runner) = (app.battle().save(), app.entity("runner"));
    app.ticks(300);
    let loaded = enfilade::World::load(app.battle().catalog().clone(), &save).unwrap();
    **app.battle() = loaded;
    app.ticks(1);
    assert_eq!(app.entity("runner"), runner);
    assert!((app.world().get::<Transform>(runner).unwrap().translation.x - 10.0).abs() < 1e-3);
}

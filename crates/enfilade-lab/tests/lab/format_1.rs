//! The files that the first release wrote and read, which every later one must open.

use std::path::{Path, PathBuf};

use enfilade::glam::DVec3;
use enfilade::{EventKind, Frame, WeaponId};
use enfilade_content::{Content, Options, Scenario};
use enfilade_lab::Chronicle;
use enfilade_lab::recording::{Completeness, Player, Recording, Replay, Sample};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1").join(name)
}

#[test]
fn the_pack_and_the_scenario_load() {
    let pack = Content::load(fixture("pack.toml")).unwrap();
    assert_eq!(pack.catalog[WeaponId::of("slug")].def.speed, 500.0);
    let scenario = Scenario::load(fixture("scenario.toml"), &Options::default()).unwrap();
    assert_eq!((&*scenario.name, scenario.seed, scenario.ships().len()), ("Format 1", 7, 10));
    assert_eq!(scenario.start().world.ships().count(), 10);
}

#[test]
fn the_recording_is_read_whole_with_nothing_left_out() {
    let recording = Recording::open(fixture("battle.enfr")).unwrap();
    assert_eq!((recording.completeness(), recording.ticks(), recording.duration()), (Completeness::Whole, 480, 8.0));
    let (mut samples, mut sample, mut all) = (recording.samples(), Sample::default(), Vec::new());
    while samples.read(&mut sample).unwrap() {
        all.push(sample.clone());
    }
    assert_eq!((all.len(), all.iter().map(|sample| sample.unknown).sum::<usize>()), (81, 0));
    let shows = |has: fn(&Frame) -> bool| all.iter().any(|sample| has(&sample.frame));
    assert!(shows(|frame| !frame.tunnels.is_empty()) && shows(|frame| !frame.missiles.is_empty()));
    assert!(shows(|frame| frame.ships.iter().any(|ship| ship.transit.is_some())));

    let drone = recording.scenario().ships()[1].id;
    let events = || all.iter().flat_map(|sample| &sample.events);
    let is_slug = |event: &&enfilade::Event| matches!(event.kind, EventKind::Fired { weapon, .. } if weapon == WeaponId::of("slug"));
    assert_eq!(events().filter(is_slug).count(), 4);
    let kill = events().find(|event| matches!(event.kind, EventKind::Destroyed { ship, .. } if ship == drone));
    assert!((kill.unwrap().time - 1.2).abs() < 0.02);
}

#[test]
fn the_recording_plays_and_is_reported_and_can_be_fought_again() {
    let recording = Recording::open(fixture("battle.enfr")).unwrap();
    let (mut player, mut frame) = (Player::new(&recording), Frame::default());
    player.seek(6.25);
    player.write_frame(&mut frame);
    let drifter = frame.ship(recording.scenario().ships()[2].id).unwrap();
    assert!(drifter.pose.position.distance(DVec3::new(262.5, 0.0, 0.0)) < 0.01);
    assert!(Chronicle::page_of(&recording).unwrap().contains("<td>Slug</td>"));
    // Whether it comes out the same is up to today's rules.
    assert!(Replay::new(&recording).finish().unwrap().report.ticks > 0);
}

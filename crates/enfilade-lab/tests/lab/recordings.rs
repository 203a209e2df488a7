//! Recordings, against the live battles that they are of.

use enfilade::glam::DVec3;
use enfilade::{Command, Controls, Event, Frame, Order, ShotId, World};
use enfilade_content::{Bundle, Options, Scenario, stock_scenarios};
use enfilade_lab::recording::{Completeness, Player, Recorder, Recording, RecordingError, Replay};
use serde_json::{Value, json};

pub fn gather(text: &str, sets: &[&str]) -> (Scenario, Bundle) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("range.toml"), text).unwrap();
    let options = Options { sets: sets.iter().map(|set| set.parse().unwrap()).collect(), ..Options::default() };
    Bundle::gather(folder.path().join("range.toml"), &options).unwrap()
}

fn stock(name: &str, seconds: f64, original: bool) -> (Scenario, Bundle) {
    Bundle::gather(name, &Options { duration: Some(seconds), original, ..Options::default() }).unwrap()
}

/// `after_tick` may watch the battle, or meddle in it.
pub fn record(
    (scenario, bundle): (Scenario, Bundle),
    mut after_tick: impl FnMut(&mut World, &mut Recorder<Vec<u8>>),
) -> Vec<u8> {
    let mut battle = scenario.start();
    let mut recorder = Recorder::new(Vec::new(), bundle, &battle.world).unwrap();
    while !battle.is_over() {
        battle.world.tick();
        recorder.after_tick(&battle.world).unwrap();
        after_tick(&mut battle.world, &mut recorder);
    }
    recorder.finish(&battle.world).unwrap()
}

fn live_frame(world: &World) -> Frame {
    let mut frame = Frame::default();
    world.write_frame(&mut frame, 1.0);
    frame
}

fn played_frame(player: &Player) -> Frame {
    let mut frame = Frame::default();
    player.write_frame(&mut frame);
    frame
}

fn in_order(mut frame: Frame) -> Value {
    frame.shots.sort_by_key(|shot| shot.id);
    frame.missiles.sort_by_key(|missile| missile.id);
    json!(frame)
}

/// It goes by field, so it covers any that is added.
#[track_caller]
fn assert_near(played: &Value, live: &Value, path: &dyn Fn() -> String) {
    match (played, live) {
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).enumerate().for_each(|(at, (a, b))| assert_near(a, b, &|| format!("{}.{at}", path())));
        }
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.iter().for_each(|(key, a)| assert_near(a, &b[key], &|| format!("{}.{key}", path())));
        }
        (Value::Number(a), Value::Number(b)) if a.is_f64() => {
            assert!((a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 0.03, "{}: {a}, not {b}", path());
        }
        _ => assert!(played == live, "{}: {:.300}, not {:.300}", path(), played.to_string(), live.to_string()),
    }
}

#[test]
fn every_stock_scenario_plays_as_it_was_fought_and_replays_the_same() {
    let names = stock_scenarios().into_iter().map(|scenario| scenario.name).filter(|name| *name != "armada");
    for (name, original) in names.map(|name| (name, false)).chain([("skirmish", true)]) {
        let (mut frames, mut events, mut hash) = (Vec::new(), Vec::<Event>::new(), 0);
        let file = record(stock(name, 18.0, original), |world, _| {
            events.extend(world.events());
            if world.ticks() % (u64::from(world.rules().tick_rate) * 17 / 10) == 0 {
                frames.push((world.time(), live_frame(world)));
            }
            hash = if world.time() >= 18.0 || world.outcome().is_some() { world.hash() } else { 0 };
        });
        let recording = Recording::from_bytes(file).unwrap();
        let (mut player, mut played) = (Player::new(&recording), Vec::new());
        for (time, live) in frames {
            player.advance(time, &mut played);
            assert_near(&in_order(played_frame(&player)), &in_order(live), &|| format!("{name} at {time}"));
        }
        player.advance(f64::INFINITY, &mut played);
        assert_eq!(played.len(), events.len(), "{name}");
        for (played, live) in played.iter().zip(&events).step_by(1 + events.len() / 3000) {
            assert_near(&json!(played), &json!(live), &|| format!("{name}, {:?}", live.id));
        }
        let replayed = Replay::new(&recording).finish().unwrap();
        assert_eq!((replayed.difference, replayed.report.hash), (None, hash), "{name}");
    }
}

#[test]
fn between_samples_ships_and_shots_are_where_they_were() {
    let mut frames = Vec::new();
    let file = record(stock("skirmish", 30.0, false), |world, _| {
        frames.extend((world.ticks() % 6 == 2).then(|| live_frame(world)));
    });
    let mut player = Player::new(&Recording::from_bytes(file).unwrap());
    let (mut misses, mut shots, mut lost) = (Vec::new(), 0, 0);
    for live in &frames {
        player.seek(live.time);
        let played = played_frame(&player);
        let miss =
            |ship: &enfilade::ShipFrame| played.ship(ship.id).unwrap().pose.position.distance(ship.pose.position);
        misses.extend(live.ships.iter().map(miss));
        for shot in &live.shots {
            let found = played.shots.iter().find(|other| other.id == shot.id);
            assert!(found.is_none_or(|found| found.position.distance(shot.position) < 0.05));
            (shots, lost) = (shots + 1, lost + usize::from(found.is_none()));
        }
    }
    misses.sort_by(f64::total_cmp);
    assert!(misses[misses.len() * 99 / 100] < 0.1, "{:?}", &misses[misses.len() * 98 / 100..]);
    assert!(shots > 1000 && lost * 100 < shots, "{lost} of {shots}");
}

#[test]
fn a_shot_that_lives_between_two_samples_is_seen() {
    // It flies 95 m at 2 km/s, so it is gone by 0.0475 s.
    let file = record(gather(crate::RANGE, &["weapons.slug.speed=2000"]), |_, _| {});
    let mut player = Player::new(&Recording::from_bytes(file).unwrap());
    player.seek(0.03);
    let shots = played_frame(&player).shots;
    assert_eq!(shots.iter().map(|shot| shot.id).collect::<Vec<_>>(), [ShotId(0)]);
    assert!(shots[0].position.distance(DVec3::NEG_Z * 60.0) < 0.01);
    player.seek(0.06);
    assert!(played_frame(&player).shots.is_empty());
}

#[test]
fn a_seek_in_either_direction_shows_what_playing_does() {
    let recording = Recording::from_bytes(record(stock("skirmish", 30.0, false), |_, _| {})).unwrap();
    let mut seeker = Player::new(&recording);
    for time in [21.37, 5.0, 4.95, 29.99, 0.0, 15.02, 15.5, 1e9] {
        let mut player = Player::new(&recording);
        player.advance(time, &mut Vec::new());
        seeker.seek(time);
        assert_eq!(played_frame(&seeker), played_frame(&player), "{time}");
        assert_eq!(seeker.time(), time.min(recording.duration()));
    }
}

#[test]
fn commands_are_replayed_and_one_that_went_unrecorded_is_found_at_its_tick() {
    let flown = |is_sly: bool| {
        let (scenario, bundle) = gather(crate::RANGE, &[]);
        let gunner = scenario.ships()[0].id;
        let file = record((scenario, bundle), |world, recorder| match world.ticks() {
            130 => recorder.command(world, gunner, Command::ReplaceOrders(Order::Manual)).unwrap(),
            200 => recorder
                .command(world, gunner, Command::Controls(Controls { fire: true, ..Controls::default() }))
                .unwrap(),
            201 => assert!(recorder.command(world, gunner, Command::SelectGroup(9)).is_err()),
            333 if is_sly => {
                world.command(gunner, Command::Controls(Controls { yaw: 1.0, ..Controls::default() })).unwrap()
            }
            600 => recorder.command(world, gunner, Command::Targetable(false)).unwrap(),
            _ => {}
        });
        Replay::new(&Recording::from_bytes(file).unwrap()).finish().unwrap()
    };
    let honest = flown(false);
    // Four by the script, and then two a second from 3.33 s to 10 s.
    assert_eq!((honest.difference, honest.report.ships[0].shots_fired), (None, 4 + 14));
    assert_eq!(flown(true).difference.map(|difference| difference.tick), Some(333));
}

#[test]
fn a_command_after_the_last_tick_is_kept_when_the_last_sample_sends_its_batch() {
    // It ends between two samples, and the pause makes that batch overdue.
    let (scenario, bundle) = gather(crate::RANGE, &["duration=1.05"]);
    let gunner = scenario.ships()[0].id;
    let file = record((scenario, bundle), |world, recorder| {
        if world.ticks() == 63 {
            recorder.command(world, gunner, Command::Targetable(false)).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(250));
        }
    });
    assert_eq!(Replay::new(&Recording::from_bytes(file).unwrap()).finish().unwrap().difference, None);
}

#[test]
fn a_file_cut_anywhere_plays_up_to_the_cut_and_changed_bytes_are_noticed() {
    let file = record(stock("skirmish", 20.0, false), |_, _| {});
    let mut lengths = Vec::new();
    for cut in (0..file.len()).step_by(file.len() / 23).chain([file.len() - 1]) {
        let mut changed = file.clone();
        changed[cut] ^= 0x10;
        match (Recording::from_bytes(file[..cut].to_vec()), Recording::from_bytes(changed)) {
            (Ok(short), Ok(damaged)) => {
                assert_eq!((short.completeness(), damaged.completeness()), (Completeness::Cut, Completeness::Damaged));
                let (mut player, replayed) = (Player::new(&short), Replay::new(&short).finish().unwrap());
                player.seek(1e9);
                assert_eq!((player.time(), damaged.duration()), (short.duration(), short.duration()));
                assert_eq!((replayed.difference, replayed.report.ticks), (None, short.ticks()));
                lengths.push(short.duration());
            }
            (Err(short), Err(_)) => {
                assert!(
                    lengths.is_empty() && matches!(short, RecordingError::NoBattle | RecordingError::NotARecording)
                );
            }
            _ => panic!("a cut and a change at {cut} should leave as much as each other"),
        }
    }
    assert!(lengths.is_sorted() && lengths[0] <= 5.0 && lengths.last() == Some(&20.0), "{lengths:?}");
}

#[test]
fn a_recorder_that_is_dropped_leaves_all_its_samples() {
    let (scenario, bundle) = gather(crate::RANGE, &[]);
    let (file, mut world) = (tempfile::NamedTempFile::new().unwrap(), scenario.start().world);
    let mut recorder = Recorder::new(file.reopen().unwrap(), bundle, &world).unwrap();
    for _ in 0..64 {
        world.tick();
        recorder.after_tick(&world).unwrap();
    }
    drop(recorder);
    let recording = Recording::open(file.path()).unwrap();
    assert_eq!((recording.completeness(), recording.ticks()), (Completeness::Cut, 60));
}

#[test]
fn a_later_format_is_named() {
    let mut file = record(gather(crate::RANGE, &["duration=0"]), |_, _| {});
    assert_eq!(Recording::from_bytes(file.clone()).unwrap().ticks(), 0);
    file[12] = 2;
    assert!(matches!(Recording::from_bytes(file), Err(RecordingError::Format(2))));
}

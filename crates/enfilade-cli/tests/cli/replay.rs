//! `run --record`, `--report` and `replay`.

use std::process::Stdio;
use std::time::Duration;

use enfilade_content::{Bundle, Options};
use enfilade_lab::recording::{Recorder, Recording};
use serde_json::{Value, json};

use crate::{Folder, RANGE, assert_has};

#[test]
fn a_replay_needs_no_file_but_the_recording_and_prints_what_the_run_did() {
    let folder = Folder::with(RANGE);
    let options = "range.toml --seed 3 --original --set weapons.needle.fire_rate=2";
    let ran = folder.print(&format!("run {options} --json --record a.enfr --events a.jsonl --report a.html"));
    assert_eq!(ran, folder.print(&format!("run {options} --json")));
    std::fs::remove_file(folder.path("range.toml")).unwrap();
    assert_eq!(folder.print("replay a.enfr --json --events b.jsonl --report b.html"), ran);
    assert_eq!(folder.read("a.jsonl"), folder.read("b.jsonl"));
    assert_has(&folder.print("replay a.enfr"), &["Gunnery range", "All 3,000 ticks are the same"]);
    ["a.html", "b.html"].into_iter().for_each(|page| assert_has(&folder.read(page), &["<h1>Gunnery range</h1>"]));
    assert!(!folder.path("a.enfr.part").exists());
}

#[test]
fn the_first_tick_that_differs_is_named() {
    let folder = Folder::with(RANGE);
    let (scenario, bundle) = Bundle::gather(folder.path("range.toml"), &Options::default()).unwrap();
    let (mut world, shooter) = (scenario.start().world, scenario.ships()[0].id);
    let mut recorder = Recorder::new(Vec::new(), bundle, &world).unwrap();
    for tick in 0..200 {
        // As if the rules had changed since.
        if tick == 90 {
            world.command(shooter, enfilade::Command::Armour(enfilade::Quadrants::all(79.0))).unwrap();
        }
        world.tick();
        recorder.after_tick(&world).unwrap();
    }
    std::fs::write(folder.path("a.enfr"), recorder.finish(&world).unwrap()).unwrap();
    let ran = folder.run("replay a.enfr --json --report a.html");
    assert_eq!(
        (ran.code, &ran.out.parse::<Value>().unwrap()["difference"]),
        (Some(1), &json!({"tick": 90, "time": 1.5}))
    );
    assert_has(&ran.err, &["first differs at tick 90 (1.500 s)"]);
    assert_has(&folder.read("a.html"), &["stopped at 3.3 s"]);
}

#[test]
fn a_run_that_is_killed_spoils_no_earlier_file_and_leaves_one_that_replays() {
    let folder = Folder::with(RANGE);
    folder.print("run range.toml --duration 1 --record a.enfr");
    std::fs::write(folder.path("a.enfr.part"), "earlier").unwrap();
    let earlier = || ["a.enfr", "a.enfr.part"].map(|name| std::fs::read(folder.path(name)).unwrap());
    let before = earlier();
    let mut run =
        folder.command("run range.toml --duration 1e7 --record a.enfr").stdout(Stdio::null()).spawn().unwrap();
    while run.try_wait().unwrap().is_none() && Recording::open(folder.path("a.enfr.2.part")).is_err() {
        std::thread::sleep(Duration::from_millis(5));
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_eq!(earlier(), before);
    let ran = folder.run("replay a.enfr.2.part --json");
    assert_eq!((ran.code, &ran.out.parse::<Value>().unwrap()["ending"]), (Some(0), &json!("stopped")));
    assert_has(&ran.err, &["is cut short after tick"]);
}

#[test]
fn what_cannot_be_replayed_or_written_is_told() {
    let folder = Folder::with(RANGE);
    folder.print("run range.toml --record a.enfr");
    let mut bytes = std::fs::read(folder.path("a.enfr")).unwrap();
    std::fs::write(folder.path("short.enfr"), &bytes[..500]).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(folder.path("damaged.enfr"), bytes).unwrap();
    for (arguments, cause) in [
        ("replay range.toml", "it is not a recording"),
        ("replay nowhere.enfr", "cannot replay nowhere.enfr"),
        ("replay short.enfr", "before its battle begins"),
        ("replay damaged.enfr", "is damaged after tick 1800"),
        ("replay a.enfr --report a.enfr", "one of the files being read"),
        ("run range.toml --record range.toml", "one of the files being read"),
        ("run range.toml --record b --report ./b", "two options would both write"),
        ("run range.toml --record no/folder", "cannot write no/folder"),
        #[cfg(target_os = "linux")]
        ("run range.toml --record /dev/full", "No space left"),
    ] {
        let ran = folder.run(arguments);
        assert_eq!(ran.code, Some(1), "{arguments}");
        assert_has(&ran.err, &[cause]);
    }
    assert_eq!(folder.read("range.toml"), RANGE);
}

#[test]
fn a_page_on_standard_output_has_nothing_after_it() {
    let folder = Folder::with(RANGE);
    folder.print("run range.toml --duration 1 --record a.enfr");
    folder.print("replay a.enfr --report a.html");
    for options in ["", "--json"] {
        assert_eq!(folder.print(&format!("replay a.enfr --report - {options}")), folder.read("a.html"));
    }
}

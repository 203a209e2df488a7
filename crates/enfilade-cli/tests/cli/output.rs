use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::{Folder, RANGE, assert_has};

/// It would run for hours.
const ENDLESS: &str = "run range.toml --duration 1e7 --set script.0.fire=1e7";
/// A line of the first release's.
const EARLIER: &str = "{\"time\":2.5,\"type\":\"destroyed\",\"ship\":\"a\",\"by\":null}\n";

#[test]
fn events_replace_an_earlier_file_and_leave_no_draft() {
    let folder = Folder::with(RANGE);
    fs::write(folder.path("log.jsonl"), EARLIER).unwrap();
    folder.print("run range.toml --events log.jsonl");
    let log = folder.read("log.jsonl");
    assert_eq!(log.lines().filter(|line| line.contains("\"type\":\"shot_fired\"")).count(), 110);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_run_leaves_the_earlier_file_as_it_was_and_no_draft() {
    let folder = Folder::with(RANGE);
    fs::write(folder.path("log.jsonl"), EARLIER).unwrap();
    let mut child = folder.command(&format!("{ENDLESS} --events log.jsonl")).spawn().unwrap();
    let (open_files, place) = (format!("/proc/{}/fd", child.id()), folder.0.path().canonicalize().unwrap());
    let is_draft = |file: &std::path::Path| {
        file.read_link().is_ok_and(|to| to.starts_with(&place)) && file.metadata().is_ok_and(|it| it.len() > 50_000)
    };
    while !fs::read_dir(&open_files).unwrap().any(|file| is_draft(&file.unwrap().path())) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("log.jsonl"), EARLIER);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn events_on_standard_output_come_before_the_result_even_in_a_file() {
    for target in ["-", "/dev/stdout"] {
        let folder = Folder::with(RANGE);
        let out = fs::File::create(folder.path("out")).unwrap();
        assert!(
            folder.command(&format!("run range.toml --json --events {target}")).stdout(out).status().unwrap().success()
        );
        let out = folder.read("out");
        assert_eq!(out.lines().count(), 111);
        assert_has(out.lines().last().unwrap(), &["\"hash\""]);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(RANGE);
    let mut command = folder.command(&format!("{ENDLESS} --events -"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_has(&BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), &["shot_fired"]);
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_closed_pipe_loses_no_file_and_changes_no_exit_code() {
    let folder = Folder::with(RANGE);
    let unread = |arguments: &str| {
        let (_, pipe) = std::io::pipe().unwrap();
        folder.command(arguments).stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap().code()
    };
    folder.print("run range.toml --duration 200 --set script.0.fire=200 --record whole.enfr");
    for (arguments, file) in [
        ("run range.toml --duration 200 --set script.0.fire=200 --events - --record a.enfr", "a.enfr"),
        ("run range.toml --duration 200 --set script.0.fire=200 --events - --report a.html", "a.html"),
        ("run range.toml --record - --events a.jsonl", "a.jsonl"),
        ("replay whole.enfr --report - --events b.jsonl", "b.jsonl"),
        ("sweep range.toml --seeds 1 --out - --report b.html", "b.html"),
        ("sweep range.toml --seeds 1 --report - --out a.csv", "a.csv"),
        ("merge a.csv --out - --report c.html", "c.html"),
    ] {
        assert_eq!(unread(arguments), Some(0), "{arguments}");
        assert!(folder.path(file).metadata().unwrap().len() > 0);
    }
    assert_eq!(folder.print("replay a.enfr"), folder.print("replay whole.enfr"));
    let hopeless = "tune range.toml --vary duration=0.1..0.2 --team red --seeds 9";
    let codes = ["list", "schema", "--help", "check nowhere.toml", hopeless, "fly"].map(unread);
    assert_eq!(codes, [0, 0, 0, 1, 1, 2].map(Some));
}

#[test]
fn events_that_cannot_be_written_are_exit_1_and_harm_nothing() {
    let folder = Folder::with(RANGE);
    let full_disk = cfg!(target_os = "linux").then_some("/dev/full");
    for target in ["nowhere/log.jsonl", ".", "./range.toml"].into_iter().chain(full_disk) {
        let ran = folder.run(&format!("run range.toml --events {target}"));
        assert_eq!(ran.code, Some(1), "{target}");
        assert_has(&ran.err, &[target]);
    }
    assert_eq!(folder.read("range.toml"), RANGE);
}

use std::fs;

use serde_json::{Value, json};

use crate::{Folder, assert_has};

pub const SHOT: &str = include_str!("shot.toml");
pub const SWEEP: &str =
    "sweep range.toml --vary weapons.slug.spread=4..8:2 --vary weapons.slug.damage=9.5,10 --seeds 5";

/// The share of a cone that a sphere of radius 10 fills from 100 away.
pub fn chance(spread: f64) -> f64 {
    ((1.0 - 0.1f64.asin().cos()) / (1.0 - spread.to_radians().cos())).min(1.0)
}

/// The command must fail with these words, and leave the file as it was.
#[track_caller]
pub fn assert_refused(folder: &Folder, arguments: &str, file: &str, phrases: &[&str]) {
    let (before, ran) = (fs::read(folder.path(file)).ok(), folder.run(arguments));
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{arguments}");
    assert_has(&ran.err, phrases);
    assert_eq!(fs::read(folder.path(file)).ok(), before);
}

#[test]
fn win_rates_agree_with_the_geometry() {
    let printed = Folder::with(SHOT).print("sweep range.toml --vary weapons.slug.spread=5,8,14 --seeds 600 --json");
    let summary: Value = printed.parse().unwrap();
    for (point, spread) in summary["points"].as_array().unwrap().iter().zip([5.0, 8.0, 14.0]) {
        let [red, blue] = [0, 1].map(|team| point["teams"][team]["wins"]["count"].as_f64().unwrap());
        let (expected, error) = (600.0 * chance(spread), (600.0 * chance(spread) * (1.0 - chance(spread))).sqrt());
        assert!((red - expected).abs() <= 4.0 * error, "{red} at {spread}");
        assert_eq!((blue, point["draws"]["count"].as_f64()), (0.0, Some(600.0 - red)));
    }
}

#[test]
fn each_row_is_the_battle_that_run_fights_on_any_number_of_threads() {
    let folder = Folder::with(SHOT);
    let csv = folder.print(&format!("{SWEEP} --out - --threads 3"));
    assert_eq!(csv, folder.print(&format!("{SWEEP} --out - --threads 1")));
    assert!(csv.starts_with("weapons.slug.spread,weapons.slug.damage,seed,winner,time,hash,"));
    assert_eq!(csv.lines().count(), 1 + 3 * 2 * 5);
    for line in csv.lines().skip(1).step_by(7) {
        let [spread, damage, seed, winner, time, hash, ..] = line.split(',').collect::<Vec<_>>()[..] else { panic!() };
        let sets = format!("--set weapons.slug.spread={spread} --set weapons.slug.damage={damage}");
        let run = folder.json(&format!("range.toml {sets} --seed {seed}"));
        assert_eq!((run["winner"].as_str().unwrap_or(""), run["hash"].as_str()), (winner, Some(hash)));
        assert_eq!(run["time"].as_f64(), time.parse().ok());
    }
}

#[test]
fn a_killed_sweep_resumes_to_the_result_of_an_unbroken_one() {
    let folder = Folder::with(SHOT);
    let long = "sweep range.toml --vary weapons.slug.spread=20,30 --duration 30 --seeds 150 --out";
    let mut child = folder.command(&format!("{long} cut.csv --threads 1")).spawn().unwrap();
    while fs::read_to_string(folder.path("cut.csv")).unwrap_or_default().lines().count() < 4 {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.read("cut.csv").lines().count() < 301);
    assert_eq!(folder.print(&format!("{long} cut.csv")), folder.print(&format!("{long} whole.csv")));
    assert_eq!(folder.read("cut.csv"), folder.read("whole.csv"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn a_sweep_resumes_from_a_torn_row_and_fights_only_what_is_missing() {
    let folder = Folder::with(SHOT);
    let whole = folder.print(&format!("{SWEEP} --out -"));
    let header = whole.find('\n').unwrap();
    for cut in [0, header + 1, header + 9, whole.len() / 2, whole.len() - 3, whole.len() - 1] {
        fs::write(folder.path("cut.csv"), &whole[..cut]).unwrap();
        folder.print(&format!("{SWEEP} --out cut.csv"));
        assert_eq!(folder.read("cut.csv"), whole, "{cut}");
    }
    let options = enfilade_content::Options::default();
    let sweep = enfilade_lab::sweep::Sweep::new(&folder.path("range.toml"), &options, Vec::new(), 9).unwrap();
    let (out, told) = (folder.path("nine.csv"), std::sync::Mutex::new(Vec::new()));
    sweep.run(enfilade_lab::sweep::Shard::WHOLE, Some(&out), &|_, _| {}).unwrap();
    fs::write(&out, folder.read("nine.csv").split_inclusive('\n').take(1 + 8).collect::<String>()).unwrap();
    sweep.run(enfilade_lab::sweep::Shard::WHOLE, Some(&out), &|done, _| told.lock().unwrap().push(done)).unwrap();
    assert_eq!(told.into_inner().unwrap(), [8, 9]);
}

#[test]
fn it_resumes_only_onto_the_same_sweep() {
    let folder = Folder::with(SHOT);
    let again = format!("{SWEEP} --out out.csv");
    folder.print(&again);
    for (other, cause) in [
        (again.replace("--seeds 5", "--seeds 6"), "30 battles, not 36"),
        (again.replace("9.5", "9"), "the values"),
        (again.replace("slug.damage", "slug.speed"), "it varies"),
        (format!("{again} --seed 1"), "the seeds"),
        (format!("{again} --original"), "the options"),
        (format!("{again} --shard 1/2"), "holds shard 1/1"),
        (format!("{again} --report out.csv"), "out.csv"),
    ] {
        assert_refused(&folder, &other, "out.csv", &["out.csv", cause]);
    }
    fs::write(folder.path("range.toml"), format!("\u{feff}# A remark.\n{SHOT}").replace('\n', "\r\n")).unwrap();
    folder.print(&again);
    fs::write(folder.path("range.toml"), SHOT.replace("radius = 10", "radius = 11")).unwrap();
    assert_refused(&folder, &again, "out.csv", &["the content"]);
}

#[test]
fn it_overwrites_no_other_file_and_none_that_is_in_use() {
    let folder = Folder::with(SHOT);
    let annotated = folder.print(&format!("{SWEEP} --out -")).replace("check\n", "check,remarks\n");
    for text in ["no line end", "a,b\n1,2\n", "seed,winner\n1,red\n", &annotated] {
        fs::write(folder.path("mine.csv"), text).unwrap();
        assert_refused(&folder, &format!("{SWEEP} --out mine.csv"), "mine.csv", &["mine.csv", "left as it was"]);
    }
    for option in ["--out", "--report"] {
        assert_refused(&folder, &format!("{SWEEP} {option} range.toml"), "range.toml", &["range.toml"]);
    }
    let held = fs::File::create(folder.path("held.csv")).unwrap();
    held.lock().unwrap();
    assert_refused(&folder, &format!("{SWEEP} --out held.csv"), "held.csv", &["another sweep is writing"]);
}

#[test]
fn a_wrong_grid_is_refused_before_anything_is_written() {
    let folder = Folder::with(SHOT);
    for (vary, cause) in [
        ("weapons.slug.spread=1,2,-3", "spread"),
        ("weapons.slug.sprad=1,2", "spread"),
        ("seed=1,2", "--seeds"),
        ("duration=1,2 --duration 3", "--duration"),
        ("duration=1,2 --vary duration=3", "varied already"),
        ("weapons.slug.speed=1..1000:1 --vary weapons.slug.damage=1..1000:1", "10,000,000"),
    ] {
        assert_refused(&folder, &format!("sweep range.toml --out out.csv --vary {vary}"), "out.csv", &[cause]);
    }
    for usage in ["--vary a", "--vary a=1..5", "--vary a=1..5:0", "--vary a=0..1e9:1", "--seeds 0", "--shard 0/2"] {
        assert_eq!(folder.run(&format!("sweep range.toml {usage}")).code, Some(2), "{usage}");
    }
}

#[test]
fn a_team_wins_with_its_allies_and_an_idle_key_is_pointed_out() {
    let ally = "[[spawn]]\nship = \"drone\"\nteam = \"gold\"\nat = [0, 500, 0]\norder = \"drift\"";
    let folder = Folder::with(&format!("allies = [[\"red\", \"gold\"]]\n{SHOT}\n{ally}"));
    let sweep =
        "sweep range.toml --set weapons.slug.spread=0 --vary weapons.laser_cannon.speed=400,500 --seeds 2 --json";
    let summary: Value = folder.print(sweep).parse().unwrap();
    assert_eq!(summary["teams"], json!(["red", "blue", "gold"]));
    assert_eq!([0, 1, 2].map(|team| summary["points"][0]["teams"][team]["wins"]["count"].as_u64().unwrap()), [2, 0, 2]);
    assert_has(summary["notes"][0].as_str().unwrap(), &["weapons.laser_cannon.speed", "no difference"]);
}

#[test]
fn a_last_line_is_replaced_only_if_it_starts_a_missing_row() {
    let folder = Folder::with(SHOT);
    let sweep = "sweep range.toml --vary rules.friendly_fire=true,false --seeds 2 --out";
    folder.print(&format!("{sweep} whole.csv"));
    let whole = folder.read("whole.csv");
    let lines: Vec<_> = whole.split_inclusive('\n').collect();
    let (some, torn) = (lines[..3].concat(), &lines[4][..30]);
    let notes: [&[u8]; 6] =
        [b"Decision: keep it", b",,mean,=AVERAGE(D2:D3)", b"# keep 5", b"true,5,", b"false,6,?", b"\xe9"];
    for command in [sweep, "merge whole.csv --out"] {
        let command = format!("{command} a.csv");
        for (rows, note) in [&some, &whole].into_iter().flat_map(|rows| notes.map(|note| (rows, note))) {
            fs::write(folder.path("a.csv"), [rows.as_bytes(), note].concat()).unwrap();
            assert_refused(&folder, &command, "a.csv", &["a.csv"]);
        }
        fs::write(folder.path("a.csv"), format!("{some}{torn}")).unwrap();
        folder.print(&command);
        assert_eq!(folder.read("a.csv"), whole);
    }
}

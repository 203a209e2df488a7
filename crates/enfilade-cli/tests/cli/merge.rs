use std::fs;

use serde_json::{Value, json};

use crate::Folder;
use crate::sweep::{SHOT, SWEEP, assert_refused};

/// A folder with three shards, and what one run writes.
fn sharded() -> (Folder, String) {
    let folder = Folder::with(SHOT);
    for shard in 1..=3 {
        folder.print(&format!("{SWEEP} --shard {shard}/3 --out {shard}.csv"));
    }
    let whole = folder.print(&format!("{SWEEP} --out -"));
    (folder, whole)
}

fn edit(folder: &Folder, name: &str, change: impl Fn(&str) -> String) {
    fs::write(folder.path("edited.csv"), change(&folder.read(name))).unwrap();
}

#[test]
fn shards_merge_into_what_one_run_writes() {
    let (folder, whole) = sharded();
    assert_eq!(folder.print("merge 3.csv 1.csv 2.csv --out all.csv"), folder.print(SWEEP));
    assert_eq!(folder.read("all.csv"), whole);
    // With more shards than battles, some have none.
    for shard in 1..=3 {
        folder.print(&format!("sweep range.toml --seeds 2 --shard {shard}/3 --out few{shard}.csv"));
    }
    let few = folder.print("sweep range.toml --seeds 2 --out -");
    assert_eq!(folder.print("merge few3.csv few2.csv few1.csv --out -"), few);
}

#[test]
fn missing_doubled_unfinished_and_mismatched_shards_are_named() {
    let (folder, _) = sharded();
    folder.print(&format!("{SWEEP} --shard 2/4 --out quarter.csv"));
    folder.print(&format!("{SWEEP} --shard 2/3 --set ships.drone.armour=5 --out other.csv"));
    edit(&folder, "2.csv", |text| text[..text.len() - 20].to_owned());
    for (files, phrases) in [
        ("2.csv", ["missing: shard 1/3", "missing: shard 3/3"]),
        ("1.csv 2.csv 3.csv 2.csv", ["doubled: shard 2/3", "2.csv"]),
        ("1.csv edited.csv 3.csv", ["unfinished: shard 2/3 in edited.csv", "1 of its 10"]),
        ("1.csv quarter.csv 3.csv", ["mismatched: quarter.csv", "2/4"]),
        ("1.csv other.csv 3.csv", ["mismatched: other.csv", "the content"]),
        ("1.csv range.toml nowhere.csv", ["range.toml is not a sweep's", "nowhere.csv cannot be read"]),
    ] {
        assert_refused(&folder, &format!("merge {files} --out all.csv"), "all.csv", &phrases);
    }
    assert_refused(&folder, "merge 1.csv 2.csv 3.csv --out other.csv", "other.csv", &["holds something other"]);
}

#[test]
fn a_shard_that_a_spreadsheet_saved_again_merges_the_same() {
    let (folder, whole) = sharded();
    let each_cell = |text: &str, gap: &str, change: &dyn Fn(usize, &str) -> String| {
        let row = |line: &str| line.split(',').enumerate().map(|(at, cell)| change(at, cell)).collect::<Vec<_>>();
        text.lines().map(|line| row(line).join(gap) + "\r\n").collect::<String>()
    };
    let rounded = |at, cell: &str| match cell.parse::<f64>() {
        Ok(number) if at < 5 => format!("{number:.6}").replace('.', ","),
        _ => cell.to_owned(),
    };
    let changes: [&dyn Fn(&str) -> String; 5] = [
        &|text| format!("\u{feff}{}", each_cell(text, ",", &|_, cell| format!("\"{cell}\""))),
        &|text| each_cell(text, ";", &rounded),
        &|text| each_cell(text, "\t", &|_, cell| cell.to_owned()),
        &|text| format!("Balance pass,,\n\n{}\n,,,\n", text.replace('\n', ",\n")),
        &|text| text.lines().take(1).chain(text.lines().rev().take(10)).collect::<Vec<_>>().join("\n"),
    ];
    for change in changes {
        edit(&folder, "2.csv", change);
        assert_eq!(folder.print("merge 1.csv edited.csv 3.csv --out -"), whole);
    }
}

#[test]
fn a_hash_that_a_spreadsheet_took_for_a_number_is_recovered() {
    let folder = Folder::with(SHOT);
    let mut results = enfilade_lab::sweep::merge(&[fixture(&folder)]).unwrap();
    results.rows[0].hash = 0x1234_5678_9012_3456;
    results.save(&folder.path("digits.csv")).unwrap();
    edit(&folder, "digits.csv", |text| text.replace(",1234567890123456,", ",1.23457E+15,"));
    assert_ne!(folder.read("edited.csv"), folder.read("digits.csv"));
    assert_eq!(folder.print("merge edited.csv --out -"), folder.read("digits.csv"));
}

#[test]
fn an_edited_row_or_a_later_format_is_refused_with_its_line() {
    let (folder, _) = sharded();
    for (from, to, cause) in [
        ("\n4,9.5,5,,", "\n4,9.5,5,red,", "at line 2, the row does not agree"),
        ("\n4,9.5,6,", "\n4,09-May,6,", "at line 3, the row does not agree"),
        (",v1-", ",v2-", "a later format"),
        (",ticks,", ",tocks,", "no column `ticks`"),
    ] {
        edit(&folder, "1.csv", |text| text.replace(from, to));
        assert_refused(&folder, "merge edited.csv 2.csv 3.csv --out all.csv", "all.csv", &["edited.csv", cause]);
    }
}

fn fixture(folder: &Folder) -> std::path::PathBuf {
    fs::write(folder.path("old.csv"), include_str!("sweep-format-1.csv")).unwrap();
    folder.path("old.csv")
}

/// The file was written by the first release, and is never to be made again.
#[test]
fn format_1_opens() {
    let folder = Folder::with(SHOT);
    fixture(&folder);
    let summary: Value = folder.print("merge old.csv --json").parse().unwrap();
    assert_eq!((&summary["battles"], &summary["teams"]), (&json!(18), &json!(["=1+1", "blue"])));
    let [near, far] = [0, 1].map(|point| &summary["points"][point]);
    assert_eq!((&near["values"], &near["teams"][0]["wins"]["count"]), (&json!(["0", "[0, 0, -100]"]), &json!(3)));
    assert_eq!(far["draws"]["count"], 3);
    assert_eq!(folder.print("merge old.csv --out -"), folder.read("old.csv"));
}

#[test]
fn the_first_releases_rows_are_never_mixed_with_todays() {
    let folder = Folder::with(&SHOT.replace("\"red\"", "\"=1+1\""));
    fixture(&folder);
    let same = |out: &str| {
        let mut sweep = folder.command("sweep range.toml --seeds 3 --vary weapons.slug.spread=0,7.5,60 --vary");
        sweep.args(["spawn.drone.at=[0, 0, -100],[0, 0, -900]", "--out", out]).output().unwrap()
    };
    crate::assert_has(&String::from_utf8_lossy(&same("old.csv").stderr), &["the version of Enfilade"]);
    assert!(same("new.csv").status.success());
    assert_refused(&folder, "merge old.csv new.csv", "old.csv", &["mismatched", "the version of Enfilade"]);
    assert_refused(&folder, "merge new.csv --out old.csv", "old.csv", &["left as it was"]);
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text() {
    let folder = Folder::with(&SHOT.replace("\"red\"", "\"=1+1\"").replace("One shot", "@SUM(A1)"));
    let csv =
        folder.print("sweep range.toml --vary spawn.drone.team=+x,-y --vary spawn.drone.at.0=-1 --seeds 9 --out -");
    let cells: Vec<_> = csv.split([',', '\n']).collect();
    assert!(["'=1+1", "'@SUM(A1)", "'+x", "'-y", "-1"].iter().all(|cell| cells.contains(cell)), "{csv}");
    assert!(cells.iter().all(|cell| *cell == "-1" || !cell.starts_with(['=', '+', '-', '@'])));
    fs::write(folder.path("out.csv"), &csv).unwrap();
    assert_eq!(folder.print("merge out.csv --out -"), csv);
}

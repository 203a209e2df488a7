//! A sweep's results, as spreadsheets save them again.

use std::fs;

use crate::Folder;
use crate::sweep::{SHOT, assert_refused};

type Table = Vec<Vec<String>>;

const SWEEP: &str = "sweep range.toml --vary ships.BIG.armour=9.5,1250 --vary rules.friendly_fire=true,false \
    --vary duration=0.5,20.5 --seeds 2";

/// With names that are in no one letter case.
fn swept() -> (Folder, String) {
    let scenario = SHOT.replace("ships.drone", "ships.BIG").replace("ship = \"drone\"", "ship = \"BIG\"");
    let folder = Folder::with(&scenario.replace("\"blue\"", "\"Légion\""));
    let clean = folder.print(&format!("{SWEEP} --out -"));
    (folder, clean)
}

fn saved(clean: &str, gap: &str, change: impl Fn(&mut Table)) -> String {
    let mut table = clean.lines().map(|line| line.split(',').map(str::to_owned).collect()).collect();
    change(&mut table);
    table.iter().map(|row| row.join(gap) + "\r\n").collect()
}

fn sort_columns(table: &mut Table) {
    let mut order: Vec<_> = (0..table[0].len()).collect();
    order.sort_by_key(|&at| table[0][at].to_lowercase());
    table.iter_mut().for_each(|row| *row = order.iter().map(|&at| row[at].clone()).collect());
}

fn in_german(table: &mut Table) {
    for row in &mut table[1..] {
        for cell in &mut row[..6] {
            *cell = cell.replace('.', ",").replace("1250", "1.250").replace("true", "WAHR").replace("false", "FALSCH");
        }
    }
}

#[test]
fn other_layouts_languages_and_encodings_merge_and_resume_as_the_clean_file() {
    let (folder, clean) = swept();
    let header =
        |change: fn(&str) -> String| move |table: &mut Table| table[0].iter_mut().for_each(|it| *it = change(it));
    let utf16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let everything = |table: &mut Table| {
        in_german(table);
        sort_columns(table);
        header(str::to_uppercase)(table);
    };
    let files: [Vec<u8>; 9] = [
        saved(&clean, ",", sort_columns).into(),
        saved(&clean, ",", |table| table.iter_mut().for_each(|row| row.reverse())).into(),
        saved(&clean, ",", header(str::to_uppercase)).into(),
        saved(&clean, ",", header(str::to_lowercase)).into(),
        saved(&clean, ";", in_german).into(),
        saved(&clean, ", ", |_| {}).into(),
        clean.chars().map(|letter| letter as u8).collect(),
        utf16(saved(&clean, "\t", |_| {})),
        utf16(saved(&clean, ";", everything)),
    ];
    for file in files {
        fs::write(folder.path("saved.csv"), file).unwrap();
        assert_eq!(folder.print("merge saved.csv --out -"), clean);
        folder.print(&format!("{SWEEP} --out saved.csv"));
        assert_eq!(folder.read("saved.csv"), clean);
    }
}

#[test]
fn what_a_user_added_is_passed_over_and_never_overwritten() {
    let (folder, clean) = swept();
    let column = |at: usize, name: &'static str| {
        saved(&clean, ",", |table| {
            table.iter_mut().for_each(|row| row.insert(at.min(row.len()), "mine".to_owned()));
            *table[0].iter_mut().find(|cell| *cell == "mine").unwrap() = name.to_owned();
        })
    };
    let lines = [format!("Balance pass\n\n{clean}"), format!("{clean}Total,,,16\n"), format!("{clean}Checked by Sam")];
    for file in [column(0, "No."), column(1, "name"), column(7, "remark"), column(99, "")].into_iter().chain(lines) {
        fs::write(folder.path("saved.csv"), file).unwrap();
        assert_eq!(folder.print("merge saved.csv --out -"), clean);
        assert_refused(&folder, &format!("{SWEEP} --out saved.csv"), "saved.csv", &["would lose"]);
    }
}

#[test]
fn a_value_that_was_changed_is_named_by_its_cell() {
    let (folder, clean) = swept();
    for (row, column, value, named) in [
        (1, 0, "09-May", "cell A2 (`ships.BIG.armour`) is \"09-May\", where the sweep wrote \"9.5\""),
        (3, 2, "21", "cell C4 (`duration`) is \"21\", where the sweep wrote \"20.5\""),
        (2, 3, "77", "cell D3 (`seed`) is \"77\", where the sweep wrote \"6\""),
        (9, 5, "7", "cell F10 (`time`) is \"7\", where the sweep wrote \"0.5\""),
        (9, 7, "31", "cell H10 (`ticks`) is \"31\", where the sweep wrote \"30\""),
        (9, 6, "###", "cell G10 (`hash`)"),
        (9, 15, "1-Jan", "cell P10 (`shard`)"),
    ] {
        fs::write(folder.path("saved.csv"), saved(&clean, ",", |table| table[row][column] = value.to_owned())).unwrap();
        assert_refused(&folder, "merge saved.csv --out all.csv", "all.csv", &[named]);
    }
    for (from, to, named) in
        [("\n9.5,", "\n09-May,", "cell A2 (`ships.BIG.armour`) is \"09-May\". "), ("é", "?", "`won.L?gion`")]
    {
        fs::write(folder.path("saved.csv"), clean.replace(from, to)).unwrap();
        assert_refused(&folder, "merge saved.csv --out all.csv", "all.csv", &[named]);
    }
}

#[test]
fn files_of_the_first_release_read_alike_in_a_code_page_and_in_german_and_name_a_rounded_cell() {
    let folder = Folder::with("");
    fs::write(folder.path("ansi.csv"), include_bytes!("resaved/x_ansi.csv")).unwrap();
    fs::write(folder.path("german.csv"), include_bytes!("resaved/x_de.csv")).unwrap();
    fs::write(folder.path("rounded.csv"), include_bytes!("resaved/x_round.csv")).unwrap();
    let clean = folder.read("german.csv").replace("WAHR", "true").replace("FALSCH", "false");
    ["ansi", "german"].iter().for_each(|file| assert_eq!(folder.print(&format!("merge {file}.csv --out -")), clean));
    let named = "`check`: cell C4 (`weapons.needle.spread`) is \"0.123456789\". ";
    assert_refused(&folder, "merge rounded.csv --out all.csv", "all.csv", &[named]);
}

#[test]
fn a_row_that_is_torn_anywhere_is_left_out() {
    let (_, clean) = swept();
    let last = clean.trim_end().rfind('\n').unwrap();
    for cut in last..clean.len() - 1 {
        let error = enfilade_lab::sweep::merge_bytes(&[("cut.csv".as_ref(), &clean.as_bytes()[..cut])]).unwrap_err();
        crate::assert_has(&error.to_string(), &["missing 1 of its 16"]);
    }
}

#[test]
fn a_users_columns_that_are_named_like_a_teams_are_passed_over() {
    let (folder, clean) = swept();
    for titles in [&["Won.pct"][..], &["left.over"], &["Won.pct", "Left.pct"]] {
        let file = saved(&clean, ",", |table| {
            table[0].extend(titles.iter().map(|&title| title.to_owned()));
            table[1..].iter_mut().for_each(|row| row.extend(titles.iter().map(|_| "50".to_owned())));
        });
        fs::write(folder.path("saved.csv"), file).unwrap();
        assert_eq!(folder.print("merge saved.csv --out -"), clean);
        assert_refused(&folder, &format!("{SWEEP} --out saved.csv"), "saved.csv", &["would lose"]);
    }
}

#[test]
fn one_of_many_keys_may_be_moved_and_a_thorough_shuffle_is_named_as_the_cause() {
    let folder = Folder::with(SHOT);
    let keys = [
        "weapons.slug.speed=900",
        "weapons.slug.lifetime=1",
        "weapons.slug.fire_rate=2",
        "weapons.slug.damage=3",
        "weapons.slug.spread=4",
        "weapons.slug.pellets=5",
        "weapons.slug.push=6",
        "ships.drone.radius=7",
        "ships.drone.armour=8,9",
    ];
    let clean = folder.run(&format!("sweep range.toml --seeds 1 --out - --vary {}", keys.join(" --vary "))).out;
    let write = |change: fn(&mut Vec<String>)| {
        fs::write(folder.path("saved.csv"), saved(&clean, ",", |table| table.iter_mut().for_each(change))).unwrap();
    };
    let changes: [fn(&mut Vec<String>); 3] =
        [|row| row.swap(0, 1), |row| row.swap(0, 7), |row| row[..6].rotate_left(1)];
    for change in changes {
        write(change);
        assert_eq!(folder.print("merge saved.csv --out -"), clean);
    }
    write(|row| row[..9].rotate_left(4));
    assert_refused(&folder, "merge saved.csv --out all.csv", "all.csv", &["in the order of `--vary`"]);
}

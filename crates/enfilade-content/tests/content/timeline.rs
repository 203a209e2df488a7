//! What a scenario asks for that never happens. Each case has a twin that must be silent.

use enfilade::limits::ORDERS;
use enfilade_content::{Options, Scenario};

use crate::warnings::{assert_silent, duel_warns};
use crate::{assert_says, duel, try_duel};

#[test]
fn an_arrival_or_a_line_after_the_end() {
    let arrival = "[[spawn]]\nship = 'earwig'\nteam = 'blue'\norder = 'warp_in'\ntarget = 'shooter'\ntime = ?";
    duel_warns(arrival, ["900", "599"], &["duel.toml:15:", "ends at 600 s"]);
    let line = "[[script]]\nship = 'shooter'\nfire = 1\ntime = ?";
    duel_warns(line, ["600", "599.99"], &["duel.toml:13:", "ends at 600 s"]);
    assert_silent(&try_duel(&line.replace('?', "30"), &["duration=5"]).unwrap().content.warnings);
}

#[test]
fn a_line_for_a_ship_that_the_script_has_destroyed() {
    let lines =
        "[[script]]\nship = 'shooter'\nfire = 1\ntime = ?\n[[script]]\nship = 'shooter'\ntime = 5\ndestroy = true";
    duel_warns(lines, ["6", "4"], &["duel.toml:13:", "at 5 s"]);
}

#[test]
fn a_line_that_names_what_the_ship_lacks() {
    let flares = try_duel("[[script]]\nship = 'shooter'\ncountermeasure = true", &["ships.dart.countermeasures=0"]);
    assert_says(&flares.unwrap().content.warnings, &["has no countermeasures"]);
}

#[test]
fn a_fighter_that_says_nothing_of_its_speed() {
    let text =
        "[ships.x]\nguns = [{ weapon = 'laser_cannon' }]\n?\n[[spawn]]\nship = 'x'\nteam = 'blue'\nat = [0, 0, -900]";
    for good in ["max_speed = 80", "max_speed = 0", "unit = 'building'"] {
        duel_warns(text, ["", good], &["duel.toml:14:", "`max_speed`"]);
    }
    duel_warns("[[script]]\nship = 'shooter'\norder = '?'", ["fight", "manual"], &["duel.toml:11:", "`max_speed`"]);
}

#[test]
fn more_orders_than_a_stack_holds() {
    let script = |count: usize, line: &dyn Fn(usize) -> String| {
        let lines = (0..count).map(|index| format!("[[script]]\nship = 'shooter'\n{}\n", line(index)));
        let buoys = "[[spawn]]\nname = 'buoy'\nship = 'nav_point'\ncount = 40\n";
        duel(&(buoys.to_owned() + &lines.collect::<String>())).content.warnings
    };
    let standing = |index: usize| format!("time = {index}\norder = '{}'", ["manual", "drift"][index % 2]);
    let face = |index: usize| format!("order = 'face'\ntarget = 'buoy.{}'", index + 1);
    // The spawn gives the first.
    for line in [&standing as &dyn Fn(usize) -> String, &face] {
        assert_says(&script(ORDERS, line), &["more than 20 orders", "\"shooter\""]);
        assert_silent(&script(ORDERS - 1, line));
    }
    assert_silent(&script(40, &|index| format!("time = {}\n{}", 5 * index, face(index))));
}

#[test]
fn the_example_scenario_is_clean() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/squadrons.toml");
    assert_silent(&Scenario::load(path, &Options::default()).unwrap().content.warnings);
}

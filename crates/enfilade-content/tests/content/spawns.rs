use enfilade::glam::DVec3;
use enfilade::{Order, Relation};
use enfilade_content::{Options, Scenario};

use crate::{DUEL, assert_says, duel, try_duel};

fn positions(scenario: &Scenario) -> Vec<DVec3> {
    let battle = scenario.start();
    battle.ships().map(|(_, ship)| battle.world.ship(ship).unwrap().pose.position).collect()
}

#[test]
fn every_formation_numbers_its_ships_and_keeps_them_its_spacing_apart() {
    for formation in ["wedge", "line", "column", "wall", "ring", "ball", "cloud"] {
        for count in [1, 2, 9, 150] {
            let scenario = duel(&format!("count = {count}\nformation = '{formation}'\nspacing = 40"));
            let places = positions(&scenario);
            assert_eq!(places.len(), count);
            assert_eq!(scenario.ships()[count - 1].name, format!("shooter.{count}"));
            for (index, place) in places.iter().enumerate() {
                assert!(places[..index].iter().all(|other| other.distance(*place) > 39.999), "{formation} of {count}");
            }
        }
    }
}

#[test]
fn a_wedge_trails_behind_the_way_that_it_faces() {
    let places = positions(&duel("count = 3\nspacing = 10\nat = [100, 0, 0]\nfacing = [1, 0, 0]"));
    for (place, expected) in places.iter().zip([[100.0, 0.0, 0.0], [90.0, 0.0, -10.0], [90.0, 0.0, 10.0]]) {
        assert!(place.distance(expected.into()) < 1e-9, "{place}");
    }
}

#[test]
fn a_ball_is_no_larger_than_its_volume_needs() {
    // 4/3 π r³ = 1000 cells gives r = 6.2.
    let places = positions(&duel("count = 1000\nformation = 'ball'\nspacing = 1"));
    assert!(places.iter().all(|place| place.length() < 6.5));
}

#[test]
fn a_formation_shares_out_the_formation_that_it_targets() {
    let more = "count = 2\n[[spawn]]\nname = 'wing'\nship = 'dart'\nteam = 'blue'\ncount = 3\n\
                target = 'shooter'\nat = [0, 0, 900]";
    let battle = duel(more).start();
    for (ship, target) in [("wing.1", "shooter.1"), ("wing.2", "shooter.2"), ("wing.3", "shooter.1")] {
        let order = battle.world.ship(battle.ship(ship).unwrap()).unwrap().order;
        assert_eq!(order, Order::Fight(battle.ship(target).map(Into::into)));
    }
}

#[test]
fn teams_are_hostile_unless_allied_and_scenery_is_neutral() {
    let spawn = |team| format!("[[spawn]]\nship = 'dart'\nteam = '{team}'\n");
    let text =
        format!("allies = [['red', 'gold']]\n{DUEL}{}{}[[spawn]]\nship = 'nav_point'", spawn("gold"), spawn("blue"));
    let world = Scenario::parse(&text, "duel.toml", &Options::default()).unwrap().start().world;
    let teams: Vec<_> = world.ships().map(|ship| ship.team).collect();
    let relations: Vec<_> = teams[1..].iter().map(|&team| world.relation(teams[0], team)).collect();
    assert_eq!(relations, [Relation::Ally, Relation::Hostile, Relation::Neutral]);
}

#[test]
fn a_bad_spawn_names_its_line_and_cause() {
    for (more, phrases) in [
        ("count = 1_000_000_000", ["duel.toml:10:", "200000"]),
        ("[[spawn]]\nship = 'dart'\nteam = 'red '", ["duel.toml:12:", "end with a space"]),
        ("count = 0", ["duel.toml:10:", "from 1"]),
        ("at = [0, nan, 0]", ["duel.toml:10:", "NaN"]),
        ("facing = [0, 0, 0]", ["duel.toml:10:", "point somewhere"]),
        ("formation = 'line'", ["duel.toml:10:", "needs a `count`"]),
        ("target = 'shoter'", ["duel.toml:10:", "`shooter`?"]),
        ("target = 'shooter'", ["duel.toml:10:", "itself"]),
        ("[[spawn]]\nship = 'drat'\nteam = 'a'", ["duel.toml:11:", "`dart`?"]),
        ("[[spawn]]\nship = 'dart'", ["duel.toml:10:", "`team`"]),
        ("[[spawn]]\nteam = 'a'", ["duel.toml:10:", "`ship`"]),
        ("[[spawn]]\nshp = 'dart'\nteam = 'a'", ["duel.toml:11:", "`ship`?"]),
        ("[[spawn]]\nname = 'shooter'\nship = 'dart'\nteam = 'a'", ["duel.toml:11:", "is taken"]),
    ] {
        assert_says(&try_duel(more, &[]).unwrap_err(), &phrases);
    }
}

#[test]
fn a_team_that_differs_only_in_case_gets_a_warning() {
    for (team, twin) in [("Red", "\"red\""), ("NEUTRAL", "\"neutral\"")] {
        let scenario = duel(&format!("[[spawn]]\nship = 'dart'\nteam = '{team}'\nat = [0, 90, 0]\norder = 'drift'"));
        assert_says(&scenario.content.warnings, &["duel.toml:12:", twin]);
    }
}

#[test]
fn a_pack_is_no_scenario() {
    assert_says(&Scenario::parse("format = 1", "pack.toml", &Options::default()).unwrap_err(), &["spawns no ships"]);
}

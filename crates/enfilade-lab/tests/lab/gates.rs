//! Journeys in results and logs, and what the stock scenarios of gates and warps promise.

use enfilade_content::{Options, Scenario};
use enfilade_lab::{Ending, Fate, Fight, Report, ShipReport, write_events};
use serde_json::{Value, json};

use crate::range;

struct Run {
    report: Report,
    lines: Vec<Value>,
}

impl Run {
    fn of(mut fight: Fight) -> Self {
        let mut log = Vec::new();
        while fight.tick().is_some() {
            write_events(fight.battle(), &mut log).unwrap();
        }
        let lines: Vec<Value> = String::from_utf8(log).unwrap().lines().map(|line| line.parse().unwrap()).collect();
        assert!(lines.is_sorted_by_key(|line| line["time"].as_f64().unwrap()));
        Self { report: fight.finish(), lines }
    }

    fn stock(name: &str, duration: f64) -> [Self; 2] {
        [false, true].map(|original| {
            let scenario = Scenario::load(name, &Options { original, duration: Some(duration), ..Options::default() });
            let scenario = scenario.unwrap();
            assert!(scenario.ships().iter().any(|ship| ship.player && ship.name == "player"));
            Self::of(Fight::new(&scenario))
        })
    }

    fn ship(&self, name: &str) -> &ShipReport {
        self.report.ships.iter().find(|ship| ship.name == name).unwrap()
    }

    /// The first line about a ship that is of this type, or is this cue.
    #[track_caller]
    fn line(&self, ship: &str, what: &str) -> &Value {
        let found =
            self.lines.iter().find(|line| line["ship"] == ship && (line["type"] == what || line["cue"] == what));
        found.unwrap_or_else(|| panic!("no {what} for {ship}"))
    }

    #[track_caller]
    fn time(&self, ship: &str, what: &str) -> f64 {
        self.line(ship, what)["time"].as_f64().unwrap()
    }
}

#[test]
fn a_ship_that_warps_away_is_alive_with_its_last_state_and_loses_the_battle() {
    let away = |ship| format!("[[script]]\nship = '{ship}'\norder = 'warp_out'\ntarget = '{ship}'\n");
    let late_harm = "[[script]]\ntime = 9\nship = 'far'\narmour = 42\n";
    let run = Run::of(range(&(away("near") + &away("far") + late_harm), &["duration=60"]));
    assert_eq!((run.report.ending, run.report.winner.as_deref()), (Ending::Decided, Some("red")));
    let far = run.ship("far");
    assert_eq!((far.alive, far.fate, far.armour.fore, far.warps), (true, Fate::Departed, 42.0, 0));
    assert!((far.lost_at.unwrap() - (10.0 / 3.0 + 2.5 + 10.0 / 2.7)).abs() < 1e-6);
    assert_eq!((run.report.teams[1].survivors, run.report.teams[1].departed), (0, 2));
    assert_eq!(run.line("far", "order_ended")["order"], "warp_out");
}

#[test]
fn an_arrival_is_logged_with_its_gate_and_a_ship_that_has_yet_to_appear_is_alive() {
    let lines = "[[script]]\nship = 'gunner'\norder = 'gate_open'\n\
                 [[script]]\ntime = 2\nship = 'near'\norder = 'jump_in'\ntarget = 'gunner'\n\
                 [[script]]\ntime = 2\nship = 'far'\norder = 'warp_in'\ntarget = 'gunner'";
    let run = Run::of(range(lines, &[]));
    assert_eq!(
        run.line("near", "jumped_in"),
        &json!({ "time": 7.0, "type": "jumped_in", "ship": "near", "gate": "gunner" })
    );
    assert_eq!(run.line("far", "jumped_in").get("gate"), Some(&Value::Null));
    assert_eq!(["near", "far"].map(|name| (run.ship(name).jumps, run.ship(name).warps)), [(1, 0), (0, 1)]);

    let cut_short = Run::of(range(lines, &["duration=2.5"]));
    let far = cut_short.ship("far");
    assert_eq!((far.alive, far.hidden, far.fate), (true, true, Fate::Survived));
}

#[test]
fn in_gates_the_player_rides_early_and_the_convoy_comes_through_in_turn_before_the_gate_shuts() {
    for run in Run::stock("gates", 70.0) {
        assert!(run.time("player", "ride_begins") < 10.0);
        let queue = ["scout", "player", "convoy.1", "convoy.2", "convoy.3", "convoy.4"];
        assert!(queue.iter().all(|ship| run.line(ship, "jumped_in")["gate"] == "frontier"));
        assert!(queue.is_sorted_by_key(|ship| run.time(ship, "jumped_in")));
        assert!(run.time("convoy.4", "jumped_in") < run.time("frontier", "closes"));
        assert!(run.ship("player").shots_fired > 0);
    }
}

#[test]
fn in_warp_the_fleet_arrives_and_fights_reinforcements_follow_and_the_freighters_escape() {
    for (run, is_original) in Run::stock("warp", 45.0).into_iter().zip([false, true]) {
        for ship in ["player", "pelican", "petrel.1", "petrel.4"] {
            assert!(run.time(ship, "jumped_in") < 22.0);
            // The original's turrets fire while their ship is still coming out of its tunnel.
            let may_fire_after = if is_original && ship == "pelican" { "warps_in" } else { "jumped_in" };
            assert!(run.time(ship, "shot_fired") >= run.time(ship, may_fire_after), "{ship}");
        }
        assert!(run.ship("pelican").hits > 0);
        assert_eq!(["stag.3", "gannet.3"].map(|ship| run.ship(ship).warps), [1, 1]);
        assert_eq!(["freighter.1", "freighter.2"].map(|ship| run.ship(ship).fate), [Fate::Departed; 2]);
    }
}

#[test]
fn in_collapse_both_gates_fall_and_the_ore_train_is_cut_in_two() {
    for run in Run::stock("collapse", 50.0) {
        assert!(run.time("advanced", "collapses") < 5.0);
        assert!(run.time("millipede", "splits") < run.time("advanced", "collapsed"));
        assert!(run.time("advanced", "collapsed") < run.time("prototype", "collapsed"));
        let fates = ["millipede", "advanced", "prototype"].map(|ship| run.ship(ship).fate);
        assert_eq!(fates, [Fate::Destroyed, Fate::Destroyed, Fate::Survived]);
    }
}

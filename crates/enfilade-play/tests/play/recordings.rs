//! Recording a flight, watching it, and editing a scenario while it runs.

use enfilade_lab::recording::{Completeness, Recording, Replay};

use crate::window::Desk;
use crate::{Home, RANGE};

#[test]
fn a_flight_is_recorded_with_its_input_and_can_be_watched_and_sought_through() {
    let home = Home::with_range("");
    let mut desk = Desk::open(&home, "range.toml --record flight.enfr");
    desk.press("g", "Guns: Needle");
    desk.press("g", "Guns: Hammer");
    desk.hold("space", "VICTORY");
    desk.press("F5", "Recorded flight.enfr");
    desk.press("Escape", "menu: resume");
    desk.press("Up", "menu: quit");
    desk.press("Return", "Recorded flight-2.enfr");
    assert!(desk.sandbox.child.wait().unwrap().success());
    let [first, second] = ["flight.enfr", "flight-2.enfr"].map(|name| Recording::open(home.path(name)).unwrap());
    assert_eq!((first.winner(), second.completeness()), (Some("blue"), Completeness::Whole));
    let replayed = Replay::new(&first).finish().unwrap();
    assert_eq!((replayed.difference, replayed.report.ships[0].kills), (None, 1));

    std::fs::remove_file(home.path("range.toml")).unwrap();
    let desk = Desk::open(&home, "flight.enfr");
    desk.sandbox.until("pilot destroyed mark");
    desk.sandbox.until("VICTORY");
    desk.press("p", "paused");
    desk.press("bracketleft", &format!("at {:.1} s", (first.duration() - 5.0).max(0.0)));
    // The timeline runs along the bottom of the window, and ends 30 pixels from its right.
    desk.xdotool("mousemove 300 169 click 1");
    desk.sandbox.until(&format!("at {:.1} s", first.duration()));
    desk.sandbox.until("VICTORY");
    desk.press("c", "Camera: ");
}

#[test]
fn a_saved_scenario_starts_again_and_a_mistake_leaves_the_last_one_running() {
    let home = Home::with_range("");
    let desk = Desk::open(&home, "range.toml");
    std::fs::write(home.path("range.toml"), RANGE.replace("speed = 400", "sped = 400")).unwrap();
    assert!(desk.sandbox.until("mistake: error: range.toml:9").iter().all(|line| !line.starts_with("scenario")));
    desk.press("g", "Guns: Needle");
    std::fs::write(home.path("range.tmp"), RANGE.replace("\"Needle\"", "\"Pin\"")).unwrap();
    std::fs::rename(home.path("range.tmp"), home.path("range.toml")).unwrap();
    desk.sandbox.until("Reloaded");
    desk.sandbox.until("You have pilot");
    desk.press("g", "Guns: Pin");
}

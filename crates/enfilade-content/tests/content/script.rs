use enfilade::{EventKind, Order, Power, Quadrants, Quarry};
use enfilade_content::Battle;

use crate::{assert_says, duel, try_duel};

const FORT: &str = "
[ships.fort]
model.parts = [
    { name = 'body', shapes = [{ box = [20, 20, 60] }] },
    { name = 'drive', class = 'engine', armour = 50, at = [0, 0, 35], shapes = [{ box = [10, 10, 10] }] },
]
turrets = [{ weapon = 'turret_lasers', at = [0, 12, 0] }]
[[spawn]]
name = 'fort'
ship = 'fort'
team = 'blue'
order = 'drift'
at = [0, -100, 500]
";

fn run(more: &str, seconds: f64) -> (Battle, Vec<EventKind>) {
    let mut battle = duel(more).start();
    let mut events = Vec::new();
    while battle.world.time() < seconds {
        events.extend(battle.world.tick().iter().map(|event| event.kind));
    }
    (battle, events)
}

#[test]
fn fire_covers_its_span_for_every_ship_of_a_formation() {
    // At 5.5 a second, two seconds hold 11 firings of each of two guns on three ships.
    let (_, events) = run("count = 3\n[[script]]\ntime = 1\nship = 'shooter'\nfire = 2", 4.0);
    assert_eq!(events.iter().filter(|event| matches!(event, EventKind::Fired { .. })).count(), 11 * 2 * 3);
}

#[test]
fn one_line_can_change_several_things() {
    let line =
        "[[script]]\nship = 'shooter'\narmour = 40\npower = 'guns'\necm = true\nsynchronise = false\nteam = 'gold'";
    let (battle, _) = run(line, 0.1);
    let status = battle.world.ship(battle.ship("shooter").unwrap()).unwrap();
    assert_eq!((status.armour, status.power, status.synchronised), (Quadrants::all(40.0), Power::GUNS, false));
    assert!(status.ecm.unwrap().on);
    assert_eq!(battle.world.team_name(status.team), Some("gold"));
}

#[test]
fn face_turns_a_ship_to_its_target_and_ends() {
    let more = "[[spawn]]\nname = 'mark'\nship = 'nav_point'\nat = [900, 0, 0]\n\
                [[script]]\nship = 'shooter'\norder = 'face'\ntarget = 'mark'";
    let (battle, events) = run(more, 20.0);
    assert!(battle.world.ship(battle.ship("shooter").unwrap()).unwrap().pose.forward().x > 0.99);
    assert!(events.iter().any(|event| matches!(event, EventKind::OrderEnded { order: Order::Face(_), .. })));
}

#[test]
fn a_line_can_name_a_component_and_give_turrets_a_target() {
    let lines = "[[script]]\nship = 'fort'\ndestroy_component = 'drive'\nturret_target = true\ntarget = 'shooter'";
    let (battle, events) = run(&format!("{FORT}{lines}"), 0.2);
    assert!(events.iter().any(|event| matches!(event, EventKind::ComponentLost { part: 1, .. })));
    let turret = battle.world.turrets(battle.ship("fort").unwrap()).unwrap().next().unwrap();
    assert_eq!(turret.quarry, Some(Quarry::Ship(battle.ship("shooter").unwrap().into())));
}

#[test]
fn a_line_that_could_never_work_is_refused() {
    for (keys, cause) in [
        ("", "does nothing"),
        ("fire = -1", "from 0"),
        ("fire = 1\ntime = nan", "NaN"),
        ("cloak = true", "no such device"),
        ("group = 1", "has 1 of them"),
        ("arm = 'havoc'", "no rack"),
        ("order = 'face'", "needs a `target`"),
        ("order = 'fihgt'", "`fight`?"),
        ("target = 'fort'\ncomponent = 'driev'", "`drive`?"),
    ] {
        let problems = try_duel(&format!("{FORT}[[script]]\nship = 'shooter'\n{keys}"), &[]).unwrap_err();
        assert_says(&problems, &["duel.toml:", cause]);
    }
}

use enfilade::{AttachmentKind, Frame, Order, PartClass, ShipId};
use enfilade_content::{Battle, Content, Options, Scenario};
use glam::DVec3;

use crate::{assert_says, duel, ship, try_duel};

const PLACES: &str = "
[[spawn]]
name = 'mark'
ship = 'nav_point'
at = [0, 0, -9000]
[[spawn]]
name = 'gate'
ship = 'proto_gate'
at = [5000, 0, 0]
";

fn run_to(battle: &mut Battle, seconds: f64) {
    while battle.world.time() < seconds {
        battle.world.tick();
    }
}

fn id(battle: &Battle, name: &str) -> ShipId {
    battle.ship(name).unwrap()
}

#[test]
fn each_order_is_given_by_its_name() {
    let targeted = ["warp_out", "warp_in", "jump_out", "jump_in"].map(|order| (order, "shooter", "target = 'gate'"));
    let others = [("gate_open", "mark"), ("gate_close", "gate"), ("gate_collapse", "gate"), ("project", "shooter")];
    for (order, ship, target) in targeted.into_iter().chain(others.map(|(order, ship)| (order, ship, ""))) {
        let mut battle = duel(&format!("{PLACES}[[script]]\nship = '{ship}'\norder = '{order}'\n{target}")).start();
        run_to(&mut battle, 0.5);
        let status = battle.world.ship(id(&battle, ship)).unwrap();
        assert_eq!((status.order.name(), status.target), (order, None));
    }
}

#[test]
fn a_formation_ordered_together_is_numbered_in_sequence() {
    let line = "[[script]]\nship = 'shooter'\norder = 'warp_out'\ntarget = 'mark'";
    let mut battle = duel(&format!("count = 3\n{PLACES}{line}")).start();
    run_to(&mut battle, 0.1);
    for sequence in 0..3 {
        let order = battle.world.ship(id(&battle, &format!("shooter.{}", sequence + 1))).unwrap().order;
        assert_eq!(order, Order::WarpOut { target: id(&battle, "mark"), sequence });
    }
}

#[test]
fn a_spawn_that_arrives_is_absent_until_its_time_and_then_fights() {
    for order in ["warp_in", "jump_in"] {
        for (key, time) in [("", 0.0), ("time = 20", 20.0)] {
            let spawn =
                format!("name = 'late'\nship = 'dart'\nteam = 'blue'\norder = '{order}'\ntarget = 'gate'\n{key}");
            let mut battle = duel(&format!("{PLACES}[[spawn]]\n{spawn}")).start();
            let late = id(&battle, "late");
            run_to(&mut battle, time);
            assert!(battle.world.ship(late).unwrap().hidden && !battle.is_over());
            run_to(&mut battle, time + 5.1);
            let status = battle.world.ship(late).unwrap();
            assert_eq!((status.hidden, status.order), (false, Order::Fight(None)));
            assert!(status.pose.position.distance(DVec3::X * 5000.0) < 600.0);
        }
    }
}

#[test]
fn a_gate_or_warp_order_that_could_never_work_is_refused() {
    for (keys, cause) in [
        ("order = 'warp_out'", "own name to leave the battle"),
        ("order = 'warp_in'", "needs a `target`"),
        ("order = 'jump_out'", "the gate to arrive by"),
        ("order = 'jump_in'\ntarget = 'late'", "is the ship itself"),
        ("order = 'gate_close'\ntarget = 'gate'", "given to the gate itself"),
        ("order = 'jump_in'\ntarget = 'gaet'", "`gate`?"),
    ] {
        let spawn = format!("{PLACES}[[spawn]]\nname = 'late'\nship = 'dart'\nteam = 'blue'\nat = [0, 90, 0]\n");
        for file in [format!("{spawn}{keys}"), format!("{spawn}[[script]]\nship = 'late'\n{keys}")] {
            assert_says(&try_duel(&file, &[]).unwrap_err(), &["duel.toml:", cause]);
        }
    }
    assert_says(&try_duel("time = 5", &[]).unwrap_err(), &["duel.toml:10", "warp_in"]);
}

#[test]
fn a_stock_gate_is_open_in_the_middle_with_its_tunnel_at_its_origin() {
    for (key, radius) in [("proto_gate", 200.0), ("advanced_gate", 130.0)] {
        let text = format!("format = 1\nspawn = [{{ ship = '{key}' }}]");
        let mut battle = Scenario::parse(&text, "gate.toml", &Options::default()).unwrap().start();
        run_to(&mut battle, 1.0);
        let mut frame = Frame::default();
        battle.world.write_frame(&mut frame, 1.0);
        assert_eq!(frame.tunnels[0].pose.position, DVec3::ZERO);
        let is_blocked = |x| battle.world.cast_ray(DVec3::new(x, 0.0, -500.0), DVec3::Z, 1000.0, None).is_some();
        assert_eq!([0.0, radius, -radius, 1.4 * radius].map(is_blocked), [false, false, false, true]);
    }
}

#[test]
fn the_stock_gates_and_carrier_have_what_their_effects_need() {
    let content = Content::stock();
    for key in ["proto_gate", "advanced_gate"] {
        assert!(ship(&content, key).parts.iter().any(|part| part.class == PartClass::ForceField));
    }
    assert_eq!(ship(&content, "advanced_gate").parts[0].points["cut"].len(), 41);
    assert!(ship(&content, "proto_gate").parts[0].points.contains_key("core"));
    let fittings = ship(&content, "pelican").parts[0].attachments.iter();
    assert_eq!(fittings.filter(|fitting| fitting.kind == AttachmentKind::Projector).count(), 4);
}

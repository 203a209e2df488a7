//! Tunnels, and the hulls that pass through them, on the screen.

use super::pictures::{in_studio, is_dark, seen};
use super::*;

#[test]
fn a_prototypes_tunnel_is_blue_and_an_advanced_gates_is_red() {
    let gates = r#"
        ships.old = { radius = 1, gate = { kind = "prototype" } }
        ships.new = { radius = 1, gate = { kind = "advanced", radius = 240 } }
        spawn = [
            { name = "old", ship = "old", team = "blue", at = [-400, 0, -900], facing = [0, 0, 1], order = "drift" },
            { name = "new", ship = "new", team = "blue", at = [400, 0, -900], facing = [0, 0, 1], order = "drift" },
        ]"#;
    let colours = in_studio(battle(gates), |studio| {
        seen(studio, &[[-400.0, 85.0, -990.0], [400.0, 85.0, -990.0], [0.0, 450.0, -900.0]])
    });
    assert!(
        colours[0].z > 1.3 * colours[0].x && colours[1].x > 1.3 * colours[1].z && is_dark(colours[2]),
        "{colours:?}"
    );
}

#[test]
fn only_the_part_of_a_hull_that_has_come_through_is_drawn() {
    // The portal stands about 105 m down the tunnel, straight ahead of the camera.
    let crossing = r#"
        ships.hoop = { radius = 1, gate = { radius = 1 } }
        ships.barge = { warp.slow_arrival = true, model.parts = [{ name = "hull", shapes = [{ box = [10, 50, 160] }] }] }
        spawn = [
            { name = "hoop", ship = "hoop", team = "blue", at = [105, 0, -100], facing = [1, 0, 0], order = "drift" },
            { name = "barge", ship = "barge", team = "blue", order = "jump_in", target = "hoop" },
        ]"#;
    let mut battle = battle(crossing);
    let barge = battle.named("barge").unwrap();
    while battle.time() < 1.0 || battle.ship(barge).unwrap().pose.position.x < 0.0 {
        battle.tick();
    }
    let colours = in_studio(battle, |studio| {
        studio.app.insert_resource(DrawSettings { original: true, ..default() }).update();
        seen(studio, &[[-60.0, 15.0, -95.0], [60.0, 15.0, -95.0]])
    });
    assert!(is_dark(colours[0]) && !is_dark(colours[1]), "{colours:?}");
}

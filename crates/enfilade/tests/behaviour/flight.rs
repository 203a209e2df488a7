//! The flight model, the afterburner and power.

use crate::support::*;

fn fighter() -> ShipDef {
    ShipDef { max_speed: 80.0, afterburner_fuel: 60.0, ..dummy(5.0) }
}

fn flying(rules: Rules, def: ShipDef, controls: Controls) -> (Arena, ShipId) {
    let mut arena = Arena::new(rules);
    let ship = arena.put("red", def, DVec3::ZERO, |spawn| spawn.ordered(Order::Manual));
    arena.command(ship, Command::Controls(controls));
    (arena, ship)
}

fn throttle(throttle: f32) -> Controls {
    Controls { throttle, ..Controls::default() }
}

#[test]
fn the_square_of_forward_speed_settles_by_the_inertia_each_25th_of_a_second_at_every_tick_rate() {
    for rules in TICK_RATES.map(at_rate).into_iter().chain([Rules::original()]) {
        let (mut arena, ship) = flying(rules, fighter(), throttle(1.0));
        arena.run(1.0);
        assert_near!(-arena.ship(ship).velocity.z, 80.0 * (1.0 - libm::pow(0.9, 25.0)).sqrt(), 0.01);
    }
}

#[test]
fn each_control_settles_at_its_share_of_top_speed() {
    let reverse = Controls { reverse: true, ..Controls::default() };
    let cases = [
        (fighter(), throttle(0.5), ahead(40.0)),
        (fighter(), Controls { afterburner: true, ..throttle(0.2) }, ahead(160.0)),
        (fighter(), Controls { strafe: 1.0, ..throttle(0.0) }, DVec3::X * 20.0),
        (ShipDef { reverse_thrust: true, ..fighter() }, reverse, ahead(-80.0)),
        (fighter(), reverse, DVec3::ZERO),
    ];
    for rules in both_rules() {
        for (def, controls, velocity) in cases.clone() {
            let (mut arena, ship) = flying(rules.clone(), def, controls);
            arena.run(8.0);
            assert_near!(arena.ship(ship).velocity.distance(velocity), 0, 0.01);
        }
    }
}

#[test]
fn the_afterburner_burns_its_fuel_in_real_time_and_then_stops() {
    for rules in both_rules() {
        let burn = Controls { afterburner: true, ..throttle(1.0) };
        let (mut arena, ship) = flying(rules, ShipDef { afterburner_fuel: 3.0, ..fighter() }, burn);
        arena.run(2.0);
        assert_near!(arena.ship(ship).afterburner_fuel, 1);
        arena.run(9.0);
        assert_near!(arena.ship(ship).afterburner_fuel, 0);
        assert_near!(arena.ship(ship).velocity.length(), 80, 0.01);
    }
}

#[test]
fn power_and_a_damaged_stern_scale_cruising_speed_but_not_the_afterburner() {
    for (afterburner, speed) in [(false, 80.0 * 1.487 * 0.625), (true, 160.0)] {
        let (mut arena, ship) = flying(Rules::original(), fighter(), Controls { afterburner, ..throttle(1.0) });
        arena.command(ship, Command::Power(Power::ENGINES));
        arena.command(ship, Command::Armour(Quadrants { aft: THICK / 2.0, ..Quadrants::all(THICK) }));
        arena.run(8.0);
        assert_near!(arena.ship(ship).velocity.length(), speed, 0.05);
    }
}

#[test]
fn each_axis_turns_its_own_way_at_its_full_rate_under_throttle_and_a_third_of_it_at_rest() {
    let def = ShipDef { pitch_rate: 30.0, yaw_rate: 60.0, roll_rate: 90.0, ..fighter() };
    for rules in both_rules() {
        for (push, share) in [(1.0, 1.0), (0.5, 0.5), (0.0, 1.0 / 3.0)] {
            let level = throttle(push);
            let (pitch, yaw) = (Controls { pitch: 1.0, ..level }, Controls { yaw: 1.0, ..level });
            for (controls, turn) in
                [(pitch, DVec3::X * 30.0), (yaw, DVec3::Y * -60.0), (Controls { roll: 1.0, ..level }, ahead(90.0))]
            {
                let (mut arena, ship) = flying(rules.clone(), def.clone(), controls);
                arena.run(4.0);
                let before = arena.ship(ship).pose.rotation;
                arena.run(1.0);
                let turned = before.conjugate() * arena.ship(ship).pose.rotation;
                assert!(turned.abs_diff_eq(math::turn_from_degrees(turn * share), 1e-3), "{controls:?}: {turned}");
            }
        }
    }
}

#[test]
fn power_presets_give_the_published_factors() {
    let presets = [
        (Power::EVEN, [1.0, 1.0, 1.0]),
        (Power::GUNS, [0.549, 1.484, 0.547]),
        (Power::ENGINES, [0.545, 0.537, 1.487]),
        (Power::SHIELDS, [1.483, 0.551, 0.549]),
        (Power(glam::DVec2::Y), [1.5, 0.5, 0.5]),
    ];
    for (power, expected) in presets {
        let PowerFactors { shields, guns, engines } = power.factors();
        assert!(DVec3::new(shields, guns, engines).abs_diff_eq(expected.into(), 1e-3), "{power:?}");
    }
}

#[test]
fn a_drifting_ship_keeps_its_velocity_and_heading_whatever_its_top_speed() {
    for rules in both_rules() {
        let mut arena = Arena::new(rules);
        let velocity = DVec3::new(300.0, -40.0, 5.0);
        let ship = arena.put("red", fighter(), DVec3::ZERO, |spawn| spawn.moving(velocity).facing(DVec3::Y));
        arena.run(10.0);
        assert_near!(arena.ship(ship).pose.position.distance(velocity * 10.0), 0);
        assert_near!(degrees_between(arena.ship(ship).pose.forward(), DVec3::Y), 0);
    }
}

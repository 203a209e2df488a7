//! Projectiles with a `rot` above 0.

use crate::support::*;

/// The turn allowances of a `rot` of 8 through the weave, far off and within the last cell.
const WEAVE: [f64; 15] = [10., 10., 11., 11., 11., 11., 11., 10., 9., 8., 8., 8., 8., 8., 9.];
const LAST_CELL: [f64; 15] = [15., 15., 16., 16., 16., 16., 16., 15., 13., 12., 12., 12., 12., 12., 13.];

/// A building at the origin fires along -Z at another, which is returned.
fn launch(weapon: WeaponDef, at: impl Into<DVec3>) -> (Arena, ShipId) {
    let mut arena = Arena::of(weapon);
    let (ship, target) = (arena.shooter(fixed(post())), arena.enemy(post(), at));
    arena.shoot(ship, target);
    (arena, target)
}

/// The same in space, where there is no ground to follow.
fn launch_in_space(weapon: WeaponDef, at: DVec3, velocity: DVec3) -> (Arena, ShipId) {
    let mut arena = Arena::of(weapon);
    let (ship, target) = (arena.shooter(gunship()), arena.put("blue", dummy(4.0), at, |spawn| spawn.moving(velocity)));
    arena.shoot(ship, target);
    (arena, target)
}

/// Steps that it has turned counter-clockwise in each frame, from a start along -Z.
fn turns(flight: &[MissileFrame]) -> Vec<f64> {
    let yaws: Vec<_> = [0.0].into_iter().chain(flight.iter().map(|missile| yaw_of(missile.pose.forward()))).collect();
    yaws.windows(2).map(|pair| ((pair[1] - pair[0]) / STEP).round()).collect()
}

fn moves(flight: &[MissileFrame]) -> Vec<f64> {
    flight.iter().map(|missile| (-missile.velocity.z / LEPTONS).round()).collect()
}

#[test]
fn it_leaves_along_the_barrel_at_one_lepton_and_gains_three_a_frame_up_to_its_speed() {
    let (mut arena, _) = launch(seeker(seeking(8)), [150.0, 0.0, 0.0]);
    arena.step();
    assert!(arena.firings()[0].velocity.distance(ahead(LEPTONS)) < 1e-9);

    let (mut arena, _) = launch_in_space(seeker(seeking(8)), ahead(400.0), DVec3::ZERO);
    let expected: Vec<_> = (1..=30).map(|frame| f64::from(1 + 3 * frame).min(76.0)).collect();
    assert_eq!(moves(&arena.flight(30)), expected);
}

#[test]
fn a_slow_one_gains_a_lepton_on_even_frames_and_does_not_steer_until_it_is_up_to_speed() {
    let slow = WeaponDef { speed: 5.0 * LEPTONS, ..seeker(seeking(8)) };
    let (mut arena, _) = launch_in_space(slow, DVec3::NEG_X * 400.0, DVec3::ZERO);
    let flight = arena.flight(9);
    assert_eq!(moves(&flight), [1., 2., 2., 3., 3., 4., 4., 5., 5.]);
    assert_eq!(turns(&flight), [0., 0., 0., 0., 0., 0., 0., 0., WEAVE[9]]);
}

#[test]
fn its_turn_weaves_with_the_games_frame_and_its_own_id() {
    let mut arena = Arena::of(WeaponDef { fire_rate: 5.0, ..seeker(seeking(8)) });
    let ship = arena.shooter(fixed(post()));
    for id in 0..4 {
        // From dead astern it must turn counter-clockwise.
        let target = arena.enemy(post(), [0.0, 0.0, 400.0]);
        let frame = (arena.world.time() / FRAME).round() as usize;
        arena.shoot(ship, target);
        let flight = arena.flight(11);
        assert_eq!(flight[0].id.0 as usize, id);
        assert_eq!(turns(&flight), (1..=11).map(|step| WEAVE[(frame + step + id) % 15]).collect::<Vec<_>>());
        arena.command(target, Command::Remove);
        arena.run(2.0 * FRAME);
    }
}

#[test]
fn it_turns_half_as_much_again_within_the_last_cell_and_never_past_half_a_circle() {
    let crawling = |rot| seeker(ProjectileDef { acceleration: 0.0, arming_time: 10.0, ..seeking(rot) });
    assert_eq!(turns(&launch(crawling(8), [0.0, 0.0, 20.0]).0.flight(7)), LAST_CELL[1..=7]);
    // 202 steps would wrap round to 54 the other way.
    let flight = launch(crawling(100), bearing(170.0, 0.0, 20.0)).0.flight(1);
    assert_near!(yaw_of(flight[0].pose.forward()), 170.0, STEP);
}

#[test]
fn it_is_lifted_to_its_clearance_and_dives_over_the_last_three_cells() {
    for (very_high, clearance, dive) in [(false, 52.0, 76.8), (true, 104.0, 153.6)] {
        let weapon = WeaponDef { range: 1000.0, ..seeker(ProjectileDef { very_high, ..seeking(8) }) };
        let (mut arena, target) = launch(weapon, ahead(900.0));
        let flight = arena.flight(300);
        assert_near!(flight[0].pose.position.y, 2.0 + 1.8);
        // Half of the first frame's allowance of 10.
        assert_near!(pitch_of(flight[0].pose.forward()), 5.0 * STEP, 0.01);
        for missile in flight.iter().filter(|missile| (-700.0..-500.0).contains(&missile.pose.position.z)) {
            assert_near!(missile.pose.position.y, clearance, 2.0);
        }
        let steep = flight.iter().find(|missile| pitch_of(missile.pose.forward()) < -11.3).unwrap();
        assert!((dive - 25.0..dive).contains(&(steep.pose.position.z + 900.0)), "{}", steep.pose.position);
        assert_eq!(arena.damage(target), 10.0);
    }
}

#[test]
fn it_crosses_a_ridge_that_hides_its_target_unless_its_rot_is_one() {
    for (rot, damage) in [(8, 10.0), (1, 0.0)] {
        let mut arena = Arena::over(ridge(30.0), seeker(seeking(rot)));
        let (ship, target) = (arena.shooter(fixed(post())), arena.enemy(post(), ahead(420.0)));
        arena.shoot(ship, target);
        arena.run(9.0);
        assert_eq!((arena.damage(target), arena.missile_ends().len()), (damage, 1));
    }
}

#[test]
fn it_dives_by_half_of_one_more_than_its_allowance() {
    // 20 m down is the most that leaves the launch level.
    let (mut arena, _) = launch_in_space(seeker(seeking(8)), DVec3::new(0.0, -19.0, -55.0), DVec3::ZERO);
    assert_near!(pitch_of(arena.flight(1)[0].pose.forward()), -5.5 * STEP, 0.01);
    let (mut arena, _) = launch_in_space(seeker(seeking(8)), DVec3::new(0.0, 60.0, -60.0), DVec3::ZERO);
    arena.step();
    assert_near!(pitch_of(arena.firings()[0].velocity), 45.0, 0.01);
}

#[test]
fn it_ends_by_its_fuse_by_arriving_or_by_running_out_of_fuel_at_any_tick_rate() {
    // After 11, 19, 20 and 21 frames it has flown 209, 589, 650 and 714 of the 700 leptons.
    let unarmed = ProjectileDef { arming_time: 5.0, ..seeking(8) };
    let short = ProjectileDef { fuel_range: Some(20.0), ..seeking(8) };
    for (projectile, frames, damage) in [(seeking(8), 20.0, 10.0), (unarmed, 21.0, 10.0), (short, 11.0, 0.0)] {
        for rate in TICK_RATES {
            let mut arena = Arena::new(at_rate(rate));
            arena.weapon("gun", seeker(projectile));
            let (ship, target) = (arena.shooter(fixed(post())), arena.enemy(post(), ahead(70.0)));
            arena.shoot(ship, target);
            arena.run(2.0);
            assert_near!(arena.missile_ends()[0].0, frames * FRAME);
            assert_eq!(arena.damage(target), damage);
        }
    }
    let (mut arena, target) =
        launch_in_space(seeker(ProjectileDef { anti_air: true, ..unarmed }), ahead(70.0), DVec3::ZERO);
    arena.run(2.0);
    assert_near!(arena.hits(target)[0].time, 19.0 * FRAME);
}

#[test]
fn its_fuse_is_set_on_where_its_target_was() {
    let (mut arena, target) = launch(seeker(seeking(1)), ahead(70.0));
    arena.step();
    arena.teleport(target, ahead(300.0));
    arena.run(5.0);
    assert_near!(arena.missile_ends()[0].1.z, -65.0);
    assert_eq!(arena.damage(target), 0.0);
}

#[test]
fn it_gives_up_after_sixty_frames_of_barely_closing() {
    // At a lepton a frame on a slant, its move along each axis is rounded down to none.
    for (acceleration, gives_up) in [(22.5, false), (0.0, true)] {
        let weapon = seeker(ProjectileDef { acceleration, ..seeking(8) });
        let (mut arena, _) = launch_in_space(weapon, bearing(0.0, 30.0, 490.0), DVec3::ZERO);
        arena.run(6.0);
        let ends: Vec<_> = arena.missile_ends().iter().map(|&(time, _, end)| ((time / FRAME).round(), end)).collect();
        assert_eq!(ends, if gives_up { vec![(61.0, MissileEnd::Expired)] } else { vec![] });
    }
}

#[test]
fn an_airburst_detonates_over_its_target_and_one_whose_target_is_gone_harms_nothing() {
    let (mut arena, target) = launch(seeker(ProjectileDef { airburst: true, ..seeking(8) }), ahead(480.0));
    arena.run(9.0);
    let at = arena.missile_ends()[0].1;
    assert!((at.y - 104.0).abs() <= 2.0 && (at.z + 480.0).abs() <= 3.8 && arena.damage(target) == 0.0, "{at}");

    let (mut arena, target) = launch(WeaponDef { blast_radius: 100.0, ..seeker(seeking(8)) }, ahead(70.0));
    let bystander = arena.enemy(post(), [10.0, 0.0, -10.0]);
    arena.run(0.5);
    arena.command(target, Command::Remove);
    arena.run(0.5);
    assert_eq!((arena.missile_ends()[0].2, arena.damage(bystander)), (MissileEnd::LostTarget, 0.0));
}

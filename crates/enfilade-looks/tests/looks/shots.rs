use enfilade::Side;
use enfilade_looks::{Quad, Sprite};
use glam::{DVec3, Vec3};

use crate::rig::{GUNS, Rig, assert_near, size};

/// The quads of one shot 20 m ahead.
fn quads(weapon: &str, side: Side, age: f32) -> Vec<Quad> {
    let mut rig = Rig::new();
    let shot = rig.shot(weapon, 20.0);
    (shot.side, shot.age) = (side, age);
    rig.draw(0.0).shots.clone()
}

/// Where a quad is about the line of flight.
fn off_axis(quad: &Quad) -> glam::Vec2 {
    glam::Vec2::new(quad.centre.y, quad.centre.z + 20.0)
}

#[test]
fn each_gun_has_its_own_pieces_at_their_sizes() {
    /// How many quads, and their width and length.
    type Pieces = (usize, [f32; 2]);
    let table: [(&str, &[Pieces]); 13] = [
        ("laser_cannon", &[(2, [0.6, 12.0])]),
        ("pulse_cannon", &[(1, [1.2, 1.2]), (1, [0.6, 0.6])]),
        ("messon_blaster", &[(2, [0.1, 8.4]), (2, [0.1, 4.4]), (2, [0.1, 0.4])]),
        ("proton_cannon", &[(2, [1.0, 14.0])]),
        ("gattling_lasers", &[(6, [0.6, 12.0])]),
        ("tachyon_cannon", &[(3, [1.2, 16.0]), (1, [2.0, 2.0])]),
        ("neutron_particle_gun", &[(2, [1.6, 15.0])]),
        ("collapser_guns", &[(2, [0.96, 0.96])]),
        ("gattling_plasma_cannon", &[(2, [0.8, 6.5]), (2, [0.8, 5.0]), (2, [0.8, 3.5]), (2, [0.8, 2.0])]),
        ("vulcan_battery", &[(8, [0.8, 3.0])]),
        ("turret_lasers", &[(2, [4.0, 24.0]), (2, [2.4, 2.4])]),
        ("allied_huge_gun", &[(3, [14.0, 14.0]), (1, [100.0, 100.0])]),
        ("coalition_huge_gun", &[(3, [34.0, 34.0]), (1, [150.0, 150.0])]),
    ];
    for (weapon, pieces) in table {
        let wanted: Vec<_> = pieces.iter().flat_map(|&(count, size)| vec![size; count]).collect();
        let found = quads(weapon, Side::Friendly, 0.1);
        assert_eq!(found.len(), wanted.len(), "{weapon}");
        found.iter().zip(wanted).for_each(|(quad, wanted)| assert_near(size(quad), wanted));
    }
}

#[test]
fn a_flak_shell_is_solid() {
    let mut rig = Rig::new();
    rig.shot("turret_flak", 20.0);
    let vertices = &rig.draw(0.0).triangles;
    assert!(!vertices.is_empty() && vertices.iter().all(|vertex| vertex.colour[3] == 1.0));
}

#[test]
fn a_bolt_is_two_crossed_quads_that_run_forward_from_the_shot() {
    let [a, b] = quads("laser_cannon", Side::Friendly, 0.0)[..] else { panic!("not two quads") };
    assert_near(a.corner(0.0, -1.0), [0.0, 0.0, -20.0]);
    assert_near(a.corner(0.0, 1.0), [12.0, 0.0, -20.0]);
    let across = |quad: Quad| quad.corner(1.0, 0.0) - quad.centre;
    assert_near([across(a).dot(across(b)), across(a).x, across(b).x], [0.0; 3]);
}

#[test]
fn a_bolt_is_one_quad_beyond_its_detail_distance() {
    for (weapon, ahead, count) in [
        ("laser_cannon", 149.0, 2),
        ("laser_cannon", 151.0, 1),
        ("turret_lasers", 599.0, 4),
        ("turret_lasers", 601.0, 3),
    ] {
        for mut rig in [Rig::new(), Rig::original()] {
            rig.shot(weapon, ahead);
            assert_eq!(rig.draw(0.0).shots.len(), count, "{weapon} at {ahead} m");
        }
    }
}

#[test]
fn original_bolts_vanish_at_a_kilometre_and_others_stay_pixels_wide() {
    let seen = |mut rig: Rig, weapon, ahead| {
        rig.shot(weapon, ahead);
        rig.draw(0.0).shots.first().copied()
    };
    assert_near(size(&seen(Rig::original(), "laser_cannon", 999.0).unwrap()), [0.6, 12.0]);
    assert_eq!(seen(Rig::original(), "laser_cannon", 1001.0), None);
    assert!(seen(Rig::original(), "neutron_particle_gun", 5000.0).is_some());
    // At 1080 lines and 60°, a pixel 5 km away is 5.35 m wide.
    let width = size(&seen(Rig::new(), "laser_cannon", 5000.0).unwrap())[0];
    assert!((2.0..5.0).contains(&(width / 5.35)), "{width}");
}

#[test]
fn a_small_distant_shot_is_one_quad_and_those_out_of_sight_are_none() {
    let mut rig = Rig::new();
    for weapon in &GUNS[..12] {
        rig.shot(weapon, 4000.0);
        rig.shot(weapon, -4000.0);
        rig.shot(weapon, 4000.0).position.x = 9000.0;
    }
    rig.shot("not_in_the_catalog", 4000.0);
    assert_eq!(rig.draw(0.0).shots.len(), 12);
}

#[test]
fn three_gattling_bolts_stand_a_third_of_a_turn_apart_and_spin() {
    let places =
        |age| quads("gattling_lasers", Side::Friendly, age).iter().step_by(2).map(off_axis).collect::<Vec<_>>();
    let (first, later) = (places(0.0), places(0.01));
    for bolt in 0..3 {
        let apart = first[bolt].angle_to(first[(bolt + 1) % 3]).abs().to_degrees();
        assert_near([first[bolt].length(), apart, first[bolt].angle_to(later[bolt]).abs()], [0.3, 120.0, 0.4]);
    }
}

#[test]
fn a_vulcan_shots_pairs_orbit_opposite_ways() {
    let (first, later) = (quads("vulcan_battery", Side::Friendly, 0.0), quads("vulcan_battery", Side::Friendly, 0.01));
    let turned = [0, 2, 4, 6].map(|quad| off_axis(&first[quad]).angle_to(off_axis(&later[quad])));
    assert_near(turned.map(|angle| angle * turned[0].signum()), [0.1, 0.1, -0.1, -0.1]);
}

#[test]
fn a_pulses_small_flare_orbits_the_large_one() {
    let offsets = [0.0, 0.1].map(|age| {
        let quads = quads("pulse_cannon", Side::Friendly, age);
        quads[1].centre - quads[0].centre
    });
    assert_near(offsets.map(Vec3::length), [0.55; 2]);
    assert!(offsets[0].distance(offsets[1]) > 0.1);
}

#[test]
fn stray_bolts_keep_their_places_and_a_neutron_bolt_does_not() {
    assert_eq!(quads("messon_blaster", Side::Friendly, 0.1), quads("messon_blaster", Side::Friendly, 0.5));
    quads("messon_blaster", Side::Friendly, 0.1).iter().for_each(|quad| assert_near([off_axis(quad).length()], [0.2]));
    let roll = |age| quads("neutron_particle_gun", Side::Friendly, age)[0].across;
    assert_ne!(roll(0.105), roll(0.115));
}

#[test]
fn a_friendly_proton_bolt_fades_to_blue_and_a_hostile_one_to_black() {
    let left = |side| {
        let [new, half] = [0.0, 1.0].map(|age| quads("proton_cannon", side, age)[0].tint().truncate());
        (half / new * 10.0).round()
    };
    assert_eq!(left(Side::Friendly), Vec3::new(5.0, 5.0, 10.0));
    assert_eq!(left(Side::Hostile), Vec3::splat(5.0));
}

#[test]
fn hostile_fire_has_other_colours_and_its_own_rings() {
    for weapon in GUNS[..12].iter().chain(&["unstyled"]) {
        let [friendly, neutral, hostile] =
            [Side::Friendly, Side::Neutral, Side::Hostile].map(|side| quads(weapon, side, 0.0)[0].colour);
        assert!(friendly == neutral && friendly != hostile, "{weapon}");
    }
    let rings = |side| {
        let quads = quads("turret_lasers", side, 0.0);
        assert!(quads[2..].iter().all(|quad| quad.sprite == Sprite::DIAMOND));
        [quads[2].centre.x / 24.0, quads[3].centre.x / 24.0]
    };
    assert_near(rings(Side::Friendly), [0.85, 0.6]);
    assert_near(rings(Side::Hostile), [0.85, 0.15]);
}

#[test]
fn a_shots_light_is_blue_or_hostile_orange_and_reaches_ten_metres() {
    let (blue, orange) = ([0.0, 0.5, 1.0], [1.0, 0.5, 0.0]);
    for (side, player, colour) in
        [(Side::Friendly, false, blue), (Side::Hostile, false, orange), (Side::Hostile, true, blue)]
    {
        let mut rig = Rig::new();
        let shot = rig.shot("laser_cannon", 50.0);
        (shot.side, shot.player) = (side, player);
        let light = rig.draw(0.0).lights[0];
        assert_near(light.colour, colour);
        assert_near([light.intensity, light.reach], [1.0, 10.0]);
    }
}

/// The distances of the lights, nearest first.
fn lit(rig: &mut Rig) -> Vec<i32> {
    let mut lit: Vec<_> = rig.draw(0.0).lights.iter().map(|light| -light.position.z as i32).collect();
    lit.sort_unstable();
    lit
}

#[test]
fn the_light_budget_keeps_the_nearest() {
    let mut rig = Rig::new();
    for index in 0..1000 {
        rig.shot("laser_cannon", f64::from(20 + (index * 387 + 500) % 1000));
    }
    assert_eq!(lit(&mut rig), (20..52).collect::<Vec<_>>());
    rig.looks.options.light_budget = 0;
    assert!(lit(&mut rig).is_empty());
}

#[test]
fn original_lights_are_the_players_latest_two_and_the_latest_two_of_the_rest() {
    let mut rig = Rig::original();
    for index in [3, 0, 7, 4, 9, 1, 8, 2, 6, 5] {
        let shot = rig.shot("laser_cannon", f64::from(100 + index));
        (shot.player, shot.age) = (index < 5, 1.0 - index as f32 / 10.0);
    }
    assert_eq!(lit(&mut rig), [103, 104, 108, 109]);
}

#[test]
fn a_huge_guns_shot_trails_twelve_particles_a_tick_that_fall_behind() {
    let mut rig = Rig::new();
    rig.shot("allied_huge_gun", 60.0).age = 1.0;
    rig.draw(0.0);
    rig.frame.shots[0].position += DVec3::X * 40.0;
    assert_near([rig.draw(0.1).lights[0].reach], [600.0]);
    let wake = rig.particles(Sprite::SMOKE, 4);
    assert!(wake.len().abs_diff(120) <= 1, "{}", wake.len());
    // They start 7 m behind, and lose up to 200 m/s for up to a tenth of a second.
    assert!(wake.iter().all(|quad| (12.5..=33.0).contains(&quad.centre.x) && (6.6..=7.0).contains(&quad.half_width)));
}

#[test]
fn a_battle_far_from_the_origin_is_drawn_as_finely_as_one_at_it() {
    let mut rig = Rig::new();
    rig.camera.pose.position = DVec3::splat(1e9);
    rig.shot("laser_cannon", 20.0).position += 1e9;
    assert_eq!(rig.draw(0.0).shots, quads("laser_cannon", Side::Friendly, 0.0));
}

#[test]
fn a_streak_seen_end_on_is_a_dot_and_not_a_sliver() {
    let mut rig = Rig::new();
    rig.shot("laser_cannon", 500.0).velocity = Vec3::NEG_Z * 400.0;
    let quad = rig.draw(0.0).shots[0];
    let area =
        (quad.corner(1.0, 0.0) - quad.centre).truncate().perp_dot((quad.corner(0.0, 1.0) - quad.centre).truncate());
    assert_near([area.abs()], [quad.half_width.powi(2)]);
}

#[test]
fn a_distant_original_bolt_stands_upright_whichever_way_it_flies() {
    for way in [Vec3::X, Vec3::Z, Vec3::new(0.1, 0.1, 1.0).normalize()] {
        let mut rig = Rig::original();
        rig.shot("laser_cannon", 500.0).velocity = way * 400.0;
        let [bolt] = rig.draw(0.0).shots[..] else { panic!("it is not one quad") };
        let across = (bolt.corner(1.0, 0.0) - bolt.centre).normalize();
        assert!(across.dot(Vec3::Y.reject_from(way).normalize()).abs() > 0.999, "{across} for {way}");
    }
}

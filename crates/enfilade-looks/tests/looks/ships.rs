use enfilade::Quadrants;
use enfilade_looks::{Quad, Sprite};
use glam::Quat;

use crate::rig::{FIGHTER, Rig, assert_near};

/// The smoke after a while with this much left of one quadrant's armour.
fn smoke(rig: &mut Rig, armour: f64, shields: f64, seconds: u32) -> Vec<Quad> {
    (rig.first_ship().armour.left, rig.first_ship().shields) = (armour, Quadrants::all(shields));
    for _ in 0..seconds * 100 {
        rig.draw(rig.frame.time + 0.01);
    }
    rig.particles(Sprite::SMOKE, 4)
}

fn largest(clouds: &[Quad]) -> f32 {
    clouds.iter().fold(0.0, |most, cloud| cloud.half_width.max(most))
}

fn fighter() -> Rig {
    let mut rig = Rig::new();
    rig.ship(FIGHTER, 120.0);
    rig
}

#[test]
fn smoke_thickens_below_nine_seven_and_five_tenths_of_the_weakest_armour() {
    assert_eq!(smoke(&mut fighter(), 0.91, 0.5, 2), []);
    for (armour, radius, life, darkens) in
        [(0.89, 3.0, 0.745, false), (0.69, 5.0, 1.045, false), (0.49, 6.0, 1.045, true)]
    {
        let mut rig = fighter();
        let clouds = smoke(&mut rig, armour, 0.5, 2);
        assert!((0.88..=1.0).contains(&(largest(&clouds) / radius)), "{}", largest(&clouds));
        assert!((clouds.len() as f32 - 50.0 * life).abs() < 13.0, "{}", clouds.len());
        assert_eq!(clouds.iter().any(|cloud| cloud.colour[3] > 0), darkens);
        assert_eq!(!rig.particles(Sprite::SHEET, 9).is_empty(), darkens);
    }
}

#[test]
fn full_shields_start_no_smoke_and_thin_what_has_started() {
    let mut rig = fighter();
    assert_eq!(smoke(&mut rig, 0.4, 1.0, 1), []);
    smoke(&mut rig, 0.4, 0.5, 1);
    assert!((2.6..=3.0).contains(&largest(&smoke(&mut rig, 0.4, 1.0, 2))));
}

#[test]
fn an_engines_flame_trails_aft_and_lengthens_with_the_throttle() {
    let mut rig = fighter();
    let lengths = [0.0, 1.0, 2.0].map(|throttle| {
        rig.first_ship().throttle = throttle;
        rig.draw(0.0);
        let flame = rig.particles(Sprite::PLUME, 1)[0];
        assert_near(flame.centre - flame.along, [0.0, 0.0, -117.0]);
        flame.along.z
    });
    assert!(0.0 < lengths[0] && lengths[0] < lengths[1] && lengths[1] < lengths[2]);
}

#[test]
fn a_distant_ship_is_one_glow_that_stays_pixels_wide() {
    let mut rig = Rig::new();
    rig.ship(FIGHTER, 10e3);
    let [glow] = rig.draw(0.0).particles[..] else { panic!("not one glow") };
    // A pixel is 10.7 m wide there.
    assert!(glow.half_width > 10.7 && glow.gain > 0.0);
}

#[test]
fn a_cloak_trades_the_hull_for_a_shimmer_and_puts_out_the_engines() {
    let mut rig = fighter();
    let stages = [(0.0, [0.0; 3]), (0.3, [185.0, 203.0, 82.0]), (0.65, [92.5, 101.5, 81.0]), (1.0, [0.0, 0.0, 80.0])];
    for (cloak, shimmer) in stages {
        rig.first_ship().cloak = f64::from(cloak);
        let scene = rig.draw(0.4);
        assert_near(
            (scene.ships[0].shimmer * 256.0).extend(scene.ships[0].opacity),
            [shimmer[0], shimmer[1], shimmer[2], 1.0 - cloak],
        );
        assert_eq!((scene.particles.is_empty(), scene.triangles.is_empty()), (cloak > 0.0, cloak == 0.0));
        assert_eq!(scene.ships[0].wobble.abs_diff_eq(Quat::IDENTITY, 1e-5), cloak == 0.0 || cloak == 1.0);
    }
}

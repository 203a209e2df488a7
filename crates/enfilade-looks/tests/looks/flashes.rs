use enfilade::Side;
use enfilade_looks::Sprite;
use glam::DVec3;

use crate::rig::{FIGHTER, Rig, assert_near, size};

/// A fighter with its engine glow out of the way, which has just fired.
fn fired(mut rig: Rig, weapon: &str) -> Rig {
    let ship = rig.ship(FIGHTER, 30.0);
    rig.first_ship().wreck = Some(enfilade::Demise::Halts);
    rig.fire(ship, weapon);
    rig
}

#[test]
fn a_flash_is_a_quad_across_and_three_along_that_shrink_over_its_time() {
    for (weapon, duration) in [("laser_cannon", 0.5), ("messon_blaster", 0.3), ("proton_cannon", 0.2)] {
        let mut rig = fired(Rig::new(), weapon);
        for left in [1.0, 0.25] {
            rig.draw(duration * f64::from(1.0 - left));
            let (across, along) = (rig.particles(Sprite::BURST, 1), rig.particles(Sprite::PLUME, 1));
            assert_eq!((across.len(), along.len()), (1, 3));
            assert_near(size(&across[0]), [1.2 * left; 2]);
            along.iter().for_each(|quad| assert_near(size(quad), [1.2 * left, 6.0 * left]));
            let light = rig.scene.lights[0];
            assert_near([light.reach, light.intensity, light.colour.max_element()], [15.0 * left, left, 1.0]);
        }
        rig.draw(duration + 0.001);
        assert_eq!(rig.particles(Sprite::BURST, 1), []);
    }
}

#[test]
fn a_flash_follows_its_part_and_goes_out_of_sight_with_it() {
    let mut rig = fired(Rig::new(), "laser_cannon");
    rig.first_ship().pose.position += DVec3::X;
    rig.frame.parts[0].pose.position += DVec3::Y * 3.0;
    rig.draw(0.1);
    assert_near(rig.particles(Sprite::BURST, 1)[0].centre, [3.0, 3.0, -31.0]);
    rig.frame.parts[0].shown = false;
    rig.draw(0.2);
    assert_eq!(rig.particles(Sprite::BURST, 1), []);
}

#[test]
fn the_plasma_cannons_flash_shows_three_frames_a_tick_apart() {
    let mut rig = fired(Rig::new(), "gattling_plasma_cannon");
    for (tick, frame) in [(0.5, 0), (1.5, 1), (2.5, 2), (3.5, 0)] {
        rig.draw(tick / 100.0);
        assert_eq!(rig.particles(Sprite::FLICKER_BURST.frame(frame), 1).len(), 1);
        assert_eq!(rig.particles(Sprite::FLICKER_PLUME.frame(frame), 1).len(), 3);
    }
}

#[test]
fn a_turrets_flash_is_larger_in_the_colour_of_its_shots_light_and_paler_across() {
    let mut rig = fired(Rig::new(), "turret_lasers");
    rig.first_ship().side = Side::Hostile;
    let light = rig.draw(0.0).lights[0];
    assert_near(light.colour.extend(light.reach), [1.0, 0.5, 0.0, 30.0]);
    let along = rig.particles(Sprite::PLUME, 1)[0];
    assert_near(size(&along), [8.0, 12.0]);
    assert_eq!((along.colour, rig.particles(Sprite::BURST, 1)[0].colour), ([255, 128, 0, 0], [255, 191, 128, 0]));
}

#[test]
fn original_flashes_cast_no_light_and_turrets_have_none() {
    for (weapon, flashes) in [("laser_cannon", 1), ("turret_flak", 0), ("allied_huge_gun", 0)] {
        let mut rig = fired(Rig::original(), weapon);
        assert_eq!(rig.draw(0.0).lights, []);
        assert_eq!(rig.particles(Sprite::BURST, 1).len(), flashes, "{weapon}");
    }
}

use enfilade::{EventKind, MissileEnd, MissileFrame, Pose, ShotId, Side, WaveFrame, WeaponId, math};
use enfilade_looks::{Sprite, Vertex};
use glam::DVec3;

use crate::rig::{Rig, assert_near};

/// A missile crosses the view at 100 m/s for 2 s, ending at x = 100.
fn flown(weapon: &str, frames_a_second: u32) -> Rig {
    let mut rig = Rig::new();
    for step in 0..=2 * frames_a_second {
        let age = f64::from(step) / f64::from(frames_a_second);
        let position = DVec3::new(100.0 * age - 100.0, 0.0, -200.0);
        rig.frame.missiles = vec![MissileFrame {
            id: ShotId(1),
            weapon: WeaponId::of(weapon),
            side: Side::Friendly,
            pose: Pose { position, rotation: math::facing(DVec3::X, DVec3::Y) },
            velocity: DVec3::X * 100.0,
            throttle: 1.0,
            age,
            target: None,
        }];
        rig.draw(age);
    }
    rig
}

fn glowing(rig: &Rig) -> impl Iterator<Item = &Vertex> {
    rig.scene.triangles.iter().filter(|vertex| vertex.colour[3] == 0.0 && vertex.colour[2] > 0.0)
}

#[test]
fn a_trail_fades_over_its_rings_at_any_frame_rate_and_outlives_its_missile() {
    for rate in [30, 240] {
        // 60 rings last 160 ticks, which is 160 m.
        let mut rig = flown("jack_hammer", rate);
        let end = glowing(&rig).fold(f32::MAX, |end, vertex| end.min(vertex.position.x));
        assert!((end - (98.5 - 160.0)).abs() < 7.0, "{end}");
        rig.frame.missiles.clear();
        assert_ne!(rig.draw(3.5).triangles, []);
        assert_eq!(rig.draw(3.61).triangles, []);
    }
}

#[test]
fn a_bandit_has_a_violet_trail_and_shorter_grey_ribbons_round_it() {
    let rig = flown("bandit", 60);
    let (grey, violet): (Vec<&Vertex>, Vec<_>) = glowing(&rig).partition(|vertex| vertex.colour[0] == vertex.colour[2]);
    violet.iter().for_each(|it| assert_near([it.colour[0] / it.colour[2], it.colour[1] / it.colour[2]], [0.4, 0.2]));
    assert!(!grey.is_empty() && grey.iter().all(|vertex| vertex.position.x > 98.5 - 100.0 * 10.0 / 37.5 - 0.1));
}

#[test]
fn a_missile_ends_in_a_fireball_of_three_times_its_radius_and_fifty_sparkles() {
    let mut rig = Rig::new();
    let (weapon, at) = (WeaponId::of("bandit"), DVec3::NEG_Z * 50.0);
    rig.happen(EventKind::MissileEnded { missile: ShotId(1), weapon, at, end: MissileEnd::Struck });
    rig.draw(0.5);
    let ball = rig.particles(Sprite::BANG, 16)[0];
    assert_near([ball.half_width / -ball.centre.z * 50.0], [4.5]);
    assert_eq!(rig.particles(Sprite::GLOW, 1).iter().filter(|glow| glow.half_width <= 0.25).count(), 50);
}

#[test]
fn a_wave_is_drawn_out_to_its_front() {
    let mut rig = Rig::new();
    let centre = DVec3::NEG_Z * 900.0;
    rig.frame.waves.push(WaveFrame {
        id: ShotId(1),
        weapon: WeaponId::of("bandit"),
        centre,
        radius: 250.0,
        progress: 0.5,
    });
    rig.draw(0.0);
    assert_near([rig.particles(Sprite::SHOCK, 1)[0].half_width], [250.0]);
}

use enfilade::{Demise, EventKind, Pose, ShotId, WeaponId};
use enfilade_looks::Sprite;
use glam::{DVec3, Vec3};

use crate::rig::{CAPITAL, FIGHTER, Rig, assert_near};

fn flak(rig: &mut Rig, ahead: f64) {
    rig.happen(EventKind::ShotBurst { shot: ShotId(0), weapon: WeaponId::of("turret_flak"), at: DVec3::NEG_Z * ahead });
}

fn blow_up(rig: &mut Rig, demise: Option<Demise>) {
    let ship = rig.first_ship().clone();
    rig.happen(EventKind::Removed { ship: ship.id, kind: ship.kind, pose: ship.pose, velocity: DVec3::ZERO, demise });
}

/// The radii of the fireballs that are playing a film, were they this far away. Each is two frames, blended.
fn radii(rig: &Rig, film: Sprite, frames: usize, ahead: f32) -> Vec<f32> {
    rig.particles(film, frames).iter().step_by(2).map(|quad| quad.half_width / -quad.centre.z * ahead).collect()
}

#[test]
fn distant_flak_is_one_lit_flash_of_six_metres_for_forty_ticks() {
    let mut rig = Rig::new();
    flak(&mut rig, 100.0);
    let scene = rig.draw(0.1);
    assert_eq!((scene.particles.len(), scene.lights.len()), (2, 1));
    assert_near(scene.lights[0].colour, [1.0, 0.5, 0.1]);
    assert_near([radii(&rig, Sprite::FLAK, 9, 100.0)[0]], [6.0]);
    assert_eq!(rig.draw(0.41).particles, []);
}

#[test]
fn near_flak_is_two_flashes_twenty_small_fireballs_and_smoke_that_darkens() {
    let mut rig = Rig::new();
    flak(&mut rig, 50.0);
    rig.draw(0.195);
    assert_eq!(radii(&rig, Sprite::FLAK, 9, 50.0).len(), 11);
    rig.draw(0.4);
    let flashes = radii(&rig, Sprite::FLAK, 9, 50.0);
    assert_near([flashes[0], flashes[1]], [2.8, 2.45]);
    assert_eq!((flashes.len(), radii(&rig, Sprite::BANG, 25, 50.0).len()), (12, 10));
    let smoke = rig.particles(Sprite::SMOKE, 4);
    assert_eq!(smoke.len() + rig.particles(Sprite::SPARK, 1).len(), 30);
    assert!(smoke.iter().all(|cloud| cloud.colour[3] > 100));
    rig.draw(0.7725);
    assert!(rig.particles(Sprite::SMOKE, 4).iter().all(|cloud| (cloud.half_width - 1.05).abs() < 0.012));
    assert_eq!(rig.draw(1.7).particles, []);
}

#[test]
fn a_spent_case_leaves_at_ten_metres_a_second_with_its_ships_velocity() {
    let mut rig = Rig::new();
    let ship = rig.ship(FIGHTER, 30.0);
    rig.first_ship().velocity = DVec3::Y * 8.0;
    rig.happen(EventKind::CaseEjected { ship, ejector: Pose::at(DVec3::NEG_Z * 30.0) });
    rig.draw(0.99);
    let [case] = rig.particles(Sprite::CASE, 8)[..] else { panic!("not one case") };
    let flown = (case.centre - Vec3::new(0.0, 8.0 * 0.99, -30.0)) / 0.99;
    assert_near([flown.length(), case.half_width, case.tint().w], [10.0, 0.15, 1.0]);
    assert!(flown.z < -9.7);
    rig.draw(1.1);
    assert_eq!(rig.particles(Sprite::CASE, 8), []);
}

#[test]
fn a_blast_is_one_fireball_and_a_burst_eighteen_with_flame_and_burning_bits() {
    for (demise, count, radius) in [(Demise::SpinsOut, 1, 5.0), (Demise::Bursts, 18, 4.0)] {
        let mut rig = Rig::original();
        rig.ship(FIGHTER, 60.0);
        blow_up(&mut rig, Some(demise));
        rig.frame.ships.clear();
        rig.draw(0.5);
        let radii = radii(&rig, Sprite::BANG, 16, 60.0);
        assert!(radii.len() == count && radii.iter().all(|found| (found / radius - 1.0).abs() < 0.03), "{radii:?}");
        assert_eq!((rig.scene.lights.len(), rig.particles(Sprite::SPARK, 1).len()), (count, 25));
        if demise == Demise::Bursts {
            assert_eq!(rig.particles(Sprite::FLARE, 1).len(), 200);
        }
        assert_eq!(rig.draw(6.0).particles, []);
    }
}

#[test]
fn a_ship_that_is_taken_away_does_not_explode() {
    let mut rig = Rig::new();
    rig.ship(FIGHTER, 60.0);
    blow_up(&mut rig, None);
    rig.frame.ships.clear();
    assert_eq!(*rig.draw(0.1), *Rig::new().draw(0.1));
}

#[test]
fn a_lost_generator_makes_a_fireball_of_its_own_size_and_a_sound_of_its_own() {
    let mut rig = Rig::new();
    let ship = rig.ship(CAPITAL, 200.0);
    rig.happen(EventKind::ComponentLost { ship, part: 1, by: None, at: DVec3::new(0.0, 30.0, -200.0) });
    assert_eq!(rig.draw(0.1).voices.len(), 2);
    // Half way across a box of 6 × 8 × 24.
    assert_near([radii(&rig, Sprite::BANG, 16, 200.0)[0]], [13.0]);
}

#[test]
fn a_storm_of_explosions_stays_within_the_budgets() {
    let mut rig = Rig::new();
    rig.looks.options.particle_budget = 3000;
    rig.ship(FIGHTER, 60.0);
    for _ in 0..2000 {
        blow_up(&mut rig, Some(Demise::Bursts));
        flak(&mut rig, 50.0);
    }
    let scene = rig.draw(0.2);
    assert_eq!((scene.lights.len(), scene.voices.len()), (32, 24));
    assert!((900..=1000).contains(&rig.particles(Sprite::SMOKE, 4).len()));
    assert_eq!(rig.particles(Sprite::SPARK, 1).len(), 2048);
    assert!(rig.particles(Sprite::BANG, 34).len() <= 2 * 1024);
}

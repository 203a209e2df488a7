//! What a ship and its pilot see of a jump or a warp.

use enfilade::{Cue, EventKind, Portal, Pose, ShipId, TransitFrame, TransitStage};
use enfilade_looks::{CameraCue, Scene, Sprite, WarpView};
use glam::{DVec3, Vec3};

use crate::rig::{CAPITAL, FIGHTER, Rig, assert_near};

fn travel(rig: &mut Rig, stage: TransitStage, progress: f64, elapsed: f64) {
    let tunnel = Pose::at(DVec3::NEG_Z * 100.0);
    rig.first_ship().transit = Some(TransitFrame { stage, progress, elapsed, tunnel });
}

/// Only what is nearer the camera than this shows.
fn portal(ahead: f64) -> Option<Portal> {
    Some(Portal { point: DVec3::NEG_Z * ahead, normal: DVec3::Z })
}

fn riding(mut rig: Rig) -> (Rig, ShipId) {
    let player = rig.ship(FIGHTER, 20.0);
    rig.ship(FIGHTER, 50.0);
    travel(&mut rig, TransitStage::Riding, 0.0, 0.0);
    (rig.first_ship().hidden, rig.camera.player) = (true, Some(player));
    (rig, player)
}

fn flash(scene: &Scene) -> f32 {
    scene.particles.iter().filter(|quad| quad.sprite == Sprite::SOLID).map(|quad| quad.gain).sum()
}

#[test]
fn a_hidden_ship_shows_nothing_and_a_cut_one_no_lights_nor_flames_behind_the_cut() {
    let mut rig = Rig::original();
    rig.ship(&FIGHTER.replace("0.5 }]", r#"0.5 }, { kind = "light", size = 0.2 }]"#), 50.0);
    let shown = |rig: &mut Rig| {
        let hidden = rig.draw(0.0).ships[0].hidden;
        (hidden, rig.particles(Sprite::PLUME, 1).len(), rig.particles(Sprite::FLARE, 1).len())
    };
    assert_eq!(shown(&mut rig), (false, 2, 1));
    for (ahead, wanted) in [(49.0, (false, 2, 0)), (46.0, (false, 0, 0)), (44.0, (true, 0, 0))] {
        rig.first_ship().portal = portal(ahead);
        assert_eq!((shown(&mut rig), rig.scene.ships[0].portal), (wanted, portal(ahead)));
    }
    (rig.first_ship().portal, rig.first_ship().hidden) = (None, true);
    assert_eq!(shown(&mut rig), (true, 0, 0));
    assert!(rig.scene.particles.is_empty());
}

#[test]
fn one_arrival_flash_shrinks_as_it_brightens_and_the_other_grows_as_it_dims() {
    let flashes = |def: &str, progress| {
        let mut rig = Rig::original();
        rig.ship(def, 360.0);
        rig.first_ship().portal = portal(205.0);
        travel(&mut rig, TransitStage::Arriving, progress, 0.0);
        rig.draw(0.0);
        rig.particles(Sprite::FLARE, 1)
    };
    let [first, second] = flashes(FIGHTER, 0.05)[..] else { panic!("there should be two") };
    assert_near([first.half_width, second.half_width, second.gain / first.gain], [117.1875, 7.8125, 3.0]);
    assert_near(first.centre, [0.0, 0.0, -205.0]);
    assert!(flashes(FIGHTER, 0.21).is_empty());
    assert!(flashes(&format!("warp.slow_arrival = true\n{FIGHTER}"), 0.05).is_empty());
}

#[test]
fn only_a_ship_without_components_stretches_as_it_enters_a_warp() {
    for (def, progress, wanted) in [(FIGHTER, 0.1, 1.0), (FIGHTER, 0.4, 2.0), (FIGHTER, 0.61, 1.0), (CAPITAL, 0.4, 1.0)]
    {
        let mut rig = Rig::new();
        rig.ship(def, 200.0);
        travel(&mut rig, TransitStage::Entering, progress, 0.0);
        assert_near([rig.draw(0.0).ships[0].stretch], [wanted]);
    }
}

#[test]
fn a_rider_sees_only_their_own_ship_and_an_opaque_worm() {
    let (mut rig, _) = riding(Rig::original());
    rig.shot("laser_cannon", 40.0);
    let scene = rig.draw(0.0);
    assert_eq!((scene.ships[0].hidden, scene.ships[1].hidden, scene.shots.len()), (false, true, 0));
    assert_eq!(scene.tunnels.indices.len(), 30 * 16 * 6);
    assert!(scene.tunnels.vertices.iter().all(|vertex| vertex.colour[3] == 1.0));
    let sway = |step: f64| 20.0 * (step * 37.0).sin() as f32;
    assert_near(rig.ring(2, 16)[4].position, [100.0 + sway(42.4), -sway(17.6), -4020.0]);
    travel(&mut rig, TransitStage::Riding, 0.0, 0.5);
    assert_near(rig.draw(0.0).tunnels.vertices[34].uv[0], [2.1333 + 0.525, 1.0 - 0.025]);
    rig.camera.player = None;
    let scene = rig.draw(0.0);
    assert!(scene.tunnels.vertices.is_empty() && scene.ships[0].hidden && !scene.ships[1].hidden);
}

#[test]
fn a_ride_rumbles_as_often_at_any_frame_rate_unless_original() {
    let rumbles = |rig: Rig, rate: u32| {
        let (mut rig, mut heard) = (riding(rig).0, std::collections::BTreeSet::new());
        for frame in 0..=400 * rate {
            let voices = &rig.draw(f64::from(frame) / f64::from(rate)).voices;
            heard.extend(voices.iter().filter(|voice| !voice.looped).map(|voice| voice.id));
        }
        heard.len()
    };
    // One in 40 of 25 a second for 400 s is 250, give or take 16.
    let [slow, fast] = [10, 30].map(|rate| rumbles(Rig::new(), rate));
    assert!(slow == fast && (200..300).contains(&slow), "{slow} {fast}");
    let [slow, fast] = [10, 50].map(|rate| rumbles(Rig::original(), rate));
    assert!((70..130).contains(&slow) && (430..570).contains(&fast), "{slow} {fast}");
}

#[test]
fn a_rides_end_flashes_and_shakes_its_own_pilot_alone() {
    let mut rig = Rig::new();
    let [player, other] = [20.0, 50.0].map(|ahead| rig.ship(FIGHTER, ahead));
    rig.camera.player = Some(player);
    for (ship, time, shake) in [(other, 0.0, 0.0), (player, 1.0, 2.0)] {
        rig.frame.time = time;
        rig.happen(EventKind::Cue { ship, cue: Cue::RideEnds, at: DVec3::ZERO });
        let scene = rig.draw(time);
        assert_eq!((scene.feedback.shake, flash(scene) > 1.0), (shake, ship == player));
    }
    rig.looks.options.screen_flashes = false;
    assert_eq!(flash(rig.draw(1.0)), 0.0);
}

#[test]
fn opening_closing_projecting_leaving_and_arriving_each_have_a_sound_of_their_own() {
    let mut rig = Rig::new();
    let ship = rig.ship(FIGHTER, 50.0);
    for cue in [Cue::Opens, Cue::Closes, Cue::Projects, Cue::WarpsOut, Cue::WarpsIn, Cue::Arrives] {
        rig.happen(EventKind::Cue { ship, cue, at: DVec3::X * 50.0 });
    }
    let mut voices = rig.draw(0.0).voices.clone();
    assert!(voices.len() == 6 && voices.iter().all(|voice| voice.position == Vec3::X * 50.0));
    voices.dedup_by_key(|voice| voice.sound);
    assert_eq!(voices.len(), 5, "both kinds of arrival share one");
    assert!(voices.iter().all(|voice| rig.looks.sound(voice.sound).samples.iter().any(|&sample| sample > 10_000)));
}

#[test]
fn a_warp_is_watched_from_three_letterboxed_views() {
    let mut rig = Rig::original();
    let ship = rig.ship(FIGHTER, 100.0);
    let mut cue = |stage, elapsed| {
        travel(&mut rig, stage, 0.0, elapsed);
        CameraCue::of(ship, &rig.frame, rig.world.catalog(), &rig.looks.options)
    };
    assert_eq!((cue(TransitStage::Aligning, 1.0), cue(TransitStage::Riding, 1.0)), (None, None));

    let early = cue(TransitStage::Projecting, 0.4).unwrap();
    let (sin, cos) = 0.48f32.sin_cos();
    assert_near(early.pose.position.as_vec3(), [-20.0 * sin, 3.5, 20.0 * cos - 100.0]);
    assert_near(early.pose.forward().as_vec3(), [sin, 0.0, -cos]);
    assert_near([early.letterbox * 100.0, early.fov.to_degrees()], [4.0, 64.0]);

    let [last, held] = [cue(TransitStage::Extending, 2.5), cue(TransitStage::Entering, 3.0)].map(Option::unwrap);
    assert_eq!(
        (last.view, held.view, held.pose, held.letterbox),
        (WarpView::Projection, WarpView::Departure, last.pose, 0.1)
    );

    let arrival = cue(TransitStage::Emerging, 1.0).unwrap();
    assert_eq!((arrival.view, arrival.pose.position), (WarpView::Arrival, DVec3::NEG_Z * 200.0));
    assert_near(arrival.pose.forward().as_vec3(), [0.0, 0.0, 1.0]);
    assert_near((arrival.pose.rotation * DVec3::Y).as_vec3(), [0.3f32.sin(), 0.3f32.cos(), 0.0]);
}

#[test]
fn a_ride_rumbles_louder_in_a_larger_ship() {
    let volumes = [3, 6, 60].map(|radius| {
        let mut rig = Rig::new();
        rig.camera.player = Some(rig.ship(&format!("radius = {radius}"), 20.0));
        travel(&mut rig, TransitStage::Riding, 0.0, 0.0);
        let rumble = |step: u32| {
            rig.draw(f64::from(step) / 25.0).voices.iter().find(|voice| !voice.looped).map(|voice| voice.volume)
        };
        (0..1000).find_map(rumble).unwrap()
    });
    assert!(volumes.is_sorted_by(|smaller, larger| smaller * 1.2 < *larger), "{volumes:?}");
}

use std::collections::BTreeSet;

use enfilade::{Contact, EventKind, Layer, Quadrants, ShipId};
use enfilade_looks::{Sound, SoundId, Voice};

use crate::rig::{FIGHTER, GUNS, Rig, assert_near, stock_styles};

fn player() -> (Rig, ShipId) {
    let mut rig = Rig::new();
    let ship = rig.ship(FIGHTER, 20.0);
    rig.camera.player = Some(ship);
    (rig, ship)
}

fn one_offs(rig: &mut Rig, time: f64) -> Vec<Voice> {
    rig.draw(time).voices.iter().filter(|voice| !voice.looped).copied().collect()
}

/// The sound of each weapon's firing.
fn sounds<const N: usize>(rig: &mut Rig, ship: ShipId, weapons: [&str; N]) -> [SoundId; N] {
    weapons.map(|weapon| {
        rig.looks.reset();
        rig.fire(ship, weapon);
        one_offs(rig, 0.0)[0].sound
    })
}

#[test]
fn a_shots_sound_follows_it_and_fades_with_distance() {
    let (mut rig, ship) = player();
    rig.fire(ship, "laser_cannon");
    let (first, later) = (one_offs(&mut rig, 0.0)[0], one_offs(&mut rig, 0.15)[0]);
    assert_eq!(first.id, later.id);
    // It is half as loud at its reach, which is 80 m.
    assert_near(later.position.extend(later.volume), [0.0, 0.0, -80.0, 0.25]);
    assert_eq!(one_offs(&mut rig, 0.3), []);
}

#[test]
fn guns_share_sounds_just_as_their_sound_numbers_do() {
    let (mut rig, ship) = player();
    let heard = sounds(&mut rig, ship, GUNS);
    let numbers = [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 2, 2, 9, 9];
    for (a, b) in (0..GUNS.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert_eq!(heard[a] == heard[b], numbers[a] == numbers[b], "{} and {}", GUNS[a], GUNS[b]);
    }
}

#[test]
fn sounds_neither_clip_nor_click() {
    let (mut rig, ship) = player();
    let mut heard = sounds(&mut rig, ship, GUNS).to_vec();
    heard.extend(sounds(&mut rig, ship, ["nova_cannon", "standard_laser", "cutting_beam", "bandit"]));
    for id in heard {
        let samples = rig.looks.sound(id).samples;
        let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        let mean = samples.iter().map(|&sample| f64::from(sample)).sum::<f64>() / samples.len() as f64;
        assert!((16_384..32_767).contains(&peak) && mean.abs() < 300.0, "{id:?}: {peak}, {mean}");
        assert!(samples[0] == 0 && samples[samples.len() - 1].abs() < 30, "{id:?}");
    }
    let [laser] = sounds(&mut rig, ship, ["laser_cannon"]);
    assert_near([rig.looks.sound(laser).samples.len() as f32 / Sound::RATE as f32], [0.28]);
}

#[test]
fn the_engines_hum_loops_without_a_seam_and_rises_with_the_throttle() {
    let (mut rig, _) = player();
    let [idle, full] = [0.0, 1.0].map(|throttle| {
        rig.first_ship().throttle = throttle;
        rig.draw(0.0).voices[0]
    });
    assert!(idle.looped && idle.id == full.id && idle.speed < full.speed && idle.volume < full.volume);
    let samples = rig.looks.sound(idle.sound).samples;
    let steepest = samples.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
    assert!(samples[0].abs_diff(samples[samples.len() - 1]) <= steepest);
}

#[test]
fn a_huge_gun_keeps_its_voice_among_louder_ones() {
    let (mut rig, near) = player();
    let far = rig.ship(FIGHTER, 5000.0);
    let [huge] = sounds(&mut rig, far, ["allied_huge_gun"]);
    (0..100).for_each(|_| rig.fire(near, "laser_cannon"));
    let voices = &rig.draw(0.0).voices;
    assert!(voices.len() <= 24 && voices.iter().any(|voice| voice.sound == huge));
    assert!(voices.iter().map(|voice| voice.volume.powi(2)).sum::<f32>() < 1.001);
}

#[test]
fn a_shot_on_the_player_shakes_by_a_twentieth_of_its_damage_and_tints_the_view() {
    let (mut rig, ship) = player();
    let other = rig.ship(FIGHTER, 50.0);
    rig.hit(other, Layer::Armour, 8.0);
    assert_eq!(rig.draw(0.0).feedback.shake, 0.0);
    rig.hit(ship, Layer::Armour, 8.0);
    let felt = rig.draw(0.0).feedback;
    assert_near([felt.shake, felt.tint], [0.4, 0.3]);
    rig.hit(ship, Layer::Armour, 500.0);
    assert_near([rig.draw(0.0).feedback.shake], [1.0]);
    let contact = Contact { weapon: None, ..rig.contact(ship, "", [0.0; 3], None) };
    rig.happen(EventKind::Hit { contact, layer: Layer::Armour, damage: 500.0 });
    assert_near([rig.draw(0.0).feedback.shake, rig.draw(0.4).feedback.tint], [2.0, 0.1]);
    assert_eq!(rig.draw(2.0).feedback.jolt, glam::Quat::IDENTITY);
}

#[test]
fn the_players_hull_sounds_at_most_every_thirty_ticks_and_its_warning_every_five_hundred() {
    let (mut rig, ship) = player();
    (rig.first_ship().shields, rig.first_ship().armour) = (Quadrants::all(0.0), Quadrants::all(0.5));
    let mut heard = BTreeSet::new();
    for step in 0..48 {
        rig.frame.time = f64::from(step) / 8.0;
        rig.hit(ship, Layer::Armour, 1.0);
        heard.extend(one_offs(&mut rig, f64::from(step) / 8.0).iter().map(|voice| (voice.sound, voice.id)));
    }
    let heard: Vec<_> = heard.into_iter().collect();
    assert_eq!(heard.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).collect::<Vec<_>>(), [16, 2]);
}

#[test]
fn a_charging_nova_shakes_the_view_past_half_and_more_when_full() {
    let (mut rig, _) = player();
    let shakes = [0.5, 0.51, 1.0].map(|charge| {
        rig.first_ship().nova_charge = charge;
        rig.draw(0.0).feedback.shake
    });
    assert_near(shakes, [0.0, 0.3, 0.6]);
}

#[test]
fn each_fighters_gun_has_its_own_rumble_and_only_its_firer_feels_it() {
    let styles = stock_styles();
    let rumble = |weapon| format!("{:?}", styles.look(weapon).unwrap().rumble);
    assert_eq!(GUNS[..10].iter().copied().chain(["nova_cannon"]).map(rumble).collect::<BTreeSet<_>>().len(), 11);
    assert!(GUNS[10..].iter().all(|weapon| rumble(weapon) == rumble("laser_cannon")));

    let (mut rig, ship) = player();
    let other = rig.ship(FIGHTER, 50.0);
    rig.fire(other, "vulcan_battery");
    assert_eq!(rig.draw(0.0).feedback.strong_rumble, 0.0);
    rig.fire(ship, "vulcan_battery");
    assert_near([0.0, 0.1, 0.2].map(|time| rig.draw(time).feedback.strong_rumble), [0.7, 0.35, 0.0]);
}

//! A gate's collapse, its burning core, and a ship that it cuts in two.

use std::collections::BTreeSet;

use enfilade::{Demise, GateKind, Portal, TunnelKind, TunnelStage};
use enfilade_looks::Sprite;
use glam::DVec3;

use crate::rig::{CAPITAL, Rig};

/// Three points for fireballs, and no core.
const GATE: &str = r#"
    [[model.parts]]
    name = "hull"
    shapes = [{ box = [400, 400, 10] }]
    points.cut = [[-200, 0, 0], [0, 200, 0], [200, 0, 0]]
"#;

fn collapsing(mut rig: Rig, kind: GateKind) -> Rig {
    let gate = rig.ship(GATE, 800.0);
    rig.tunnel(gate, TunnelKind::Fixed(kind), 240.0);
    rig
}

/// Plays a stage, and gives where each fireball began and its radius, and how many sounds there were.
fn play(rig: &mut Rig, stage: TunnelStage, seconds: u32, rate: u32) -> (Vec<(f32, f32)>, usize) {
    let (mut fireballs, mut sounds, start) = (Vec::new(), BTreeSet::new(), rig.frame.time);
    for frame in 0..=seconds * rate {
        rig.frame.time = start + f64::from(frame) / f64::from(rate);
        sounds
            .extend(rig.stage(stage, f64::from(frame) / f64::from(seconds * rate)).voices.iter().map(|voice| voice.id));
        for quad in rig.particles(Sprite::BANG, 16) {
            // It is drawn nearer and smaller than it is.
            let scale = -800.0 / quad.centre.z;
            let found = ((quad.centre.x * scale).round(), quad.half_width * scale);
            if !fireballs.contains(&found) {
                fireballs.push(found);
            }
        }
    }
    (fireballs, sounds.len())
}

#[test]
fn fifty_five_fireballs_go_round_the_cut_list_and_every_seventh_is_heard() {
    for rate in [4, 60] {
        let (fireballs, sounds) =
            play(&mut collapsing(Rig::original(), GateKind::Advanced), TunnelStage::Exploding, 10, rate);
        assert_eq!((fireballs.len(), sounds), (55, 7), "at {rate} Hz");
        for (index, (x, radius)) in fireballs.into_iter().enumerate() {
            assert!(x == [-200.0, 0.0, 200.0][index % 3] && (55.0..85.0).contains(&radius), "{index}: {x} {radius}");
        }
    }
}

#[test]
fn smaller_fireballs_go_off_one_throw_in_twenty_while_it_burns() {
    let (fireballs, _) = play(&mut collapsing(Rig::original(), GateKind::Advanced), TunnelStage::Burning, 80, 25);
    assert!((70..130).contains(&fireballs.len()), "{}", fireballs.len());
    assert!(fireballs.iter().all(|(_, radius)| (35.0..45.0).contains(radius)));
}

#[test]
fn its_lights_are_out_three_times_in_ten_and_then_for_good() {
    let mut rig = collapsing(Rig::new(), GateKind::Advanced);
    assert!(rig.stage(TunnelStage::Open, 0.0).ships[0].lit);
    let dark = (0..1000).filter(|&throw| {
        rig.frame.time = (f64::from(throw) + 0.5) / 25.0;
        !rig.stage(TunnelStage::Exploding, 0.0).ships[0].lit
    });
    assert!((255..345).contains(&dark.count()));
    assert!(!rig.stage(TunnelStage::Burning, 0.0).ships[0].lit);
    rig.frame.tunnels.clear();
    assert!(!rig.draw(50.0).ships[0].lit);
}

#[test]
fn rays_flicker_on_a_failing_prototype_and_burn_steadily_on_a_core() {
    let rays = |mut rig: Rig, stage| -> BTreeSet<_> {
        let count = |second| {
            rig.frame.time = f64::from(second);
            rig.stage(stage, 0.0).triangles.len()
        };
        (0..20).map(count).collect()
    };
    let none = BTreeSet::from([0]);
    assert!(rays(collapsing(Rig::original(), GateKind::Prototype), TunnelStage::Exploding).len() > 2);
    assert_eq!(rays(collapsing(Rig::original(), GateKind::Advanced), TunnelStage::Exploding), none);
    assert_eq!(rays(collapsing(Rig::original(), GateKind::Prototype), TunnelStage::Open), none);

    let mut rig = Rig::original();
    let gate = rig.ship(&format!("{GATE}points.core = [[0, 0, 0], [30, 0, 0]]"), 800.0);
    rig.tunnel(gate, TunnelKind::Fixed(GateKind::Prototype), 240.0);
    let steady = rays(rig, TunnelStage::Open);
    assert!(steady.len() == 1 && steady != none);
}

#[test]
fn a_ship_cut_in_two_burns_at_the_cut() {
    let mut rig = Rig::original();
    rig.ship(CAPITAL, 200.0);
    let portal = Some(Portal { point: DVec3::X * 20.0, normal: DVec3::NEG_X });
    (rig.first_ship().wreck, rig.first_ship().portal) = (Some(Demise::Split), portal);
    for frame in 0..20 {
        rig.draw(f64::from(frame) / 20.0);
    }
    let fires = rig.particles(Sprite::SHEET, 9);
    assert!(fires.len() > 20 && fires.iter().all(|fire| (18.0..32.0).contains(&fire.centre.x)));
    assert_eq!((rig.scene.ships[0].portal, rig.scene.ships[0].hidden), (portal, false));
}

//! The meshes of gates', warps' and projections' tunnels.

use std::f32::consts::{PI, TAU};

use enfilade::{GateKind, TunnelKind, TunnelStage};
use enfilade_looks::{Sprite, TunnelDetail, TunnelVertex, tunnel_texture};
use glam::{DVec3, Vec2, Vec3, vec2};

use crate::rig::{FIGHTER, Rig, assert_near};

const PROTOTYPE: TunnelKind = TunnelKind::Fixed(GateKind::Prototype);
const WARP: TunnelKind = TunnelKind::Warp { spacing: 9.0 };

fn gate(mut rig: Rig, kind: TunnelKind, detail: TunnelDetail) -> Rig {
    let owner = rig.ship("radius = 1", 500.0);
    rig.looks.options.tunnel_detail = detail;
    rig.tunnel(owner, kind, 240.79);
    rig.draw(0.0);
    rig
}

fn warp(detail: TunnelDetail) -> Rig {
    let mut rig = Rig::original();
    let owner = rig.ship(FIGHTER, 30.0);
    rig.looks.options.tunnel_detail = detail;
    rig.tunnel(owner, WARP, 20.0);
    rig
}

/// A ring's radius and its depth beyond the tunnel's mouth.
fn outline(rig: &Rig, ring: usize, segments: usize) -> [f32; 2] {
    let at = rig.ring(ring, segments)[0].position;
    [at.truncate().length(), rig.frame.tunnels[0].pose.position.z as f32 - at.z]
}

fn colour(vertex: &TunnelVertex) -> Vec3 {
    Vec3::from_slice(&vertex.colour)
}

#[test]
fn a_tunnel_has_three_details_and_is_four_times_as_fine_both_ways_unless_original() {
    use TunnelDetail::*;
    for (detail, coarse, fine) in [(Low, 108, 1728), (Medium, 192, 3072), (High, 384, 6144)] {
        for (rig, triangles) in [(Rig::original(), coarse), (Rig::new(), fine)] {
            assert_eq!(gate(rig, PROTOTYPE, detail).scene.tunnels.indices.len(), 3 * triangles, "{detail:?}");
        }
    }
}

#[test]
fn each_ring_is_a_sixth_narrower_and_waves_and_the_last_band_is_flat() {
    let mut rig = gate(Rig::original(), PROTOTYPE, TunnelDetail::Medium);
    rig.frame.tunnels[0].age = 20.0;
    rig.draw(0.0);
    assert_near(outline(&rig, 0, 12), [240.79, 3.0 * 2f32.sin()]);
    assert_near(outline(&rig, 3, 12), [240.79 / 1.728, 45.0 + 3.0 * 5f32.sin()]);
    assert_near(outline(&rig, 8, 12), [56.0, 105.0 + 3.0 * 9f32.sin()]);
    let fine = gate(Rig::new(), PROTOTYPE, TunnelDetail::Medium);
    assert_near(outline(&fine, 2, 48), [240.79 / 1.2f32.sqrt(), 7.5 + 3.0 * 0.5f32.sin()]);
}

#[test]
fn at_high_detail_each_vertex_sways_and_finer_ones_follow_the_coarse() {
    let swayed = |vertex: f32| vec2((4.0 + 2.4 * vertex).sin(), -(3.4 + 1.6 * vertex).sin()) * 6.672;
    let mut rig = gate(Rig::original(), PROTOTYPE, TunnelDetail::High);
    rig.draw(1.0);
    assert_near(rig.ring(8, 16)[4].position.truncate(), (vec2(56.0, 0.0) + swayed(133.0)).into());
    let mut fine = gate(Rig::new(), PROTOTYPE, TunnelDetail::High);
    fine.draw(1.0);
    let (sin, cos) = (TAU * 18.0 / 64.0).sin_cos();
    let wanted = vec2(sin, -cos) * 56.0 + swayed(133.0).midpoint(swayed(134.0));
    assert_near(fine.ring(32, 64)[18].position.truncate(), wanted.into());
}

#[test]
fn rings_run_from_the_mouths_colour_to_the_ends_between_two_clear_rims() {
    let blue = gate(Rig::original(), PROTOTYPE, TunnelDetail::High);
    let red = gate(Rig::original(), TunnelKind::Fixed(GateKind::Advanced), TunnelDetail::High);
    let at = |rig: &Rig, ring| colour(&rig.ring(ring, 16)[5]) * 256.0;
    assert_near(at(&blue, 3), [81.83, 131.0, 192.5]);
    // The root of (0.5 - 0.3) / 0.7 is 0.5345.
    assert_near(at(&blue, 6), [30.15, 51.2, 134.46]);
    assert_near(at(&red, 6), [134.46, 51.2, 30.15]);
    assert_near(at(&blue, 11), [30.0, 15.0, 160.0]);
    for rim in [0, 12] {
        assert_eq!(blue.ring(rim, 16)[5].shade([Vec3::ONE; 2]), glam::Vec4::ZERO);
    }
    let [blue, red] = [blue, red].map(|rig| rig.ring(6, 16)[5].highlight);
    assert!(blue.z > blue.x && red.x > red.z);
}

#[test]
fn without_highlights_it_runs_from_white_to_black() {
    let mut rig = gate(Rig::original(), PROTOTYPE, TunnelDetail::High);
    rig.looks.options.highlights = false;
    rig.draw(0.0);
    for (ring, grey) in [(3, 0.75), (9, 0.25), (11, 0.5)] {
        assert_near(colour(&rig.ring(ring, 16)[0]), [grey; 3]);
    }
    assert!(rig.scene.tunnels.vertices.iter().all(|vertex| vertex.highlight == Vec3::ZERO));
}

#[test]
fn the_texture_scrolls_along_and_across() {
    let mut rig = gate(Rig::original(), PROTOTYPE, TunnelDetail::High);
    rig.frame.tunnels[0].age = 2.0;
    rig.draw(0.0);
    assert_near(rig.ring(4, 16)[8].uv[0], [0.5 - 0.7, -0.344 - 0.12]);
}

#[test]
fn the_texture_has_no_seam() {
    let picture = tunnel_texture();
    let side = picture.width as usize;
    let texel = |x: usize, y: usize| &picture.texels[(y * side + x) * 4..][..3];
    let gap = |a: &[u8], b: &[u8]| a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>();
    let across =
        |a, b| (0..side).map(|it| gap(texel(a, it), texel(b, it)) + gap(texel(it, a), texel(it, b))).sum::<u32>();
    assert!(across(0, side - 1) * 3 < across(0, side / 2));
}

#[test]
fn opening_and_closing_ease_its_whole_size() {
    let mut rig = gate(Rig::original(), PROTOTYPE, TunnelDetail::Medium);
    for (stage, share) in [(TunnelStage::Opening, 0.25), (TunnelStage::Closing, 0.75)] {
        rig.stage(stage, 1.0 / 3.0);
        assert_near(outline(&rig, 8, 12), [56.0 * share, (105.0 + 3.0 * 7f32.sin()) * share]);
    }
}

#[test]
fn a_burn_and_a_fade_are_brightest_where_they_have_just_reached() {
    let mut rig = gate(Rig::original(), PROTOTYPE, TunnelDetail::High);
    // Half of 209 vertices is 104.5, and the one numbered 96 is 8.5 behind that.
    let level = (1.0 + (PI * 8.5 / 104.5).cos()) / 2.0;
    rig.stage(TunnelStage::Burning, std::f64::consts::PI / 1000.0);
    assert_near(colour(&rig.ring(6, 16)[0]), [level, 0.3 * level, 0.5 * level]);
    // Beyond its reach, the ring before the last keeps its deep blue.
    assert_near(colour(&rig.ring(11, 16)[0]), [30.0 / 256.0, 15.0 / 256.0, 160.0 / 256.0]);
    // A share of 177 in 209 has just reached that ring.
    rig.stage(TunnelStage::Burning, (2.0 * 177.0 / 209.0 - 1.0_f64).asin() / 1000.0);
    assert_near(colour(&rig.ring(11, 16)[0]), [0.0, 0.25, 0.5]);
    rig.stage(TunnelStage::Fading, 0.5);
    assert_near(colour(&rig.ring(6, 16)[0]), [0.6 * level, 0.7 * level, 0.7 * level]);
    // The burn ended with a share of (1 + sin 1000) / 2, or 190.9 vertices, and the one numbered 175 is 15.9 behind that.
    let burnt = (1.0 + (PI * 15.9 / 18.1).cos()) / 2.0;
    assert_near(colour(&rig.ring(10, 16)[15]), [burnt, 0.3 * burnt, 0.5 * burnt]);
    assert_near(colour(&rig.ring(0, 16)[15]), [0.0; 3]);
    assert!(rig.stage(TunnelStage::Dead, 0.0).tunnels.vertices.is_empty());
}

#[test]
fn a_warp_opens_as_a_horn_turns_inside_out_and_swells_at_the_far_end() {
    let mut rig = warp(TunnelDetail::Medium);
    let size = |share: f32| 1.0 + 19.0 * (1.0 - (PI * share).cos()) / 2.0;
    rig.stage(TunnelStage::Projecting, 0.25);
    assert_near(outline(&rig, 0, 12), [1.0, 8.0]);
    // Ring 1 was left where the front passed 26 m of its 72.
    let first = size((26.0f32 / 72.0).powi(2));
    assert_near(outline(&rig, 1, 12), [first, 26.0]);
    assert_near(outline(&rig, 5, 12), [size(0.25), 36.0]);
    assert_near(outline(&rig, 8, 12), [1.5 * size(0.25), 36.0]);
    rig.stage(TunnelStage::Extending, 0.5);
    assert_near(outline(&rig, 0, 12), [1.0, (17.0 + 134.0) / 2.0]);
    assert_near(outline(&rig, 7, 12), [20.0, 72.0]);
    rig.stage(TunnelStage::Entering, 0.0);
    assert_near(outline(&rig, 1, 12), [first, 125.0]);
    rig.stage(TunnelStage::Emerging, 0.5);
    assert_near(outline(&rig, 4, 12), [10.5, 116.0]);
    rig.stage(TunnelStage::Emerging, 0.25);
    assert_near(outline(&rig, 4, 12), [5.25, 53.0 + 0.9 * 63.0]);
}

/// The middles of the beams' caps.
fn caps(rig: &Rig, radius: f32) -> Vec<Vec3> {
    let glows = rig.particles(Sprite::GLOW, 1).into_iter();
    glows.filter(|quad| (quad.half_width - radius).abs() < 1e-3).map(|quad| quad.centre).collect()
}

#[test]
fn four_beams_counter_rotate_at_the_front_and_stream_particles() {
    let mut rig = warp(TunnelDetail::High);
    rig.stage(TunnelStage::Projecting, 0.5);
    // They average 3.5 for 0.2 and hold 6 for 0.3, at a third of a radian for each.
    let turned = (0.7 + 1.8) / 3.0;
    let ends = caps(&rig, 2.2);
    assert_eq!((ends.len(), rig.scene.triangles.len()), (4, 4 * 3 * 6));
    for (end, angle) in ends.into_iter().zip([turned, PI / 2.0 - turned]) {
        let Vec2 { x: cos, y: sin } = Vec2::from_angle(angle) * 10.5;
        assert_near(end, [-sin, -cos, -30.0 - 108.0 * 0.5f32.sqrt()]);
    }
    let before = rig.scene.particles.len();
    assert_eq!(rig.draw(0.25).particles.len() - before, 4 * 30);
    assert!(rig.stage(TunnelStage::Extending, 0.0).triangles.is_empty());
}

#[test]
fn a_standing_projection_has_six_beams_and_each_shows_nine_frames_in_ten() {
    let mut rig = gate(Rig::original(), TunnelKind::Projection, TunnelDetail::Medium);
    rig.frame.tunnels[0].age = 2.5;
    let (mut beams, mut tunnels) = (0, 0);
    for frame in 1..=1000 {
        let shown = !rig.draw(f64::from(frame) / 60.0).tunnels.vertices.is_empty();
        let ends = caps(&rig, 28.0);
        (beams, tunnels) = (beams + ends.len(), tunnels + usize::from(shown));
        if shown && ends.len() == 6 {
            assert_near(outline(&rig, 4, 12), [0.8 * 2.0736 * 240.0, 16.0 * 6.25 + 440.0]);
            assert_near([ends[1].truncate().length(), -ends[1].z - 500.0], [171.43, 16.0 * 6.25 + 750.0]);
        }
    }
    assert!((5300..5500).contains(&beams) && (860..940).contains(&tunnels), "{beams} {tunnels}");
}

#[test]
fn far_tunnels_are_coarser_then_one_glow_and_a_crowd_keeps_to_a_budget() {
    let mut rig = gate(Rig::new(), PROTOTYPE, TunnelDetail::High);
    let triangles = [4e3, 1e4, 1e5].map(|distance| {
        rig.camera.pose.position = DVec3::Z * distance;
        rig.draw(0.0).tunnels.indices.len() / 3
    });
    assert_eq!((triangles, rig.scene.particles.len()), ([384, 108, 0], 1));
    rig.camera.pose.position = DVec3::NEG_Z * 2000.0;
    assert!(rig.draw(0.0).tunnels.vertices.is_empty(), "it is behind the camera");
    rig.camera.pose.position = DVec3::ZERO;
    rig.frame.tunnels = vec![rig.frame.tunnels[0]; 5000];
    assert!(rig.draw(0.0).tunnels.vertices.len() < 125_000);
}

//! Arcs of lightning, on a gate's burning core and on a hull that is failing.

use std::f32::consts::PI;

use enfilade::ShipFrame;
use glam::{DVec3, Vec3, vec3};

use crate::Sprite;
use crate::canvas::{Canvas, Knot};
use crate::hulls::{Fitting, Kit};
use crate::random::waver;

pub const ELECTRIC: Vec3 = vec3(0.3, 0.5, 1.0);
const JOINTS: u32 = 14;

/// Where a point of a part is in the world, unless the part is lost.
pub fn place(canvas: &Canvas, ship: &ShipFrame, point: &Fitting) -> Option<DVec3> {
    Some(canvas.pose_of(ship, point.part)?.to_outer(point.pose.position))
}

/// One arc, which writhes. Each `strand` is unlike the others.
pub fn arc(canvas: &mut Canvas, ends: [DVec3; 2], colour: Vec3, strand: u32) {
    let [from, to] = ends.map(|end| canvas.view.place(end));
    let (along, length, now) = (to - from, from.distance(to), canvas.now);
    let is_seen = length > 4.0 * from.length() * canvas.view.pixel && canvas.view.sees(from, 1.5 * length);
    if !is_seen || !canvas.has_room_for_triangles() {
        return;
    }
    let stray = |rate, strand: u32| Vec3::from([0, 1, 2].map(|axis| waver(now, rate, strand.wrapping_mul(3) + axis)));
    let (bow, strand) = (stray(3.0, strand % 1024), strand % 1024);
    let joints: [Vec3; JOINTS as usize + 1] = std::array::from_fn(|joint| {
        let share = joint as f32 / JOINTS as f32;
        let loose = (PI * share).sin().max(0.0).sqrt();
        from + along * share + (bow * 0.22 + stray(16.0, strand * JOINTS + joint as u32) * 0.07) * length * loose
    });
    for (sprite, width, light) in [(Sprite::GLOW, 0.07, colour * 0.8), (Sprite::STRAND, 0.022, (colour + 0.3) * 7.0)] {
        canvas.ribbon(sprite, 0.0, joints.map(|at| Knot { at, along, half_width: width * length, light }));
    }
    for end in [from, to] {
        canvas.glow(Sprite::FLARE, end, 0.16 * length, (colour + 0.2) * 4.0);
    }
}

/// A steady arc between each pair of a model's `core` points.
pub fn core(canvas: &mut Canvas, ship: &ShipFrame, kit: &Kit) {
    for (pair, strand) in kit.core.as_chunks::<2>().0.iter().zip(0..) {
        if let [Some(from), Some(to)] = pair.map(|point| place(canvas, ship, &point)) {
            arc(canvas, [from, to], ELECTRIC, strand);
        }
    }
}

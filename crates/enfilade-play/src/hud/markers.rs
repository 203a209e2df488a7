//! Marks over things in the world: other ships, the target, the missile lock and missiles on their way in.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{ShipId, Side};

use crate::camera::Lens;
use crate::canvas::theme::*;
use crate::canvas::{Canvas, regular};
use crate::scene::{Known, Live, Scene, Seen, distance_text};

/// The most ships that are marked. The nearest are kept.
const MARKED: usize = 40;
/// How far from the middle the arrow to something out of sight stands.
const ARROW_RING: f32 = 168.0;

/// Marks the ships near one, but for its target, and the missiles that home on it.
pub fn draw_near(canvas: &mut Canvas, scene: &Scene, own: &Seen, target: Option<ShipId>, lens: &Lens) {
    for (ship, kind) in scene.nearest(own, MARKED) {
        let size = lens.apparent(ship.pose.position, kind.radius);
        let needs_mark = size < 40.0 && target != Some(ship.id);
        let Some(at) = lens.project(ship.pose.position).filter(|_| needs_mark) else { continue };
        let (tip, colour) = (at - Vec2::Y * (size * 0.7 + 6.0), side_colour(ship.side));
        // Told apart by shape as well as by colour.
        match ship.side {
            Side::Hostile => canvas.chevron(tip, Vec2::Y, 4.5, 1.8, colour),
            _ => canvas.ring(tip - Vec2::Y * 2.0, 2.4, 1.2, colour.with_alpha(0.8)),
        }
    }
    for missile in scene.frame.missiles.iter().filter(|missile| missile.target == Some(own.drawn.id)) {
        if let Some(at) = locate(canvas, lens, missile.pose.position, AMBER) {
            canvas.outline(&regular(at, Vec2::splat(9.0), 3), 1.6, AMBER);
        }
    }
}

pub fn draw(canvas: &mut Canvas, scene: &Live, own: &Known, lens: &Lens) {
    let target = own.status.target.filter(|target| scene.frame.ship(target.ship).is_some_and(|ship| !ship.hidden));
    draw_near(canvas, scene, own, target.map(|target| target.ship), lens);
    let Some((ship, (point, radius))) = target.and_then(|target| scene.ship(target.ship).zip(scene.sphere(target)))
    else {
        return;
    };
    let colour = side_colour(ship.drawn.side);
    let Some(at) = locate(canvas, lens, point, colour) else { return };
    let half = (lens.apparent(point, radius) * 0.85).clamp(15.0, 130.0);
    canvas.brackets(at, Vec2::splat(half), 2.0, colour);
    let range = distance_text(point.distance(own.drawn.pose.position));
    canvas.text(at + Vec2::Y * (half + 11.0), SMALL.centred(), colour.mix(&BRIGHT, 0.4), range);
    if let Some(lock) = own.status.lock {
        draw_lock(canvas, at, half.min(44.0) * 1.5 + 6.0, lock as f32);
    }
}

/// Where a point is seen. If it is out of the picture, this draws an arrow toward it instead.
fn locate(canvas: &mut Canvas, lens: &Lens, point: DVec3, colour: Color) -> Option<Vec2> {
    let seen = lens.project(point);
    if seen.is_none() {
        let way = lens.bearing(point);
        for (out, alpha) in [(0.0, 1.0), (-8.0, 0.35)] {
            canvas.chevron(canvas.centre() + way * (ARROW_RING + out), way, 9.0, 2.5, colour.with_alpha(alpha));
        }
    }
    seen
}

/// Three arcs that turn and close in, and join when the lock holds.
fn draw_lock(canvas: &mut Canvas, at: Vec2, radius: f32, lock: f32) {
    if lock >= 1.0 {
        canvas.ring(at, radius, 1.6, GREEN);
        return canvas.text(at - Vec2::Y * (radius + 9.0), CAPTION.centred(), GREEN, "LOCK");
    }
    for third in [0.0, 120.0, 240.0] {
        let from = third + lock * 240.0;
        canvas.arc(at, radius + 46.0 * (1.0 - lock), [from, from + 20.0 + 100.0 * lock], 1.6, AMBER.with_alpha(0.8));
    }
}

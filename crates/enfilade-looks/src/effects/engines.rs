//! Engines' glows and plumes.

use enfilade::{ShipFrame, Side};
use glam::{DVec3, Vec3};

use crate::canvas::Canvas;
use crate::hulls::Kit;
use crate::random::waver;
use crate::{Quad, Sprite};

fn exhaust(side: Side) -> Vec3 {
    match side {
        Side::Friendly => Vec3::new(0.06, 0.3, 1.0),
        Side::Neutral => Vec3::new(1.0, 0.7, 0.3),
        Side::Hostile => Vec3::new(1.0, 0.26, 0.05),
    }
}

/// An idle engine still glows a little.
fn effort(ship: &ShipFrame) -> f32 {
    0.3 + 0.7 * ship.throttle.max(0.0) as f32
}

/// Whether a point of the world is on the side of a ship's portal that shows.
fn is_there(ship: &ShipFrame, point: DVec3) -> bool {
    ship.portal.is_none_or(|portal| portal.height(point) >= 0.0)
}

pub(super) fn draw(canvas: &mut Canvas, ship: &ShipFrame, kit: &Kit) {
    for (engine, index) in kit.engines.iter().zip(0..) {
        let Some(pose) = canvas.pose_of(ship, engine.part).map(|part| part.then(&engine.pose)) else { continue };
        if !is_there(ship, pose.position) {
            continue;
        }
        let (at, aft) = (canvas.view.place(pose.position), -pose.forward().as_vec3());
        let effort = effort(ship) * (1.0 + 0.08 * waver(canvas.now, 30.0, ship.id.slot() as u32 * 8 + index));
        let (colour, size) = (exhaust(ship.side), engine.size);
        canvas.plume(at, aft * size * 11.0 * effort, size * 1.7, colour * 2.0 * effort.min(1.2));
        canvas.plume(at, aft * size * 5.0 * effort, size * 1.1, colour.lerp(Vec3::ONE, 0.3) * 2.5 * effort.min(1.5));
        canvas.glow(Sprite::GLOW, at + aft * size * 0.6, size * 3.0, colour * 2.5 * effort);
        if ship.throttle > 1.0 {
            // An afterburner's shock diamonds.
            let along = aft * size * 5.0;
            let light = colour.lerp(Vec3::ONE, 0.2) * 5.0 * (ship.throttle as f32 - 1.0);
            canvas.scene.particles.push(Quad::new(Sprite::RIPPLE, at + along * 0.8, along, size, light));
        }
    }
}

/// One glow for all of them.
pub(super) fn draw_distant(canvas: &mut Canvas, ship: &ShipFrame, kit: &Kit) {
    if let Some(engine) = kit.engines.first().filter(|engine| is_there(ship, ship.pose.to_outer(engine.rest))) {
        let tail = canvas.view.place(ship.pose.to_outer(engine.rest));
        canvas.glow(Sprite::GLOW, tail, engine.size * 3.0, exhaust(ship.side) * 5.0 * effort(ship).min(1.3));
    }
}

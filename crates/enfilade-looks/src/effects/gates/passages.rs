//! What shows on a ship as it passes through a portal, or is left cut by one.

use enfilade::{Portal, ShipFrame, ShipType, TransitStage};
use glam::{DVec3, Vec3, vec3};

use super::ease::square;
use super::rays;
use crate::canvas::Canvas;
use crate::effects::source::Source;
use crate::effects::spray::Spray;
use crate::hulls::Kit;
use crate::{Quad, Sprite};

const FLASH: Vec3 = vec3(0.3, 0.55, 1.0);
/// Half the side of an arrival's flashes at their largest.
const FLASH_SIZE: f32 = 125.0;

/// How many times its length a ship is drawn.
pub fn stretch(ship: &ShipFrame, kind: &ShipType) -> f32 {
    let entering = ship.transit.filter(|transit| transit.stage == TransitStage::Entering && !kind.has_components());
    let share = entering.map_or(0.0, |transit| (transit.progress as f32 - 0.2) / 0.4);
    if (0.0..1.0).contains(&share) { square(1.0, 5.0, share) } else { 1.0 }
}

/// The two flashes of a ship that comes out of a gate: one shrinks as it brightens, and one grows as it dims.
pub fn arrival_flashes(canvas: &mut Canvas, ship: &ShipFrame, kind: &ShipType, portal: &Portal) {
    let Some(transit) = ship.transit.filter(|transit| transit.stage == TransitStage::Arriving) else { return };
    let (share, tunnel) = (5.0 * transit.progress as f32, transit.tunnel);
    if share >= 1.0 || kind.def.warp.slow_arrival {
        return;
    }
    let at = canvas.view.place(tunnel.position - portal.normal * portal.height(tunnel.position));
    let [right, up] = [DVec3::X, DVec3::Y].map(|axis| (tunnel.rotation * axis).as_vec3());
    for (half, grey) in [(square(FLASH_SIZE, 1e-5, share), share), (square(1e-5, FLASH_SIZE, share), 1.0 - share)] {
        canvas.scene.particles.push(Quad::new(Sprite::FLARE, at, up * half, half, FLASH * 40.0 * grey).across(right));
    }
    if !canvas.original {
        let (radius, left) = (2.0 * FLASH_SIZE * share.max(1e-3).sqrt(), 1.0 - share);
        let ahead = at + portal.normal.as_vec3() * FLASH_SIZE * share;
        let ring = Quad::new(Sprite::SHOCK, ahead, up * radius, radius, FLASH * 3.0 * left * left);
        canvas.scene.particles.push(ring.across(right));
        canvas.glow(Sprite::GLOW, ahead, 1.4 * FLASH_SIZE, FLASH * 24.0 * share * left * left);
        canvas.light(ahead, FLASH, 25.0 * share * left, 4.0 * FLASH_SIZE);
    }
}

/// The glare where a hull meets its portal.
pub fn crossing(canvas: &mut Canvas, ship: &ShipFrame, kind: &ShipType, portal: &Portal) {
    let (height, girth) = (portal.height(ship.pose.position), kind.bounds.size().truncate().length() as f32 / 2.0);
    // A fighter is through in a moment, so its glare starts early and lingers.
    let nearness = 1.0 - (height / (kind.radius + 35.0)).powi(2) as f32;
    if nearness <= 0.0 || canvas.original {
        return;
    }
    let (at, normal) = (canvas.view.place(ship.pose.position - portal.normal * height), portal.normal.as_vec3());
    let ((right, up), radius) = (normal.any_orthonormal_pair(), girth * (0.8 + 0.6 * nearness) + 2.0);
    // A large hull is in it for longer, and should not be lost in it.
    let light = FLASH * nearness * nearness * (10.0 / girth).sqrt().clamp(0.4, 1.0);
    let sheet = 1.6 * radius;
    canvas.scene.particles.push(Quad::new(Sprite::GLOW, at, up * sheet, sheet, light * 6.0).across(right));
    canvas.glow(Sprite::FLARE, at, radius + 22.0 * nearness, light * 4.0);
    canvas.light(at + normal * girth, FLASH, 2.5 * nearness, 4.0 * radius);
}

/// The points of a hull's skin that lie by its cut, moved onto it.
pub fn wound(ship: &ShipFrame, kind: &ShipType, kit: &Kit, portal: &Portal) -> Vec<DVec3> {
    let skin = kit.landmarks.iter().map(|&point| ship.pose.to_outer(point)).chain([ship.pose.position]);
    let mut points: Vec<_> = skin.map(|point| (portal.height(point), point)).collect();
    points.sort_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
    let onto = |&(height, point): &(f64, DVec3)| point - portal.normal * (height + 0.01 * kind.radius);
    points.iter().take(16).map(onto).collect()
}

/// Fire and arcs on the open end of a ship that was cut in two.
pub fn burn(canvas: &mut Canvas, spray: &mut Spray, ship: &ShipFrame, kind: &ShipType, kit: &Kit, portal: &Portal) {
    let (points, size) = (wound(ship, kind, kit, portal), kind.radius as f32);
    let (aboard, outward) = (Source::aboard(ship, canvas.now), -portal.normal.as_vec3());
    spray.stream(aboard, 22.0 * canvas.view.detail(points[0], size), |spray, source| {
        let at = points[spray.random.below(points.len())];
        spray.blaze(Source { at, ..source }, size / 14.0, outward);
    });
    for (pair, strand) in points.as_chunks::<2>().0.iter().take(3).zip(0..) {
        rays::arc(canvas, *pair, rays::ELECTRIC, strand);
    }
    canvas.light(canvas.view.place(points[0]) + outward * size / 8.0, vec3(1.0, 0.35, 0.08), 6.0, size);
}

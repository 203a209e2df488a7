//! The lower left panel: shields and armour by quadrant, power, and devices.

use bevy::prelude::*;
use bevy_enfilade::enfilade::{Power, Quadrant, ShipStatus};

use super::silhouette::Silhouettes;
use super::{CONSOLE, MARGIN, bearing};
use crate::canvas::theme::*;
use crate::canvas::{Canvas, dial, regular};
use crate::scene::{Known, Live, Seen};

pub fn draw(canvas: &mut Canvas, scene: &Live, own: &Known, silhouettes: &mut Silhouettes) {
    let corner = vec2(MARGIN, canvas.size().y - MARGIN - CONSOLE.y);
    canvas.panel(area(corner, CONSOLE), CYAN);
    let centre = corner + vec2(76.0, 73.0);
    silhouettes.draw(canvas, own.kind, centre, 36.0, DIM);
    quadrants(canvas, own, own.status.reserves, centre, 58.0);
    canvas.text(corner + vec2(152.0, 16.0), CAPTION, BRIGHT, scene.callsign(own.status.id).to_uppercase());
    power(canvas, own.status.power, corner + vec2(176.0, 60.0));
    devices(canvas, &own.status, corner + vec2(152.0, 105.0));
}

/// Shields in an outer ring and armour in an inner one, with a player's reserves beyond them.
pub fn quadrants(canvas: &mut Canvas, ship: &Seen, reserves: [f64; 2], centre: Vec2, radius: f32) {
    let width = radius / 11.0;
    let mut ring = |radius, quadrant, width, share: f64, colour, track| {
        let reach = |share: f64| [-1.0, 1.0].map(|way| bearing(quadrant) + way * 40.0 * share.clamp(0.0, 1.0) as f32);
        canvas.arc(centre, radius, reach(track), width, TRACK);
        canvas.arc(centre, radius, reach(share), width, colour);
    };
    let shield = ship.kind.def.shield;
    for quadrant in Quadrant::ALL {
        let armour = ship.drawn.armour[quadrant];
        ring(radius - width * 1.8, quadrant, width * 0.8, armour, unless_low(armour, AMBER), 1.0);
        if shield > 0.0 {
            ring(radius, quadrant, width, ship.drawn.shields[quadrant], CYAN, 1.0);
        }
    }
    for (quadrant, reserve) in [Quadrant::Fore, Quadrant::Aft].into_iter().zip(reserves) {
        ring(radius + width * 1.2, quadrant, width * 0.4, reserve / shield.max(1e-9), BRIGHT, 0.0);
    }
}

fn power(canvas: &mut Canvas, power: Power, centre: Vec2) {
    const RADIUS: f32 = 22.0;
    let factors = power.factors();
    let systems = [("SHD", factors.shields, CYAN), ("GUN", factors.guns, AMBER), ("ENG", factors.engines, GREEN)];
    canvas.ring(centre, RADIUS, 1.0, TRACK);
    canvas.outline(&regular(centre, Vec2::splat(RADIUS), 3), 1.0, TRACK);
    let setting = centre + power.0.as_vec2().clamp_length_max(1.0) * vec2(RADIUS, -RADIUS);
    for (index, (name, factor, colour)) in systems.into_iter().enumerate() {
        let anchor = centre + dial(120.0 * index as f32) * RADIUS;
        canvas.line(anchor, setting, 1.2, colour.with_alpha(0.6));
        canvas.dot(anchor, 2.4, colour);
        let row = centre + vec2(36.0, 17.0 * index as f32 - 17.0);
        canvas.text(row, CAPTION, DIM, name);
        canvas.bar(row + Vec2::X * 32.0, 60.0, factor - 0.5, colour);
    }
    canvas.dot(setting, 3.2, BRIGHT);
}

fn devices(canvas: &mut Canvas, ship: &ShipStatus, corner: Vec2) {
    let all =
        [("ECM", ship.ecm), ("CLOAK", ship.cloak), ("SPECTRAL", ship.spectral_shields), ("BLIND", ship.blind_fire)];
    let fitted = all.into_iter().filter_map(|(name, device)| Some((name, device?)));
    for (index, (name, device)) in fitted.enumerate() {
        let at = corner + vec2(80.0 * (index % 2) as f32, 20.0 * (index / 2) as f32);
        let colour = if device.on { GREEN } else { DIM };
        canvas.text(at, CAPTION, colour, name);
        let gauge = |share: f32| [at + vec2(0.0, 8.0), at + vec2(72.0 * share, 8.0)];
        canvas.path(&gauge(1.0), 1.5, TRACK);
        canvas.path(&gauge(device.charge as f32), 1.5, colour);
    }
}

//! What shows on each ship: its engines, running lights, a nova's charge and the cloak.

use std::f32::consts::PI;

use enfilade::{Catalog, ShipFrame, ShipType, UnitKind};
use glam::{Quat, Vec3};

use super::{Effects, engines, gates, nova};
use crate::canvas::Canvas;
use crate::hulls::{Kit, Kits};
use crate::outfits::Outfits;
use crate::random::waver;
use crate::{ShipLook, Sprite, Vertex};

/// A ship whose radius is under this many pixels shows one glow for all its engines.
const FAR_PIXELS: f32 = 5.0;

pub(crate) fn draw(canvas: &mut Canvas, catalog: &Catalog, outfits: &Outfits, kits: &mut Kits, effects: &mut Effects) {
    let mut last: Option<(&ShipType, &Kit)> = None;
    for ship in &canvas.frame.ships {
        let look = cloak(ship, canvas.now);
        if last.is_none_or(|(kind, _)| kind.id != ship.kind) {
            last = None;
            if let Some(kind) = catalog.ship(ship.kind) {
                last = Some((kind, kits.of(kind)));
            }
        }
        let look = last.map_or(look, |(kind, _)| effects.gates.look(ship, kind, look));
        canvas.scene.ships.push(look);
        let Some((kind, kit)) = last else { continue };
        if ship.portal.is_some() || !kit.core.is_empty() {
            gates::adorn(canvas, &mut effects.spray, ship, kind, kit);
        }
        if look.hidden {
            continue;
        } else if kind.def.unit.is_some_and(|unit| unit != UnitKind::Aircraft) {
            super::ground::trail(&mut effects.spray, ship, kind);
        } else if ship.cloak == 0.0 && ship.portal.is_none() {
            effects.smoke.stream(&mut effects.spray, ship, kind, kit);
        }
        let (at, radius) = (canvas.view.place(ship.pose.position), kind.radius as f32);
        if !canvas.view.sees(at, 3.0 * radius) {
            continue;
        }
        let near = radius > FAR_PIXELS * canvas.view.pixel * at.length();
        let inside = canvas.view.cockpit == Some(ship.id);
        if ship.cloak > 0.0 {
            if near && !inside && ship.portal.is_none() {
                shimmer(canvas, ship, kind, kit, look.shimmer);
            }
        } else if ship.wreck.is_some() {
            continue;
        } else if near {
            engines::draw(canvas, ship, kit);
            if look.lit && ship.portal.is_none() {
                running_lights(canvas, ship, kit);
            }
        } else {
            engines::draw_distant(canvas, ship, kit);
        }
        if near && ship.nova_charge > 0.0 {
            nova::draw_charge(canvas, ship, kind, outfits);
        }
    }
    effects.smoke.forget_stopped(canvas.now);
}

fn running_lights(canvas: &mut Canvas, ship: &ShipFrame, kit: &Kit) {
    /// Seconds between blinks.
    const PERIOD: f64 = 1.6;
    let phase = (canvas.now / PERIOD + ship.id.slot() as f64 * 0.37).fract() as f32;
    for lamp in &kit.lamps {
        let Some(part) = canvas.pose_of(ship, lamp.part) else { continue };
        let colour = match lamp.rest.x {
            x if x < -0.01 => Vec3::new(1.0, 0.04, 0.02),
            x if x > 0.01 => Vec3::new(0.03, 1.0, 0.15),
            _ => Vec3::ONE,
        };
        let at = canvas.view.place(part.to_outer(lamp.pose.position));
        canvas.glow(Sprite::FLARE, at, lamp.size * 3.0, colour * (2.5 + 10.0 * (1.0 - phase).powi(12)));
    }
}

fn cloak(ship: &ShipFrame, now: f64) -> ShipLook {
    const BRIGHTEST: Vec3 = Vec3::new(185.0 / 256.0, 203.0 / 256.0, 82.0 / 256.0);
    const SETTLED: Vec3 = Vec3::new(0.0, 0.0, 80.0 / 256.0);
    let strength = ship.cloak as f32;
    if strength <= 0.0 {
        return ShipLook::PLAIN;
    }
    let shimmer =
        if strength < 0.3 { BRIGHTEST * strength / 0.3 } else { BRIGHTEST.lerp(SETTLED, (strength - 0.3) / 0.7) };
    let sway = Vec3::from([0, 1, 2].map(|axis| waver(now, 6.0, axis))) * 0.05 * (strength * PI).sin().max(0.0);
    ShipLook { opacity: 1.0 - strength, shimmer, wobble: Quat::from_scaled_axis(sway), ..ShipLook::PLAIN }
}

/// Bands of light that run down the hull, brightest at its outline.
fn shimmer(canvas: &mut Canvas, ship: &ShipFrame, kind: &ShipType, kit: &Kit, colour: Vec3) {
    let (bands, phase) = (7.0 / kind.radius as f32, (canvas.now * 8.0 % std::f64::consts::TAU) as f32);
    for mesh in kit.hull(kind) {
        let Some(pose) = canvas.pose_of(ship, mesh.part).filter(|_| canvas.has_room_for_triangles()) else { continue };
        let (origin, turn) = (canvas.view.place(pose.position), pose.rotation.as_quat());
        canvas.scene.triangles.extend(mesh.indices.iter().map(|&index| {
            let [local, normal] = [&mesh.positions, &mesh.normals].map(|list| Vec3::from(list[index as usize]));
            let at = origin + turn * local;
            let rim = 1.0 - (turn * normal).dot(at.normalize_or_zero()).abs();
            let band = 0.6 + 0.4 * (local.z * bands - phase).sin();
            Vertex::plain(at * super::patches::LIFT, (colour * (0.04 + 0.5 * rim * rim) * band).extend(0.0))
        }));
    }
}

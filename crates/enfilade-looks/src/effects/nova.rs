//! A nova: the glow of its charge, its beam's four blades, and the helix of a full one.

use std::f32::consts::{PI, TAU};

use enfilade::{ShipFrame, ShipType, WeaponKind};
use glam::{Quat, Vec2, Vec3};

use super::beam_event::Beam;
use crate::canvas::{Canvas, edge};
use crate::outfits::{Outfit, Outfits};
use crate::random::waver;
use crate::{Quad, Sprite};

/// Where the blades start, in the ship's frame.
const ROOT: Vec3 = Vec3::new(0.0, -0.5, -6.8);
const BLADES: u8 = 4;
/// A blade's edges, and the ripples that run along it.
const STEPS: u8 = 48;
const RIPPLES: f32 = 10.0;
const STRANDS: u8 = 30;

pub(super) fn draw_charge(canvas: &mut Canvas, ship: &ShipFrame, kind: &ShipType, outfits: &Outfits) {
    let charge = ship.nova_charge as f32 * (1.0 + 0.12 * waver(canvas.now, 25.0, 0));
    for mount in &kind.mounts {
        let outfit = outfits.get(mount.weapon).filter(|outfit| outfit.kind == WeaponKind::Nova);
        let Some((outfit, muzzle)) = outfit.zip(canvas.muzzle(ship, mount)) else { continue };
        let at = canvas.view.place(muzzle.position);
        let light = outfit.light(ship.side) * charge * 0.5;
        let orb = canvas.facing(Sprite::ORB, at, 0.2 + charge, (canvas.now * 37.0 % 1e3) as f32, light);
        canvas.scene.particles.push(orb);
        canvas.light(at, outfit.colour(ship.side), charge, 10.0);
    }
}

/// `None` once it is over, or its ship has gone.
pub(super) fn draw(canvas: &mut Canvas, beam: &Beam, outfit: &Outfit) -> Option<()> {
    let (def, age) = (&outfit.look.beam, canvas.age(beam.time));
    let spent = Some(age / def.duration.unwrap_or(0.8)).filter(|spent| *spent < 1.0)?;
    let pose = canvas.frame.ship(beam.by.ship)?.pose;
    let (origin, turn) = (canvas.view.place(pose.position), pose.rotation.as_quat());
    let length = beam.from.distance(beam.to) as f32;
    if !canvas.view.sees(origin, length + 10.0) || !canvas.has_room_for_triangles() {
        return Some(());
    }
    let (half_width, light) = (def.width.unwrap_or(3.0) / 2.0, outfit.light(beam.side));
    let fade = ((1.0 - spent) / 0.2).min(1.0);
    let root = origin + turn * ROOT;
    let (blade_width, kept) = canvas.widen(half_width * beam.charge * beam.charge, root.length());
    for blade in (0..BLADES).map(f32::from) {
        let across = turn * Vec2::from_angle(PI * blade / f32::from(BLADES)).extend(0.0) * blade_width;
        canvas.strip((0..=STEPS).map(|step| {
            let along = f32::from(step) / f32::from(STEPS);
            // Each blade's ripples run one length a second faster than the last's.
            let ripple = 0.7 + 0.3 * (TAU * RIPPLES * (along - blade * age)).cos();
            let light = light * 0.9 * fade * kept * ripple * (1.0 - along);
            edge(Sprite::BOLT, root + turn * Vec3::NEG_Z * length * along, across, light)
        }));
    }
    if !canvas.original {
        canvas.plume(root, turn * Vec3::NEG_Z * length * 0.6, blade_width * 5.0, light * 0.06 * fade * kept);
    }
    canvas.glow(Sprite::FLARE, root, blade_width * 4.0 * (1.0 - spent), light * fade);
    canvas.light(root, outfit.colour(beam.side), 2.0 * fade, 40.0);
    if beam.charge >= 1.0 {
        helix(canvas, origin, turn, spent, half_width, light.lerp(Vec3::splat(light.max_element()), 0.15));
    }
    Some(())
}

fn helix(canvas: &mut Canvas, origin: Vec3, turn: Quat, spent: f32, half_width: f32, light: Vec3) {
    let point = |index: u8| {
        let along = 0.03 * f32::from(index) + spent - 0.3;
        let round = Vec2::from_angle(6.0 * TAU * along);
        origin + turn * Vec3::new(round.x, -round.y, -(6.0 + 150.0 * along).max(4.5))
    };
    let brightness = if spent <= 0.5 { (2.0 * spent).sqrt() } else { 1.0 - (2.0 * spent - 1.0).powi(2) };
    for index in 0..STRANDS {
        let (from, to) = (point(index), point(index + 1));
        let strand = Quad::new(Sprite::STRAND, from.midpoint(to), (to - from) / 2.0, half_width, light * brightness);
        let (right, up) = (to - from).normalize_or(Vec3::Z).any_orthonormal_pair();
        // The original lights only the first, and an unlit blade adds nothing to the picture.
        let lit = if canvas.original { 1 } else { 2 };
        canvas.scene.particles.extend([right, up].into_iter().take(lit).map(|way| strand.across(way)));
    }
}

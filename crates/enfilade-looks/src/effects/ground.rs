//! What only a battle over ground has: shells, dust, smoke that rises, and scorch marks.

use std::collections::VecDeque;

use enfilade::{MissileFrame, ShipFrame, ShipType, Terrain, UnitKind};
use glam::{DVec3, Vec3};

use super::bursts::SPARKLE;
use super::particles::{Pool, Template};
use super::source::Source;
use super::sparks;
use super::spray::Spray;
use crate::canvas::{Canvas, Paint};
use crate::outfits::Outfit;
use crate::{Quad, Sprite};

const MOST_SCORCHES: usize = 1024;
/// Seconds that a scorch mark takes to fade.
const SCORCH_LIFE: f32 = 40.0;

const DUST: Template = Template {
    pool: Pool::Smoke,
    life: [1.4, 2.6],
    speed: [0.3, 1.2],
    spread: 1.6,
    radius: [0.35, 0.9, 1.2],
    colour: [[0.2, 0.16, 0.11], [0.11, 0.09, 0.06], [0.0; 3]],
    cover: [0.6, 0.32, 0.0],
    ..Template::CLOUD
};
const SOOT: Template = Template {
    life: [2.5, 4.0],
    speed: [0.9, 1.6],
    spread: 0.5,
    radius: [0.2, 0.7, 1.1],
    colour: [[0.012; 3], [0.016; 3], [0.0; 3]],
    cover: [0.8, 0.45, 0.0],
    ..DUST
};
const EXHAUST: Template = Template {
    life: [0.9, 1.5],
    speed: [0.0, 0.8],
    radius: [0.4, 1.1, 1.6],
    colour: [[0.45; 3], [0.19; 3], [0.0; 3]],
    cover: [0.7, 0.32, 0.0],
    ..DUST
};
/// Metres a second that smoke drifts.
const WIND: Vec3 = Vec3::new(1.6, 0.0, -0.7);

#[derive(Debug)]
struct Scorch {
    at: DVec3,
    up: Vec3,
    radius: f32,
    time: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Scorches(VecDeque<Scorch>);

impl Scorches {
    /// Marks the ground under a burst, if that is near enough. Returns the place.
    fn add(&mut self, terrain: Option<&Terrain>, source: Source, radius: f32) -> Option<DVec3> {
        let at = source.at.with_y(terrain.map_or(0.0, |terrain| terrain.height_at(source.at)));
        if (source.at.y - at.y).abs() > f64::from(radius) + 2.0 {
            return None;
        }
        let up = terrain.map_or(DVec3::Y, |terrain| terrain.normal_at(at, radius.into())).as_vec3();
        self.0.drain(..usize::from(self.0.len() == MOST_SCORCHES));
        self.0.push_back(Scorch { at, up, radius, time: source.time });
        Some(at)
    }

    /// They cover, so they go before everything else.
    pub fn draw(&mut self, canvas: &mut Canvas) {
        while self.0.pop_front_if(|scorch| canvas.age(scorch.time) > SCORCH_LIFE).is_some() {}
        let earlier = canvas.scene.particles.len();
        for scorch in &self.0 {
            let at = canvas.view.place(scorch.at) + scorch.up * (0.1 + 0.04 * scorch.radius);
            if canvas.view.sees(at, scorch.radius) && canvas.view.pixels(scorch.at, scorch.radius) > 1.0 {
                let (along, across) = scorch.up.any_orthonormal_pair();
                let paint = Paint::new(Vec3::ZERO, 0.9 * (1.0 - canvas.age(scorch.time) / SCORCH_LIFE));
                let sprite = Sprite::SMOKE.frame(scorch.time.to_bits() as usize % 4);
                canvas
                    .scene
                    .particles
                    .push(Quad::new(sprite, at, along * scorch.radius, scorch.radius, paint).across(across));
            }
        }
        canvas.scene.particles.rotate_left(earlier);
    }

    /// A projectile's end: a flash and, on the ground, a spout of earth.
    pub fn shell_burst(&mut self, spray: &mut Spray, terrain: Option<&Terrain>, source: Source, radius: f32) {
        spray.pop(source, radius, 0.6);
        spray.sparks(&sparks::HULL, source, Some(Vec3::Y));
        if let Some(at) = self.add(terrain, source, radius * 1.2) {
            let source = Source { at, drift: WIND, ..source }.moved(Vec3::Y * radius * 0.4);
            spray.burst(&DUST.scaled(radius * 1.3), 9, radius, source, Some(Vec3::Y));
        }
    }

    pub fn unit_end(&mut self, spray: &mut Spray, terrain: Option<&Terrain>, source: Source, kind: &ShipType) {
        let (radius, source) = (kind.radius as f32, Source { drift: WIND, ..source });
        if kind.def.unit == Some(UnitKind::Infantry) {
            return spray.burst(&DUST.scaled(1.5 * radius), 5, radius, source, Some(Vec3::Y));
        }
        self.add(terrain, source, radius * 1.6);
        spray.pop(source, radius * 1.3, 1.3);
        spray.wreckage(source, radius * 0.6);
        spray.burst(&SPARKLE, 30, radius, source, Some(Vec3::Y));
        for puff in 0..8 {
            spray.burst(&SOOT.scaled(radius * 1.4), 2, radius, source.later(0.25 * puff as f32), Some(Vec3::Y));
        }
    }
}

/// A shell's glow, or the smoke behind a projectile that has a motor.
pub(super) fn draw_projectile(canvas: &mut Canvas, spray: &mut Spray, missile: &MissileFrame, outfit: &Outfit) {
    let at = missile.pose.position;
    if missile.throttle > 0.0 {
        let rate = missile.velocity.length().clamp(20.0, 120.0) as f32 * 0.8 * spray.view.detail(at, 6.0);
        let moving = Source { at, drift: missile.velocity.as_vec3(), time: canvas.now };
        spray.stream(moving, rate, |spray, source| spray.emit(&EXHAUST, Source { drift: WIND, ..source }, None));
    } else if canvas.view.sees(canvas.view.place(at), 2.0) {
        canvas.glow(Sprite::FLARE, canvas.view.place(at), 3.0 * outfit.look.trail.width, outfit.light(missile.side));
    }
}

/// The dust that a vehicle raises, and the smoke of a damaged unit that is not flying.
pub(super) fn trail(spray: &mut Spray, ship: &ShipFrame, kind: &ShipType) {
    let (radius, centre) = (kind.radius as f32, ship.pose.position);
    let detail = spray.view.detail(centre, 2.0 * radius);
    if detail == 0.0 || kind.def.unit == Some(UnitKind::Infantry) {
        return;
    }
    let from = |at: DVec3| Source { at, drift: WIND, time: spray.now };
    let (tracks, hatch) =
        (from(ship.pose.to_outer(DVec3::new(0.0, 0.6 * -kind.stature(), 0.8 * kind.radius))), from(centre));
    let (dust, soot) = (DUST.sized(radius * 0.6), SOOT.scaled(radius.min(6.0) * 0.8));
    let rate = (ship.velocity.length() as f32).min(15.0) * 0.5;
    spray.stream(tracks, rate * detail, |spray, source| spray.emit(&dust, source, Some(Vec3::Y)));
    let harm = if ship.wreck.is_some() { 1.0 } else { (0.6 - ship.armour.min() as f32).max(0.0) };
    spray.stream(hatch, 14.0 * harm * detail, |spray, source| spray.emit(&soot, source, Some(Vec3::Y)));
}

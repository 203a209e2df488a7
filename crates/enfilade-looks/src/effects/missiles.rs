//! Missiles and their trails, countermeasures and waves.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use enfilade::{MissileFrame, ShotId, Side, WeaponId, WeaponKind};
use glam::{DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::bursts::SPARKLE;
use super::particles::Template;
use super::source::Source;
use super::spray::Spray;
use crate::canvas::{Canvas, Knot};
use crate::outfits::{Outfit, Outfits};
use crate::random::{Random, waver};
use crate::{Quad, Sprite, TrailDef};

const MOST_TRAILS: usize = 512;
/// A trail of this many rings fades over a second.
const RINGS_A_SECOND: f32 = 37.5;
/// Metres off its course beyond which a missile is not the one that left a trail.
const LEAP: f64 = 20.0;
const FLAME: Vec3 = Vec3::new(1.0, 0.55, 0.2);
const DECOY_SPARKLE: Template = Template {
    life: [0.4, 0.9],
    radius: [0.5, 0.35, 0.0],
    colour: [[1.0, 0.8, 0.5], [0.7, 0.25, 0.05], [0.0; 3]],
    ..SPARKLE
};

#[derive(Clone, Copy, Debug)]
struct Ring {
    at: DVec3,
    along: Vec3,
    time: f64,
    stretch: f32,
}

/// It outlives its missile until it has faded.
#[derive(Debug)]
struct Trail {
    weapon: WeaponId,
    side: Side,
    /// Oldest first. The last one moves with the missile.
    rings: VecDeque<Ring>,
}

#[derive(Debug, Default)]
pub(crate) struct Missiles {
    trails: FxHashMap<ShotId, Trail>,
    spare: Vec<VecDeque<Ring>>,
}

impl Missiles {
    pub fn draw(&mut self, canvas: &mut Canvas, outfits: &Outfits, spray: &mut Spray) {
        let frame = canvas.frame;
        for missile in &frame.missiles {
            let Some(outfit) = outfits.get(missile.weapon) else { continue };
            let tail = missile.pose.to_outer(DVec3::Z * f64::from(outfit.radius));
            draw_body(canvas, missile, outfit, tail);
            if outfit.kind == WeaponKind::Projectile {
                super::ground::draw_projectile(canvas, spray, missile, outfit);
            }
            if outfit.look.trail.rings > 0 && canvas.view.pixels(tail, outfit.look.trail.width) > 0.03 {
                self.extend(missile, &outfit.look.trail, tail, spray);
            }
        }
        let faded = self
            .trails
            .extract_if(|_, trail| outfits.get(trail.weapon).and_then(|it| trail.draw(canvas, it)).is_none());
        self.spare.extend(faded.map(|(_, trail)| trail.rings));

        for decoy in &frame.countermeasures {
            let radius = 3.0 + waver(canvas.now, 25.0, decoy.id.0);
            let at = canvas.view.place(decoy.position);
            canvas.glow(Sprite::FLARE, at, radius, FLAME * 10.0);
            canvas.light(at, FLAME, 1.0, 15.0);
            let source = Source { at: decoy.position, drift: Vec3::ZERO, time: canvas.now };
            let rate = 40.0 * canvas.view.detail(decoy.position, 7.0);
            spray.stream(source, rate, |spray, source| spray.emit(&DECOY_SPARKLE, source, None));
        }
        for wave in frame.waves.iter().filter(|wave| wave.radius > 0.0) {
            let Some(outfit) = outfits.get(wave.weapon) else { continue };
            let (at, radius) = (canvas.view.place(wave.centre), wave.radius as f32);
            let light = outfit.colour(Side::Neutral).lerp(Vec3::ONE, 0.15) * 2.0 * (1.0 - wave.progress as f32).powi(3);
            let outside = (at.length() / radius - 1.0).clamp(0.0, 1.0);
            let bubble = canvas.facing(Sprite::BUBBLE, at, radius, 0.0, light * outside * 0.15);
            let (right, up) = Random(u64::from(wave.id.0)).direction().any_orthonormal_pair();
            let ring = Quad::new(Sprite::SHOCK, at, up * radius, radius, light).across(right);
            canvas.scene.particles.extend([bubble, ring]);
        }
    }

    fn extend(&mut self, missile: &MissileFrame, def: &TrailDef, tail: DVec3, spray: &mut Spray) {
        let along = missile.velocity.as_vec3().normalize_or(missile.pose.forward().as_vec3());
        let stretch = if def.jitter { spray.random.between([0.5, 2.0]) } else { 1.0 };
        let ring = Ring { at: tail, along, time: spray.now, stretch };
        // A rollback numbers missiles afresh, and a trail must not leap from one to another.
        let is_far = |head: &Ring| {
            head.at.distance(tail) > LEAP + 2.0 * missile.velocity.length() * (ring.time - head.time).abs()
        };
        if self.trails.get(&missile.id).is_some_and(|trail| trail.rings.back().is_some_and(is_far)) {
            self.spare.extend(self.trails.remove(&missile.id).map(|trail| trail.rings));
        }
        if self.trails.len() == MOST_TRAILS && !self.trails.contains_key(&missile.id) {
            return;
        }
        let trail = self.trails.entry(missile.id).or_insert_with(|| {
            // A missile first seen in mid-flight is taken to have flown straight.
            let ago = missile.age.min(f64::from(def.rings as f32 / RINGS_A_SECOND));
            let mut rings = self.spare.pop().unwrap_or_default();
            rings.clear();
            rings.extend([Ring { at: tail - missile.velocity * ago, time: ring.time - ago, ..ring }, ring]);
            Trail { weapon: missile.weapon, side: missile.side, rings }
        });
        if trail.rings.back().is_some_and(|head| head.time >= ring.time) {
            return;
        }
        let mut latest = trail.rings.iter().rev();
        if latest.next().zip(latest.next()).is_some_and(|(a, b)| a.at.distance(b.at) < f64::from(3.0 * def.width)) {
            trail.rings.pop_back();
        }
        trail.rings.push_back(ring);
    }
}

fn draw_body(canvas: &mut Canvas, missile: &MissileFrame, outfit: &Outfit, tail: DVec3) {
    let (at, nose, def) = (canvas.view.place(tail), missile.pose.forward().as_vec3(), &outfit.look.trail);
    if !canvas.view.sees(at, 2.0 * outfit.radius + 15.0) {
        return;
    }
    let near = canvas.view.pixels(tail, outfit.radius) > 1.5;
    if near {
        canvas.shell(at, nose * 2.0 * outfit.radius, outfit.radius * 0.13, Vec3::splat(0.55));
    }
    if def.rings == 0 || missile.throttle <= 0.0 {
        return;
    }
    let effort = (0.5 + 0.5 * missile.throttle as f32) * (1.0 + 0.2 * waver(canvas.now, 40.0, missile.id.0));
    canvas.glow(Sprite::GLOW, at, def.width * 1.8, FLAME * 8.0 * effort);
    if !near {
        return;
    }
    canvas.plume(at, -nose * def.width * 5.0 * effort, def.width * 0.6, FLAME * 7.0);
    canvas.light(at, FLAME, 1.0, 10.0);
    if let Some(colour) = def.plume {
        canvas.plume(at, -nose * 6.3, 2.1, colour * 1.5);
    }
    if def.glow {
        canvas.glow(Sprite::FLARE, at - nose * 0.5, def.width * 4.0 * effort, outfit.light(missile.side) * 0.6);
    }
}

impl Trail {
    /// `None` once it has faded.
    fn draw(&mut self, canvas: &mut Canvas, outfit: &Outfit) -> Option<()> {
        /// A trail is smoke, and far dimmer than a bolt.
        const BRIGHTNESS: f32 = 0.3;
        let (def, view, now) = (&outfit.look.trail, canvas.view, canvas.now);
        let left =
            |ring: &Ring, rings: u32| (1.0 - (now - ring.time) as f32 * RINGS_A_SECOND / rings as f32).clamp(0.0, 1.0);
        while self.rings.get(1).is_some_and(|next| left(next, def.rings) == 0.0) {
            self.rings.pop_front();
        }
        let (oldest, head) = (self.rings.front()?, self.rings.back().filter(|head| left(head, def.rings) > 0.0)?);
        if !view.sees(view.place(head.at), 2.0 * head.at.distance(oldest.at) as f32) || !canvas.has_room_for_triangles()
        {
            return Some(());
        }
        let turn = |ring: &Ring| (ring.time * 14.0 % f64::from(TAU)) as f32;
        let light = outfit.light(self.side) * BRIGHTNESS;
        let knots = self.rings.iter().map(|ring| {
            let left = left(ring, def.rings);
            let twist = if def.twist { 0.3 + turn(ring).cos().abs() } else { 1.0 };
            // It spreads as it fades, and its unevenness with it.
            let spread = 1.0 + 2.0 * (1.0 - left) * ring.stretch;
            let half_width = def.width / 2.0 * twist * spread;
            Knot {
                at: view.place(ring.at),
                along: ring.along,
                half_width,
                light: light * (left * left + 2.0 * left.powi(12)) / spread,
            }
        });
        canvas.ribbon(Sprite::STREAK, 0.0, knots);

        let sides = if def.side_rings > 0 && view.pixels(head.at, def.width) > 1.0 { 3 } else { 0 };
        let first = self.rings.partition_point(|ring| left(ring, def.side_rings) == 0.0).saturating_sub(1);
        for side in 0..sides {
            let knots = self.rings.range(first..).map(|ring| {
                let (left, (right, up)) = (left(ring, def.side_rings), ring.along.any_orthonormal_pair());
                let out = Vec2::from_angle(turn(ring) + TAU * side as f32 / 3.0) * def.width * (2.0 - 1.6 * left);
                let at = view.place(ring.at) + right * out.x + up * out.y;
                Knot { at, along: ring.along, half_width: def.width / 5.0, light: def.side_colour * 1.5 * left }
            });
            canvas.ribbon(Sprite::STREAK, 0.0, knots);
        }
        Some(())
    }
}

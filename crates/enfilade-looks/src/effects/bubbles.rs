//! The flare of a fighter's shield: a ring that spreads over its bubble from each hit.

use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};

use enfilade::{ShipId, Side};
use glam::{Vec2, Vec3};

use crate::canvas::Canvas;
use crate::{Sprite, Vertex};

/// A bubble's radius, in those of its ship.
const SIZE: f32 = 1.1;
const HITS_A_SHIP: usize = 16;
const MOST_FLARES: usize = 256;
/// Radians from a hit that its ring spreads to.
const WIDEST: f32 = 1.4;
/// The strength that a point loses each second.
pub(super) const DECAY: f32 = 2.5;
/// A point of this strength or less is dark.
pub(super) const DARK: f32 = 0.35;
/// Makes up for a picture of mostly dark cells, and a screen that shows more than white.
pub(super) const EXPOSURE: f32 = 16.0;

/// A friendly shield's colour at a strength.
pub(super) fn ramp(strength: f32) -> Vec3 {
    const STOPS: [(f32, Vec3); 4] =
        [(DARK, Vec3::ZERO), (0.4, Vec3::new(0.0, 0.0, 0.3)), (0.6, Vec3::new(0.0, 0.7, 1.0)), (1.0, Vec3::ZERO)];
    let stretch = STOPS.windows(2).find(|stops| (stops[0].0..stops[1].0).contains(&strength));
    let Some(&[(low, from), (high, to)]) = stretch else { return Vec3::ZERO };
    from.lerp(to, 0.5 - 0.5 * (PI * (strength - low) / (high - low)).cos()) * 0.07
}

#[derive(Debug)]
struct Flare {
    ship: ShipId,
    radius: f32,
    /// In the ship's frame.
    toward: Vec3,
    time: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Bubbles(VecDeque<Flare>);

impl Bubbles {
    pub fn flare(&mut self, ship: ShipId, ship_radius: f32, local: Vec3, time: f64) {
        let mut own = self.0.iter().enumerate().filter(|(_, flare)| flare.ship == ship);
        if let Some((oldest, _)) = own.next().filter(|_| own.count() + 1 >= HITS_A_SHIP) {
            self.0.remove(oldest);
        } else if self.0.len() == MOST_FLARES {
            self.0.pop_front();
        }
        self.0.push_back(Flare { ship, radius: ship_radius * SIZE, toward: local.normalize_or(Vec3::NEG_Z), time });
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.0.retain(|flare| flare.draw(canvas).is_some());
    }
}

impl Flare {
    /// `None` once it is over. The hits' colours add, so each can be drawn by itself, as circles round its own point.
    fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        let fallen = DECAY * canvas.age(self.time);
        let angle_at = |strength: f32| ((strength + fallen - 0.5) * 1.2).clamp(0.0, WIDEST);
        let ship = canvas.frame.ship(self.ship).filter(|_| angle_at(DARK) < WIDEST)?;
        let centre = canvas.view.place(ship.pose.position);
        if canvas.view.cockpit == Some(ship.id) || !canvas.view.sees(centre, self.radius) {
            return Some(());
        }
        let turn = ship.pose.rotation.as_quat();
        let (right, up) = self.toward.any_orthonormal_pair();
        let [right, up, toward] = [right, up, self.toward].map(|axis| turn * axis * self.radius);
        let near = canvas.view.pixels(ship.pose.position, self.radius) > 25.0;
        let (sides, strengths): (u8, &[f32]) =
            if near { (24, &[DARK, 0.4, 0.5, 0.6, 0.7, 0.85, 1.0]) } else { (8, &[DARK, 0.6, 1.0]) };
        for band in strengths.windows(2).filter(|band| angle_at(band[0]) < angle_at(band[1])) {
            let circles = [band[0], band[1]].map(angle_at).map(|angle| {
                let own = ramp(0.5 + angle / 1.2 - fallen) * EXPOSURE * (1.0 - angle / WIDEST);
                let light = if ship.side == Side::Friendly { own } else { Vec3::new(own.x, own.z, own.y) * 0.8 };
                (Vec2::from_angle(angle), angle / WIDEST * 0.9, light.extend(0.0))
            });
            canvas.strip((0..=sides).map(|side| {
                let way = Vec2::from_angle(TAU * f32::from(side) / f32::from(sides));
                circles.map(|(slope, out, light)| {
                    let at = centre + toward * slope.x + (right * way.x + up * way.y) * slope.y;
                    Vertex::new(at, Sprite::CELLS.uv(way.x * out, way.y * out), light)
                })
            }));
        }
        Some(())
    }
}

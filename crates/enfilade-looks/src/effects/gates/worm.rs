//! The tube that a player rides between gates.

use enfilade::{ShipFrame, TransitStage};
use glam::{Mat3, Vec2, Vec3, vec2};

use super::colours::{self, BLUE};
use super::mesh::{self, Row, Tube, Wrap, scrolled};
use super::shape::{Grid, Ring};
use super::tunnels::Loom;
use crate::canvas::Canvas;
use crate::random::Random;
use crate::{Options, Quad, Sprite};

const GRID: Grid = Grid { segments: 16, bands: 30 };
const RADIUS: f32 = 100.0;
/// Metres between its rings.
const SPACING: f32 = 2000.0;
/// Repeats of the texture in a metre of its length.
const STRETCH: f32 = 5.3333e-4;
/// Rows of the standard looks, which crowd toward the rider.
const FINE_ROWS: usize = 120;
const STREAKS: usize = 160;

/// The viewer's ship, while it is between gates.
pub fn rider<'a>(canvas: &Canvas<'a>) -> Option<&'a ShipFrame> {
    let ship = canvas.frame.ship(canvas.view.player?)?;
    (ship.transit?.stage == TransitStage::Riding).then_some(ship)
}

pub fn draw(canvas: &mut Canvas, loom: &mut Loom, rider: &ShipFrame, options: &Options) {
    let seconds = rider.transit.map_or(0.0, |transit| transit.elapsed);
    let (origin, turn) = (canvas.view.place(rider.pose.position), Mat3::from_quat(rider.pose.rotation.as_quat()));
    let scroll = [[1.05, -0.05], [1.7, 0.13]].map(|rate| scrolled(seconds, rate));
    let row = |along: f32, depth: f32| {
        let first = vec2(depth * STRETCH, 0.0) + scroll[0];
        // A second layer thins out with distance, so that it has detail beside the rider and no shimmer far off.
        let second = vec2(0.9, 0.45) * (1.0 + depth.max(-200.0) / 300.0).ln() + scroll[1];
        Row { along, ring: Ring { radius: RADIUS, depth }, uv: [first, if options.original { first } else { second }] }
    };
    loom.rows.clear();
    colours::paint(&mut loom.colours, &BLUE, GRID, options.highlights);
    if options.original {
        loom.rows.extend((0..=GRID.bands).map(|ring| row(ring as f32, ring as f32 * SPACING)));
    } else {
        // It starts behind a chase camera, and its black mouth is lit.
        loom.rows.push(row(0.0, -origin.length() - RADIUS));
        let rings = (0..=FINE_ROWS).map(|row| GRID.bands as f32 * (row as f32 / FINE_ROWS as f32).powi(3));
        loom.rows.extend(rings.map(|ring| row(ring, ring * SPACING)));
        loom.colours[..GRID.segments].fill(BLUE.ring(GRID.bands - 1, GRID.bands, options.highlights) * 0.55);
    }
    mesh::sway(&mut loom.sway, GRID, canvas.now, [42.4, 17.6]);
    let tube = Tube {
        origin,
        turn,
        grid: GRID,
        rows: &loom.rows,
        columns: if options.original { GRID.segments } else { 4 * GRID.segments },
        wrap: if options.original { Wrap::Mirrored(1.0) } else { Wrap::Round([2.0, 3.0]) },
        colours: &loom.colours,
        sway: &loom.sway,
        swing: 20.0,
        highlight: if options.highlights { BLUE.glow * 0.8 } else { Vec3::ZERO },
        gain: 1.3,
        cover: 1.0,
    };
    tube.weave(&mut canvas.scene.tunnels);
    if !options.original {
        rush(canvas, origin, turn, seconds);
    }
}

/// The light at its end, and motes that fly past.
fn rush(canvas: &mut Canvas, origin: Vec3, turn: Mat3, seconds: f64) {
    let (axis, mut random) = (-turn.z_axis, Random::default());
    let nearing = 1.0 + (seconds as f32 / 4.0).powi(4) * 4.0;
    canvas.glow(Sprite::GLOW, origin + axis * 1000.0, 130.0 * nearing, Vec3::new(0.5, 0.7, 1.0) * 3.0);
    canvas.glow(Sprite::FLARE, origin + axis * 1000.0, 150.0 * nearing, Vec3::new(1.0, 0.95, 0.8) * 6.0);
    canvas.light(origin + axis * 25.0 + turn.y_axis * 18.0, Vec3::new(0.3, 0.55, 1.0), 6.0, 100.0);
    for _ in 0..STREAKS {
        let aside = Vec2::from_angle(random.angle()) * RADIUS * random.between([0.15, 0.85]);
        let flown = (f64::from(random.share()) + seconds * f64::from(random.between([0.8, 1.5]))).fract() as f32;
        let at = origin + turn * aside.extend(0.0) + axis * (900.0 - 1000.0 * flown);
        let (half_width, kept) = canvas.widen(0.22, at.length());
        let light = BLUE.glow.lerp(Vec3::ONE, random.share() * 0.6) * 5.0 * flown * kept;
        canvas.scene.particles.push(Quad::new(Sprite::STREAK, at, axis * 28.0, half_width, light));
    }
}

//! Draws a tunnel as finely as its size on the screen deserves.

use enfilade::{TunnelFrame, TunnelKind, TunnelStage};
use glam::{Mat3, Vec2, Vec3, Vec4, vec2};

use super::colours::{self, Palette};
use super::mesh::{self, Row, Tube, Wrap, scrolled};
use super::shape::Shape;
use crate::canvas::Canvas;
use crate::random::waver;
use crate::{Options, Sprite, TunnelDetail};

/// A tunnel whose radius is under this many pixels is only a glow.
const SMALLEST: f32 = 5.0;
/// The radii in pixels from which a tunnel has its grid's own rings, twice as many, and four times as many.
const FINER: [f32; 3] = [40.0, 90.0, 180.0];
/// Past this many vertices in a frame every tunnel is coarse, and past twice as many it is a glow.
const VERTEX_BUDGET: usize = 60_000;

/// Scratch space.
#[derive(Debug, Default)]
pub struct Loom {
    pub rows: Vec<Row>,
    pub colours: Vec<Vec4>,
    /// The same for every tunnel, so it is worked out once a frame.
    pub sway: Vec<Vec2>,
}

impl Loom {
    /// `strength` dims it.
    pub fn draw(&mut self, canvas: &mut Canvas, tunnel: &TunnelFrame, options: &Options, strength: f32) {
        let grid = options.tunnel_detail.grid();
        let shape = Shape { tunnel, bands: grid.bands as f32 };
        let (radius, [near, far]) = shape.bounds();
        let (origin, turn) = (canvas.view.place(tunnel.pose.position), Mat3::from_quat(tunnel.pose.rotation.as_quat()));
        let axis = -turn.z_axis;
        if !canvas.view.sees(origin + axis * (near + far) / 2.0, radius + (far - near) / 2.0) {
            return;
        }
        let nearest = origin + axis * (-origin.dot(axis)).clamp(near, far);
        let pixels = radius / (nearest.length() * canvas.view.pixel);
        let palette = Palette::of(tunnel.kind);
        let glow = if colours::is_burnt(tunnel) { colours::BURNING } else { palette.glow };
        let shine = glow * strength * presence(&shape);
        let spent = canvas.scene.tunnels.vertices.len();
        if pixels < SMALLEST || spent > 2 * VERTEX_BUDGET {
            return canvas.glow(Sprite::GLOW, origin + axis * (near + far) / 2.0, radius * shape.scale(), shine * 3.0);
        }

        let level = if spent > VERTEX_BUDGET { 0 } else { FINER.iter().filter(|&&least| pixels >= least).count() };
        let level = if options.original { level.min(1) } else { level };
        let (bands, columns) = ((grid.bands << level) / 2, ((grid.segments << level) / 2).max(9));
        let is_warp = matches!(tunnel.kind, TunnelKind::Warp { .. });
        let seconds = tunnel.age * if tunnel.stage == TunnelStage::Emerging { 2.0 } else { 1.0 };
        let scroll = [[0.35, 0.06], [0.21, -0.035]].map(|rate| scrolled(seconds, rate));
        // A warp's narrow end is its first ring, and a gate's is its last.
        let twist = if is_warp { 0.4 } else { 1.0 };
        self.rows.clear();
        self.rows.extend((0..=bands).map(|band| {
            let along = (band * grid.bands) as f32 / bands as f32;
            let uv = match options.original {
                true => [vec2(along / 8.0, 0.0) - scroll[0]; 2],
                false => [
                    vec2(1.0 / 8.0, 0.085 * twist) * along - scroll[0],
                    vec2(1.0 / 13.0, 0.11 * twist) * along - scroll[1],
                ],
            };
            Row { along, ring: shape.ring(along), uv }
        }));
        colours::paint(&mut self.colours, &palette, grid, options.highlights);
        colours::wipe(&mut self.colours, tunnel, grid, options.original);
        let sways = level > 0 && options.tunnel_detail == TunnelDetail::High;
        if sways && self.sway.is_empty() {
            mesh::sway(&mut self.sway, grid, canvas.now, [2.4, 1.6]);
        }
        let sheen = if colours::is_burnt(tunnel) { 1.0 } else { 0.8 };
        let cover = if matches!(tunnel.kind, TunnelKind::Fixed(_)) { 0.95 } else { 0.3 };
        let tube = Tube {
            origin,
            turn,
            grid,
            rows: &self.rows,
            columns,
            wrap: if options.original { Wrap::Mirrored(0.343_985) } else { Wrap::Round([3.0, 2.0]) },
            colours: &self.colours,
            sway: if sways { &self.sway } else { &[] },
            swing: if is_warp { 0.9328 } else { 6.672f32.min(0.05 * radius) * shape.scale() },
            highlight: if options.highlights { glow * sheen } else { Vec3::ZERO },
            gain: strength * if is_warp { 1.8 } else { 1.0 },
            cover: if options.original { 0.0 } else { strength * presence(&shape) * cover },
        };
        tube.weave(&mut canvas.scene.tunnels);

        if !options.original {
            let throat = shape.ring(if is_warp { 1.0 } else { shape.bands });
            let size = if is_warp { 0.45 * radius } else { 2.6 * throat.radius };
            let pulse = 1.0 + 0.15 * waver(canvas.now, 5.0, tunnel.owner.slot() as u32);
            let at = origin + axis * throat.depth;
            canvas.glow(Sprite::GLOW, at, 1.6 * size, shine * 3.0 * pulse);
            canvas.glow(Sprite::FLARE, at, size * pulse, (shine + 0.3 * shine.max_element()) * 7.0);
            if level > 1 {
                let mouth = shape.ring(if is_warp { shape.bands } else { 0.0 });
                canvas.light(origin + axis * mouth.depth, glow, 9.0 * shine.max_element(), 3.0 * mouth.radius);
            }
        }
    }
}

/// How much of its full brightness a tunnel has, as it comes and goes.
fn presence(shape: &Shape) -> f32 {
    let progress = shape.tunnel.progress as f32;
    match shape.tunnel.stage {
        TunnelStage::Projecting => 0.4 * progress,
        TunnelStage::Extending => 0.4 + 0.6 * progress,
        TunnelStage::Emerging => 2.0 * progress.min(1.0 - progress),
        _ => 1.0 - colours::faded(shape.tunnel),
    }
}

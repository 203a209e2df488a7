//! Weaves rings into triangles.

use std::f32::consts::TAU;
use std::f64::consts::TAU as TURN;

use glam::{Mat3, Vec2, Vec3, Vec4, vec2};

use super::shape::{Grid, Ring};
use crate::{TunnelMesh, TunnelVertex};

/// One ring of vertices.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Which of the grid's rings it is, or where between two.
    pub along: f32,
    pub ring: Ring,
    /// Each layer's texture coordinates at its first vertex.
    pub uv: [Vec2; 2],
}

/// How the texture runs round a ring.
#[derive(Clone, Copy, Debug)]
pub enum Wrap {
    /// Each layer repeats this many times.
    Round([f32; 2]),
    /// It runs this far up and down with the vertex's height, so that left and right are mirrored.
    Mirrored(f32),
}

/// A tunnel that is ready to weave.
pub struct Tube<'a> {
    pub origin: Vec3,
    /// It runs along this frame's -Z.
    pub turn: Mat3,
    pub grid: Grid,
    pub rows: &'a [Row],
    pub columns: usize,
    pub wrap: Wrap,
    /// Of the grid's vertices.
    pub colours: &'a [Vec4],
    /// Likewise, from -1 to 1. It is empty for a tunnel that is still.
    pub sway: &'a [Vec2],
    /// Metres that it sways by.
    pub swing: f32,
    pub highlight: Vec3,
    pub gain: f32,
    /// How much it hides of what is behind it. At 1 even its clear rings do.
    pub cover: f32,
}

/// Fills `sway` with how far each vertex of a grid is out of place. `steps` are the radians from one to the next.
pub fn sway(sway: &mut Vec<Vec2>, grid: Grid, now: f64, steps: [f64; 2]) {
    let wave = |rate: f64, step: f64, vertex: usize| (((rate * now + step * vertex as f64) % TURN) as f32).sin();
    sway.clear();
    sway.extend(
        (1..=(grid.bands + 1) * grid.segments).map(|it| vec2(wave(4.0, steps[0], it), -wave(3.4, steps[1], it))),
    );
}

/// Where a column stands among the grid's segments.
#[derive(Clone, Copy, Default)]
struct Column {
    outward: Vec3,
    v: Vec2,
    segments: [usize; 2],
    share: f32,
}

const MOST_COLUMNS: usize = 64;
const MOST_SEGMENTS: usize = 16;

impl Tube<'_> {
    fn column(&self, index: usize) -> Column {
        let (round, count) = (index as f32 / self.columns as f32, self.grid.segments);
        let ((sin, cos), segment) = ((TAU * round).sin_cos(), index * count / self.columns);
        Column {
            outward: self.turn.x_axis * sin - self.turn.y_axis * cos,
            v: match self.wrap {
                Wrap::Round(repeats) => Vec2::from(repeats) * round,
                Wrap::Mirrored(reach) => Vec2::splat(reach * cos),
            },
            segments: [segment % count, (segment + 1) % count],
            share: round * count as f32 - segment as f32,
        }
    }

    /// The colours and the sway of each segment, blended between the two rings that a row lies between.
    fn blend(&self, row: &Row) -> [(Vec4, Vec3); MOST_SEGMENTS] {
        let ring = (row.along as usize).min(self.grid.bands - 1);
        let (share, count) = (row.along - ring as f32, self.grid.segments);
        let mut blended = [(Vec4::ZERO, Vec3::ZERO); MOST_SEGMENTS];
        for (near, (colour, shift)) in (ring * count..).zip(&mut blended[..count]) {
            *colour = self.colours[near].lerp(self.colours[near + count], share);
            if !self.sway.is_empty() {
                *shift = self.turn * (self.sway[near].lerp(self.sway[near + count], share) * self.swing).extend(0.0);
            }
        }
        blended
    }

    pub fn weave(&self, mesh: &mut TunnelMesh) {
        let mut columns = [Column::default(); MOST_COLUMNS + 1];
        let columns = &mut columns[..=self.columns];
        columns.iter_mut().enumerate().for_each(|(index, column)| *column = self.column(index));
        let (first, axis) = (mesh.vertices.len() as u32, -self.turn.z_axis);
        for (index, row) in self.rows.iter().enumerate() {
            let [before, after] = [index.max(1) - 1, (index + 1).min(self.rows.len() - 1)].map(|it| self.rows[it].ring);
            let slope = vec2(after.depth - before.depth, before.radius - after.radius).normalize_or(Vec2::Y);
            let (centre, blended) = (self.origin + axis * row.ring.depth, self.blend(row));
            mesh.vertices.extend(columns.iter().map(|column| {
                let [(colour, shift), next] = column.segments.map(|segment| blended[segment]);
                let colour = colour.lerp(next.0, column.share);
                let position = centre + column.outward * row.ring.radius + shift.lerp(next.1, column.share);
                let facing = (column.outward * slope.x + axis * slope.y).dot(position);
                let glancing = 1.0 - facing * facing / position.length_squared().max(1e-6);
                TunnelVertex {
                    position,
                    gain: self.gain,
                    uv: [row.uv[0] + Vec2::Y * column.v.x, row.uv[1] + Vec2::Y * column.v.y],
                    colour: colour.with_w(if self.cover < 1.0 { colour.w * self.cover } else { 1.0 }).into(),
                    // It follows the colour, so that a pale mouth keeps its hue and a dark throat stays dark.
                    highlight: self.highlight
                        * (0.5 + 0.5 * glancing * glancing)
                        * colour.truncate().element_sum()
                        * 0.6,
                }
            }));
        }
        let stride = self.columns as u32 + 1;
        for start in (0..self.rows.len() as u32 - 1).map(|band| first + band * stride) {
            for near in start..start + stride - 1 {
                let far = near + stride;
                mesh.indices.extend_from_slice(&[near, far, near + 1, near + 1, far, far + 1]);
            }
        }
    }
}

/// How far a texture has scrolled at this many repeats a second, kept small for an `f32`'s sake.
pub fn scrolled(seconds: f64, rate: [f64; 2]) -> Vec2 {
    Vec2::from(rate.map(|rate| (seconds * rate).fract() as f32))
}

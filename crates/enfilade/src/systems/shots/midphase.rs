//! The midphase: rules out the shots that are near a ship with faces but clear of it, from their hot columns alone.
//!
//! Such a ship's box holds far more empty space than hull. Like the grids, this only ever errs toward keeping a shot.

use std::sync::Arc;

use glam::{DMat3, DVec3, IVec3, Mat3, Vec3};

use super::probe::Batch;
use super::store::{BLOCK, UNITS_A_METRE};
use crate::defs::{Clearance, Piece};
use crate::query::View;

/// Metres: a larger ship's shots cannot be told apart in wrapping coordinates.
const LARGEST_RADIUS: f64 = 12_000.0;
/// Shots whose cells are found before any is read, so that their cache misses overlap.
const TOGETHER: usize = 64;
const NONE: u32 = u32::MAX;

/// One ship during one step. Vectors are in wrapping units.
#[derive(Debug)]
struct HullFilter {
    start: IVec3,
    travel: Vec3,
    to_cells: Mat3,
    centre_cell: Vec3,
    /// Cells by which the ship's turning can move any point of it.
    margin: f32,
    /// The least and greatest corners of the box that holds all of it, in cells.
    corners: [Vec3; 2],
    clearance: Arc<Clearance>,
}

#[derive(Debug, Default)]
pub(super) struct Midphase {
    filters: Vec<HullFilter>,
    /// For each object, an index into them or `NONE`.
    indices: Vec<u32>,
}

impl Midphase {
    pub fn update(&mut self, view: &View) {
        self.filters.clear();
        self.indices.clear();
        for &slot in &view.space.faced {
            let (slot, sphere) = (slot as usize, &view.space.spheres[slot as usize]);
            if sphere.radius + sphere.travel.length() > LARGEST_RADIUS {
                continue;
            }
            let (body, kind) = (&view.bodies[slot], view.posed(slot).kind);
            let clearance = kind.shape.clearance(&kind.parts).clone();
            self.indices.resize(slot, NONE);
            self.indices.push(self.filters.len() as u32);
            self.filters.push(HullFilter {
                start: (sphere.start * UNITS_A_METRE).as_i64vec3().as_ivec3(),
                travel: (sphere.travel * UNITS_A_METRE).as_vec3(),
                to_cells: (DMat3::from_quat(body.pose.rotation.conjugate())
                    * (clearance.cells_a_metre / UNITS_A_METRE))
                    .as_mat3(),
                centre_cell: clearance.in_cells(DVec3::ZERO).as_vec3(),
                margin: ((view.turn_in_step(slot) + 0.02) * clearance.cells_a_metre) as f32,
                corners: [kind.shape.bounds.min, kind.shape.bounds.max]
                    .map(|corner| clearance.in_cells(corner).as_vec3()),
                clearance,
            });
        }
    }

    /// Moves the pairs that are still possible to the front, and counts them.
    pub fn sift(&self, batch: Batch, pairs: &mut [(u32, u32)]) -> usize {
        if self.filters.is_empty() {
            return pairs.len();
        }
        let (mut kept, mut pieces) = (0, [Piece::BLOCKED; TOGETHER]);
        for first in (0..pairs.len()).step_by(TOGETHER) {
            let run = first..pairs.len().min(first + TOGETHER);
            for (piece, &(shot, object)) in pieces.iter_mut().zip(&pairs[run.clone()]) {
                *piece = self.of(object).map_or(Piece::BLOCKED, |filter| filter.piece(batch, shot as usize));
            }
            for (piece, index) in pieces.iter().zip(run) {
                pairs[kept] = pairs[index];
                kept += usize::from(!piece.is_clear());
            }
        }
        kept
    }

    /// Likewise for shots that reach `width` metres, which is too far for the map: only the ship's box can judge them.
    pub fn sift_wide(&self, batch: Batch, pairs: &mut [(u32, u32)], width: f64) -> usize {
        let mut kept = 0;
        for index in 0..pairs.len() {
            let (shot, object) = pairs[index];
            pairs[kept] = pairs[index];
            kept += usize::from(self.of(object).is_none_or(|filter| filter.is_near_box(batch, shot as usize, width)));
        }
        kept
    }

    #[inline]
    fn of(&self, object: u32) -> Option<&HullFilter> {
        self.filters.get(*self.indices.get(object as usize)? as usize)
    }
}

impl HullFilter {
    /// A shot's start and travel during the step, in cells.
    #[inline]
    fn segment(&self, batch: Batch, shot: usize) -> (Vec3, Vec3) {
        let block = &batch.blocks[shot / BLOCK];
        let column = |columns: &[[i32; BLOCK]; 3]| IVec3::from([0, 1, 2].map(|axis| columns[axis][shot % BLOCK]));
        let (base, velocity) = (column(&block.base), column(&block.velocity));
        let start = base.wrapping_add(velocity.wrapping_mul(IVec3::splat(batch.step as i32))).wrapping_sub(self.start);
        let (start, travel) = (self.to_cells * start.as_vec3(), self.to_cells * (velocity.as_vec3() - self.travel));
        (start + self.centre_cell, travel)
    }

    fn is_near_box(&self, batch: Batch, shot: usize, width: f64) -> bool {
        let (start, travel) = self.segment(batch, shot);
        let (end, reach) = (start + travel, self.margin + (width * self.clearance.cells_a_metre) as f32);
        start.max(end).cmpge(self.corners[0] - reach).all() && start.min(end).cmple(self.corners[1] + reach).all()
    }

    #[inline]
    fn piece(&self, batch: Batch, shot: usize) -> Piece<'_> {
        let (start, travel) = self.segment(batch, shot);
        let decided =
            || if self.clearance.is_clear(start, travel, self.margin) { Piece::CLEAR } else { Piece::BLOCKED };
        self.clearance.as_piece(start, travel, self.margin).unwrap_or_else(decided)
    }
}

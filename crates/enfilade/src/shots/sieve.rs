//! Rules out the shots that are near a ship with faces but clear of it, from their hot columns alone.
//!
//! Such a ship's box holds far more empty space than hull. Like the grids, this only ever errs toward keeping a shot.

use std::sync::Arc;

use glam::{DMat3, DVec3, IVec3, Mat3, Vec3};

use super::probe::Batch;
use super::store::{BLOCK, UNITS_A_METRE};
use crate::models::clearance::Clearance;
use crate::world::View;

/// Metres: a larger ship's shots cannot be told apart in wrapping coordinates.
const LARGEST_RADIUS: f64 = 12_000.0;
const NONE: u32 = u32::MAX;

/// One ship during one step. Vectors are in wrapping units.
#[derive(Debug)]
struct Sieve {
    start: IVec3,
    travel: Vec3,
    to_cells: Mat3,
    centre_cell: Vec3,
    /// Cells by which the ship's turning can move any point of it.
    margin: f32,
    clearance: Arc<Clearance>,
}

#[derive(Debug, Default)]
pub(super) struct Sieves {
    sieves: Vec<Sieve>,
    /// For each object, an index into them or `NONE`.
    indices: Vec<u32>,
}

impl Sieves {
    pub fn update(&mut self, view: &View) {
        self.sieves.clear();
        self.indices.clear();
        for &slot in &view.space.faced {
            let (slot, sphere) = (slot as usize, &view.space.spheres[slot as usize]);
            if sphere.radius + sphere.travel.length() > LARGEST_RADIUS {
                continue;
            }
            let (body, kind) = (&view.bodies[slot], view.posed(slot).kind);
            let clearance = kind.shape.clearance(&kind.parts).clone();
            // Twice the sine of half the angle turned is the longest chord of a unit arm.
            let chord = 2.0 * (body.previous.rotation.conjugate() * body.pose.rotation).xyz().length();
            self.indices.resize(slot, NONE);
            self.indices.push(self.sieves.len() as u32);
            self.sieves.push(Sieve {
                start: (sphere.start * UNITS_A_METRE).as_i64vec3().as_ivec3(),
                travel: (sphere.travel * UNITS_A_METRE).as_vec3(),
                to_cells: (DMat3::from_quat(body.pose.rotation.conjugate())
                    * (clearance.cells_a_metre / UNITS_A_METRE))
                    .as_mat3(),
                centre_cell: clearance.in_cells(DVec3::ZERO).as_vec3(),
                margin: ((chord * sphere.radius + 0.02) * clearance.cells_a_metre) as f32,
                clearance,
            });
        }
    }

    /// Moves the pairs that are still possible to the front, and counts them.
    pub fn sift(&self, batch: Batch, pairs: &mut [(u32, u32)]) -> usize {
        if self.sieves.is_empty() {
            return pairs.len();
        }
        let mut kept = 0;
        for index in 0..pairs.len() {
            let (shot, object) = pairs[index];
            let sieve = self.indices.get(object as usize).and_then(|&index| self.sieves.get(index as usize));
            let is_clear = sieve.is_some_and(|sieve| sieve.is_clear(batch, shot as usize));
            pairs[kept] = (shot, object);
            kept += usize::from(!is_clear);
        }
        kept
    }
}

impl Sieve {
    #[inline]
    fn is_clear(&self, batch: Batch, shot: usize) -> bool {
        let block = &batch.blocks[shot / BLOCK];
        let column = |columns: &[[i32; BLOCK]; 3]| IVec3::from([0, 1, 2].map(|axis| columns[axis][shot % BLOCK]));
        let (base, velocity) = (column(&block.base), column(&block.velocity));
        let start = base.wrapping_add(velocity.wrapping_mul(IVec3::splat(batch.step as i32))).wrapping_sub(self.start);
        let (start, travel) = (self.to_cells * start.as_vec3(), self.to_cells * (velocity.as_vec3() - self.travel));
        self.clearance.is_clear(start + self.centre_cell, travel, self.margin)
    }
}

//! The broad phase: which shots of a batch are near which objects. This is the engine's hottest loop.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16, u32x16};

use super::grid::{END, Grid, Grids, HASH_FACTOR, Reach, Scale};
use super::store::{BLOCK, Block};

/// Shots probed together. Their working arrays stay in the first-level cache.
pub(crate) const BATCH: usize = 512;
/// A probe's place along its shot's travel is counted in this many bits.
const PLACE_BITS: u32 = 12;

/// The working arrays of one batch.
#[derive(Debug)]
#[repr(C, align(64))]
pub(crate) struct Prober {
    points: [[u32; BATCH]; 3],
    bits: [u32; BATCH],
    /// The shots whose bit is set, and then the mark that each has reached in its bucket.
    shots: [u16; BATCH],
    marks: [u32; BATCH],
    near: [(u16, u32); BATCH],
}

impl Default for Prober {
    fn default() -> Self {
        Self { points: [[0; BATCH]; 3], bits: [0; BATCH], shots: [0; BATCH], marks: [0; BATCH], near: [(0, 0); BATCH] }
    }
}

/// Up to `BATCH` shots of one lane.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub blocks: &'a [Block],
    pub len: usize,
    pub step: u32,
    /// Probes of the finest grid that cover the longest of them.
    pub probes: u32,
}

/// Takes pairs of a shot's index in its batch and an object that it may touch. A pair may come more than once.
pub(crate) type Candidates<'a> = &'a mut dyn FnMut(&[(u16, u32)]);

impl Prober {
    pub fn probe(&mut self, vectors: Level, batch: Batch, grids: &Grids, candidates: Candidates) {
        dispatch!(vectors, simd => self.probe_with(simd, batch, grids, candidates));
    }

    #[inline(always)]
    fn probe_with<S: Simd>(&mut self, simd: S, batch: Batch, grids: &Grids, candidates: Candidates) {
        for (grid, scale) in grids.occupied() {
            let probes = batch.probes.div_ceil(scale.probe_spans);
            for probe in 0..probes {
                self.hash(simd, batch, ((2 * probe + 1) << PLACE_BITS) / (2 * probes), scale, grid.shift);
                let flagged = self.sift(batch.len, grid);
                self.walk_buckets(flagged, grid, &grids.reaches, candidates);
            }
        }
    }

    /// Finds each shot's probe point, and the bit of its cell.
    #[inline(always)]
    fn hash<S: Simd>(&mut self, simd: S, batch: Batch, place: u32, scale: Scale, shift: u32) {
        for (block, first) in batch.blocks.iter().zip((0..BATCH).step_by(BLOCK)) {
            let mut key = u32x16::splat(simd, 0);
            for axis in 0..3 {
                let velocity = i32x16::load_array_ref(simd, &block.velocity[axis]);
                let flown = velocity * batch.step as i32 + (velocity >> PLACE_BITS) * place as i32;
                let point = (i32x16::load_array_ref(simd, &block.base[axis]) + flown).cast_unsigned();
                point.store_slice(&mut self.points[axis][first..first + BLOCK]);
                key |= (point >> scale.cell_bits) << (10 * axis as u32);
            }
            ((key * HASH_FACTOR) >> shift).store_slice(&mut self.bits[first..first + BLOCK]);
        }
    }

    /// Lists the shots whose bit is set. Like the next stage it has no branch that depends on a shot.
    #[inline(always)]
    fn sift(&mut self, len: usize, grid: &Grid) -> usize {
        let Some(last_word) = grid.bits.len().checked_sub(1) else { return 0 };
        let mut flagged = 0;
        for (&bit, shot) in self.bits[..len].iter().zip(0..) {
            self.shots[flagged % BATCH] = shot;
            flagged += (grid.bits[(bit / 32) as usize & last_word] >> (bit % 32) & 1) as usize;
        }
        flagged
    }

    /// Takes every flagged shot one mark down its bucket at a time, so that their cache misses overlap.
    #[inline(always)]
    fn walk_buckets(&mut self, mut walking: usize, grid: &Grid, reaches: &[Reach], candidates: Candidates) {
        for (mark, &shot) in self.marks.iter_mut().zip(&self.shots[..walking]) {
            *mark = grid.heads[(self.bits[usize::from(shot) % BATCH] / 32) as usize];
        }
        while walking > 0 {
            let (mut near, mut going_on) = (0, 0);
            for index in 0..walking.min(BATCH) {
                let (shot, mark) = (self.shots[index], grid.marks[self.marks[index] as usize]);
                let point = [0, 1, 2].map(|axis| self.points[axis][usize::from(shot) % BATCH]);
                self.near[near % BATCH] = (shot, mark.object);
                near += usize::from(reaches[mark.object as usize].contains(point));
                (self.shots[going_on % BATCH], self.marks[going_on % BATCH]) = (shot, mark.next);
                going_on += usize::from(mark.next != END);
            }
            if near > 0 {
                candidates(&self.near[..near]);
            }
            walking = going_on;
        }
    }
}

/// Calls `expired` with the index of each shot of a batch whose last step this is, in order.
pub(crate) fn find_expired(vectors: Level, batch: Batch, expired: &mut impl FnMut(usize)) {
    dispatch!(vectors, simd => find_expired_with(simd, batch, expired));
}

#[inline(always)]
fn find_expired_with<S: Simd>(simd: S, batch: Batch, expired: &mut impl FnMut(usize)) {
    // Four blocks share a word, so that the loop over its bits is mispredicted less often.
    for (blocks, first) in batch.blocks.chunks(4).zip((0..).step_by(4 * BLOCK)) {
        let mut ending = 0;
        for (block, offset) in blocks.iter().zip((0..).step_by(BLOCK)) {
            ending |= u32x16::load_array_ref(simd, &block.last_step).simd_eq(batch.step).to_bitmask() << offset;
        }
        while ending != 0 {
            let shot = first + ending.trailing_zeros() as usize;
            ending &= ending - 1;
            if shot < batch.len {
                expired(shot);
            }
        }
    }
}

//! The broad phase: which shots of a batch are near which objects. This is the engine's hottest loop.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16, u32x16};

use super::grid::{BIT_FIELDS, END, Grid, Grids, HASH_FACTOR, Reach, STIR, Scale};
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
    buckets: [u32; BATCH],
    /// The shots whose bits are set, and the entry that each has reached in its bucket.
    shots: [u32; BATCH + BLOCK],
    entries: [u32; BATCH],
    near: [(u32, u32); BATCH],
}

impl Default for Prober {
    fn default() -> Self {
        let zeros = [0; BATCH];
        Self { points: [zeros; 3], buckets: zeros, shots: [0; BATCH + BLOCK], entries: zeros, near: [(0, 0); BATCH] }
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
pub(crate) type Candidates<'a> = &'a mut dyn FnMut(&mut [(u32, u32)]);

impl Prober {
    pub fn probe(&mut self, vectors: Level, batch: Batch, grids: &Grids, candidates: Candidates) {
        dispatch!(vectors, simd => self.probe_with(simd, batch, grids, candidates));
    }

    #[inline(always)]
    fn probe_with<S: Simd>(&mut self, simd: S, batch: Batch, grids: &Grids, candidates: Candidates) {
        for (grid, scale) in grids.occupied() {
            let probes = batch.probes.div_ceil(scale.probe_spans);
            for probe in 0..probes {
                let flagged = self.sift(simd, batch, ((2 * probe + 1) << PLACE_BITS) / (2 * probes), scale, grid);
                self.walk_buckets(flagged, grid, &grids.reaches, candidates);
            }
        }
    }

    /// Lists the shots whose probe point is in a cell with its bits set. No branch here or in the next stage depends
    /// on a shot.
    #[inline(always)]
    fn sift<S: Simd>(&mut self, simd: S, batch: Batch, place: u32, scale: Scale, grid: &Grid) -> usize {
        let Some(last_bucket) = grid.bits.len().checked_sub(1) else { return 0 };
        let (one, lanes, mut flagged) = (u32x16::splat(simd, 1), u32x16::from_fn(simd, |lane| lane as u32), 0);
        for (block, first) in batch.blocks.iter().zip((0..BATCH).step_by(BLOCK)) {
            let mut key = u32x16::splat(simd, 0);
            for axis in 0..3 {
                let velocity = i32x16::load_array_ref(simd, &block.velocity[axis]);
                let flown = velocity * batch.step as i32 + (velocity >> PLACE_BITS) * place as i32;
                let point = (i32x16::load_array_ref(simd, &block.base[axis]) + flown).cast_unsigned();
                point.store_slice(&mut self.points[axis][first..first + BLOCK]);
                key |= (point >> scale.cell_bits) << (10 * axis as u32);
            }
            let (hash, buckets) = (key * HASH_FACTOR, &mut self.buckets[first..first + BLOCK]);
            (hash >> grid.shift).store_slice(buckets);
            let words = u32x16::from_fn(simd, |lane| grid.bits[buckets[lane] as usize & last_bucket]);
            let stirred = hash ^ hash >> STIR;
            let wanted = one << ((stirred >> BIT_FIELDS[0]) & 31) | one << ((stirred >> BIT_FIELDS[1]) & 31);
            let shots = lanes + first as u32;
            let is_flagged = (words & wanted).simd_eq(wanted) & shots.simd_lt(batch.len as u32);
            shots.compress(is_flagged).store_slice(&mut self.shots[flagged..flagged + BLOCK]);
            flagged += is_flagged.to_bitmask().count_ones() as usize;
        }
        flagged
    }

    /// Takes every flagged shot one entry down its bucket at a time, so that their cache misses overlap.
    #[inline(always)]
    fn walk_buckets(&mut self, mut walking: usize, grid: &Grid, reaches: &[Reach], candidates: Candidates) {
        for (entry, &shot) in self.entries.iter_mut().zip(&self.shots[..walking]) {
            *entry = grid.heads[self.buckets[shot as usize % BATCH] as usize];
        }
        while walking > 0 {
            let (mut near, mut going_on) = (0, 0);
            for index in 0..walking.min(BATCH) {
                let (shot, entry) = (self.shots[index], grid.entries[self.entries[index] as usize]);
                let point = [0, 1, 2].map(|axis| self.points[axis][shot as usize % BATCH]);
                self.near[near % BATCH] = (shot, entry.object);
                near += usize::from(reaches[entry.object as usize].contains(point));
                (self.shots[going_on % BATCH], self.entries[going_on % BATCH]) = (shot, entry.next);
                going_on += usize::from(entry.next != END);
            }
            if near > 0 {
                candidates(&mut self.near[..near]);
            }
            walking = going_on;
        }
    }
}

/// Calls `expired` with the index of each of these endings that falls in this step, in order.
pub(crate) fn find_expired(vectors: Level, endings: &[u32], step: u32, expired: &mut impl FnMut(usize)) {
    dispatch!(vectors, simd => find_expired_with(simd, endings, step << 1, expired));
}

#[inline(always)]
fn find_expired_with<S: Simd>(simd: S, endings: &[u32], now: u32, expired: &mut impl FnMut(usize)) {
    // Four blocks share a word, so that the loop over its bits is mispredicted less often.
    let (words, rest) = endings.as_chunks::<{ 4 * BLOCK }>();
    for (word, first) in words.iter().zip((0..).step_by(4 * BLOCK)) {
        let mut bits = 0;
        for (block, offset) in word.as_chunks().0.iter().zip((0..).step_by(BLOCK)) {
            bits |= (u32x16::load_array_ref(simd, block) & !1).simd_eq(now).to_bitmask() << offset;
        }
        while bits != 0 {
            expired(first + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
    (endings.len() - rest.len()..endings.len()).filter(|&shot| endings[shot] & !1 == now).for_each(expired);
}

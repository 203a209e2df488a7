//! The hashed grids in which ships mark the cells that a shot must be in to hit them.
//!
//! Nearly every shot is in empty space, and one word of a table that fits the cache says so. Marks are kept from step
//! to step: a ship adds only the cells that it moves into, and a grid is redrawn once too many entries are stale. Stale
//! entries, hash collisions and the wrapping of coordinates only add candidates.

use super::store::UNITS_A_METRE;
use crate::base::Bounds;
use crate::query::View;

/// Metres of a shot's travel, along any axis, that one probe of the finest grid covers.
pub(crate) const PROBE_SPAN: f64 = 18.0;
/// Covers the rounding in a probe's position, in metres.
const PROBE_ERROR: f64 = 0.25;
pub(crate) const HASH_FACTOR: u32 = 0x9E37_79B1;
/// Where in a cell's hash the places of its two bits are. Two bits let a small table send few shots on by chance.
pub(crate) const BIT_FIELDS: [u32; 2] = [0, 5];
/// Stirs a hash's strong high bits into the low ones that those fields read.
pub(crate) const STIR: u32 = 15;
pub(crate) const END: u32 = u32::MAX;

/// One size of cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// A cell's side in units, as a power of two.
    pub cell_bits: u32,
    /// How many of the finest grid's probes one of this grid's stands for.
    pub probe_spans: u32,
    /// The longest swept box that it takes, in metres.
    largest: f64,
}

const SCALES: [Scale; 4] = [
    Scale { cell_bits: 22, probe_spans: 1, largest: 96.0 },
    Scale { cell_bits: 24, probe_spans: 4, largest: 2200.0 },
    Scale { cell_bits: 28, probe_spans: 32, largest: 24_000.0 },
    Scale { cell_bits: 31, probe_spans: 32, largest: f64::INFINITY },
];

/// An object's swept box in wrapping units, widened by half a probe's span.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    low: [u32; 3],
    size: [u32; 3],
}

impl Reach {
    #[inline(always)]
    pub fn contains(&self, point: [u32; 3]) -> bool {
        let inside = |axis: usize| point[axis].wrapping_sub(self.low[axis]) <= self.size[axis];
        inside(0) & inside(1) & inside(2)
    }
}

/// A box of cells, which may wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Cells {
    first: [u16; 3],
    scale: u16,
    count: [u16; 3],
}

impl Cells {
    #[inline]
    fn under(reach: &Reach, scale: usize) -> Self {
        let bits = SCALES[scale].cell_bits;
        let count = |axis: usize| {
            let within = u64::from(reach.low[axis] & ((1 << bits) - 1));
            (((within + u64::from(reach.size[axis])) >> bits) + 1).min(1 << (32 - bits)) as u16
        };
        Self { first: reach.low.map(|low| (low >> bits) as u16), scale: scale as u16, count: [0, 1, 2].map(count) }
    }

    fn len(&self) -> usize {
        self.count.iter().map(|&count| usize::from(count)).product()
    }

    /// Calls `insert` with the key of each of these cells that is not one of `except`.
    #[inline]
    fn each_new(&self, except: &Self, mut insert: impl FnMut(u32)) {
        let wrap = (1 << (32 - SCALES[usize::from(self.scale)].cell_bits)) - 1;
        let cell = |axis: usize, offset: u16| {
            let cell = (self.first[axis] + offset) & wrap;
            (u32::from(cell), cell.wrapping_sub(except.first[axis]) & wrap < except.count[axis])
        };
        for (z, old_z) in (0..self.count[2]).map(|offset| cell(2, offset)) {
            for (y, old_y) in (0..self.count[1]).map(|offset| cell(1, offset)) {
                for (x, old_x) in (0..self.count[0]).map(|offset| cell(0, offset)) {
                    if !(old_x && old_y && old_z) {
                        insert(x | y << 10 | z << 20);
                    }
                }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub object: u32,
    /// The next entry of the bucket, or `END`.
    pub next: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Grid {
    /// A word for each bucket, in which each of its cells sets two bits.
    pub bits: Vec<u32>,
    /// Each bucket's latest entry.
    pub heads: Vec<u32>,
    pub entries: Vec<Entry>,
    /// Takes a hash to the index of its bucket.
    pub shift: u32,
    /// The entries that it would have if it were drawn now.
    live: usize,
}

impl Grid {
    fn clear(&mut self) {
        let buckets = (self.live * 5 / 4).next_power_of_two().max(1024);
        self.shift = 32 - buckets.ilog2();
        self.entries.clear();
        for (table, empty) in [(&mut self.bits, 0), (&mut self.heads, END)] {
            table.clear();
            table.resize(buckets, empty);
        }
    }

    #[inline]
    fn insert(&mut self, key: u32, object: u32) {
        let hash = key.wrapping_mul(HASH_FACTOR);
        let bucket = (hash >> self.shift) as usize;
        BIT_FIELDS.iter().for_each(|field| self.bits[bucket] |= 1 << ((hash ^ hash >> STIR) >> field & 31));
        let next = std::mem::replace(&mut self.heads[bucket], self.entries.len() as u32);
        self.entries.push(Entry { object, next });
    }

    fn is_worn(&self) -> bool {
        self.entries.len() > self.live + self.live / 3 + 16 || self.live > self.heads.len()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Grids {
    grids: [Grid; SCALES.len()],
    /// By object.
    pub reaches: Vec<Reach>,
    marked: Vec<Cells>,
    moved: Vec<(u32, Cells)>,
}

impl Grids {
    /// Every object is taken as `width` metres larger on each side.
    pub fn update(&mut self, view: &View, width: f64) {
        let spheres = &view.space.spheres;
        // Only a rollback takes objects away, and their entries must go with them.
        if spheres.len() < self.marked.len() {
            self.marked.clear();
            for grid in &mut self.grids {
                grid.live = 0;
                grid.clear();
            }
        }
        self.reaches.resize(spheres.len(), Reach::default());
        self.marked.resize(spheres.len(), Cells::default());
        self.moved.resize(spheres.len() + 1, (0, Cells::default()));
        let mut moved = 0;
        for (((sphere, reach), marked), object) in spheres.iter().zip(&mut self.reaches).zip(&mut self.marked).zip(0..)
        {
            let cells = match sphere.is_present() {
                true if sphere.has_faces && width == 0.0 => measure(view.swept_hull(object as usize), width, reach),
                true => measure(sphere.swept(), width, reach),
                false => Cells::default(),
            };
            // Written without a branch, as whether a ship has crossed into new cells is anyone's guess.
            self.moved[moved] = (object, *marked);
            moved += usize::from(cells != *marked);
            *marked = cells;
        }
        for (object, before) in &self.moved[..moved] {
            let now = &self.marked[*object as usize];
            self.grids[usize::from(before.scale)].live -= before.len();
            self.grids[usize::from(now.scale)].live += now.len();
        }
        for (grid, scale) in self.grids.iter_mut().zip(0..) {
            let insert = |grid: &mut Grid, object: u32, except: &Cells| {
                let cells = &self.marked[object as usize];
                if cells.scale == scale {
                    let except = if except.scale == scale { except } else { &Cells::default() };
                    cells.each_new(except, |key| grid.insert(key, object));
                }
            };
            if grid.is_worn() {
                grid.clear();
                (0..spheres.len() as u32).for_each(|object| insert(grid, object, &Cells::default()));
            } else if grid.live > 0 {
                self.moved[..moved].iter().for_each(|(object, before)| insert(grid, *object, before));
            }
        }
    }

    pub fn occupied(&self) -> impl Iterator<Item = (&Grid, Scale)> {
        self.grids.iter().zip(SCALES).filter(|(grid, _)| grid.live > 0)
    }
}

#[inline]
fn measure(swept: Bounds, width: f64, reach: &mut Reach) -> Cells {
    let size = swept.max - swept.min;
    // Only half of the widening counts, since a coarser grid would widen it far more.
    let longest = size.max_element() + width;
    let scale = SCALES[..SCALES.len() - 1].iter().map(|scale| usize::from(longest > scale.largest)).sum::<usize>();
    let margin = f64::from(SCALES[scale].probe_spans) * PROBE_SPAN / 2.0 + PROBE_ERROR + width;
    reach.low = ((swept.min - margin) * UNITS_A_METRE).to_array().map(|low| low as i64 as u32);
    reach.size = ((size + 2.0 * margin) * UNITS_A_METRE).to_array().map(|size| size as u32);
    Cells::under(reach, scale)
}

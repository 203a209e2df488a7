//! Shots in flight, in columns.
//!
//! A shot flies straight, so its place at step `n` is `base + velocity × n`, and flight writes nothing. Both are
//! integers, in 65,536ths of a metre, which makes a shot's path exact anywhere in the world. The sweep reads only the
//! low 32 bits of `base`, which wrap every 65 km, the velocity and the last step: 28 bytes a shot.

use glam::{DVec3, I64Vec3, IVec3};

use crate::base::{ShotId, Span, clone_reusing};

pub(crate) const BLOCK: usize = 16;
pub(crate) const UNITS_A_METRE: f64 = 65536.0;
/// The parts of a step in which a shot's birth and end are counted.
const SUBSTEPS: f64 = 65535.0;

/// What the sweep reads of sixteen shots.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Block {
    pub base: [[i32; BLOCK]; 3],
    pub velocity: [[i32; BLOCK]; 3],
}

/// What is read of a shot only when it comes near something.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Detail {
    pub base_high: [i32; 3],
    pub id: ShotId,
    /// An index into the sources.
    pub source: u32,
    pub first_step: u32,
    pub birth: u16,
    pub end: u16,
    /// It has an entry in the notes.
    pub noted: bool,
    /// Its end is an event.
    pub bursts: bool,
}

/// A shot about to be stored.
pub(crate) struct NewShot {
    pub id: ShotId,
    pub source: u32,
    pub position: DVec3,
    /// Units a step.
    pub velocity: IVec3,
    /// The fraction of the step at which it is at `position`.
    pub birth: f64,
    /// Its lifetime, in steps.
    pub steps: f64,
    pub noted: bool,
    pub bursts: bool,
}

impl NewShot {
    pub fn units_a_step(velocity: DVec3, step: &Span) -> IVec3 {
        let units = velocity * step.seconds * UNITS_A_METRE;
        let fit = (f64::from(i32::MAX) / units.abs().max_element()).min(1.0);
        (units * fit).round().as_ivec3()
    }

    /// How many steps after its first a shot ends, and the fraction of that step which it sees.
    pub fn end(&self) -> (u32, f64) {
        // An end that falls on the boundary, give or take rounding, belongs to the step before.
        let end = self.birth + self.steps;
        let later = ((end - 1e-6).max(0.0) as u32).min(1 << 30);
        (later, (end - f64::from(later)).min(1.0))
    }
}

/// Where a shot is during one step.
pub(crate) struct Flight {
    /// Where it is as the step starts, or would be if it had been born by then.
    pub start: DVec3,
    pub travel: DVec3,
    /// The fractions of the step between which it exists.
    pub during: (f64, f64),
    pub newborn: bool,
    /// Steps from its birth to the start of this one.
    pub age: f64,
}

/// The shots that are searched for in one way.
#[derive(Debug, Default)]
pub(crate) struct Lane {
    pub blocks: Vec<Block>,
    /// Twice the last step, plus 1 if there is more to its end than taking it out.
    pub endings: Vec<u32>,
    pub details: Vec<Detail>,
}
clone_reusing!(Lane: blocks, endings, details);

impl Lane {
    pub fn len(&self) -> usize {
        self.details.len()
    }

    pub fn push(&mut self, shot: &NewShot, step: u64) {
        let (birth, (later, end)) = ((shot.birth * SUBSTEPS) as u16, shot.end());
        let at_step_start =
            (shot.position * UNITS_A_METRE - shot.velocity.as_dvec3() * shot.birth).round().as_i64vec3();
        let base = at_step_start.wrapping_sub(shot.velocity.as_i64vec3().wrapping_mul(I64Vec3::splat(step as i64)));
        let end = ((end * SUBSTEPS).round() as u16).max(if later == 0 { birth } else { 0 });
        let NewShot { id, source, noted, bursts, .. } = *shot;
        let detail = Detail { base_high: [0; 3], id, source, first_step: step as u32, birth, end, noted, bursts };
        self.insert(base, shot.velocity, (step as u32).wrapping_add(later), detail);
    }

    pub fn insert(&mut self, base: I64Vec3, velocity: IVec3, last_step: u32, detail: Detail) {
        let index = self.len();
        if index.is_multiple_of(BLOCK) {
            self.blocks.push(Block::default());
        }
        let block = &mut self.blocks[index / BLOCK];
        for axis in 0..3 {
            block.base[axis][index % BLOCK] = base[axis] as i32;
            block.velocity[axis][index % BLOCK] = velocity[axis];
        }
        self.endings.push(last_step << 1 | u32::from(detail.noted || detail.bursts));
        self.details.push(Detail { base_high: base.to_array().map(|axis| (axis >> 32) as i32), ..detail });
    }

    /// A shot's base and velocity.
    #[inline]
    pub fn line(&self, index: usize) -> (I64Vec3, IVec3) {
        let (block, lane, high) = (&self.blocks[index / BLOCK], index % BLOCK, self.details[index].base_high);
        let base = [0, 1, 2].map(|axis| i64::from(high[axis]) << 32 | i64::from(block.base[axis][lane] as u32));
        (base.into(), [0, 1, 2].map(|axis| block.velocity[axis][lane]).into())
    }

    pub fn note(&mut self, index: usize) {
        self.details[index].noted = true;
        self.endings[index] |= 1;
    }

    /// Takes a shot out, and puts the last in its place.
    #[inline]
    pub fn swap_remove(&mut self, index: usize) {
        self.details.swap_remove(index);
        self.endings.swap_remove(index);
        let last = self.len();
        let from = &self.blocks[last / BLOCK];
        let column = |columns: &[[i32; BLOCK]; 3]| [0, 1, 2].map(|axis| columns[axis][last % BLOCK]);
        let (base, velocity) = (column(&from.base), column(&from.velocity));
        let to = &mut self.blocks[index / BLOCK];
        for axis in 0..3 {
            (to.base[axis][index % BLOCK], to.velocity[axis][index % BLOCK]) = (base[axis], velocity[axis]);
        }
        self.blocks.truncate(last.div_ceil(BLOCK));
    }

    #[inline]
    pub fn flight(&self, index: usize, step: u64) -> Flight {
        let ((base, velocity), detail) = (self.line(index), &self.details[index]);
        let start = base.wrapping_add(velocity.as_i64vec3().wrapping_mul(I64Vec3::splat(step as i64)));
        let steps_flown = (step as u32).wrapping_sub(detail.first_step) as i32;
        let (birth, newborn) = (f64::from(detail.birth) * (1.0 / SUBSTEPS), steps_flown == 0);
        let end = if self.endings[index] & !1 == (step as u32) << 1 { f64::from(detail.end) / SUBSTEPS } else { 1.0 };
        Flight {
            start: start.as_dvec3() / UNITS_A_METRE,
            travel: velocity.as_dvec3() / UNITS_A_METRE,
            during: (if newborn { birth } else { 0.0 }, end),
            newborn,
            age: f64::from(steps_flown) - birth,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..]) + size_of_val(&self.endings[..]) + size_of_val(&self.details[..])
    }
}

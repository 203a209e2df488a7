//! A coarse map of a hull that gives, for each cell, a plane with everything solid nearby behind it.
//!
//! Most shots near a capital ship are in empty space, and many skim its surface. At four bytes a cell this stays in
//! the cache, and rules out both before any BVH is walked.

use glam::{DVec3, IVec3, Vec3};

use super::parts::Part;
use crate::base::Bounds;

const CELLS_A_TRIANGLE: usize = 2;
const CELL_COUNTS: (usize, usize) = (1 << 13, 1 << 15);
const MOST_CELLS_ACROSS: f64 = 256.0;
/// Cells tried against solids before the rest are simply filled, so that no mesh is slow to load.
const WORK_BUDGET: usize = 20_000_000;
/// Cells: far more than `f32` loses across the map.
const ROUNDING: f32 = 0.005;
/// A segment that needs more looks than this is quicker to try against the BVH.
const MOST_PIECES: f32 = 16.0;
/// The length of a stored normal.
const NORMAL: f64 = 64.0;

/// A point within one cell of the cell's centre, along every axis, is clear if `normal · point` exceeds the offset.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Plane {
    normal: [i8; 3],
    offset: i8,
}

const EMPTY: Plane = Plane { normal: [0; 3], offset: i8::MIN };
const FULL: Plane = Plane { normal: [0; 3], offset: i8::MAX };

/// A triangle that stays put, or the sphere that a moving part sweeps. Both are in cells.
#[derive(Clone, Copy)]
enum Solid {
    Triangle { corners: [DVec3; 3], normal: DVec3, area: f64 },
    Sphere { centre: DVec3, radius: f64 },
}

impl Solid {
    fn bounds(&self) -> Bounds {
        match *self {
            Self::Triangle { corners, .. } => Bounds::of(corners),
            Self::Sphere { centre, radius } => Bounds::of([centre]).widened(radius),
        }
    }

    /// The way that it faces, weighted by its size, if it may come within one cell of a point along every axis.
    fn facing(&self, point: DVec3) -> Option<DVec3> {
        match *self {
            Self::Triangle { corners, normal, area } => ((point - corners[0]).dot(normal).abs()
                <= normal.abs().element_sum() * 1.001)
                .then(|| normal * area.min(2.0)),
            Self::Sphere { centre, radius } => (((point - centre).abs() - 1.001).max(DVec3::ZERO).length() <= radius)
                .then(|| (point - centre).normalize_or_zero()),
        }
    }

    /// No less than the farthest that the piece of it near a point reaches along a vector.
    fn extent(&self, point: DVec3, along: DVec3) -> f64 {
        match *self {
            Self::Triangle { corners, normal, .. } => {
                let farthest_corner =
                    corners.iter().map(|corner| (*corner - point).dot(along)).fold(f64::MIN, f64::max);
                // A large triangle's corners are far off, but nearby it cannot leave its plane.
                let across = along.dot(normal);
                farthest_corner
                    .min(across * (corners[0] - point).dot(normal) + (along - normal * across).abs().element_sum())
            }
            Self::Sphere { centre, radius } => (centre - point).dot(along) + radius * along.length(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Clearance {
    /// The centre of the first cell.
    corner: DVec3,
    pub cells_a_metre: f64,
    /// The outermost cells on every side are empty.
    size: IVec3,
    last: Vec3,
    planes: Vec<Plane>,
}

impl Clearance {
    pub fn new(parts: &[Part], reaches: &[Bounds]) -> Self {
        let bounds = reaches.iter().fold(Bounds::of([DVec3::ZERO]), |all, reach| all.union(*reach)).widened(1e-3);
        let triangles: usize = parts.iter().map(|part| part.geometry.triangle_count()).sum();
        let cells = (triangles * CELLS_A_TRIANGLE).clamp(CELL_COUNTS.0, CELL_COUNTS.1) as f64;
        let cell =
            libm::cbrt(bounds.size().element_product() / cells).max(bounds.size().max_element() / MOST_CELLS_ACROSS);
        let size = (bounds.size() / cell).as_ivec3() + 5;
        let (planes, last) = (vec![EMPTY; size.element_product() as usize], (size - 1).as_vec3());
        let mut map = Self { corner: bounds.min - 1.5 * cell, cells_a_metre: 1.0 / cell, size, last, planes };
        let solids = map.solids(parts, reaches);
        if solids.iter().map(|solid| (solid.bounds().size() + 2.0).element_product() as usize).sum::<usize>()
            > WORK_BUDGET
        {
            map.planes.fill(FULL);
        } else {
            map.fit_planes(&solids);
            map.fill_inside();
        }
        map
    }

    pub fn in_cells(&self, point: DVec3) -> DVec3 {
        (point - self.corner) * self.cells_a_metre
    }

    #[inline(always)]
    fn index(&self, cell: IVec3) -> usize {
        ((cell.x * self.size.y + cell.y) * self.size.z + cell.z) as usize
    }

    fn solids(&self, parts: &[Part], reaches: &[Bounds]) -> Vec<Solid> {
        let mut solids = Vec::new();
        for (part, reach) in parts.iter().zip(reaches).filter(|(_, reach)| !reach.is_empty()) {
            if part.moves {
                solids.push(Solid::Sphere {
                    centre: self.in_cells(reach.centre()),
                    radius: reach.size().x / 2.0 * self.cells_a_metre,
                });
                continue;
            }
            solids.extend(part.geometry.triangles().map(|triangle| {
                let corners @ [a, b, c] = triangle.map(|corner| self.in_cells(part.rest.to_outer(corner.as_dvec3())));
                let doubled = (b - a).cross(c - a);
                Solid::Triangle { corners, normal: doubled.normalize_or_zero(), area: doubled.length() / 2.0 }
            }));
        }
        solids
    }

    /// Calls `visit` with the index and centre of each cell that a solid is near, and the way that it faces there.
    fn cells_near(&self, solid: &Solid, mut visit: impl FnMut(usize, DVec3, DVec3)) {
        let bounds = solid.bounds().widened(1.001);
        let (low, high) = (bounds.min.as_ivec3() + 1, bounds.max.as_ivec3());
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for cell in (low.z..=high.z).map(|z| IVec3::new(x, y, z)) {
                    if let Some(facing) = solid.facing(cell.as_dvec3()) {
                        visit(self.index(cell), cell.as_dvec3(), facing);
                    }
                }
            }
        }
    }

    /// Any normal gives a true plane, since the offset is fitted to it. The mean of the surfaces' gives a close one.
    fn fit_planes(&mut self, solids: &[Solid]) {
        let mut normals = vec![DVec3::ZERO; self.planes.len()];
        solids.iter().for_each(|solid| self.cells_near(solid, |index, _, facing| normals[index] += facing));
        normals.iter_mut().for_each(|normal| *normal = (normal.normalize_or(DVec3::Y) * NORMAL).as_ivec3().as_dvec3());
        let mut offsets = vec![None::<f64>; self.planes.len()];
        for solid in solids {
            self.cells_near(solid, |index, centre, _| {
                offsets[index] = Some(solid.extent(centre, normals[index]).max(offsets[index].unwrap_or(f64::MIN)));
            });
        }
        for ((plane, normal), offset) in self.planes.iter_mut().zip(normals).zip(offsets) {
            let fitted =
                |offset: f64| Plane { normal: normal.to_array().map(|axis| axis as i8), offset: offset.ceil() as i8 };
            *plane = offset.map_or(EMPTY, fitted);
        }
    }

    /// Fills the empty cells that have something solid every way along the axes, where a shot could be born enclosed.
    fn fill_inside(&mut self) {
        const EVERY_WAY: u8 = 0b11_1111;
        let size = self.size.to_array().map(|size| size as usize);
        let mut seen: Vec<u8> = self.planes.iter().map(|plane| if *plane == EMPTY { 0 } else { EVERY_WAY }).collect();
        for (axis, stride) in [size[1] * size[2], size[2], 1].into_iter().enumerate() {
            for slab in seen.chunks_exact_mut(stride * size[axis]) {
                (stride..slab.len()).for_each(|index| slab[index] |= slab[index - stride] & 1 << axis);
                (stride..slab.len()).rev().for_each(|index| slab[index - stride] |= slab[index] & 8 << axis);
            }
        }
        let enclosed = self.planes.iter_mut().zip(seen).filter(|(plane, seen)| **plane == EMPTY && *seen == EVERY_WAY);
        enclosed.for_each(|(plane, _)| *plane = FULL);
        // Where one part is sunk into another, the clear side of its plane is inside that other.
        let faces_inward = |index: usize| {
            let cell = IVec3::from(
                [index / (size[1] * size[2]), index / size[2] % size[1], index % size[2]].map(|axis| axis as i32),
            );
            let step =
                (IVec3::from(self.planes[index].normal.map(i32::from)).as_dvec3() * (2.0 / NORMAL)).round().as_ivec3();
            self.planes[self.index((cell + step).clamp(IVec3::ZERO, self.size - 1))] == FULL
        };
        self.planes =
            (0..self.planes.len()).map(|index| if faces_inward(index) { FULL } else { self.planes[index] }).collect();
    }

    /// A segment in cells, which may be off by up to `margin` along any axis, if one look can decide it.
    #[inline(always)]
    pub fn as_piece(&self, start: Vec3, travel: Vec3, margin: f32) -> Option<Piece<'_>> {
        (travel.abs().max_element() < longest_piece(margin))
            .then(|| self.piece(start + travel * 0.5, travel * 0.5, margin))
    }

    /// True only if such a segment, of any length, can touch nothing solid.
    pub fn is_clear(&self, start: Vec3, travel: Vec3, margin: f32) -> bool {
        let longest = travel.abs().max_element();
        if longest >= longest_piece(margin) * MOST_PIECES {
            let (end, margin) = (start + travel, margin + ROUNDING + (start.abs().max_element() + longest) * 1e-6);
            return start.max(end).cmplt(Vec3::splat(-margin)).any() || start.min(end).cmpgt(self.last + margin).any();
        }
        let pieces = (longest / longest_piece(margin)) as u32 + 1;
        let half = travel * (0.5 / pieces as f32);
        (0..pieces).fold(true, |clear, index| {
            clear & self.piece(start + half * (2 * index + 1) as f32, half, margin).is_clear()
        })
    }

    #[inline(always)]
    fn piece(&self, middle: Vec3, half: Vec3, margin: f32) -> Piece<'_> {
        /// Adding this rounds a small number to a whole one, which is then the float's low bits.
        const WHOLE: f32 = (1 << 23) as f32;
        let rounded = middle.max(Vec3::ZERO).min(self.last) + WHOLE;
        let plane = &self.planes[self.index(rounded.to_array().map(|axis| axis.to_bits() as i32 & 0x7F_FFFF).into())];
        Piece { plane, middle: middle - (rounded - WHOLE), half, margin: margin + ROUNDING }
    }
}

/// A piece this long, with its margins, is within one cell of the centre that is nearest its middle.
fn longest_piece(margin: f32) -> f32 {
    1.0 - 2.0 * (margin + ROUNDING)
}

/// A short segment whose cell has been found but not yet read, so that many can be read together.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    plane: &'a Plane,
    middle: Vec3,
    half: Vec3,
    margin: f32,
}

impl Piece<'_> {
    pub const CLEAR: Self = Self { plane: &EMPTY, middle: Vec3::ZERO, half: Vec3::ZERO, margin: 0.0 };
    pub const BLOCKED: Self = Self { plane: &FULL, ..Self::CLEAR };

    #[inline(always)]
    pub fn is_clear(&self) -> bool {
        let normal = Vec3::from(self.plane.normal.map(f32::from));
        // No normal's axes sum to more than twice its length.
        let least = normal.dot(self.middle) - normal.dot(self.half).abs() - 2.0 * NORMAL as f32 * self.margin;
        least > f32::from(self.plane.offset)
    }
}

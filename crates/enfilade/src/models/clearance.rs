//! A coarse map of how far each spot in a hull's box is from anything solid.
//!
//! Most shots near a capital ship are in empty space, and one byte of this rules them out before any tree is walked.

use glam::{DVec3, IVec3};

use super::Part;
use crate::math::Bounds;
use crate::math::intersect::box_crossing;

const CELLS_A_TRIANGLE: usize = 32;
const CELL_COUNTS: (usize, usize) = (4096, 1 << 19);
const MOST_CELLS_ACROSS: f64 = 512.0;
/// Cells tested against triangles' planes before the rest are simply filled, so that no mesh is slow to load.
const WORK_BUDGET: i64 = 50_000_000;

#[derive(Debug)]
pub(crate) struct Clearance {
    bounds: Bounds,
    corner: DVec3,
    cells_a_metre: f64,
    size: IVec3,
    /// Cells to the nearest solid one, along whichever axis is farthest. A border of one cell simplifies the sweeps.
    gaps: Vec<u8>,
}

impl Clearance {
    pub fn new(parts: &[Part], reaches: &[Bounds]) -> Self {
        let bounds = reaches.iter().fold(Bounds::of([DVec3::ZERO]), |all, reach| all.union(*reach)).widened(1e-3);
        let triangles: usize = parts.iter().map(|part| part.geometry.triangle_count()).sum();
        let cells = (triangles * CELLS_A_TRIANGLE).clamp(CELL_COUNTS.0, CELL_COUNTS.1) as f64;
        let cell =
            libm::cbrt(bounds.size().element_product() / cells).max(bounds.size().max_element() / MOST_CELLS_ACROSS);
        let size = (bounds.size() / cell).as_ivec3() + 4;
        let gaps = vec![u8::MAX; size.element_product() as usize];
        let mut map = Self { bounds, corner: bounds.min - 1.5 * cell, cells_a_metre: 1.0 / cell, size, gaps };
        let mut budget = WORK_BUDGET;
        for (part, reach) in parts.iter().zip(reaches).filter(|(_, reach)| !reach.is_empty()) {
            for triangle in part.geometry.triangles().take_while(|_| !part.moves) {
                let [a, b, c] = triangle.map(|corner| part.rest.to_outer(corner.as_dvec3()));
                let normal = (b - a).cross(c - a).normalize_or_zero();
                let thickness = normal.abs().element_sum() * cell * 0.51;
                budget -= map.fill(Bounds::of([a, b, c]), |centre| (centre - a).dot(normal).abs() <= thickness);
                if budget < 0 {
                    map.gaps.fill(0);
                    return map;
                }
            }
            if part.moves {
                map.fill(*reach, |centre| centre.distance(reach.centre()) <= reach.size().x / 2.0 + cell * 0.87);
            }
        }
        map.spread();
        map
    }

    #[inline]
    fn cell(&self, point: DVec3) -> IVec3 {
        ((point - self.corner) * self.cells_a_metre).as_ivec3()
    }

    #[inline]
    fn index(&self, cell: IVec3) -> usize {
        ((cell.x * self.size.y + cell.y) * self.size.z + cell.z) as usize
    }

    /// Marks the cells of a box whose centres pass a test, and returns how many it tried.
    fn fill(&mut self, bounds: Bounds, is_solid: impl Fn(DVec3) -> bool) -> i64 {
        let bounds = bounds.widened(1e-4 / self.cells_a_metre);
        let (low, high) = (self.cell(bounds.min), self.cell(bounds.max));
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for cell in (low.z..=high.z).map(|z| IVec3::new(x, y, z)) {
                    if is_solid(self.corner + (cell.as_dvec3() + 0.5) / self.cells_a_metre) {
                        let index = self.index(cell);
                        self.gaps[index] = 0;
                    }
                }
            }
        }
        i64::from((high - low + 1).element_product())
    }

    /// A chamfer transform: one sweep forward and one back, each looking at the 13 neighbours that it has passed.
    fn spread(&mut self) {
        let behind: [usize; 13] = std::array::from_fn(|n| {
            let n = n as i32 + 14;
            self.index(IVec3::new(n / 9 - 1, n / 3 % 3 - 1, n % 3 - 1))
        });
        for _ in 0..2 {
            for index in behind[12]..self.gaps.len() {
                let least = behind.iter().fold(u8::MAX, |least, back| least.min(self.gaps[index - back]));
                self.gaps[index] = self.gaps[index].min(least.saturating_add(1));
            }
            self.gaps.reverse();
        }
    }

    /// True only if nothing solid can be within `radius` of the segment.
    #[inline]
    pub fn is_clear(&self, start: DVec3, travel: DVec3, radius: f64) -> bool {
        let reach = Bounds::of([start, start + travel]).widened(radius);
        if reach.min.cmpgt(self.bounds.max).any() || reach.max.cmplt(self.bounds.min).any() {
            return true;
        }
        if self.has_room_for(reach) {
            return true;
        }
        let Some((enter, leave)) = box_crossing(start, travel, &self.bounds.widened(radius)) else { return true };
        self.has_clear_halves(start + travel * enter, start + travel * leave, radius)
    }

    #[inline]
    fn has_room_for(&self, reach: Bounds) -> bool {
        let cell_in_bounds = |point: DVec3| self.cell(point.clamp(self.bounds.min, self.bounds.max));
        let (low, high) = (cell_in_bounds(reach.min), cell_in_bounds(reach.max));
        let middle = (low + high) >> 1;
        i32::from(self.gaps[self.index(middle)]) > (high - middle).max_element()
    }

    fn has_clear_halves(&self, from: DVec3, to: DVec3, radius: f64) -> bool {
        let is_worth_halving = (to - from).abs().max_element() > radius.max(1.0 / self.cells_a_metre);
        let middle = (from + to) * 0.5;
        let is_clear = |end| {
            self.has_room_for(Bounds::of([middle, end]).widened(radius)) || self.has_clear_halves(middle, end, radius)
        };
        is_worth_halving && is_clear(from) && is_clear(to)
    }
}

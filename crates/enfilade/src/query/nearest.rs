//! The few nearest things of a sort, found without looking at the rest.

use glam::DVec3;

use super::space::{HEAP, Sphere};
use crate::base::{Bvh, STOP};

const COUNT: usize = 8;

/// Up to eight items, nearest first and then by index, so that the BVH's shape plays no part.
pub(crate) struct Nearest {
    found: [(f64, u32); COUNT],
    len: usize,
}

/// What to look for. Distances run from `point` to an item's sphere as it stands at the end of the step.
#[derive(Clone, Copy)]
pub(crate) struct Search {
    pub point: DVec3,
    pub range: f64,
    pub tags: u32,
}

impl Nearest {
    /// It finds none from inside a heap of them.
    pub fn find(bvh: &Bvh, spheres: &[Sphere], search: Search, mut accept: impl FnMut(usize) -> bool) -> Self {
        let mut nearest = Self { found: [(search.range, u32::MAX); COUNT], len: 0 };
        let mut around = 0;
        bvh.outward(search.point, search.tags, search.range, &mut |item| {
            let entry = (spheres[item as usize].distance_from(search.point), item);
            around += u32::from(entry.0 == 0.0);
            if around >= HEAP {
                nearest.len = 0;
                return STOP;
            } else if entry < nearest.found[COUNT - 1] && accept(item as usize) {
                let place = nearest.found.partition_point(|other| *other < entry);
                nearest.found.copy_within(place..COUNT - 1, place + 1);
                nearest.found[place] = entry;
                nearest.len = (nearest.len + 1).min(COUNT);
            }
            nearest.found[COUNT - 1].0
        });
        nearest
    }

    pub fn is_full(&self) -> bool {
        self.len == COUNT
    }

    /// Each item's distance and index.
    pub fn iter(&self) -> impl Iterator<Item = (f64, usize)> {
        self.found[..self.len].iter().map(|&(distance, item)| (distance, item as usize))
    }
}

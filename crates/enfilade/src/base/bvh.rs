//! An eight-wide bounding volume hierarchy (BVH), over ships, missiles, parts or triangles.
//!
//! It only proposes candidates, and errs toward too many: callers decide with exact tests. So neither its `f32`
//! arithmetic nor the shape it happens to have can change a result.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};
use glam::{DVec3, Vec3};

use super::math::Bounds;

const WIDTH: usize = 8;
/// Marks a lane that holds an item, and not another node.
const ITEM: u32 = 1 << 31;
const UNUSED: u32 = u32::MAX;
/// Past this depth splits go by count, so that no scene can make the BVH deep.
const SPATIAL_DEPTH: usize = 10;
/// Nodes that a search holds in hand. It deals with any more by recursion.
const QUEUE: usize = 56;
/// Several times the relative error of `f32`.
const SLACK: f32 = 1e-6;

/// What a visitor returns to end a search.
pub(crate) const STOP: f64 = -1.0;

/// Matches every item.
pub(crate) const ANY: u32 = u32::MAX;

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Node {
    /// The least faces and then the greatest, by axis and lane.
    faces: [[[f32; WIDTH]; 3]; 2],
    children: [u32; WIDTH],
    /// The union of the tags beneath each lane. An empty lane has none.
    tags: [u32; WIDTH],
}

impl Node {
    const EMPTY: Self =
        Self { faces: [[[f32::MAX; WIDTH]; 3], [[f32::MIN; WIDTH]; 3]], children: [UNUSED; WIDTH], tags: [0; WIDTH] };

    fn union(&self) -> (Vec3, Vec3, u32) {
        let least = self.faces[0].map(|lanes| lanes.into_iter().fold(f32::MAX, |a, b| if b < a { b } else { a }));
        let most = self.faces[1].map(|lanes| lanes.into_iter().fold(f32::MIN, |a, b| if b > a { b } else { a }));
        (least.into(), most.into(), self.tags.iter().fold(0, |all, tags| all | tags))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bvh {
    /// Each node comes before its children.
    nodes: Vec<Node>,
    origin: DVec3,
}

/// A segment, widened, to search along.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub start: DVec3,
    pub travel: DVec3,
    pub radius: f64,
    /// Only items with one of these tags are proposed.
    pub tags: u32,
}

impl Path {
    pub fn line(start: DVec3, travel: DVec3) -> Self {
        Self { start, travel, radius: 0.0, tags: ANY }
    }

    pub fn ball(centre: DVec3, radius: f64) -> Self {
        Self { start: centre, travel: DVec3::ZERO, radius, tags: ANY }
    }
}

impl Bvh {
    /// A BVH over things that never move. Those with empty boxes are left out.
    pub fn over(count: usize, bounds: impl Fn(usize) -> Bounds) -> Self {
        Self::over_tagged(count, |item| Some((bounds(item), ANY)).filter(|(bounds, _)| !bounds.is_empty()))
    }

    /// Likewise, over those that have a box and tags.
    pub fn over_tagged(count: usize, item: impl Fn(usize) -> Option<(Bounds, u32)>) -> Self {
        let mut centres: Vec<_> =
            (0..count).filter_map(|index| Some((item(index)?.0.centre(), index as u32))).collect();
        let mut bvh = Self::default();
        bvh.rebuild(&mut centres);
        bvh.refit(item);
        bvh
    }

    /// Numbers the items afresh in the order of the nodes, and returns the number that each had.
    pub fn renumber(&mut self) -> Vec<u32> {
        let lanes = self.nodes.iter_mut().flat_map(|node| &mut node.children);
        let items = lanes.filter(|child| **child != UNUSED && **child & ITEM != 0);
        items.zip(0..).map(|(child, number)| std::mem::replace(child, ITEM | number) & !ITEM).collect()
    }

    /// Sorts items into a new shape, which has no boxes until it is refitted.
    pub fn rebuild(&mut self, centres: &mut [(DVec3, u32)]) {
        self.nodes.clear();
        if !centres.is_empty() {
            self.grow(centres, 0);
            // The middle item is in the thick of things, where precision matters, however far the outliers are.
            self.origin = centres[centres.len() / 2].0;
        }
    }

    fn grow(&mut self, items: &mut [(DVec3, u32)], depth: usize) -> u32 {
        if let ([(_, only)], 1..) = (&*items, depth) {
            return ITEM | only;
        }
        let node = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        let mut runs: [_; WIDTH] = std::array::from_fn(|lane| lane.min(items.len())..(lane + 1).min(items.len()));
        if items.len() > WIDTH {
            runs.fill(0..0);
            runs[0] = 0..items.len();
            for lane in 1..WIDTH {
                let Some(longest) = (0..lane).max_by_key(|&lane| runs[lane].len()) else { break };
                let run = runs[longest].clone();
                if run.len() > WIDTH {
                    let cut = run.start + split(&mut items[run.clone()], depth < SPATIAL_DEPTH);
                    (runs[longest], runs[lane]) = (run.start..cut, cut..run.end);
                }
            }
        }
        for (lane, run) in runs.into_iter().enumerate().filter(|(_, run)| !run.is_empty()) {
            self.nodes[node].children[lane] = self.grow(&mut items[run], depth + 1);
        }
        node as u32
    }

    /// Gives every item its present box and tags. An item with none is absent for now.
    pub fn refit(&mut self, item: impl Fn(usize) -> Option<(Bounds, u32)>) {
        const ABSENT: (Vec3, Vec3, u32) = (Vec3::MAX, Vec3::MIN, 0);
        let origin = self.origin;
        let rounded = |(bounds, tags): (Bounds, u32)| {
            let (least, most) = rounded_outward(bounds, origin);
            (least, most, tags)
        };
        for node in (0..self.nodes.len()).rev() {
            for lane in 0..WIDTH {
                let (least, most, tags) = match self.nodes[node].children[lane] {
                    UNUSED => break,
                    child if child & ITEM != 0 => item((child & !ITEM) as usize).map_or(ABSENT, rounded),
                    child => self.nodes[child as usize].union(),
                };
                let node = &mut self.nodes[node];
                for axis in 0..3 {
                    (node.faces[0][axis][lane], node.faces[1][axis][lane]) = (least[axis], most[axis]);
                }
                node.tags[lane] = tags;
            }
        }
    }

    /// Grows one item's box, which holds `point`, to take in `bounds` too.
    pub fn enlarge(&mut self, item: u32, point: DVec3, bounds: Bounds) {
        self.enlarge_in(0, ITEM | item, (point - self.origin).as_vec3(), rounded_outward(bounds, self.origin));
    }

    fn enlarge_in(&mut self, node: usize, item: u32, point: Vec3, (least, most): (Vec3, Vec3)) -> bool {
        let Node { faces: [low, high], children, .. } = self.nodes[node];
        let holds = |lane: usize| (0..3).all(|axis| (low[axis][lane]..=high[axis][lane]).contains(&point[axis]));
        let found = (0..WIDTH).find(|&lane| match children[lane] {
            child if child & ITEM != 0 => child == item,
            child => holds(lane) && self.enlarge_in(child as usize, item, point, (least, most)),
        });
        for (axis, lane) in (0..3).filter_map(|axis| Some((axis, found?))) {
            self.nodes[node].faces[0][axis][lane] = low[axis][lane].min(least[axis]);
            self.nodes[node].faces[1][axis][lane] = high[axis][lane].max(most[axis]);
        }
        found.is_some()
    }

    /// Proposes every item whose box the path may touch. `visit` returns the fraction of the path still worth
    /// searching.
    pub fn along(&self, vectors: Level, path: Path, visit: &mut dyn FnMut(u32) -> f64) {
        if !self.nodes.is_empty() {
            self.along_from(0, vectors, &path, visit);
        }
    }

    /// Returns whether it was told to stop.
    fn along_from(&self, root: u32, vectors: Level, path: &Path, visit: &mut dyn FnMut(u32) -> f64) -> bool {
        dispatch!(vectors, simd => self.walk(simd, root, path, visit))
    }

    /// Goes breadth first, and lists what it meets without branching, so that the processor works on several nodes,
    /// and waits for their memory, at once.
    #[inline(always)]
    fn walk<S: Simd>(&self, simd: S, root: u32, path: &Path, visit: &mut dyn FnMut(u32) -> f64) -> bool {
        let (start, travel) = ((path.start - self.origin).as_vec3(), path.travel.as_vec3());
        let margin = start.abs() * SLACK + path.radius as f32 * (1.0 + SLACK);
        let splat = |value: f32| f32x8::splat(simd, value);
        let mut slabs = [(0, splat(0.0), splat(0.0), splat(0.0)); 3];
        for (axis, slab) in slabs.iter_mut().enumerate() {
            let sign = 1.0f32.copysign(travel[axis]);
            // A finite inverse keeps NaN out where the path lies in a face.
            let inverse = sign / travel[axis].abs().max(1e-20);
            let (near, far) = (start[axis] + margin[axis] * sign, start[axis] - margin[axis] * sign);
            *slab = (usize::from(sign < 0.0), splat(near), splat(far), splat(inverse));
        }
        let (mut queue, mut head, mut tail) = ([root; QUEUE + WIDTH], 0, 1);
        let (mut items, mut found, mut limit) = ([0; 3 * WIDTH], 0, 1.0);
        while head < tail {
            let node = &self.nodes[queue[head] as usize];
            head += 1;
            let (mut enter, mut leave) = (splat(0.0), splat(limit));
            for (axis, &(side, near, far, inverse)) in slabs.iter().enumerate() {
                enter = enter.max((f32x8::load_array_ref(simd, &node.faces[side & 1][axis]) - near) * inverse);
                leave = leave.min((f32x8::load_array_ref(simd, &node.faces[!side & 1][axis]) - far) * inverse);
            }
            let children = u32x8::load_array_ref(simd, &node.children);
            let is_wanted = (u32x8::load_array_ref(simd, &node.tags) & path.tags).simd_ne(0);
            let (is_met, is_item) = (enter.simd_le(leave * (1.0 + SLACK)) & is_wanted, children.simd_ge(ITEM));
            children.compress(is_met & !is_item).store_slice(&mut queue[tail..tail + WIDTH]);
            children.compress(is_met & is_item).store_slice(&mut items[found..found + WIDTH]);
            tail += (is_met & !is_item).to_bitmask().count_ones() as usize;
            found += (is_met & is_item).to_bitmask().count_ones() as usize;
            if found > 2 * WIDTH {
                items[..std::mem::take(&mut found)].iter().for_each(|item| limit = visit(item & !ITEM) as f32);
                if limit < 0.0 {
                    return true;
                }
            }
            if tail > QUEUE {
                let kept = tail.min(head + QUEUE / 2);
                if queue[kept..tail].iter().any(|&node| self.along_from(node, simd.level(), path, visit)) {
                    return true;
                }
                queue.copy_within(head..kept, 0);
                (head, tail) = (0, kept - head);
            }
        }
        items[..found].iter().any(|item| visit(item & !ITEM) < 0.0)
    }

    /// Proposes items with one of `tags`, roughly nearest first. `visit` returns the distance still worth searching.
    pub fn outward(&self, point: DVec3, tags: u32, mut range: f64, visit: &mut dyn FnMut(u32) -> f64) {
        if !self.nodes.is_empty() {
            self.descend(0, (point - self.origin).as_vec3(), tags, &mut range, visit);
        }
    }

    fn descend(&self, node: u32, point: Vec3, tags: u32, range: &mut f64, visit: &mut dyn FnMut(u32) -> f64) {
        let node = &self.nodes[node as usize];
        let mut gaps = node.tags.map(|own| if own & tags == 0 { f32::INFINITY } else { 0.0 });
        for axis in 0..3 {
            let margin = point[axis].abs() * SLACK;
            for (lane, gap) in gaps.iter_mut().enumerate() {
                let (below, above) = (node.faces[0][axis][lane] - point[axis], point[axis] - node.faces[1][axis][lane]);
                let outside = if below > above { below } else { above } - margin;
                *gap += if outside > 0.0 { outside * outside } else { 0.0 };
            }
        }
        // A positive float sorts as its bits do, and the lane rides in the lowest of them.
        let mut keys: [u32; WIDTH] = std::array::from_fn(|lane| gaps[lane].to_bits() & !7 | lane as u32);
        loop {
            let nearest = keys.into_iter().fold(u32::MAX, u32::min);
            let gap = f32::from_bits(nearest & !7);
            if !gap.is_finite() || *range < 0.0 || f64::from(gap * (1.0 - 4.0 * SLACK)) > *range * *range {
                return;
            }
            keys[nearest as usize % WIDTH] = u32::MAX;
            match node.children[nearest as usize % WIDTH] {
                child if child & ITEM != 0 => *range = visit(child & !ITEM),
                child => self.descend(child, point, tags, range, visit),
            }
        }
    }
}

#[inline]
fn rounded_outward(bounds: Bounds, origin: DVec3) -> (Vec3, Vec3) {
    let (least, most) = ((bounds.min - origin).as_vec3(), (bounds.max - origin).as_vec3());
    let pad = least.abs().max(most.abs()) * SLACK + 1e-4;
    (least - pad, most + pad)
}

/// Parts the items across their longest axis, and returns how many fall on the lesser side.
fn split(items: &mut [(DVec3, u32)], by_space: bool) -> usize {
    let bounds = Bounds::of(items.iter().map(|(centre, _)| *centre));
    let axis = bounds.size().max_position();
    let mut lesser = 0;
    if by_space && items.len() > WIDTH * WIDTH {
        let middle = bounds.centre()[axis];
        for index in 0..items.len() {
            items.swap(index, lesser);
            lesser += usize::from(items[lesser].0[axis] < middle);
        }
    }
    if lesser == 0 || lesser == items.len() {
        // Near the leaves, full nodes matter more than where the cut falls.
        lesser = items.len().div_ceil(2 * WIDTH) * WIDTH;
        items.select_nth_unstable_by(lesser, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    }
    lesser
}

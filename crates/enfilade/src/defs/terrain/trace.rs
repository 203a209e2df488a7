//! Where a straight line first goes under the ground.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Terrain;

/// Metres under the ground at which a line has met it, so that one which lies on flat ground runs along it.
const DEPTH: f64 = 1e-6;

impl Terrain {
    /// The fraction of `travel` after which a point that leaves `start` goes under the ground, if it does.
    pub fn crossing(&self, start: DVec3, travel: DVec3) -> Option<f64> {
        if start.y.min(start.y + travel.y) >= self.highest {
            return None;
        }
        let (origin, way) = (self.on_grid(start), travel.xz() * self.density);
        let clearance =
            |fraction: f64| start.y + travel.y * fraction - self.height_on_grid(origin + way * fraction) + DEPTH;
        // The fastest that the ground can come up to meet it.
        let closing = way.abs().dot(self.steepest) - travel.y;
        let end = if travel.y > 0.0 { ((self.highest - start.y) / travel.y).min(1.0) } else { 1.0 };
        let (mut from, mut before) = (0.0, clearance(0.0));
        if before < 0.0 {
            return Some(0.0);
        }
        while from < end && closing > 0.0 {
            let (edge, safe) = (self.next_edge(origin, way, from).min(end), from + before / closing);
            let to = edge.max(safe).min(end);
            let after = clearance(to);
            if safe < edge
                && let Some(fraction) = first_root([before, clearance((from + to) / 2.0), after])
            {
                return Some(from + (to - from) * fraction);
            } else if after < 0.0 {
                return Some(to);
            }
            (from, before) = (to, after);
        }
        None
    }

    /// The fraction at which a line next crosses a line of the grid.
    fn next_edge(&self, origin: DVec2, way: DVec2, from: f64) -> f64 {
        let along = |axis: usize| {
            // Nudged, so that it is never the line which it stands on.
            let place = origin[axis] + way[axis] * from + 1e-6_f64.copysign(way[axis]);
            let line = match way[axis] {
                way if way > 0.0 && place < self.last[axis] => (place.max(-1.0) + 1.0) as u32,
                way if way < 0.0 && place > 0.0 => place.min(self.last[axis]) as u32,
                _ => return f64::INFINITY,
            };
            (f64::from(line) - origin[axis]) / way[axis]
        };
        along(0).min(along(1)).max(from + 1e-12)
    }
}

/// Within a cell the clearance is a parabola. Given its values at 0, a half and 1, this is where it first is 0.
fn first_root([first, middle, last]: [f64; 3]) -> Option<f64> {
    let (a, b) = (2.0 * (first + last) - 4.0 * middle, 4.0 * middle - 3.0 * first - last);
    let divisor = (b * b - 4.0 * a * first).sqrt() - b;
    (divisor > 0.0 && 2.0 * first <= divisor).then(|| 2.0 * first / divisor)
}

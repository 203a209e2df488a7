//! The exact tests that decide every hit. A segment runs from `start` to `start + travel`, and a result is the fraction
//! of the way along it.

use glam::DVec3;

use super::bounds::Bounds;

/// Where a segment's line enters and leaves a sphere at the origin, if the segment itself touches it.
///
/// The entry is negative if the segment starts inside, and the exit is above 1 if it ends inside.
#[inline]
pub fn sphere_crossing(start: DVec3, travel: DVec3, radius: f64) -> Option<(f64, f64)> {
    let length_squared = travel.length_squared();
    if length_squared < 1e-24 {
        return (start.length_squared() <= radius * radius).then_some((0.0, 1.0));
    }
    // The cross product keeps its precision when the sphere is small and far away.
    let depth = radius * radius * length_squared - start.cross(travel).length_squared();
    if depth < 0.0 {
        return None;
    }
    let scale = 1.0 / length_squared;
    let (nearest, half) = (-start.dot(travel) * scale, depth.sqrt() * scale);
    (nearest - half <= 1.0 && nearest + half >= 0.0).then_some((nearest - half, nearest + half))
}

/// Where a segment enters and leaves a box.
#[inline]
pub fn box_crossing(start: DVec3, travel: DVec3, bounds: &Bounds) -> Option<(f64, f64)> {
    let (mut enter, mut leave) = (0.0, 1.0);
    for axis in 0..3 {
        let (low, high) = (bounds.min[axis] - start[axis], bounds.max[axis] - start[axis]);
        if travel[axis] == 0.0 {
            if low > 0.0 || high < 0.0 {
                return None;
            }
            continue;
        }
        let (near, far) = if travel[axis] > 0.0 { (low, high) } else { (high, low) };
        let (near, far) = (near / travel[axis], far / travel[axis]);
        enter = if near > enter { near } else { enter };
        leave = if far < leave { far } else { leave };
    }
    (enter <= leave).then_some((enter, leave))
}

/// Where a segment crosses a triangle, from either side.
#[inline]
pub fn triangle_crossing(start: DVec3, travel: DVec3, [a, b, c]: [DVec3; 3]) -> Option<f64> {
    /// Neighbouring triangles overlap by this fraction, so that nothing slips through their common edge.
    const OVERLAP: f64 = 1e-9;
    let (ab, ac, offset) = (b - a, c - a, start - a);
    let (across_ac, across_ab) = (travel.cross(ac), offset.cross(ab));
    let scale = 1.0 / ab.dot(across_ac);
    let (u, v, fraction) = (offset.dot(across_ac) * scale, travel.dot(across_ab) * scale, ac.dot(across_ab) * scale);
    (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP && (0.0..=1.0).contains(&fraction)).then_some(fraction)
}

/// The point of a segment that is nearest the origin, as a fraction.
#[inline]
pub fn nearest_fraction(start: DVec3, travel: DVec3) -> f64 {
    let length_squared = travel.length_squared();
    if length_squared > 0.0 { (-start.dot(travel) / length_squared).clamp(0.0, 1.0) } else { 0.0 }
}

/// The point of a triangle that is nearest to another point.
pub fn nearest_on_triangle(point: DVec3, corners: [DVec3; 3]) -> DVec3 {
    let [a, b, c] = corners.map(|corner| corner - point);
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)];
    if normal.length_squared() > 0.0 && edges.iter().all(|(from, to)| from.cross(*to).dot(normal) >= 0.0) {
        return point + normal * (a.dot(normal) / normal.length_squared());
    }
    let on_edges = edges.map(|(from, to)| from + (to - from) * nearest_fraction(from, to - from));
    point + on_edges.into_iter().fold(a, |best, on| if on.length_squared() < best.length_squared() { on } else { best })
}

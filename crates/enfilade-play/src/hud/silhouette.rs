//! A ship seen from above, cut from its own triangles, so that any model has an outline on the HUD.

use std::sync::Arc;

use bevy::math::DVec3;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{Catalog, Pose, ShipType, ShipTypeId};
use bevy_enfilade::enfilade_looks::hull_meshes;

use crate::canvas::Canvas;

/// Slices from nose to tail.
const ROWS: usize = 112;

/// The outlines of one catalog's types, each worked out when it is first drawn.
#[derive(Default)]
pub struct Silhouettes {
    catalog: Option<Arc<Catalog>>,
    /// Boxes within a circle of radius 1, with the nose toward -Y.
    spans: HashMap<ShipTypeId, Vec<Rect>>,
}

impl Silhouettes {
    /// Forgets the outlines of any other catalog.
    pub fn keep_for(&mut self, catalog: &Arc<Catalog>) {
        if !self.catalog.replace(catalog.clone()).is_some_and(|old| Arc::ptr_eq(&old, catalog)) {
            self.spans.clear();
        }
    }

    /// Draws a type within a circle.
    pub fn draw(&mut self, canvas: &mut Canvas, kind: &ShipType, centre: Vec2, radius: f32, colour: Color) {
        for span in self.spans.entry(kind.id).or_insert_with(|| slice(triangles(kind))) {
            canvas.span(Rect { min: centre + span.min * radius, max: centre + span.max * radius }, colour);
        }
    }
}

/// Where a point of a ship is on its outline, within a circle of radius 1.
pub fn plan(kind: &ShipType, point: DVec3) -> Vec2 {
    let reach = kind.bounds.size().xz().max_element() * 0.54;
    ((point - kind.bounds.centre()).xz() / reach.max(1e-6)).as_vec2()
}

fn triangles(kind: &ShipType) -> impl Iterator<Item = [Vec2; 3]> {
    hull_meshes(kind).into_iter().flat_map(move |mesh| {
        let part = mesh.part.map(|part| &kind.parts[usize::from(part)]);
        let pose = part.map_or(Pose::IDENTITY, |part| part.rest);
        let corner = |index: u32| plan(kind, pose.to_outer(Vec3::from(mesh.positions[index as usize]).as_dvec3()));
        let whole = mesh.indices.as_chunks().0.iter().filter(|_| !part.is_some_and(|part| part.damaged));
        whole.map(|triangle| triangle.map(corner)).collect::<Vec<_>>()
    })
}

/// The stretches of each row that triangles cover.
fn slice(triangles: impl Iterator<Item = [Vec2; 3]>) -> Vec<Rect> {
    let pitch = 2.0 / ROWS as f32;
    let mut rows = vec![Vec::new(); ROWS];
    for [a, b, c] in triangles {
        let [first, last] = [a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)].map(|y| ((y + 1.0) / pitch) as usize);
        for (index, row) in rows.iter_mut().enumerate().take(last + 1).skip(first) {
            let y = (index as f32 + 0.5) * pitch - 1.0;
            let crossed = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from.y < y) != (to.y < y));
            let mut crossings = crossed.map(|(from, to)| from.x.lerp(to.x, (y - from.y) / (to.y - from.y)));
            row.extend(crossings.next().zip(crossings.next()).map(|(one, other)| (one.min(other), one.max(other))));
        }
    }
    let mut spans: Vec<Rect> = Vec::new();
    for (index, mut row) in rows.into_iter().enumerate() {
        let (top, start) = (index as f32 * pitch - 1.0, spans.len());
        row.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (left, right) in row {
            match spans[start..].last_mut() {
                Some(span) if left <= span.max.x + pitch => span.max.x = span.max.x.max(right),
                _ => spans.push(Rect::new(left, top, right, top + pitch)),
            }
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_faces_count_once_and_gaps_stay_open() {
        let left = [vec2(-1.0, -1.0), vec2(-0.5, -1.0), vec2(-1.0, 1.0)];
        let spans = slice([left, left, left.map(|corner| corner * vec2(-1.0, 1.0))].into_iter());
        let area: f32 = spans.iter().map(|span| span.width() * span.height()).sum();
        assert!((area - 1.0).abs() < 1e-3, "{area}");
        assert_eq!(spans.len(), 2 * ROWS);
    }
}

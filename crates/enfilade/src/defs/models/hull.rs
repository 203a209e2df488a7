//! What is worked out once about the shape of a whole ship type.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::clearance::Clearance;
use super::parts::Part;
use crate::base::{Bounds, Bvh};

/// A part, its parent, and so on to the root.
pub(crate) fn lineage(parts: &[Part], part: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(part), |&part| parts[part].parent.map(usize::from))
}

fn moves_itself(part: &Part) -> bool {
    part.joint.is_some() || part.tracks.iter().any(|(_, track)| !track.keys.is_empty())
}

pub(crate) fn mark_moving(parts: &mut [Part]) {
    for part in 0..parts.len() {
        let moves = lineage(parts, part).any(|step| moves_itself(&parts[step]));
        parts[part].moves = moves;
    }
}

#[derive(Debug)]
pub(crate) struct HullShape {
    /// Holds every part wherever it can go.
    pub radius: f64,
    pub bounds: Bounds,
    /// For each part, the box in the ship's frame that holds it wherever it can go.
    pub reaches: Vec<Bounds>,
    pub parts: Bvh,
    clearance: OnceLock<Arc<Clearance>>,
}

impl HullShape {
    pub fn new(parts: &[Part]) -> Self {
        let mut radius = 0.0f64;
        let reach = |(index, part): (usize, &Part)| {
            if part.geometry.bounds.is_empty() {
                return Bounds::EMPTY;
            }
            if part.moves {
                let (centre, reach) = sweep(parts, index);
                radius = radius.max(centre.length() + reach);
                return Bounds::of([centre]).widened(reach);
            }
            let placed = || part.geometry.vertices().map(|vertex| part.rest.to_outer(vertex));
            radius = placed().map(DVec3::length).fold(radius, f64::max);
            Bounds::of(placed())
        };
        let reaches: Vec<_> = parts.iter().enumerate().map(reach).collect();
        let bounds = reaches.iter().fold(Bounds::EMPTY, |all, reach| all.union(*reach));
        Self {
            radius,
            bounds,
            parts: Bvh::over(parts.len(), |part| reaches[part]),
            reaches,
            clearance: OnceLock::new(),
        }
    }

    /// Built on first use, since most types of a catalog are never shot at.
    #[inline]
    pub fn clearance(&self, parts: &[Part]) -> &Arc<Clearance> {
        self.clearance.get_or_init(|| Arc::new(Clearance::new(parts, &self.reaches)))
    }
}

/// The sphere that holds a moving part, about the pivot of its outermost moving ancestor.
fn sweep(parts: &[Part], part: usize) -> (DVec3, f64) {
    let (mut centre, mut radius, mut arm) = (DVec3::ZERO, parts[part].geometry.radius, 0.0);
    for step in lineage(parts, part).map(|step| &parts[step]).take_while(|step| step.moves) {
        let keys = step.tracks.iter().flat_map(|(_, track)| &track.keys);
        radius += arm + keys.map(|key| key.offset.length()).fold(0.0, f64::max);
        (centre, arm) = (step.rest.position, step.local.position.length());
    }
    (centre, radius)
}

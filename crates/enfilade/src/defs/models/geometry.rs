//! A part's triangles, and the BVH that finds those near a segment.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::shapes::{Mesh, ShapeDef};
use crate::base::{Bounds, Bvh};

/// The triangles of one shape.
#[derive(Clone, Debug)]
pub struct Surface {
    /// What it is painted with, as its [`ShapeDef`] says.
    pub material: String,
    /// In its part's frame.
    pub mesh: Arc<Mesh>,
}

/// Everything solid in a part. Copies of a mounted model share theirs.
#[derive(Debug)]
pub struct Geometry {
    /// One for each of the part's shapes.
    pub surfaces: Vec<Surface>,
    /// In the part's frame. It is empty for a part with no shapes.
    pub bounds: Bounds,
    /// Metres from the part's pivot to its farthest vertex.
    pub radius: f64,
    /// Built on first use, since most types of a catalog are never shot at.
    faces: OnceLock<Faces>,
}

#[derive(Debug)]
pub(crate) struct Faces {
    corners: Vec<[glam::Vec3; 3]>,
    pub bvh: Bvh,
}

impl Faces {
    #[inline]
    pub fn corners(&self, face: u32) -> [DVec3; 3] {
        self.corners[face as usize].map(|corner| corner.as_dvec3())
    }
}

impl Geometry {
    pub(crate) fn new(shapes: &[ShapeDef]) -> Self {
        let surface = |shape: &ShapeDef| Surface { material: shape.material.clone(), mesh: shape.triangulate() };
        let mut geometry = Self {
            surfaces: shapes.iter().map(surface).collect(),
            bounds: Bounds::EMPTY,
            radius: 0.0,
            faces: OnceLock::new(),
        };
        geometry.bounds = Bounds::of(geometry.vertices());
        geometry.radius = geometry.vertices().map(DVec3::length).fold(0.0, f64::max);
        geometry
    }

    pub(crate) fn vertices(&self) -> impl Iterator<Item = DVec3> {
        self.surfaces.iter().flat_map(|surface| &surface.mesh.vertices).map(|vertex| vertex.as_dvec3())
    }

    pub(crate) fn triangles(&self) -> impl Iterator<Item = [glam::Vec3; 3]> {
        self.surfaces.iter().flat_map(|Surface { mesh, .. }| {
            mesh.triangles.iter().map(|triangle| triangle.map(|corner| mesh.vertices[corner as usize]))
        })
    }

    pub(crate) fn triangle_count(&self) -> usize {
        self.surfaces.iter().map(|surface| surface.mesh.triangles.len()).sum()
    }

    pub(crate) fn faces(&self) -> &Faces {
        self.faces.get_or_init(|| {
            let given: Vec<_> = self.triangles().collect();
            let mut bvh = Bvh::over(given.len(), |face| Bounds::of(given[face].map(|corner| corner.as_dvec3())));
            // Neighbours in the BVH are then neighbours in memory.
            let corners = bvh.renumber().into_iter().map(|face| given[face as usize]).collect();
            Faces { corners, bvh }
        })
    }
}

//! Hulls as meshes that are ready to upload.

mod fitting;
mod kit;
mod stand_ins;
mod units;

use std::collections::BTreeMap;

use enfilade::{Mesh, PartClass, Pose, ShipType};
pub(crate) use fitting::Fitting;
use glam::{Vec2, Vec3};
pub(crate) use kit::{Kit, Kits};
use rustc_hash::FxHashMap;

/// The cosine of 35°. Faces that meet more sharply keep their edge.
const CREASE: f32 = 0.819;
/// The most faces round one vertex that are smoothed together.
const MOST_NEIGHBOURS: usize = 512;

/// The triangles of a ship type that move together and share a material.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HullMesh {
    /// The part whose pose and `shown` it follows, or `None` if it is fixed in the ship's frame.
    pub part: Option<u16>,
    /// The name to give [`Styles::material`](crate::Styles::material).
    pub material: String,
    /// Metres.
    pub positions: Vec<[f32; 3]>,
    /// Unit vectors.
    pub normals: Vec<[f32; 3]>,
    /// In the [`plating`](crate::plating), which repeats.
    pub uvs: Vec<[f32; 2]>,
    /// Three to a triangle, counter-clockwise from outside.
    pub indices: Vec<u32>,
}

/// A ship type's hull in as few meshes as its moving parts and materials allow, in order of part.
///
/// A ship that is only a sphere, or a turret with no model, gets a shape to stand in for it.
pub fn hull_meshes(kind: &ShipType) -> Vec<HullMesh> {
    let mut meshes = BTreeMap::<(Option<u16>, String), HullMesh>::new();
    // Panels are larger on a larger ship, but not in proportion, so that they tell its size.
    let tile = 2.2 * (kind.radius as f32).powf(0.62);
    let mut add = |part: Option<u16>, material: &str, mesh: &Mesh, pose: &Pose| {
        let blank = || HullMesh { part, material: material.to_owned(), ..HullMesh::default() };
        meshes.entry((part, material.to_owned())).or_insert_with(blank).append(mesh, pose, tile);
    };
    for (part, index) in kind.parts.iter().zip(0..) {
        let is_fixed = !kind.has_components() && !part.moves && !part.damaged && part.class != PartClass::ForceField;
        let (follows, pose) = if is_fixed { (None, part.rest) } else { (Some(index), Pose::IDENTITY) };
        for surface in part.geometry.surfaces.iter().chain(&stand_ins::turret(kind, index)) {
            let unpainted = match part.class {
                PartClass::ForceField => "force_field",
                _ if kind.def.obstacle => "rock",
                _ => "hull",
            };
            add(follows, if surface.material.is_empty() { unpainted } else { &surface.material }, &surface.mesh, &pose);
        }
    }
    for surface in stand_ins::hull(kind) {
        add(None, &surface.material, &surface.mesh, &Pose::IDENTITY);
    }
    meshes.into_values().filter(|mesh| !mesh.indices.is_empty()).collect()
}

impl HullMesh {
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices.as_chunks().0.iter().map(|corners| corners.map(|index| self.positions[index as usize].into()))
    }

    fn append(&mut self, mesh: &Mesh, pose: &Pose, tile: f32) {
        let place = |corner: u32| pose.to_outer(mesh.vertices[corner as usize].as_dvec3()).as_vec3();
        let faces: Vec<_> = (mesh.triangles.iter().map(|triangle| triangle.map(place)))
            .filter_map(|[a, b, c]| Some(([a, b, c], (b - a).cross(c - a).try_normalize()?)))
            .collect();
        // Adding zero makes the two zeros one.
        let bits = |vector: Vec3| (vector + 0.0).to_array().map(f32::to_bits);
        let mut around = FxHashMap::<_, Vec<(Vec3, f32)>>::default();
        for &([a, b, c], normal) in &faces {
            for [at, next, last] in [[a, b, c], [b, c, a], [c, a, b]] {
                around.entry(bits(at)).or_default().push((normal, (next - at).angle_between(last - at)));
            }
        }
        let mut known = FxHashMap::default();
        for (corners, face) in faces {
            let axis = face.abs().max_position();
            for at in corners {
                let smooth =
                    around[&bits(at)].iter().take(MOST_NEIGHBOURS).filter(|(other, _)| other.dot(face) > CREASE);
                let normal = smooth.map(|(normal, angle)| normal * angle).sum::<Vec3>().normalize_or(face);
                self.indices.push(*known.entry((bits(at), bits(normal), axis)).or_insert_with(|| {
                    let flat = [Vec2::new(at.y, at.z), Vec2::new(at.x, at.z), Vec2::new(at.x, at.y)][axis];
                    self.positions.push(at.into());
                    self.normals.push(normal.into());
                    self.uvs.push((flat / tile).into());
                    self.positions.len() as u32 - 1
                }));
            }
        }
    }
}

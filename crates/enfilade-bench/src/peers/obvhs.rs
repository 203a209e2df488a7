//! obvhs: a tree over the bodies, and for meshes a tree of triangles that their instances share.

use std::time::Duration;

use enfilade::glam::{Affine3A, Mat3A, Vec3A};
use enfilade::{Mesh, glam};
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::bvh2::builder::build_bvh2;
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::builder::{build_cwbvh, build_cwbvh_from_tris};
use obvhs::ray::{Ray, RayHit};
use obvhs::rt_triangle::RtTriangle;
use obvhs::triangle::Triangle;

use super::Peer;
use crate::agreement::Sight;
use crate::recording::{Bodies, Place, Segment};

/// The tree over the bodies. Only the binary kind can be refitted.
enum Tree {
    Binary(Bvh2),
    Wide(CwBvh),
}

impl Tree {
    fn binary(boxes: &[Aabb]) -> Self {
        let one_a_leaf = BvhBuildParams { max_prims_per_leaf: 1, ..BvhBuildParams::medium_build() };
        let mut tree = build_bvh2(boxes, one_a_leaf, &mut Duration::default());
        tree.reorder_in_stack_traversal_order();
        Self::Binary(tree)
    }

    fn wide(boxes: &[Aabb]) -> Self {
        Self::Wide(build_cwbvh(boxes, BvhBuildParams::fastest_build(), &mut Duration::default()))
    }

    fn update(&mut self, boxes: &[Aabb]) {
        match self {
            Self::Binary(tree) => {
                for leaf in tree.nodes.iter_mut().filter(|node| node.is_leaf()) {
                    leaf.set_aabb(boxes[tree.primitive_indices[leaf.first_index as usize] as usize]);
                }
                tree.refit_all();
            }
            Self::Wide(_) => *self = Self::wide(boxes),
        }
    }

    /// The body at each of its slots.
    fn order(&self) -> &[u32] {
        match self {
            Self::Binary(tree) => &tree.primitive_indices,
            Self::Wide(tree) => &tree.primitive_indices,
        }
    }

    /// The nearest slot, by `test`, which gives the distance to one.
    #[inline]
    fn cast(&self, ray: Ray, test: impl FnMut(&Ray, usize) -> f32) -> Option<u32> {
        let mut hit = RayHit::none();
        let has_hit = match self {
            Self::Binary(tree) => tree.ray_traverse(ray, &mut hit, test),
            Self::Wide(tree) => tree.ray_traverse(ray, &mut hit, test),
        };
        has_hit.then_some(hit.primitive_id)
    }
}

/// What a body is, apart from where.
trait Shape {
    const SIGHT: Sight;
    /// What a cast needs to know of a body, worked out once a tick.
    type Placed;

    fn bounds(&self, body: usize, place: &Place) -> Aabb;
    fn place(&self, body: usize, place: &Place) -> Self::Placed;
    fn distance(&self, placed: &Self::Placed, ray: &Ray) -> f32;
}

struct Spheres(Vec<f32>);

impl Shape for Spheres {
    const SIGHT: Sight = Sight::True;
    type Placed = (glam::Vec3, f32);

    fn bounds(&self, body: usize, place: &Place) -> Aabb {
        aabb(place.position.into(), Vec3A::splat(self.0[body]))
    }

    fn place(&self, body: usize, place: &Place) -> Self::Placed {
        (place.position, self.0[body])
    }

    #[inline]
    fn distance(&self, &(centre, radius): &Self::Placed, ray: &Ray) -> f32 {
        let (from, direction) = parts(ray);
        let offset = Vec3A::from(centre) - from;
        let middle = offset.dot(direction);
        let half_chord = (radius * radius - (offset - direction * middle).length_squared()).sqrt();
        if middle + half_chord >= 0.0 { (middle - half_chord).max(0.0) } else { f32::INFINITY }
    }
}

struct Model {
    tree: CwBvh,
    /// In the tree's order.
    triangles: Vec<RtTriangle>,
}

impl Model {
    fn new(mesh: &Mesh) -> Self {
        let triangle = |face: &[u32; 3]| {
            let [v0, v1, v2] = face.map(|corner| mesh.vertices[corner as usize].to_array().into());
            Triangle { v0, v1, v2 }
        };
        let triangles: Vec<_> = mesh.triangles.iter().map(triangle).collect();
        let tree = build_cwbvh_from_tris(&triangles, BvhBuildParams::slow_build(), &mut Duration::default());
        Self {
            triangles: tree.primitive_indices.iter().map(|&face| (&triangles[face as usize]).into()).collect(),
            tree,
        }
    }
}

struct Instances {
    models: Vec<Model>,
    /// Each body's.
    model: Vec<usize>,
}

impl Shape for Instances {
    const SIGHT: Sight = Sight::Hollow;
    type Placed = (Affine3A, usize);

    fn bounds(&self, body: usize, place: &Place) -> Aabb {
        let own = self.models[self.model[body]].tree.total_aabb;
        let [centre, size] = [own.center(), own.diagonal()].map(|vector| Vec3A::from(vector.to_array()));
        let turn = Mat3A::from_quat(place.rotation);
        aabb(Vec3A::from(place.position) + turn * centre, turn.abs() * size / 2.0)
    }

    fn place(&self, body: usize, place: &Place) -> Self::Placed {
        let unturn = place.rotation.inverse();
        (Affine3A::from_rotation_translation(unturn, unturn * -place.position), self.model[body])
    }

    #[inline]
    fn distance(&self, (to_model, model): &Self::Placed, outer: &Ray) -> f32 {
        let (from, direction) = parts(outer);
        let inner = ray(to_model.transform_point3a(from), to_model.transform_vector3a(direction), outer.tmax);
        let Model { tree, triangles } = &self.models[*model];
        let mut hit = RayHit::none();
        tree.ray_traverse(inner, &mut hit, |ray, face| triangles[face].intersect(ray));
        hit.t
    }
}

struct Obvhs<S: Shape> {
    tree: Tree,
    shape: S,
    boxes: Vec<Aabb>,
    /// In the tree's order, as its documentation advises.
    placed: Vec<S::Placed>,
}

pub fn start<const REBUILD: bool>(bodies: &Bodies, places: &[Place]) -> Box<dyn Peer> {
    fn over(shape: impl Shape + 'static, places: &[Place], build: fn(&[Aabb]) -> Tree) -> Box<dyn Peer> {
        let boxes: Vec<_> = places.iter().enumerate().map(|(body, place)| shape.bounds(body, place)).collect();
        Box::new(Obvhs { tree: build(&boxes), shape, boxes, placed: Vec::new() })
    }
    let build = if REBUILD { Tree::wide } else { Tree::binary };
    match bodies {
        Bodies { radii, instances, .. } if instances.is_empty() => over(Spheres(radii.clone()), places, build),
        Bodies { meshes, instances, .. } => {
            let models = meshes.iter().map(|mesh| Model::new(mesh)).collect();
            over(Instances { models, model: instances.iter().map(|instance| instance.mesh).collect() }, places, build)
        }
    }
}

impl<S: Shape> Peer for Obvhs<S> {
    fn tick(&mut self, places: &[Place], segments: &[Segment], struck: &mut [Option<u32>]) {
        let Self { tree, shape, boxes, placed } = self;
        boxes.clear();
        boxes.extend(places.iter().enumerate().map(|(body, place)| shape.bounds(body, place)));
        tree.update(boxes);
        placed.clear();
        placed.extend(tree.order().iter().map(|&body| shape.place(body as usize, &places[body as usize])));
        for (segment, struck) in segments.iter().zip(struck) {
            let ray = ray(segment.from.into(), segment.direction.into(), segment.length);
            let slot = tree.cast(ray, |ray, slot| shape.distance(&placed[slot], ray));
            *struck = slot.map(|slot| tree.order()[slot as usize]);
        }
    }

    fn sight(&self) -> Sight {
        S::SIGHT
    }
}

// obvhs has a `glam` of its own, so vectors cross as arrays.

#[inline]
fn ray(from: Vec3A, direction: Vec3A, length: f32) -> Ray {
    Ray::new(from.to_array().into(), direction.to_array().into(), 0.0, length)
}

#[inline]
fn parts(ray: &Ray) -> (Vec3A, Vec3A) {
    (ray.origin.to_array().into(), ray.direction.to_array().into())
}

fn aabb(centre: Vec3A, half_size: Vec3A) -> Aabb {
    Aabb::new((centre - half_size).to_array().into(), (centre + half_size).to_array().into())
}

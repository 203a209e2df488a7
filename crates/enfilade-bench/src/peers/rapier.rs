//! Rapier's `cast_ray`, with no physics step: only the tree that queries need is kept up, and no pairs are sought.

use enfilade::glam::Vec3;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::*;

use super::Peer;
use crate::agreement::Sight;
use crate::recording::{Bodies, Place, Segment};

struct Rapier<const REBUILD: bool> {
    /// A collider's index is its body's.
    colliders: ColliderSet,
    handles: Vec<ColliderHandle>,
    tree: Bvh,
    workspace: BvhWorkspace,
    sight: Sight,
}

pub fn start<const REBUILD: bool>(bodies: &Bodies, places: &[Place]) -> Box<dyn Peer> {
    let meshes = bodies.meshes.iter().map(|mesh| {
        let vertices = mesh.vertices.iter().copied().map(vector).collect();
        SharedShape::trimesh(vertices, mesh.triangles.clone()).expect("the scenes' meshes have triangles")
    });
    let meshes: Vec<_> = meshes.collect();
    let balls = bodies.radii.iter().map(|&radius| SharedShape::ball(radius));
    let shapes = balls.chain(bodies.instances.iter().map(|instance| meshes[instance.mesh].clone()));
    let sight = if bodies.instances.is_empty() { Sight::Short } else { Sight::Hollow };
    let mut colliders = ColliderSet::new();
    let placed = shapes.zip(places).map(|(shape, place)| ColliderBuilder::new(shape).position(pose(place)));
    let handles = placed.map(|collider| colliders.insert(collider)).collect();
    let tree = build(&colliders);
    Box::new(Rapier::<REBUILD> { colliders, handles, tree, workspace: BvhWorkspace::default(), sight })
}

impl<const REBUILD: bool> Peer for Rapier<REBUILD> {
    fn tick(&mut self, places: &[Place], segments: &[Segment], struck: &mut [Option<u32>]) {
        for ((index, &handle), place) in (0..).zip(&self.handles).zip(places) {
            let collider = &mut self.colliders[handle];
            collider.set_position(pose(place));
            if !REBUILD {
                self.tree.insert_or_update_partially(collider.compute_aabb(), index, 0.0);
            }
        }
        if REBUILD {
            self.tree = build(&self.colliders);
        } else {
            self.tree.refit(&mut self.workspace);
        }
        let queries = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &RigidBodySet::new(),
            colliders: &self.colliders,
            filter: QueryFilter::default(),
        };
        for (segment, struck) in segments.iter().zip(struck) {
            let ray = Ray::new(vector(segment.from), vector(segment.direction));
            *struck = queries.cast_ray(&ray, segment.length, true).map(|(handle, _)| handle.into_raw_parts().0);
        }
    }

    fn sight(&self) -> Sight {
        self.sight
    }
}

fn build(colliders: &ColliderSet) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, colliders.iter().map(|(_, collider)| collider.compute_aabb()).enumerate())
}

fn vector(vector: Vec3) -> Vector {
    vector.to_array().into()
}

fn pose(place: &Place) -> Pose {
    Pose::from_parts(vector(place.position), Rotation::from_array(place.rotation.to_array()))
}

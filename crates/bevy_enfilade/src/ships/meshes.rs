//! Hulls from the host's own meshes.

use std::hash::BuildHasher;

use bevy::math::Affine3A;
use bevy::mesh::PrimitiveTopology;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use enfilade::{ModelDef, PartDef, ShapeDef, ShipDef};

use super::enlist::{AwaitingType, Enlist, find_type, refuse};
use super::host::OwnHull;
use crate::battle::Battle;

/// Beside an [`Enlist`]: the ship's hull is the `Mesh3d`s of this entity and its descendants, as they are scaled.
///
/// They replace the model and radius of its type, which gives it all else. It enlists once they have loaded.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(OwnHull, AwaitingType)]
pub struct HullFromMeshes;

/// A mesh or a primitive, such as `Cuboid::new(4.0, 1.0, 9.0)`, as a shape for a [`PartDef`].
///
/// It fails for a mesh that is not a list of triangles, or that lives only on the GPU.
pub fn shape_from_mesh(mesh: &Mesh, transform: Affine3A) -> Result<ShapeDef, String> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(|error| error.to_string())?;
    let (Some(positions), PrimitiveTopology::TriangleList) = (positions.as_float3(), mesh.primitive_topology()) else {
        return Err("its mesh is not a list of triangles".to_owned());
    };
    let corners: Vec<u32> = match mesh.indices() {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let mirrored = transform.matrix3.determinant() < 0.0;
    let wound = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] };
    Ok(ShapeDef::mesh(enfilade::Mesh {
        vertices: positions.iter().map(|&at| transform.transform_point3(at.into())).collect(),
        triangles: corners.as_chunks().0.iter().map(wound).collect(),
    }))
}

type Node<'a> = (Option<&'a Mesh3d>, Option<&'a Transform>, Option<&'a Children>);

pub(crate) fn make_types(
    mut commands: Commands,
    mut waiting: Query<(Entity, &mut Enlist, &Transform), With<AwaitingType>>,
    nodes: Query<Node>,
    meshes: Res<Assets<Mesh>>,
    mut battle: ResMut<Battle>,
) {
    for (entity, mut enlist, transform) in &mut waiting {
        let mut found = Vec::new();
        gather(entity, Affine3A::from_scale(transform.scale), &nodes, &mut found);
        if found.is_empty() || !found.iter().all(|(mesh, _)| meshes.contains(*mesh)) {
            continue;
        }
        match make_type(&enlist.kind, &found, &meshes, &mut battle) {
            Ok(key) => enlist.kind = key,
            Err(reason) => refuse(entity, reason, &mut commands),
        }
        commands.entity(entity).remove::<AwaitingType>();
    }
}

fn gather(entity: Entity, placed: Affine3A, nodes: &Query<Node>, found: &mut Vec<(AssetId<Mesh>, Affine3A)>) {
    let Ok((mesh, _, children)) = nodes.get(entity) else { return };
    found.extend(mesh.map(|mesh| (mesh.id(), placed)));
    for &child in children.into_iter().flatten() {
        let local = nodes.get(child).ok().and_then(|node| node.1).copied().unwrap_or_default();
        gather(child, placed * local.compute_affine(), nodes, found);
    }
}

fn make_type(
    kind: &str,
    found: &[(AssetId<Mesh>, Affine3A)],
    meshes: &Assets<Mesh>,
    battle: &mut Battle,
) -> Result<String, String> {
    let placed = found.iter().filter_map(|(mesh, placed)| Some(shape_from_mesh(meshes.get(*mesh)?, *placed)));
    let shapes = placed.collect::<Result<Vec<_>, _>>()?;
    // The key enters the state's hash, so it comes from the triangles: asset ids differ from run to run.
    let triangles = shapes.iter().filter_map(|shape| shape.mesh.as_deref());
    let bits = triangles.map(|mesh| (bytemuck::cast_slice::<_, u32>(&mesh.vertices), &mesh.triangles));
    let key = format!("{kind}/{:016x}", FixedHasher.hash_one(bits.collect::<Vec<_>>()));
    if find_type(battle, &key).is_err() {
        let base = find_type(battle, kind)?;
        let hull = PartDef { name: "hull".to_owned(), shapes, ..default() };
        let name = Some(base.name().to_owned());
        let def = ShipDef { name, radius: None, model: Some(ModelDef { parts: vec![hull] }), ..base.def.clone() };
        battle.add_ship(&key, def).map_err(|error| error.to_string())?;
    }
    Ok(key)
}

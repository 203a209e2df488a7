//! A hull's triangles as Bevy's meshes.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, UvChannel, VertexAttributeValues};
use bevy::prelude::*;
use enfilade_content::GltfShading;
use enfilade_looks::HullMesh;

fn triangles(positions: impl Into<VertexAttributeValues>, indices: Vec<u32>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_indices(Indices::U32(indices))
}

pub(super) fn of_shapes(hull: HullMesh) -> Mesh {
    let mut mesh = triangles(hull.positions, hull.indices)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, hull.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, hull.uvs);
    // Without tangents the plating is only flat.
    mesh.generate_tangents().ok();
    mesh
}

/// The very triangles that are hit, shaded as their glTF file says.
pub(super) fn of_file(hit: &enfilade::Mesh, shading: GltfShading, material: Option<&StandardMaterial>) -> Mesh {
    let mut mesh = triangles(hit.vertices.clone(), hit.triangles.concat());
    let GltfShading { normals, tangents, uvs: [mut first, mut second], colours } = shading;
    // Bevy's shaders do not compile without the first set, or without one that these two maps name.
    let mut channels = material.into_iter().flat_map(|it| [&it.base_color_channel, &it.normal_map_channel]);
    if first.is_empty() {
        first.clone_from(&second);
    } else if second.is_empty() && channels.any(|channel| *channel == UvChannel::Uv1) {
        second.clone_from(&first);
    }
    let attributes: [(MeshVertexAttribute, VertexAttributeValues); 5] = [
        (Mesh::ATTRIBUTE_NORMAL, normals.into()),
        (Mesh::ATTRIBUTE_TANGENT, tangents.into()),
        (Mesh::ATTRIBUTE_UV_0, first.into()),
        (Mesh::ATTRIBUTE_UV_1, second.into()),
        (Mesh::ATTRIBUTE_COLOR, colours.into()),
    ];
    for (attribute, values) in attributes.into_iter().filter(|(_, values)| values.len() == hit.vertices.len()) {
        mesh.insert_attribute(attribute, values);
    }
    if !mesh.contains_attribute(Mesh::ATTRIBUTE_NORMAL) {
        mesh.duplicate_vertices();
        mesh.compute_flat_normals();
    }
    let has_normal_map = material.is_some_and(|material| material.normal_map_texture.is_some());
    if has_normal_map && !mesh.contains_attribute(Mesh::ATTRIBUTE_TANGENT) {
        // It fails for a mesh with no texture coordinates, which cannot show the map anyway.
        mesh.generate_tangents().ok();
    }
    mesh
}

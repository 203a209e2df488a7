//! Puts the triangles that each node shows into the scene's space.

use std::collections::BTreeMap;
use std::sync::Arc;

use enfilade::limits::TRIANGLES;
use enfilade_looks::MaterialDef;
use glam::{DMat3, DMat4, DVec3, Vec3, Vec4};

use super::accessor::Data;
use super::document::{Node, item};
use super::materials::plain;
use super::placement::{Instances, Skin};
use super::scene::SceneNode;
use super::vertices::{Vertices, too_many_triangles, triangle_count};

/// What a renderer needs beside a surface's triangles. Each list has an item for each vertex, or is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GltfShading {
    /// Unit vectors. Without them the faces are flat.
    pub normals: Vec<[f32; 3]>,
    /// Unit vectors, and then 1 or -1 for the way that the bitangent points.
    pub tangents: Vec<[f32; 4]>,
    /// The first two sets of texture coordinates.
    pub uvs: [Vec<[f32; 2]>; 2],
    /// Linear, with alpha.
    pub colours: Vec<[f32; 4]>,
}

impl GltfShading {
    fn of(data: &Data, vertices: &Vertices) -> Self {
        let uvs = |name| data.unless_broken(vertices.attribute(name, &[2])).unwrap_or_default();
        let normals = data.unless_broken(vertices.attribute("NORMAL", &[3]));
        // Tangents mean nothing without the normals that they were made for.
        let tangents = normals.as_ref().and_then(|_| data.unless_broken(vertices.attribute("TANGENT", &[4])));
        Self {
            normals: normals.unwrap_or_default(),
            tangents: tangents.unwrap_or_default(),
            uvs: [uvs("TEXCOORD_0"), uvs("TEXCOORD_1")],
            colours: data.unless_broken(vertices.attribute("COLOR_0", &[3, 4])).unwrap_or_default(),
        }
    }

    /// Adds one vertex of another, as a transform leaves it.
    pub(crate) fn push(&mut self, other: &Self, vertex: usize, transform: DMat4) {
        let linear = DMat3::from_mat4(transform);
        let hand = if linear.determinant() < 0.0 { -1.0 } else { 1.0 };
        if let Some(&normal) = other.normals.get(vertex) {
            // The cofactors point as the inverse transpose does, and still exist for a mesh that is scaled flat.
            let DMat3 { x_axis: x, y_axis: y, z_axis: z } = linear;
            let normal = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * Vec3::from(normal).as_dvec3() * hand;
            self.normals.push(normal.normalize_or(DVec3::Y).as_vec3().into());
        }
        if let Some(tangent) = other.tangents.get(vertex).map(|&tangent| Vec4::from(tangent).as_dvec4()) {
            let along = (linear * tangent.truncate()).normalize_or(DVec3::X);
            self.tangents.push(along.extend(tangent.w * hand).as_vec4().into());
        }
        self.uvs.iter_mut().zip(&other.uvs).for_each(|(own, other)| own.extend(other.get(vertex)));
        self.colours.extend(other.colours.get(vertex).map(|colour| colour.map(|share| share.clamp(0.0, 1.0))));
    }
}

/// One primitive of a node's mesh, with all of its instances.
pub(crate) struct Primitive {
    pub index: usize,
    pub material: Option<usize>,
    pub plain: MaterialDef,
    /// In the scene's space. Each is a corner of a triangle.
    pub positions: Vec<DVec3>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    pub shading: Arc<GltfShading>,
}

/// What each node shows.
pub(super) fn scene(data: &Data, nodes: &[SceneNode]) -> Result<Vec<Vec<Primitive>>, String> {
    let document = data.document;
    let placed: BTreeMap<_, _> = nodes.iter().filter_map(|node| Some((node.index?, node.transform))).collect();
    let bare = Node::default();

    // All are counted before any is read, so that a scene past the limit is refused at once.
    let mut triangles = 0_usize;
    let mut meshes = Vec::new();
    for (place, node) in nodes.iter().enumerate().filter(|(_, node)| node.is_visible) {
        let Some(mesh) = node.mesh.map(|mesh| item(&document.meshes, mesh, "mesh")).transpose()? else { continue };
        let given = node.index.map_or(&bare, |index| &document.nodes[index]);
        let instances = data.unless_broken(Instances::of(data, given)).unwrap_or(Instances::ONE);
        data.spend(mesh.primitives.len())?;
        for primitive in &mesh.primitives {
            triangles = triangle_count(data, primitive)?.saturating_mul(instances.count).saturating_add(triangles);
        }
        if triangles > TRIANGLES {
            return Err(too_many_triangles());
        }
        meshes.push((place, given, mesh, instances));
    }

    let mut shown: Vec<_> = nodes.iter().map(|_| Vec::new()).collect();
    for (place, given, mesh, instances) in meshes {
        let skin = data.unless_broken(Skin::of(data, given, &placed));
        for (index, primitive) in mesh.primitives.iter().enumerate() {
            if triangle_count(data, primitive)? == 0 || instances.count == 0 {
                continue;
            }
            let vertices = Vertices::new(data, primitive, given.weights.as_ref().unwrap_or(&mesh.weights))?;
            let source = Source {
                positions: vertices.attribute("POSITION", &[3])?.unwrap_or_default(),
                shading: GltfShading::of(data, &vertices),
                blends: skin.as_ref().and_then(|skin| data.unless_broken(skin.blend(&vertices))),
                triangles: vertices.triangles,
            };
            // Joints alone place a skinned mesh.
            let node = if source.blends.is_some() { DMat4::IDENTITY } else { nodes[place].transform };
            let mut flat = Flat::default();
            (0..instances.count).for_each(|instance| flat.add(&source, node * instances.transform(instance)));
            let Flat { positions, triangles, shading } = flat;
            if !positions.iter().all(|position| position.as_vec3().is_finite()) {
                return Err(format!("the mesh of its node \"{:.200}\" is broken", nodes[place].name));
            }
            if !triangles.is_empty() {
                let (material, shading) = (primitive.material, Arc::new(shading));
                let plain = plain(material.map(|index| item(&document.materials, index, "material")).transpose()?);
                shown[place].push(Primitive { index, material, plain, positions, triangles, shading });
            }
        }
    }
    Ok(shown)
}

/// A primitive in its mesh's space.
struct Source {
    positions: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    shading: GltfShading,
    /// A skin's matrix for each vertex.
    blends: Option<Vec<DMat4>>,
}

#[derive(Default)]
struct Flat {
    positions: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    shading: GltfShading,
}

impl Flat {
    /// Adds one copy. What has no area is left out, since a scale of zero is a usual way to hide a mesh.
    fn add(&mut self, source: &Source, copy: DMat4) {
        let transform = |vertex: usize| source.blends.as_ref().map_or(copy, |blends| copy * blends[vertex]);
        let place = |(vertex, &at): (usize, &[f32; 3])| transform(vertex).transform_point3(Vec3::from(at).as_dvec3());
        let positions: Vec<_> = source.positions.iter().enumerate().map(place).collect();
        let has_area = |corners: &[usize; 3]| {
            let [a, b, c] = corners.map(|corner| positions[corner]);
            (b - a).cross(c - a) != DVec3::ZERO
        };
        let kept = source.triangles.iter().map(|corners| corners.map(|corner| corner as usize)).filter(has_area);
        let mut is_used = vec![false; positions.len()];
        kept.clone().flatten().for_each(|corner| is_used[corner] = true);
        let mut renumbered = vec![0; positions.len()];
        for vertex in (0..positions.len()).filter(|&vertex| is_used[vertex]) {
            renumbered[vertex] = self.positions.len() as u32;
            self.positions.push(positions[vertex]);
            self.shading.push(&source.shading, vertex, transform(vertex));
        }
        self.triangles.extend(kept.map(|[a, b, c]| {
            let is_mirrored = DMat3::from_mat4(transform(a)).determinant() < 0.0;
            if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| renumbered[corner])
        }));
    }
}

//! What moves a mesh's vertices besides its node: a skin, and instancing.

use std::collections::BTreeMap;

use glam::DMat4;

use super::accessor::{Accessor, Data, broken};
use super::document::{Node, item};
use super::extensions::INSTANCING;
use super::scene::compose;
use super::vertices::Vertices;

/// A matrix for each joint, from the mesh's space to the scene's.
pub(super) struct Skin(Vec<DMat4>);

impl Skin {
    /// `placed` has the transform of each node in the scene.
    pub fn of(data: &Data, node: &Node, placed: &BTreeMap<usize, DMat4>) -> Result<Option<Self>, String> {
        let Some(index) = node.skin else { return Ok(None) };
        let skin = item(&data.document.skins, index, "skin")?;
        data.spend(skin.joints.len())?;
        let binds = skin.inverse_bind_matrices.map(|binds| data.open(binds, &[16], skin.joints.len())).transpose()?;
        if binds.as_ref().is_some_and(|binds| binds.count < skin.joints.len()) {
            return Err(format!("its skin {index} has more joints than inverse bind matrices"));
        }
        let matrix = |(place, joint)| {
            let joint = placed.get(joint).ok_or_else(|| format!("its skin {index} has a joint outside the scene"))?;
            Ok(binds.as_ref().map_or(*joint, |binds| *joint * DMat4::from_cols_array(&binds.get(place, [0.0; 16]))))
        };
        skin.joints.iter().enumerate().map(matrix).collect::<Result<_, _>>().map(|joints| Some(Self(joints)))
    }

    /// The blend of joints that carries each vertex, unless the primitive names none.
    pub fn blend(&self, vertices: &Vertices) -> Result<Option<Vec<DMat4>>, String> {
        let mut sets = Vec::new();
        while let Some(joints) = vertices.accessor(&format!("JOINTS_{}", sets.len()), &[4])? {
            let weights = vertices.accessor(&format!("WEIGHTS_{}", sets.len()), &[4])?;
            sets.push((joints, weights.ok_or("a skinned mesh has joints but no weights")?));
        }
        let Some((first, _)) = sets.first() else { return Ok(None) };
        let joint = |joint: f64| self.0.get(joint as usize).filter(|matrix| matrix.is_finite());
        let blend = |vertex: usize| {
            let (mut sum, mut total) = (DMat4::ZERO, 0.0);
            for (joints, weights) in &sets {
                let influences = joints.get(vertex, [0.0; 4]).into_iter().zip(weights.get(vertex, [0.0; 4]));
                for (index, weight) in influences.filter(|(_, weight)| *weight > 0.0) {
                    sum += *joint(index)? * weight;
                    total += weight;
                }
            }
            // Rounded weights do not quite add up to 1, and some tools leave a vertex with none.
            if total > 0.0 { Some(sum / total) } else { joint(first.get(vertex, [0.0])[0]).copied() }
        };
        let blends: Option<_> = vertices.used.iter().map(|&vertex| blend(vertex as usize)).collect();
        blends.map(Some).ok_or_else(|| "a skinned mesh names a joint that its skin lacks".to_owned())
    }
}

/// The copies of a mesh that one node shows.
pub(super) struct Instances<'a> {
    pub count: usize,
    translations: Option<Accessor<'a>>,
    rotations: Option<Accessor<'a>>,
    scales: Option<Accessor<'a>>,
}

impl<'a> Instances<'a> {
    pub const ONE: Self = Self { count: 1, translations: None, rotations: None, scales: None };

    pub fn of(data: &Data<'a>, node: &Node) -> Result<Option<Self>, String> {
        let attributes = &node.extensions[INSTANCING]["attributes"];
        let index = |name: &str| attributes[name].as_u64().map(|index| usize::try_from(index).unwrap_or(usize::MAX));
        let Some(any) = attributes.as_object().and_then(|all| all.keys().find_map(|name| index(name))) else {
            return Ok(None);
        };
        let count = data.count(any)?;
        // Their work is bounded by the limit on triangles.
        let open = |name, lanes| {
            let Some(index) = index(name) else { return Ok(None) };
            let accessor = Some(data.open(index, &[lanes], 0)?).filter(|accessor| accessor.count == count);
            accessor.map(Some).ok_or_else(|| broken(index, "it does not have an element for each instance"))
        };
        let (translations, rotations, scales) = (open("TRANSLATION", 3)?, open("ROTATION", 4)?, open("SCALE", 3)?);
        Ok(Some(Self { count, translations, rotations, scales }))
    }

    /// From the mesh's space to the node's.
    pub fn transform(&self, instance: usize) -> DMat4 {
        fn or<const N: usize>(accessor: Option<&Accessor>, instance: usize, rest: f64) -> [f64; N] {
            accessor.map_or([rest; N], |accessor| accessor.get(instance, [rest; N]))
        }
        compose(
            or(self.translations.as_ref(), instance, 0.0),
            or(self.rotations.as_ref(), instance, 0.0),
            or(self.scales.as_ref(), instance, 1.0),
        )
    }
}

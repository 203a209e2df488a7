//! Chooses a file's scene, and walks its nodes.

use std::collections::BTreeSet;

use enfilade::limits::PARTS;
use glam::{DMat4, DQuat, DVec4};
use serde_json::{Map, Value as Json};

use super::document::{Document, Node, item};
use super::extensions::VISIBILITY;

pub(crate) struct SceneNode {
    /// Among the file's nodes. A file that has none has a node made for each mesh.
    pub index: Option<usize>,
    pub name: String,
    pub parent: Option<usize>,
    pub is_leaf: bool,
    pub is_visible: bool,
    /// From its own space to the scene's.
    pub transform: DMat4,
    pub mesh: Option<usize>,
    /// With the keys in lower case.
    pub extras: Map<String, Json>,
}

/// Each comes after its parent.
pub(super) fn nodes(document: &Document) -> Result<Vec<SceneNode>, String> {
    let too_many = || format!("it has more than {PARTS} nodes");
    if document.nodes.is_empty() {
        let lone = |mesh: usize| {
            let name = document.meshes[mesh].name.clone().unwrap_or_else(|| format!("mesh_{mesh}"));
            SceneNode::new(&Node { mesh: Some(mesh), ..Node::default() }, name)
        };
        let meshes = 0..document.meshes.len();
        return if meshes.len() > PARTS { Err(too_many()) } else { Ok(meshes.map(lone).collect()) };
    }
    let mut stack: Vec<_> = roots(document)?.into_iter().rev().map(|node| (node, None::<usize>)).collect();
    let mut seen = BTreeSet::new();
    let mut nodes: Vec<SceneNode> = Vec::new();
    while let Some((index, parent)) = stack.pop() {
        let node = item(&document.nodes, index, "node")?;
        if !seen.insert(index) {
            return Err(format!("its node {index} is in the scene twice, or is its own ancestor"));
        }
        if nodes.len() == PARTS {
            return Err(too_many());
        }
        stack.extend(node.children.iter().rev().map(|&child| (child, Some(nodes.len()))));
        let mut own = SceneNode::new(node, node.name.clone().unwrap_or_else(|| format!("node_{index}")));
        (own.index, own.parent) = (Some(index), parent);
        if let Some(parent) = parent.map(|parent| &nodes[parent]) {
            own.transform = parent.transform * own.transform;
            own.is_visible &= parent.is_visible;
        }
        nodes.push(own);
    }
    Ok(nodes)
}

/// Those of the default scene, or else of the first that has any, or else each node that is no other's child.
fn roots(document: &Document) -> Result<Vec<usize>, String> {
    let scene = match document.scene {
        Some(index) => Some(item(&document.scenes, index, "scene")?),
        None => document.scenes.iter().find(|scene| !scene.nodes.is_empty()),
    };
    if let Some(scene) = scene {
        return Ok(scene.nodes.clone());
    }
    let children: BTreeSet<_> = document.nodes.iter().flat_map(|node| &node.children).collect();
    let roots: Vec<_> = (0..document.nodes.len()).filter(|node| !children.contains(node)).collect();
    if roots.is_empty() { Err("one of its nodes is its own ancestor".to_owned()) } else { Ok(roots) }
}

impl SceneNode {
    /// As if it had no parent.
    fn new(node: &Node, name: String) -> Self {
        let [translation, scale] = [node.translation, node.scale.unwrap_or([1.0; 3])].map(|own| own.map(f64::from));
        let extras = node.extras.as_object().into_iter().flatten();
        Self {
            index: None,
            name,
            parent: None,
            is_leaf: node.children.is_empty(),
            is_visible: node.extensions[VISIBILITY]["visible"] != false,
            transform: match node.matrix {
                Some(matrix) => DMat4::from_cols_array(&matrix.map(f64::from)),
                None => compose(translation, node.rotation.map(f64::from), scale),
            },
            mesh: node.mesh,
            extras: extras.map(|(key, value)| (key.trim().to_lowercase(), value.clone())).collect(),
        }
    }
}

/// A rotation of all zeros is none.
pub(super) fn compose(translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> DMat4 {
    let rotation = DQuat::from_vec4(DVec4::from(rotation).normalize_or(DVec4::W));
    DMat4::from_scale_rotation_translation(scale.into(), rotation, translation.into())
}

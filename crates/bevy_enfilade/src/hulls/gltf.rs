//! Loads the glTF files that a pack names, for their own meshes and materials.
//!
//! Bevy reads only from its asset folder, and a pack may lie anywhere. So each file, with the buffers and images that
//! it names, is put in Bevy's in-memory source and loaded from there.

use std::hash::BuildHasher;
use std::path::{Component, Path, PathBuf};

use bevy::asset::io::embedded::{EMBEDDED, EmbeddedAssetRegistry};
use bevy::asset::{AssetPath, RecursiveDependencyLoadState};
use bevy::ecs::system::SystemParam;
use bevy::gltf::{GltfAssetLabel, GltfMesh};
use bevy::platform::collections::HashMap;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use enfilade_content::Content;

#[derive(Default)]
pub(super) struct Opened {
    /// `None` for a file that could not be read.
    files: HashMap<PathBuf, Option<Handle<Gltf>>>,
    /// The last battle's, kept so that a restart need not load them again.
    earlier: Vec<Handle<Gltf>>,
}

#[derive(SystemParam)]
pub(super) struct GltfFiles<'w, 's> {
    opened: Local<'s, Opened>,
    server: Res<'w, AssetServer>,
    memory: Res<'w, EmbeddedAssetRegistry>,
    documents: Res<'w, Assets<Gltf>>,
    meshes: Res<'w, Assets<GltfMesh>>,
}

impl GltfFiles<'_, '_> {
    /// Makes the next battle read the files again, since they may have been edited.
    pub fn forget(&mut self) {
        self.opened.earlier = self.opened.files.drain().filter_map(|(_, handle)| handle).collect();
    }

    /// Starts to load the file, if that has not begun.
    pub fn is_loading(&mut self, content: &Content, file: &Path) -> bool {
        let handle = self.opened.files.entry_ref(file).or_insert_with(|| {
            let staged = stage(content, file, &self.memory);
            let staged = staged.inspect_err(|error| warn!("{} is drawn in plain colours: {error}", file.display()));
            staged.ok().map(|path| self.server.load(path))
        });
        handle.as_ref().is_some_and(|handle| {
            use RecursiveDependencyLoadState::{Failed, Loaded};
            !matches!(self.server.recursive_dependency_load_state(handle), Loaded | Failed(_))
        })
    }

    /// A primitive's mesh and material, unless its file failed to load.
    pub fn primitive(
        &self,
        source: &enfilade_content::GltfMesh,
        meshes: &mut Assets<Mesh>,
        materials: &Assets<StandardMaterial>,
    ) -> Option<(Handle<Mesh>, StandardMaterial)> {
        let handle = self.opened.files.get(&source.file)?.as_ref()?;
        let document = self.documents.get(handle).filter(|_| self.server.is_loaded_with_dependencies(handle))?;
        let primitive = self.meshes.get(document.meshes.get(source.mesh)?)?.primitives.get(source.primitive)?;

        // Bevy keeps a material in one form for plain nodes and another for mirrored ones, and only those in use.
        let index = document.materials.iter().position(|material| Some(material) == primitive.material.as_ref());
        let mut material = [false, true].into_iter().find_map(|is_scale_inverted| {
            let label = index.map(|index| GltfAssetLabel::Material { index, is_scale_inverted });
            let path =
                handle.path()?.clone().with_label(format!("{}/std", label.unwrap_or(GltfAssetLabel::DefaultMaterial)));
            materials.get(&self.server.get_handle::<StandardMaterial>(path)?).cloned()
        })?;
        let back = if source.transform.determinant() < 0.0 { Face::Front } else { Face::Back };
        material.cull_mode = material.cull_mode.and(Some(back));

        // Parts are rigid, and Bevy cannot draw a skinned mesh without its joints.
        if meshes.get(&primitive.mesh)?.contains_attribute(Mesh::ATTRIBUTE_JOINT_INDEX) {
            let mut mesh = meshes.get_mut(&primitive.mesh)?;
            mesh.remove_attribute(Mesh::ATTRIBUTE_JOINT_INDEX);
            mesh.remove_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT);
        }
        Some((primitive.mesh.clone(), material))
    }
}

fn stage(content: &Content, file: &Path, memory: &EmbeddedAssetRegistry) -> Result<AssetPath<'static>> {
    let bytes = content.read_model_file(file, None)?;
    let document = gltf::Gltf::from_slice_without_validation(&bytes)?.document.into_json();
    let uris = document.buffers.into_iter().map(|buffer| buffer.uri);
    let mut named = Vec::new();
    for uri in uris.chain(document.images.into_iter().map(|image| image.uri)).flatten() {
        if !uri.starts_with("data:") {
            let uri = percent_encoding::percent_decode_str(&uri).decode_utf8()?.into_owned();
            let read = content.read_model_file(file, Some(&uri));
            let bytes = read.map_err(|error| format!("it names {uri:?}, which cannot be read: {error}"))?;
            named.push((uri, bytes));
        }
    }

    // Bevy caches by path, so the path changes with the contents. It keeps its folders for the sake of `../`.
    let root = PathBuf::from(format!("enfilade-models/{:016x}", FixedHasher.hash_one((&bytes, &named))));
    let folders: PathBuf = file.components().filter(|component| matches!(component, Component::Normal(_))).collect();
    let path = AssetPath::from_path_buf(root.join(folders)).with_source(EMBEDDED);
    for (uri, bytes) in named {
        let beside = path.resolve_embed_str(&uri)?;
        if !beside.path().starts_with(&root) {
            return Err(format!("it names {uri:?}, which is not a path from its own folder").into());
        }
        memory.insert_asset(PathBuf::new(), beside.path(), bytes);
    }
    memory.insert_asset(PathBuf::new(), path.path(), bytes);
    Ok(path)
}

//! Loads the materials of the glTF files that a pack names. Their triangles are the simulation's own, so Bevy's
//! loader sees none, and neither its limits nor the host's settings for it can change a hull's shape.
//!
//! Bevy reads only from its asset folder, and a pack may lie anywhere. So the materials are put in Bevy's in-memory
//! source and loaded from there.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use bevy::asset::io::embedded::{EMBEDDED, EmbeddedAssetRegistry};
use bevy::asset::{AssetPath, RecursiveDependencyLoadState};
use bevy::ecs::system::SystemParam;
use bevy::gltf::GltfAssetLabel;
use bevy::platform::collections::HashMap;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use enfilade_content::{Content, GltfMaterials, GltfMesh};

#[derive(Default)]
pub(super) struct Opened {
    /// `None` for a file that could not be read.
    files: HashMap<PathBuf, Option<File>>,
    /// The last battle's, kept so that a restart need not load them again.
    earlier: Vec<File>,
}

struct File {
    handle: Handle<Gltf>,
    /// The materials whose pictures cannot be had.
    lacking: BTreeMap<usize, String>,
}

#[derive(SystemParam)]
pub(super) struct GltfFiles<'w, 's> {
    opened: Local<'s, Opened>,
    server: Res<'w, AssetServer>,
    memory: Res<'w, EmbeddedAssetRegistry>,
}

impl GltfFiles<'_, '_> {
    /// Makes the next battle read the files again, since they may have been edited.
    pub fn forget(&mut self) {
        self.opened.earlier = self.opened.files.drain().filter_map(|(_, file)| file).collect();
    }

    /// Starts to load the file, if that has not begun.
    pub fn is_loading(&mut self, content: &Content, model: &Path) -> bool {
        let file = self.opened.files.entry_ref(model).or_insert_with(|| {
            let read = content.read_model_materials(model);
            let read = read.inspect_err(|error| warn!("{} is drawn in plain colours: {error}", model.display()));
            let GltfMaterials { text, lacking } = read.ok()?;
            if let Some(why) = lacking.values().next() {
                warn!("some of {} is drawn in plain colours: {why}", model.display());
            }
            // Bevy caches by path, so the path changes with the contents. The name is for its messages.
            let name = Path::new(model.file_name()?).with_extension("gltf");
            let path = PathBuf::from(format!("enfilade-models/{:016x}", FixedHasher.hash_one(&text))).join(name);
            self.memory.insert_asset(PathBuf::new(), &path, text.into_bytes());
            Some(File { handle: self.server.load(AssetPath::from_path_buf(path).with_source(EMBEDDED)), lacking })
        });
        file.as_ref().is_some_and(|file| {
            use RecursiveDependencyLoadState::{Failed, Loaded};
            !matches!(self.server.recursive_dependency_load_state(&file.handle), Loaded | Failed(_))
        })
    }

    /// A primitive's material, unless that failed to load.
    pub fn material(&self, source: &GltfMesh) -> Option<Handle<StandardMaterial>> {
        let file = self.opened.files.get(&source.file)?.as_ref()?;
        let label = match source.material {
            Some(index) if file.lacking.contains_key(&index) => return None,
            Some(index) => GltfAssetLabel::Material { index, is_scale_inverted: false },
            None => GltfAssetLabel::DefaultMaterial,
        };
        let path = file.handle.path().filter(|_| self.server.is_loaded_with_dependencies(&file.handle))?;
        self.server.get_handle(path.clone().with_label(format!("{label}/std")))
    }
}

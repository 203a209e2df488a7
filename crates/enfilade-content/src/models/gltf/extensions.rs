//! Which extensions a file may require.

use super::document::Document;

pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub(super) const VISIBILITY: &str = "KHR_node_visibility";
pub(super) const DRACO: &str = "KHR_draco_mesh_compression";
const READ: [&str; 3] = [INSTANCING, VISIBILITY, "KHR_mesh_quantization"];

/// An extension's name is a vendor, a scope and a feature. These leave a model's shape at rest as it is.
const SHAPELESS: [&str; 14] = [
    "materials",
    "texture",
    "techniques",
    "packing",
    "lights",
    "animation",
    "interactivity",
    "node_hoverability",
    "node_selectability",
    "audio",
    "physics",
    "implicit_shapes",
    "xmp",
    "structural_metadata",
];

pub(super) fn check(document: &Document) -> Result<(), String> {
    let is_met = |name: &str| {
        let scope = name.split_once('_').map_or("", |(_, scope)| scope);
        READ.contains(&name)
            || SHAPELESS.iter().any(|known| scope.starts_with(known))
            || document.paint_extensions.contains(name)
    };
    document.required.iter().find(|name| !is_met(name)).map_or(Ok(()), |name| Err(refusal(name)))
}

pub(super) fn refusal(name: &str) -> String {
    let what = if name.contains("compression") { "compression" } else { "that extension" };
    format!("it needs {name:.100}; export it again without {what}")
}

//! Turns, scales and recentres a glTF scene into a ship's frame.

use enfilade::limits::SIZE;
use enfilade::{Bounds, math};
use glam::{DMat3, DMat4, DVec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::GltfFile;
use crate::document::{Reader, Value};

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(inline)]
enum Axis {
    #[serde(rename = "+x", alias = "x", alias = "+X", alias = "X")]
    X,
    #[serde(rename = "-x", alias = "-X")]
    MinusX,
    #[serde(rename = "+y", alias = "y", alias = "+Y", alias = "Y")]
    Y,
    #[serde(rename = "-y", alias = "-Y")]
    MinusY,
    #[serde(rename = "+z", alias = "z", alias = "+Z", alias = "Z")]
    Z,
    #[serde(rename = "-z", alias = "-Z")]
    MinusZ,
}

impl Axis {
    fn vector(self) -> DVec3 {
        [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z][self as usize]
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Import {
    /// A `.glb` or `.gltf`, relative to the pack. Its nodes become parts, which `parts` may change or add to.
    pub file: Option<String>,
    /// With a `file`: scales it to this many metres along its nose.
    length: Option<f64>,
    /// In place of `length`: metres to each of the file's units. Default: 1.
    scale: Option<f64>,
    /// The file's axis that is the nose. Default: `+z`, as glTF says, which is -Y in Blender.
    nose: Option<Axis>,
    /// The file's axis that is the top. Default: `+y`, or `+z` if the nose is along Y.
    up: Option<Axis>,
    /// `true`, the default, puts the middle of the file's box at the origin; `"base"` puts the middle of its underside
    /// there, for a turret; `false` leaves it.
    // A switch or a word, so it is read from the tree.
    #[serde(rename = "recentre")]
    #[schemars(with = "Option<serde_json::Value>", extend("enum" = [true, false, "base"]))]
    _recentre: Option<serde::de::IgnoredAny>,
}

pub(super) struct Frame {
    /// From the scene's space to the ship's.
    pub transform: DMat4,
    /// In the scene's space. A node's own nose and top are these, turned with it.
    nose: DVec3,
    up: DVec3,
}

impl Frame {
    /// The ways that a node's nose and top point in the ship's frame.
    pub fn bearings(&self, node: DMat4) -> [DVec3; 2] {
        let placed = self.transform * node;
        [(self.nose, math::FORWARD), (self.up, DVec3::Y)]
            .map(|(own, flat)| placed.transform_vector3(own).normalize_or(flat))
    }
}

impl Import {
    pub(super) fn frame(&self, file: &GltfFile, table: &mut Reader, path: &str) -> Option<Frame> {
        let key = |key: &str| format!("{path}.{key}");
        let nose = self.nose.map_or(DVec3::Z, Axis::vector);
        let up = self.up.map_or(if nose.y == 0.0 { DVec3::Y } else { DVec3::Z }, Axis::vector);
        if nose.dot(up) != 0.0 {
            table.error(&key("up"), "must be another axis than `nose`");
            return None;
        }
        let turn = DMat4::from_mat3(DMat3::from_cols(nose.cross(up), up, -nose).transpose());
        let bounds = bounds(file, turn);
        let scale = match (self.length, self.scale) {
            (Some(_), Some(_)) => Err(("scale", "cannot be given with `length`")),
            (Some(_), None) if bounds.size().z == 0.0 => {
                Err(("length", "cannot be met: the model is flat along its nose"))
            }
            (Some(length), None) => Ok(("length", length, bounds.size().z)),
            (None, scale) => Ok(("scale", scale.unwrap_or(1.0), 1.0)),
        };
        let (name, given, unit) = scale.map_err(|(name, cause)| table.error(&key(name), cause)).ok()?;
        if !table.require_between(&key(name), given, 1.0 / SIZE, SIZE) {
            return None;
        }
        let recentre = table.get(&key("recentre")).map(|node| node.as_figure().unwrap_or_else(|| node.clone()));
        let centre = match recentre.as_ref().map(|node| &node.value) {
            None | Some(Value::Switch(true)) => bounds.centre(),
            Some(Value::Switch(false)) => DVec3::ZERO,
            Some(Value::Text(word)) if word == "base" => bounds.centre().with_y(bounds.min.y),
            Some(_) => {
                table.error(&key("recentre"), "must be true, false or \"base\"");
                return None;
            }
        };
        let transform = DMat4::from_scale(DVec3::splat(given / unit)) * DMat4::from_translation(-centre) * turn;
        Some(Frame { transform, nose, up })
    }
}

fn bounds(file: &GltfFile, turn: DMat4) -> Bounds {
    let positions = file.shown.iter().flatten().flat_map(|primitive| &primitive.positions);
    Bounds::of(positions.map(|&at| turn.transform_point3(at)))
}

//! Models: trees of parts, flattened for each ship type, and the tests that find where they are struck.

pub(crate) mod clearance;
mod def;
pub(crate) mod fitting;
mod geometry;
pub(crate) mod hull;
pub(crate) mod parts;
pub(crate) mod posed;
mod shapes;
pub(crate) mod tracks;

pub use def::{AttachmentDef, AttachmentKind, ModelDef, PartClass, PartDef};
pub use geometry::{Geometry, Surface};
pub use parts::{Attachment, Part};
pub use shapes::{Mesh, Section, ShapeDef};
pub use tracks::{Keyframe, TrackDef, TrackMode};

//! Models: bvhs of parts, flattened for each ship type, and the tests that find where they are struck.

mod clearance;
mod def;
mod geometry;
mod hull;
mod parts;
mod shapes;
mod tracks;

pub(crate) use self::clearance::*;
pub use self::def::*;
pub use self::geometry::*;
pub(crate) use self::hull::*;
pub use self::parts::*;
pub use self::shapes::*;
pub use self::tracks::*;

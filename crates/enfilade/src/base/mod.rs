//! What knows nothing of battles: maths, time, ids, random numbers, jobs and the BVH.

mod bvh;
mod error;
mod facing;
mod hash;
mod id_table;
mod ids;
mod jobs;
mod leptons;
pub mod limits;
pub mod math;
mod reuse;
mod rng;
mod time;

pub(crate) use self::bvh::*;
pub use self::error::*;
pub use self::facing::*;
pub(crate) use self::hash::*;
pub(crate) use self::id_table::*;
pub use self::ids::*;
pub use self::jobs::*;
pub(crate) use self::leptons::*;
pub use self::math::{Bounds, Pose};
pub(crate) use self::reuse::*;
pub(crate) use self::rng::*;
pub(crate) use self::time::*;

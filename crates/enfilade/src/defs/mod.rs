//! What a designer writes, and the read-only types that the catalog works out from it.

mod build;
mod catalog;
mod handling;
mod models;
mod rules;
mod ships;
mod skill;
mod terrain;
mod turrets;
mod weapons;

pub use self::catalog::*;
pub(crate) use self::handling::*;
pub use self::models::*;
pub use self::rules::*;
pub use self::ships::*;
pub use self::skill::*;
pub use self::terrain::*;
pub use self::turrets::*;
pub use self::weapons::*;

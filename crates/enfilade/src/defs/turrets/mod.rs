//! Turret types, and where they can point.

mod arcs;
mod def;
mod lines;
mod turret;

pub use self::def::*;
pub use self::turret::*;

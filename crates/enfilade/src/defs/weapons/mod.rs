//! A weapon is independent parts: a cost, a pattern, a delivery, whom it is for, and effects.

mod def;
mod payload;
mod projectile;
mod usage;
mod weapon;

pub use self::def::*;
pub use self::payload::*;
pub use self::projectile::*;
pub(crate) use self::usage::*;
pub use self::weapon::*;

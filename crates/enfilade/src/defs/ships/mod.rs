//! Ship types.

mod def;
mod kind;
mod mount;
mod power;
mod quadrants;
mod transit;

pub use self::def::*;
pub use self::kind::*;
pub use self::mount::*;
pub use self::power::*;
pub use self::quadrants::*;
pub use self::transit::*;

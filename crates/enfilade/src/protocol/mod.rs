//! What passes between a host and a world: commands in, and events, frames and statuses out.

mod commands;
mod devices;
mod events;
mod frame;
mod input;
mod orders;
mod relations;
mod repeats;
mod status;
mod transit;

pub use self::commands::*;
pub use self::devices::*;
pub use self::events::*;
pub use self::frame::*;
pub use self::input::*;
pub use self::orders::*;
pub use self::relations::*;
pub use self::repeats::*;
pub use self::status::*;
pub use self::transit::*;

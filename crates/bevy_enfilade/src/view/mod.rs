//! The camera, and what the looks make of the battle from there. Whatever draws or plays starts from these.

mod backdrop;
pub(crate) mod camera;
mod picture;
pub(crate) mod readiness;
pub(crate) mod scene;
mod settings;

pub use backdrop::{Backdrop, Planet};
pub use camera::{BattleCamera, Feedback};
pub(crate) use camera::{Viewpoint, Watching};
pub(crate) use picture::Gallery;
pub use readiness::Readiness;
pub use scene::BattleScene;
pub(crate) use scene::Stage;
pub use settings::DrawSettings;

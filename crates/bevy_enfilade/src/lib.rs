//! Enfilade's space combat, in a Bevy app.
//!
//! Add [`EnfiladePlugins`], insert a [`Battle`], and spawn a camera:
//!
//! ```no_run
//! # #[cfg(feature = "draw")]
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use bevy::prelude::*;
//! use bevy_enfilade::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((DefaultPlugins, EnfiladePlugins)).insert_resource(Battle::load("skirmish")?);
//! app.world_mut().spawn((BattleCamera::default(), WorldPose::looking([300.0, 80.0, 0.0], [0.0; 3])));
//! app.run();
//! # Ok(())
//! # }
//! # #[cfg(not(feature = "draw"))]
//! # fn main() {}
//! ```
//!
//! - The [`Battle`] is the engine's world: give it commands, and ask it questions.
//! - What happens in it arrives as [`BattleEvent`] messages.
//! - Each ship has an entity with a [`Ship`]. An entity of your own becomes one with [`Enlist`], and keeps its own
//!   flight model with [`HostDriven`] and its own art with [`OwnHull`].
//! - [`BattleFrame`] is the battle blended between ticks, for cameras and HUDs. [`Playback`] pauses and slows it.
//! - [`EnfiladeSystems`] says when all of this runs.
//!
//! With `default-features = false` the crate only simulates, and `MinimalPlugins` is enough.

mod battle;
#[cfg(feature = "draw")]
mod draw;
#[cfg(feature = "draw")]
mod effects;
mod footage;
mod frame;
#[cfg(feature = "draw")]
mod hulls;
#[cfg(feature = "live")]
mod live;
mod origin;
mod rollback;
mod ships;
mod simulation;
#[cfg(feature = "draw")]
mod sky;
#[cfg(feature = "sound")]
mod sound;
#[cfg(feature = "draw")]
mod view;

use bevy::app::{PluginGroup, PluginGroupBuilder};
pub use prelude::*;
pub use {enfilade, enfilade_content, enfilade_looks};

/// The plugins, resources and components.
pub mod prelude {
    pub use crate::EnfiladePlugins;
    pub use crate::battle::Battle;
    pub use crate::footage::Footage;
    pub use crate::frame::BattleFrame;
    #[cfg(feature = "live")]
    pub use crate::live::{LiveEdit, LivePlugin, MistakePanel, Reloaded};
    pub use crate::origin::{Origin, OriginAnchor, WorldPose};
    pub use crate::ships::FramePlugin;
    pub use crate::ships::driven::HostDriven;
    pub use crate::ships::enlist::{Enlist, EnlistRefused};
    pub use crate::ships::entities::{DespawnWithShip, Ship, ShipEntities};
    pub use crate::ships::host::{OwnHull, Pilot, TakenOver};
    pub use crate::simulation::{BattleEvent, EnfiladeSystems, Playback, SimulationPlugin};
    #[cfg(feature = "sound")]
    pub use crate::sound::SoundPlugin;
    #[cfg(feature = "draw")]
    pub use crate::{
        draw::{DrawPlugin, Land},
        hulls::Hull,
        ships::meshes::{HullFromMeshes, shape_from_mesh},
        sky::SkyPlugin,
        view::{Backdrop, BattleCamera, BattleScene, DrawSettings, Feedback, Planet, Readiness},
    };
}

/// [`SimulationPlugin`] and [`FramePlugin`] and, as the features allow, `DrawPlugin`, `SkyPlugin`, `LivePlugin` and
/// `SoundPlugin`.
///
/// Add it after Bevy's own plugins. Those that draw or play do nothing in an app that lacks Bevy's means to.
pub struct EnfiladePlugins;

impl PluginGroup for EnfiladePlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>().add(SimulationPlugin).add(FramePlugin);
        #[cfg(feature = "draw")]
        let group = group.add(DrawPlugin).add(SkyPlugin);
        #[cfg(feature = "live")]
        let group = group.add(LivePlugin);
        #[cfg(feature = "sound")]
        let group = group.add(SoundPlugin);
        group
    }
}

//! What a window and a picture have in common.

use bevy::app::PluginGroupBuilder;
use bevy::camera::RenderTarget;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;

use crate::args::Args;
use crate::canvas::CanvasPlugin;
use crate::sortie::Sortie;
use crate::stage::{Screen, Stage};
use crate::tape::Tape;
use crate::{camera, clock, hud, inspector, menu, notices, reel, sky, timeline, umpire};

/// Bevy's own plugins, which say nothing unless something is wrong or `RUST_LOG` asks.
pub fn engine() -> PluginGroupBuilder {
    let filter = "bevy_enfilade=warn".to_owned();
    DefaultPlugins.set(LogPlugin { level: Level::ERROR, filter, ..default() })
}

/// Adds everything that shows a battle. None of it changes the battle.
pub fn show(app: &mut App, args: &Args, sortie: Sortie, target: RenderTarget) -> Result<(), String> {
    let stages = (Stage::Input, Stage::Act, Stage::Camera, Stage::Instruments, Stage::Overlays, Stage::Present);
    app.configure_sets(Update, stages.chain())
        .insert_resource(Screen(target))
        .insert_resource(camera::View::new(args))
        .insert_resource(hud::Hud { shown: !args.no_hud })
        .insert_resource(inspector::Inspector { shown: args.inspector })
        .insert_resource(menu::Menu::at(args.menu))
        .insert_resource(notices::Notices::new(args.log))
        .insert_resource(Tape::new(args.record.clone()))
        .init_resource::<clock::Clock>()
        .add_plugins((CanvasPlugin, umpire::plugin, camera::plugin, hud::plugin, inspector::plugin))
        .add_plugins((menu::plugin, notices::plugin, reel::plugin, sky::plugin, timeline::plugin));
    umpire::begin(sortie, app.world_mut(), args.follow.as_deref())
}

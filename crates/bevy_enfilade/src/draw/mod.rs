//! Turns the frame and its events into what is seen from the camera.

mod land;
mod lights;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
pub use land::Land;

use crate::simulation::EnfiladeSystems;
use crate::view::{BattleCamera, BattleScene, DrawSettings, Feedback, Readiness, Stage, Viewpoint};
use crate::view::{camera, readiness, scene};
use crate::{effects, hulls, ships};

/// Draws hulls, shots, effects and their lights, as seen from the [`BattleCamera`].
pub struct DrawPlugin;

impl Plugin for DrawPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<DrawSettings>()
            .init_resource::<BattleScene>()
            .init_resource::<Feedback>()
            .init_resource::<Readiness>()
            .init_resource::<Stage>()
            .init_resource::<Viewpoint>()
            .init_resource::<effects::Distance>()
            .add_systems(First, camera::steady)
            .add_systems(
                FixedPostUpdate,
                (
                    ships::meshes::make_types
                        .run_if(resource_exists::<Assets<Mesh>>)
                        .before(ships::enlist::enlist)
                        .in_set(EnfiladeSystems::Prepare),
                    scene::observe
                        .run_if(any_with_component::<BattleCamera>)
                        .after(crate::simulation::publish)
                        .in_set(EnfiladeSystems::Publish),
                ),
            )
            // Bevy finds new meshes and materials in the same frame only if they are made before its asset events.
            .configure_sets(PostUpdate, EnfiladeSystems::Place.after(CameraUpdateSystems))
            .configure_sets(PostUpdate, EnfiladeSystems::Sound.before(AssetEventSystems))
            .add_systems(
                PostUpdate,
                (
                    camera::find_viewpoint,
                    scene::observe_footage.run_if(crate::frame::shows_footage),
                    scene::compose,
                    camera::shake,
                    lights::shine,
                )
                    .chain()
                    .in_set(EnfiladeSystems::Draw),
            );
        if can_draw(app) {
            app.init_resource::<hulls::Models>()
                .add_plugins((effects::plugin, hulls::cut::plugin, readiness::plugin))
                .add_systems(
                    PostUpdate,
                    (land::lay, hulls::choose, hulls::pose).chain().after(lights::shine).in_set(EnfiladeSystems::Draw),
                );
        }
    }
}

/// Cargo may turn `draw` on for a server that shares a workspace with its client.
pub(crate) fn can_draw(app: &App) -> bool {
    app.is_plugin_added::<PbrPlugin>()
}

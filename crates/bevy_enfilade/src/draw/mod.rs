//! Turns the frame and its events into what is seen from the camera.

mod camera;
mod land;
mod lights;
mod picture;
mod readiness;
mod scene;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
pub use camera::BattleCamera;
pub(crate) use camera::Viewpoint;
pub use land::Land;
pub(crate) use picture::Gallery;
pub use readiness::Readiness;
pub(crate) use scene::Stage;
pub use scene::{BattleScene, Feedback};

use crate::{EnfiladeSystems, effects, hulls, ships};

/// Draws hulls, shots, effects and their lights, as seen from the [`BattleCamera`].
pub struct DrawPlugin;

/// How much is drawn. None of it changes the battle, and it can be changed at any time.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct DrawSettings {
    /// The looks of the games that the engine's rules come from, without their improvements.
    pub original: bool,
    /// The most shots, flashes and explosions that cast light. The nearest are kept. Default: 32.
    pub lights: usize,
    /// The most particles alive at once.
    pub particles: usize,
    /// The most ships that are drawn whole. Those largest on screen are kept, and the rest are specks. Default: 300.
    pub hulls: usize,
    /// The sun casts shadows. Default: yes.
    pub shadows: bool,
    /// The rings and segments of gates' and warps' tunnels. Default: high.
    pub tunnel_detail: enfilade_looks::TunnelDetail,
    /// A ride between gates and a collapse flash the whole picture. Default: yes.
    pub screen_flashes: bool,
}

impl DrawSettings {
    /// The looks' options that follow from these.
    pub fn options(&self) -> enfilade_looks::Options {
        enfilade_looks::Options {
            original: self.original,
            light_budget: self.lights,
            particle_budget: self.particles,
            tunnel_detail: self.tunnel_detail,
            screen_flashes: self.screen_flashes,
            ..default()
        }
    }
}

impl Default for DrawSettings {
    fn default() -> Self {
        let looks = enfilade_looks::Options::default();
        Self {
            original: false,
            lights: looks.light_budget,
            particles: looks.particle_budget,
            hulls: 300,
            shadows: true,
            tunnel_detail: looks.tunnel_detail,
            screen_flashes: looks.screen_flashes,
        }
    }
}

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

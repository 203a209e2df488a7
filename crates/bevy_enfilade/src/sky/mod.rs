//! The sky, and the light that it gives.

mod daylight;
mod nebula;
mod noise;
mod stars;

use bevy::light::{CascadeShadowConfigBuilder, Skybox};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use crate::draw::Land;
use crate::effects::{Distance, Globe};
use crate::simulation::EnfiladeSystems;
use crate::view::{Backdrop, BattleCamera, DrawSettings, Readiness};

/// Gives the [`BattleCamera`] stars, a nebula, a planet and a sun, and lights the scene by them. A battle that
/// has ground gets daylight and haze instead. It needs the `DrawPlugin`.
///
/// Leave it out if your game has a sky and lights of its own.
pub struct SkyPlugin;

impl Plugin for SkyPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Backdrop>();
        if crate::draw::can_draw(app) && app.is_plugin_added::<crate::draw::DrawPlugin>() {
            let systems = (paint, cast_shadows).chain().after(crate::hulls::pose).in_set(EnfiladeSystems::Draw);
            app.add_systems(Startup, raise_sun).add_systems(PostUpdate, systems);
        }
    }
}

#[derive(Component)]
struct Sun;

fn raise_sun(mut commands: Commands) {
    // The cascades suit a fighter just ahead, a capital ship alongside, and one across the battle.
    let reach = CascadeShadowConfigBuilder {
        num_cascades: 4,
        first_cascade_far_bound: 60.0,
        maximum_distance: 4000.0,
        ..default()
    };
    commands.spawn((Sun, DirectionalLight { illuminance: Backdrop::SUNLIGHT, ..default() }, reach.build()));
}

fn cast_shadows(settings: Res<DrawSettings>, mut sun: Single<&mut DirectionalLight, With<Sun>>) {
    if sun.shadow_maps_enabled != settings.shadows {
        sun.shadow_maps_enabled = settings.shadows;
    }
}

#[derive(Default)]
struct Easel {
    /// What is painted, and whether that is by day.
    backdrop: Option<(Backdrop, bool)>,
    painting: Option<Task<nebula::Painting>>,
    hung: Option<(Skybox, EnvironmentMapLight)>,
    /// It has put haze on the camera.
    is_hazy: bool,
}

fn paint(
    mut commands: Commands,
    (backdrop, readiness, land): (Res<Backdrop>, Res<Readiness>, Query<(), With<Land>>),
    cameras: Query<(Entity, Has<Skybox>), With<BattleCamera>>,
    mut sun: Single<(&mut DirectionalLight, &mut Transform), With<Sun>>,
    mut images: ResMut<Assets<Image>>,
    mut distance: ResMut<Distance>,
    mut easel: Local<Easel>,
) {
    let painted = easel.painting.as_mut().and_then(check_ready);
    let is_new = painted.is_some();
    if let (Some(painting), Some((backdrop, is_day))) = (painted, easel.backdrop) {
        easel.painting = None;
        let light = images.add(painting.light);
        let sky = Skybox { image: Some(images.add(painting.sky)), brightness: nebula::SKY_BRIGHTNESS, ..default() };
        let intensity = nebula::LIGHT_BRIGHTNESS;
        easel.hung = Some((
            sky,
            EnvironmentMapLight { diffuse_map: light.clone(), specular_map: light, intensity, ..default() },
        ));
        distance.stars = painting.stars;
        distance.planet = backdrop.planet.filter(|_| !is_day).map(|planet| Globe {
            toward: planet.toward.normalize_or(Vec3::NEG_Y),
            radius: planet.radius.clamp(0.01, 60.0).to_radians().sin(),
            toward_sun: backdrop.toward_sun(),
            colour: planet.colour.to_linear().to_vec3(),
        });
        sun.0.color = backdrop.sunlight;
        *sun.1 = Transform::default().looking_to(-backdrop.toward_sun(), Vec3::Y);
    }
    let haze = easel.backdrop.filter(|(_, is_day)| *is_day).map(|(backdrop, _)| daylight::haze(&backdrop));
    let clears = is_new && std::mem::replace(&mut easel.is_hazy, haze.is_some());
    let (backdrop, is_day) = (*backdrop, !land.is_empty());
    if easel.painting.is_none() && easel.backdrop != Some((backdrop, is_day)) {
        easel.backdrop = Some((backdrop, is_day));
        let paint = if is_day { daylight::paint } else { nebula::paint };
        easel.painting = Some(AsyncComputeTaskPool::get().spawn(async move { paint(&backdrop) }));
    }
    if is_new || easel.painting.is_some() {
        readiness.hold();
    }
    for (camera, has_sky) in &cameras {
        if let Some(hung) = easel.hung.as_ref().filter(|_| is_new || !has_sky) {
            commands.entity(camera).insert(hung.clone());
            match haze.clone() {
                Some(haze) => _ = commands.entity(camera).insert(haze),
                None if clears => _ = commands.entity(camera).remove::<DistanceFog>(),
                None => {}
            }
        }
    }
}

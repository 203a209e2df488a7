//! The sky, and the light that it gives.

mod daylight;
mod nebula;
mod noise;
mod stars;

use bevy::light::{CascadeShadowConfigBuilder, Skybox};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use enfilade_looks::BackdropDef;

use crate::effects::{Distance, Globe};
use crate::{BattleCamera, DrawSettings, EnfiladeSystems, Land, Readiness};

/// Gives the [`BattleCamera`] stars, a nebula, a planet and a sun, and lights the scene by them. A battle that
/// has ground gets daylight and haze instead. It needs the `DrawPlugin`.
///
/// Leave it out if your game has a sky and lights of its own.
pub struct SkyPlugin;

/// What the sky looks like. Change it at any time: the old sky stays up while the new one is made.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Backdrop {
    /// Picks the stars, and the shapes of the clouds.
    pub seed: u32,
    /// The way to the sun.
    pub sun: Vec3,
    /// The sun's colour.
    pub sunlight: Color,
    /// The colours of the nebula, which also tint the shaded sides of hulls. Black leaves only stars.
    pub nebula: [Color; 2],
    /// A planet in the distance.
    pub planet: Option<Planet>,
    /// Over ground: the colour of the sky overhead.
    pub air: Color,
    /// Over ground: the colours of its valleys, its heights and its steep slopes.
    pub soil: [Color; 3],
}

/// A gas giant in the sky, which nothing can reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planet {
    /// The way to it.
    pub toward: Vec3,
    /// Degrees from its middle to its edge, up to 60.
    pub radius: f32,
    /// The colour of its bands and its air.
    pub colour: Color,
}

impl Backdrop {
    /// The sun's illuminance in lux, which suits Bevy's default exposure. Shots' lights are set against it.
    pub const SUNLIGHT: f32 = 5500.0;

    fn toward_sun(&self) -> Vec3 {
        self.sun.normalize_or(Vec3::Y)
    }
}

impl Default for Backdrop {
    fn default() -> Self {
        Self {
            seed: 1,
            sun: Vec3::new(0.72, 0.58, 0.3),
            sunlight: Color::srgb(1.0, 0.95, 0.87),
            nebula: [Color::srgb(0.2, 0.55, 0.9), Color::srgb(0.9, 0.35, 0.4)],
            planet: Some(Planet {
                toward: Vec3::new(0.5, -0.42, -0.76),
                radius: 17.0,
                colour: Color::srgb(0.3, 0.5, 0.68),
            }),
            air: Color::linear_rgb(0.11, 0.3, 0.75),
            soil: enfilade_looks::SOIL.map(|linear| LinearRgba::from_vec3(linear).into()),
        }
    }
}

impl From<&BackdropDef> for Backdrop {
    fn from(def: &BackdropDef) -> Self {
        let (usual, colour) = (Self::default(), |linear| Color::from(LinearRgba::from_vec3(linear)));
        Self {
            seed: def.seed,
            sun: def.sun.unwrap_or(usual.sun),
            sunlight: def.sunlight.map_or(usual.sunlight, colour),
            nebula: def.nebula.map_or(usual.nebula, |pair| pair.map(colour)),
            planet: def.planet.map(|it| Planet { toward: it.toward, radius: it.radius, colour: colour(it.colour) }),
            air: def.air.map_or(usual.air, colour),
            soil: def.soil.map_or(usual.soil, |soil| soil.map(colour)),
        }
    }
}

impl Plugin for SkyPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Backdrop>();
        if crate::draw::can_draw(app) && app.is_plugin_added::<crate::DrawPlugin>() {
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

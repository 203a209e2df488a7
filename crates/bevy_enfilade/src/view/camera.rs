//! The camera that the battle is drawn for.

use bevy::camera::Hdr;
use bevy::pbr::ScreenSpaceTransmission;
use bevy::post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::extract_component::ExtractComponent;
use bevy::render::view::{ColorGrading, ColorGradingGlobal};
use enfilade::ShipId;

use crate::origin::{Origin, OriginAnchor};

/// The camera that shots, effects and the sky are drawn for, and that sounds are heard from. Have one at a time.
///
/// It brings `Camera3d`, HDR, bloom, grading, transmission for a model's glass, and a projection that suits space.
/// Spawn it with your own to replace them.
///
/// Give it a [`WorldPose`](crate::WorldPose) and the [`Origin`] follows it, so that nothing near it ever jitters.
/// Or place it by its `Transform`, under a parent if you like, and the origin stays still.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Camera3d, Hdr, Bloom = BLOOM, Projection = lens(), ColorGrading = grading(), ScreenSpaceTransmission)]
#[require(OriginAnchor, Unshaken, Watching)]
pub struct BattleCamera {
    /// The ship that it sits in, whose hull is hidden.
    pub cockpit: Option<ShipId>,
    /// The ship whose shake, tint, rumble and engine are felt. Default: the `cockpit`'s.
    pub pilot: Option<ShipId>,
    /// Scales the shake, which is added to its `Transform` only while the frame is drawn. Default: 1.
    pub shake: f32,
}

impl Default for BattleCamera {
    fn default() -> Self {
        Self { cockpit: None, pilot: None, shake: 1.0 }
    }
}

/// Only what is brighter than a sunlit hull blooms, so hulls and stars stay crisp.
const BLOOM: Bloom = Bloom {
    intensity: 0.28,
    low_frequency_boost: 0.4,
    prefilter: BloomPrefilter { threshold: 0.55, threshold_softness: 0.6 },
    composite_mode: BloomCompositeMode::Additive,
    ..Bloom::NATURAL
};
const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_3;

fn lens() -> Projection {
    Projection::Perspective(PerspectiveProjection { fov: FIELD_OF_VIEW, near: 0.1, far: 1e9, ..default() })
}

/// Bevy's tone mapping drains bright colours, and a shot's colour says whose it is.
fn grading() -> ColorGrading {
    ColorGrading { global: ColorGradingGlobal { post_saturation: 1.15, ..default() }, ..default() }
}

/// Marks the view that effects are drawn in.
#[derive(Component, Clone, Copy, Default, ExtractComponent)]
#[extract_app(RenderApp)]
pub(crate) struct Watching;

/// The camera's rotation before this frame's shake.
#[derive(Component, Default)]
pub(crate) struct Unshaken(Option<Quat>);

/// The [`BattleCamera`], as the looks know it.
#[derive(Resource, Default)]
pub(crate) struct Viewpoint {
    pub camera: Option<enfilade_looks::Camera>,
    pub cockpit: Option<ShipId>,
}

pub(crate) fn find_viewpoint(
    cameras: Query<(Entity, &BattleCamera, &Camera, &Projection)>,
    transforms: TransformHelper,
    origin: Res<Origin>,
    mut viewpoint: ResMut<Viewpoint>,
) {
    if cameras.iter().len() > 1 {
        warn_once!("there is more than one BattleCamera, and effects are right for only one of them");
    }
    *viewpoint = cameras.iter().next().map_or_else(Viewpoint::default, |(entity, own, camera, projection)| {
        let transform = transforms.compute_global_transform(entity).unwrap_or_default().compute_transform();
        let usual = enfilade_looks::Camera::default();
        let camera = enfilade_looks::Camera {
            pose: origin.pose(&transform),
            fov: if let Projection::Perspective(lens) = projection { lens.fov } else { FIELD_OF_VIEW },
            viewport: camera.physical_viewport_size().map_or(usual.viewport, |size| size.max(UVec2::ONE).as_vec2()),
            player: own.pilot.or(own.cockpit),
            in_cockpit: own.cockpit.is_some(),
        };
        Viewpoint { camera: Some(camera), cockpit: own.cockpit }
    });
}

pub(crate) fn shake(feedback: Res<Feedback>, mut cameras: Query<(&BattleCamera, &mut Transform, &mut Unshaken)>) {
    for (camera, mut transform, mut unshaken) in &mut cameras {
        if feedback.jolt != Quat::IDENTITY {
            unshaken.0 = Some(transform.rotation);
            transform.rotation *= Quat::from_scaled_axis(feedback.jolt.to_scaled_axis() * camera.shake);
        }
    }
}

pub(crate) fn steady(mut cameras: Query<(&mut Transform, &mut Unshaken)>) {
    for (mut transform, mut unshaken) in &mut cameras {
        if let Some(rotation) = unshaken.0.take() {
            transform.rotation = rotation;
        }
    }
}

/// What the camera's [`pilot`](crate::BattleCamera::pilot) feels. The tint and the rumble are yours to pass on.
#[derive(Resource, Clone, Copy, Debug, Default, Deref)]
pub struct Feedback(pub enfilade_looks::Feedback);

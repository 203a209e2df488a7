//! Lends Bevy's point lights to the nearest shots, flashes and explosions.

use std::f32::consts::PI;

use bevy::prelude::*;

use crate::origin::Origin;
use crate::view::{Backdrop, BattleScene, Viewpoint};

#[derive(Component)]
pub(super) struct Lent;

pub(super) fn shine(
    mut commands: Commands,
    scene: Res<BattleScene>,
    viewpoint: Res<Viewpoint>,
    origin: Res<Origin>,
    mut pool: Query<(&mut PointLight, &mut Transform, &mut Visibility), With<Lent>>,
) {
    let eye = viewpoint.camera.map_or(Vec3::ZERO, |camera| origin.to_render(camera.pose.position));
    let mut wanted = scene.lights.iter().map(|light| {
        let lamp = PointLight {
            color: LinearRgba::from_vec3(light.colour).into(),
            intensity: light.intensity * 4.0 * PI * (light.reach / 3.0).powi(2) * Backdrop::SUNLIGHT,
            range: light.reach,
            // A point would burn a white spot on the hull that it touches.
            radius: light.reach / 20.0,
            ..default()
        };
        (lamp, Transform::from_translation(eye + light.position))
    });
    for (mut lamp, mut transform, mut visibility) in &mut pool {
        let next = wanted.next();
        visibility.set_if_neq(if next.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some(next) = next {
            (*lamp, *transform) = next;
        }
    }
    for light in wanted {
        commands.spawn((Lent, light));
    }
}

//! The bridge between the engine's `f64` world and Bevy's `f32` transforms.

use bevy::math::DVec3;
use bevy::prelude::*;
use enfilade::Pose;

/// The point of the engine's world that lies at Bevy's origin.
///
/// It stays where you put it, unless an entity has both a [`WorldPose`] and an [`OriginAnchor`].
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Origin(pub DVec3);

impl Origin {
    /// Where Bevy draws a point of the world.
    pub fn to_render(&self, point: DVec3) -> Vec3 {
        (point - self.0).as_vec3()
    }

    /// The point of the world that Bevy draws here.
    pub fn to_world(&self, point: Vec3) -> DVec3 {
        self.0 + point.as_dvec3()
    }

    /// The transform that draws something at this pose.
    pub fn transform(&self, pose: Pose) -> Transform {
        Transform::from_translation(self.to_render(pose.position)).with_rotation(pose.rotation.as_quat())
    }

    /// The pose of something that is drawn with this transform.
    pub fn pose(&self, transform: &Transform) -> Pose {
        Pose { position: self.to_world(transform.translation), rotation: transform.rotation.as_dquat().normalize() }
    }

    /// Moves and turns a transform, and leaves its scale.
    pub(crate) fn put(&self, pose: Pose, transform: &mut Mut<Transform>) {
        let scale = transform.scale;
        transform.set_if_neq(self.transform(pose).with_scale(scale));
    }
}

/// An entity's place in the engine's world. Its `Transform` is written from this, so it should have no parent.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq)]
#[require(Transform)]
pub struct WorldPose(pub Pose);

impl WorldPose {
    /// At one point, upright, and facing another.
    pub fn looking(from: impl Into<DVec3>, at: impl Into<DVec3>) -> Self {
        let position = from.into();
        let way = (at.into() - position).normalize_or(enfilade::math::FORWARD);
        Self(Pose { position, rotation: enfilade::math::facing(way, DVec3::Y) })
    }
}

/// The [`Origin`] follows this entity while it has a [`WorldPose`]. A `BattleCamera` brings one.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct OriginAnchor;

pub(crate) fn follow_anchor(anchors: Query<&WorldPose, With<OriginAnchor>>, mut origin: ResMut<Origin>) {
    if let Some(anchor) = anchors.iter().next() {
        origin.set_if_neq(Origin(anchor.position));
    }
}

pub(crate) fn place(origin: Res<Origin>, mut placed: Query<(&WorldPose, &mut Transform)>) {
    for (pose, mut transform) in &mut placed {
        origin.put(pose.0, &mut transform);
    }
}

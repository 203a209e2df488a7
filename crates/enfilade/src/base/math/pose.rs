//! A place and an orientation.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::FORWARD;

/// A place and an orientation, relative to the world, a ship or a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Metres.
    pub position: DVec3,
    /// A unit quaternion.
    pub rotation: DQuat,
}

impl Pose {
    /// At the origin, unturned.
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    /// At a place, unturned.
    pub const fn at(position: DVec3) -> Self {
        Self { position, rotation: DQuat::IDENTITY }
    }

    /// The way it points.
    #[inline]
    pub fn forward(&self) -> DVec3 {
        self.rotation * FORWARD
    }

    /// Takes a point from this frame to the outer one.
    #[inline]
    pub fn to_outer(&self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }

    /// Takes a point from the outer frame to this one.
    #[inline]
    pub fn to_inner(&self, point: DVec3) -> DVec3 {
        self.rotation.conjugate() * (point - self.position)
    }

    /// Takes a pose from this frame to the outer one.
    #[inline]
    pub fn then(&self, inner: &Self) -> Self {
        Self { position: self.to_outer(inner.position), rotation: self.rotation * inner.rotation }
    }

    /// The pose that undoes this one.
    pub fn inverse(&self) -> Self {
        Self { position: self.to_inner(DVec3::ZERO), rotation: self.rotation.conjugate() }
    }

    /// The pose a fraction of the way to another.
    #[inline]
    pub fn blend(&self, to: &Self, fraction: f64) -> Self {
        let position = self.position + (to.position - self.position) * fraction;
        let rotation =
            if self.rotation == to.rotation { to.rotation } else { self.rotation.lerp(to.rotation, fraction) };
        Self { position, rotation }
    }
}

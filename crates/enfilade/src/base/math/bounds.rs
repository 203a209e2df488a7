//! Axis-aligned boxes.

use glam::DVec3;

use super::pose::Pose;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("AABB"))]
pub struct Bounds {
    /// The least corner.
    pub min: DVec3,
    /// The greatest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The box that holds nothing.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The smallest box that holds these points.
    #[inline]
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
    }

    /// Whether it holds nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with each face moved outward.
    #[inline]
    pub fn widened(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub(crate) fn holds(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & self.max.cmpge(other.min)).all()
    }

    /// Its middle, or the origin if it is empty.
    #[inline]
    pub fn centre(&self) -> DVec3 {
        if self.is_empty() { DVec3::ZERO } else { (self.min + self.max) * 0.5 }
    }

    /// Its width, height and length.
    #[inline]
    pub fn size(&self) -> DVec3 {
        (self.max - self.min).max(DVec3::ZERO)
    }

    /// The box that holds this one once it is moved to a pose.
    pub fn moved(&self, pose: &Pose) -> Self {
        if self.is_empty() {
            return *self;
        }
        let corner = |bits: u8| DVec3::select([bits & 1 != 0, bits & 2 != 0, bits & 4 != 0].into(), self.max, self.min);
        Self::of((0..8).map(|bits| pose.to_outer(corner(bits))))
    }

    /// The axis of the face that a point on the box is on, given the point's offset from the centre.
    pub(crate) fn face_axis(&self, offset: DVec3) -> usize {
        (offset.abs() - self.size() / 2.0).max_position()
    }

    #[inline]
    pub(crate) fn contains(&self, point: DVec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}

//! The four sides of a ship.

use std::ops::{Index, IndexMut};

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A side of a ship. Height plays no part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quadrant {
    /// Toward -X.
    Left,
    /// Toward +X.
    Right,
    /// Toward the nose.
    Fore,
    /// Toward the tail.
    Aft,
}

impl Quadrant {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Fore, Self::Aft];

    /// The side that a point in the ship's frame is on, given the size of the hull's box.
    pub fn of(point: DVec3, hull_size: DVec3) -> Self {
        // Cross-multiplied, so that a flat hull divides by nothing.
        if (point.x * hull_size.z).abs() <= (point.z * hull_size.x).abs() {
            if point.z < 0.0 { Self::Fore } else { Self::Aft }
        } else if point.x > 0.0 {
            Self::Right
        } else {
            Self::Left
        }
    }
}

/// A figure for each side of a ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quadrants {
    /// Toward -X.
    pub left: f64,
    /// Toward +X.
    pub right: f64,
    /// Toward the nose.
    pub fore: f64,
    /// Toward the tail.
    pub aft: f64,
}

impl Quadrants {
    /// The same on every side.
    pub const fn all(value: f64) -> Self {
        Self { left: value, right: value, fore: value, aft: value }
    }

    /// Each figure, changed alike.
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { left: change(self.left), right: change(self.right), fore: change(self.fore), aft: change(self.aft) }
    }

    /// The least of the four.
    pub fn min(self) -> f64 {
        self.left.min(self.right).min(self.fore).min(self.aft)
    }

    /// All four together.
    pub fn sum(self) -> f64 {
        self.left + self.right + self.fore + self.aft
    }
}

impl Index<Quadrant> for Quadrants {
    type Output = f64;

    fn index(&self, quadrant: Quadrant) -> &f64 {
        [&self.left, &self.right, &self.fore, &self.aft][quadrant as usize]
    }
}

impl IndexMut<Quadrant> for Quadrants {
    fn index_mut(&mut self, quadrant: Quadrant) -> &mut f64 {
        match quadrant {
            Quadrant::Left => &mut self.left,
            Quadrant::Right => &mut self.right,
            Quadrant::Fore => &mut self.fore,
            Quadrant::Aft => &mut self.aft,
        }
    }
}

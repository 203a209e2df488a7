//! Power, shared among shields, guns and engines.

use glam::DVec2;
use serde::{Deserialize, Serialize};

const HALF_ROOT_3: f64 = 0.866_025_403_784_438_6;
const ANCHORS: [DVec2; 3] = [DVec2::Y, DVec2::new(HALF_ROOT_3, -0.5), DVec2::new(-HALF_ROOT_3, -0.5)];

/// A point on a disc of radius 1. Shields are at the top, guns at the lower right and engines at the lower left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Power(pub DVec2);

/// What a fraction of the power multiplies: 0.5 with none, 1 with a third and 1.5 with all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PowerFactors {
    /// On shield recharge.
    pub shields: f64,
    /// On gun recharge and a nova's charging.
    pub guns: f64,
    /// On cruising speed.
    pub engines: f64,
}

impl Power {
    /// A third each.
    pub const EVEN: Self = Self(DVec2::ZERO);
    /// Nearly all to the shields.
    pub const SHIELDS: Self = Self::preset(0.699, 61.98);
    /// Nearly all to the guns.
    pub const GUNS: Self = Self::preset(54.17, -30.32);
    /// Nearly all to the engines.
    pub const ENGINES: Self = Self::preset(-55.79, -27.94);

    const fn preset(x: f64, y: f64) -> Self {
        Self(DVec2::new(x / 64.0, y / 64.0))
    }

    /// What this setting gives each system. A point off the disc counts as the nearest on it.
    pub fn factors(self) -> PowerFactors {
        if self == Self::EVEN {
            return PowerFactors { shields: 1.0, guns: 1.0, engines: 1.0 };
        }
        let point = self.0.clamp_length_max(1.0);
        let reaches = ANCHORS.map(|anchor| {
            let along = point.dot(anchor);
            along + (along * along - point.length_squared() + 1.0).max(0.0).sqrt()
        });
        let total: f64 = reaches.iter().sum();
        let [shields, guns, engines] = reaches.map(|reach| (1.75 - 0.75 * reach / total) * reach / total + 0.5);
        PowerFactors { shields, guns, engines }
    }
}

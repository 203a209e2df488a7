//! Paints the sky of a planet, for a battle that has ground.

use bevy::prelude::*;

use super::nebula::{Painting, SKY_BRIGHTNESS, cube};
use super::noise::cloudy;
use crate::effects::Point;
use crate::view::Backdrop;

/// What a luminance of 1 comes to at Bevy's default exposure.
const EXPOSURE: f32 = 0.001;
/// Metres through which the air hides all but a third of what lies beyond.
const VISIBILITY: f32 = 2600.0;

struct Day {
    seed: u32,
    zenith: Vec3,
    sun: Vec3,
    sunlight: Vec3,
    soil: Vec3,
}

impl From<&Backdrop> for Day {
    fn from(backdrop: &Backdrop) -> Self {
        let linear = |colour: Color| colour.to_linear().to_vec3();
        Self {
            seed: backdrop.seed,
            zenith: linear(backdrop.air),
            sun: backdrop.toward_sun(),
            sunlight: linear(backdrop.sunlight),
            soil: linear(backdrop.soil[0]).midpoint(linear(backdrop.soil[1])),
        }
    }
}

pub(super) fn paint(backdrop: &Backdrop) -> Painting {
    let day = Day::from(backdrop);
    let disc = |(brightness, radius): (f32, f32)| Point {
        position: day.sun.extend(0.0).into(),
        colour: day.sunlight * brightness,
        radius,
    };
    Painting {
        sky: cube(512, |way| day.colour(way)),
        light: cube(16, |way| day.light(way)),
        stars: [(150.0, 20.0), (1.0, 70.0)].map(disc).into(),
    }
}

/// The haze that distant ground fades into, which is the colour of the sky at the horizon.
pub(super) fn haze(backdrop: &Backdrop) -> DistanceFog {
    let colour = LinearRgba::from_vec3(Day::from(backdrop).horizon() * SKY_BRIGHTNESS * EXPOSURE);
    DistanceFog { color: colour.into(), falloff: FogFalloff::Exponential { density: 1.0 / VISIBILITY }, ..default() }
}

impl Day {
    fn horizon(&self) -> Vec3 {
        self.zenith.lerp(self.sunlight * (0.25 + self.zenith.max_element()).min(1.0), 0.68)
    }

    fn colour(&self, way: Vec3) -> Vec3 {
        if way.y <= 0.0 {
            return self.horizon();
        }
        let halo = self.sunlight * 0.5 / (1.0 + 22.0 * way.distance_squared(self.sun));
        let clear = self.horizon().lerp(self.zenith, 1.0 - (-4.5 * way.y).exp()) + halo * way.y.smoothstep(0.0, 0.15);
        // The clouds are one flat sheet, and each is lit where there is less of it toward the sun.
        let depth = |at: Vec3| cloudy(at.with_y(0.0) * 0.55, 6, self.seed);
        let at = way / (way.y + 0.14);
        let thickness = depth(at);
        let cover = thickness.smoothstep(0.08, 0.55) * way.y.smoothstep(0.0, 0.16);
        if cover == 0.0 {
            return clear;
        }
        let lit = (thickness - depth(at + self.sun * 0.12)).smoothstep(-0.35, 0.2);
        clear.lerp((self.horizon() * 0.8).lerp(self.sunlight, lit), cover * 0.9)
    }

    /// The sky's from above, and the ground's from below.
    fn light(&self, way: Vec3) -> Vec3 {
        let (sky, ground) = (self.zenith.midpoint(self.horizon()), self.soil * self.sunlight * 2.0);
        ground.lerp(sky, 0.5 + 0.5 * way.y)
    }
}

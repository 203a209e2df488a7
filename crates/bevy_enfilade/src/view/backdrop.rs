//! The place that a battle is seen in: its sky, its sun and its soil.

use bevy::prelude::*;
use enfilade_looks::BackdropDef;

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

    pub(crate) fn toward_sun(&self) -> Vec3 {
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

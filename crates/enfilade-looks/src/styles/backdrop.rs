//! The sky that a battle is fought under.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A sky. What it leaves out is the renderer's own, except that it has no planet unless it gives one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BackdropDef {
    /// Picks the stars, and the shapes of the clouds.
    pub seed: u32,
    /// The way to the sun.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub sun: Option<Vec3>,
    /// The sun's colour.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub sunlight: Option<Vec3>,
    /// The two colours of the nebula. Black leaves only stars.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[[f32; 3]; 2]>"))]
    pub nebula: Option<[Vec3; 2]>,
    /// A planet in the distance.
    pub planet: Option<PlanetDef>,
    /// Over ground: the colour of the sky overhead, which takes the place of the nebula and the planet. Default: blue.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub air: Option<Vec3>,
    /// Over ground: the colours of its valleys, its heights and its steep slopes. Default: green, ochre and grey.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[[f32; 3]; 3]>"))]
    pub soil: Option<[Vec3; 3]>,
}

/// A gas giant in the sky, which nothing can reach.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PlanetDef {
    /// The way to it.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 3]"))]
    pub toward: Vec3,
    /// Degrees from its middle to its edge, up to 60.
    pub radius: f32,
    /// The colour of its bands and its air.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 3]"))]
    pub colour: Vec3,
}

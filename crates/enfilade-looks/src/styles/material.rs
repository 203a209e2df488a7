//! What hulls are painted with.

use enfilade::Side;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A surface, which a shape names as its `material`. Colours are linear red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MaterialDef {
    /// From 0 to 1. Default: light grey.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 3]"))]
    pub colour: Vec3,
    /// Its colour on a hostile ship. Default: `colour`.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub hostile_colour: Option<Vec3>,
    /// Its colour on a neutral ship. Default: `colour`.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub neutral_colour: Option<Vec3>,
    /// How metallic it is, from 0 to 1. Default: 0.35.
    pub metal: f32,
    /// From 0, a mirror, to 1. Default: 0.55.
    pub roughness: f32,
    /// It gives off this many times its colour. Above 1 it blooms.
    pub glow: f32,
    /// From 0 to 1. Default: 1.
    pub opacity: f32,
    /// Its colour is multiplied by the [`plating`](crate::plating) picture. Default: yes.
    pub plated: bool,
}

impl MaterialDef {
    pub(crate) const HULL: Self = Self {
        colour: Vec3::new(0.42, 0.45, 0.5),
        hostile_colour: None,
        neutral_colour: None,
        metal: 0.35,
        roughness: 0.55,
        glow: 0.0,
        opacity: 1.0,
        plated: true,
    };

    /// Its colour on a ship of this side.
    pub fn colour_for(&self, side: Side) -> Vec3 {
        match side {
            Side::Friendly => None,
            Side::Neutral => self.neutral_colour,
            Side::Hostile => self.hostile_colour,
        }
        .unwrap_or(self.colour)
    }
}

impl Default for MaterialDef {
    fn default() -> Self {
        Self::HULL
    }
}

/// The materials that need no pack.
pub(super) fn palette() -> [(&'static str, MaterialDef); 9] {
    let plated = |colour: [f32; 3], metal, roughness| MaterialDef {
        colour: colour.into(),
        metal,
        roughness,
        ..MaterialDef::HULL
    };
    let bare = |colour, metal, roughness| MaterialDef { plated: false, ..plated(colour, metal, roughness) };
    let lamp = |colour, glow| MaterialDef { glow, ..bare(colour, 0.0, 0.6) };
    let sided = |hostile: [f32; 3], neutral: [f32; 3], friendly| MaterialDef {
        hostile_colour: Some(hostile.into()),
        neutral_colour: Some(neutral.into()),
        ..friendly
    };
    [
        ("hull", sided([0.33, 0.28, 0.25], [0.42, 0.41, 0.36], MaterialDef::HULL)),
        ("hull_dark", plated([0.09, 0.1, 0.12], 0.5, 0.5)),
        ("trim", bare([0.6, 0.58, 0.54], 0.7, 0.35)),
        ("team", sided([0.6, 0.05, 0.02], [0.65, 0.48, 0.05], plated([0.03, 0.2, 0.7], 0.15, 0.45))),
        ("canopy", MaterialDef { glow: 0.5, ..bare([0.02, 0.09, 0.14], 0.8, 0.12) }),
        ("engine", sided([1.0, 0.3, 0.06], [1.0, 0.75, 0.4], lamp([0.15, 0.5, 1.0], 5.0))),
        ("window", lamp([1.0, 0.8, 0.5], 3.0)),
        ("rock", bare([0.17, 0.145, 0.125], 0.0, 0.95)),
        ("force_field", MaterialDef { opacity: 0.15, ..lamp([0.1, 0.4, 1.0], 1.5) }),
    ]
}

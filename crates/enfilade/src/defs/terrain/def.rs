//! Terrain as a designer writes it.

use serde::{Deserialize, Serialize};

use crate::base::{Checker, limits};

/// The ground, centred on the origin with its foot at y = 0. Beyond its edges it runs on at the edge's height.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TerrainDef {
    /// Metres along X and along Z. Default: 2,000 by 2,000.
    pub size: [f64; 2],
    /// Metres from its foot to its highest hill, or to white in a height map. At 0 it is flat. Default: 40.
    pub height: f64,
    /// Generated hills: about how many metres lie between one and the next. Default: 250.
    pub hill_size: f64,
    /// Generated hills: what their shapes follow from. Default: 0.
    pub seed: u64,
    /// Heights to use in place of generated hills. A scenario gives a `file` for them.
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub map: Option<HeightMap>,
}

/// Heights on a grid whose outer samples lie on the terrain's edges.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeightMap {
    /// Samples in a row, from -X to +X.
    pub columns: u32,
    /// Rows from -Z to +Z. 0 is the terrain's foot, and 65,535 its `height`.
    pub samples: Vec<u16>,
}

impl Default for TerrainDef {
    fn default() -> Self {
        Self { size: [2000.0; 2], height: 40.0, hill_size: 250.0, seed: 0, map: None }
    }
}

impl TerrainDef {
    pub(crate) fn check(&self, check: &mut Checker) {
        check.each("size", &self.size, |side, check| check.between("", *side, 1.0, limits::SIZE));
        check.between("height", self.height, 0.0, limits::SIZE);
        check.between("hill_size", self.hill_size, 1.0, limits::SIZE);
        if let Some(HeightMap { columns, samples }) = &self.map {
            let (columns, most) = (*columns as usize, limits::TERRAIN_SIDE);
            let fits = |side: usize| (2..=most).contains(&side);
            let is_grid = fits(columns) && samples.len().is_multiple_of(columns) && fits(samples.len() / columns);
            check.require("map", is_grid, format_args!("must be whole rows, with 2 to {most} samples along each side"));
        }
    }
}

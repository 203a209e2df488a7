//! The ground: its height at a place, and where a line meets it.

mod def;
mod hills;
mod trace;

use std::borrow::Cow;

use glam::{DVec2, DVec3, Vec3Swizzles};

pub use self::def::*;
use crate::base::math::lerp;

/// Checked terrain in a [`Catalog`](crate::Catalog). Between its samples it is bilinear.
#[derive(Debug)]
pub struct Terrain {
    /// What it was made from.
    pub def: TerrainDef,
    columns: usize,
    /// Metres.
    heights: Vec<f32>,
    /// The last column and row.
    last: DVec2,
    /// Cells a metre.
    density: DVec2,
    /// The most that it rises in a cell along X and along Z, in metres.
    steepest: DVec2,
    highest: f64,
}

impl Terrain {
    /// `def` has passed its check.
    pub(crate) fn new(def: TerrainDef) -> Self {
        let map = def.map.as_ref().map_or_else(|| Cow::Owned(hills::generate(&def)), Cow::Borrowed);
        let HeightMap { columns, samples } = &*map;
        let (columns, scale) = (*columns as usize, def.height / 65535.0);
        let heights: Vec<_> = samples.iter().map(|&sample| (f64::from(sample) * scale) as f32).collect();
        let last = DVec2::new((columns - 1) as f64, (heights.len() / columns - 1) as f64);
        let rise = |(a, b): (&f32, &f32)| (f64::from(*a) - f64::from(*b)).abs();
        let along_x = heights.chunks(columns).flat_map(|row| row.iter().zip(&row[1..])).map(rise).fold(0.0, f64::max);
        let along_z = heights.iter().zip(&heights[columns..]).map(rise).fold(0.0, f64::max);
        Self {
            density: last / DVec2::from(def.size),
            steepest: DVec2::new(along_x, along_z),
            highest: f64::from(heights.iter().copied().fold(0.0, f32::max)),
            def,
            columns,
            heights,
            last,
        }
    }

    /// How many samples it has along X and along Z.
    pub fn samples(&self) -> [usize; 2] {
        [self.columns, self.heights.len() / self.columns]
    }

    /// The ground's y under or over a point.
    #[inline]
    pub fn height_at(&self, point: DVec3) -> f64 {
        self.height_on_grid(self.on_grid(point))
    }

    /// The ground's upward normal there, taken across `span` metres each way.
    pub fn normal_at(&self, point: DVec3, span: f64) -> DVec3 {
        let fall = |way: DVec3| self.height_at(point - way * span) - self.height_at(point + way * span);
        DVec3::new(fall(DVec3::X), 2.0 * span, fall(DVec3::Z)).normalize_or(DVec3::Y)
    }

    #[inline]
    fn on_grid(&self, point: DVec3) -> DVec2 {
        point.xz() * self.density + self.last * 0.5
    }

    #[inline]
    fn height_on_grid(&self, place: DVec2) -> f64 {
        let place = place.clamp(DVec2::ZERO, self.last);
        let cell = place.min(self.last - 1.0).as_uvec2();
        let (fraction, first) = (place - cell.as_dvec2(), cell.y as usize * self.columns + cell.x as usize);
        let row = |first: usize| lerp(f64::from(self.heights[first]), f64::from(self.heights[first + 1]), fraction.x);
        lerp(row(first), row(first + self.columns), fraction.y)
    }
}

/// The ground's y at a point. Where there is no terrain, units stand on the level y = 0.
#[inline]
pub(crate) fn ground_at(terrain: Option<&Terrain>, point: DVec3) -> f64 {
    terrain.map_or(0.0, |terrain| terrain.height_at(point))
}

//! Generated hills: a few octaves of gradient noise, which sink to a plain at the edges.

use glam::DVec2;

use super::def::{HeightMap, TerrainDef};
use crate::base::math::lerp;
use crate::base::{Purpose, Rng, Time};

/// Samples from one hill to the next, and the most along a side.
const SAMPLES_A_HILL: f64 = 40.0;
const MOST_SAMPLES: f64 = 1025.0;
/// Each octave's frequency and height. The frequencies share no multiple, so that their grids do not line up.
const OCTAVES: [(f64, f64); 4] = [(1.0, 1.0), (2.13, 0.36), (4.37, 0.12), (9.1, 0.035)];
/// The fraction of the way to the middle over which the hills rise from the plain.
const RIM: f64 = 0.3;

pub(super) fn generate(def: &TerrainDef) -> HeightMap {
    let [columns, rows] =
        def.size.map(|side| (side / def.hill_size * SAMPLES_A_HILL + 1.0).clamp(9.0, MOST_SAMPLES) as u32);
    let rng = Rng::new(def.seed, 0, Time::ZERO, Purpose::Terrain);
    let places = || {
        let last = DVec2::new(f64::from(columns - 1), f64::from(rows - 1));
        (0..rows * columns).map(move |index| DVec2::new(f64::from(index % columns), f64::from(index / columns)) / last)
    };
    let relief = |place: DVec2| -> f64 {
        let point = (place - 0.5) * DVec2::from(def.size) / def.hill_size;
        let octave = |(&(frequency, height), key): (&(f64, f64), u64)| {
            height * noise(rng.keyed(key), point * frequency + 0.37 * frequency)
        };
        OCTAVES.iter().zip(0..).map(octave).sum()
    };
    let mut heights: Vec<f64> = places().map(relief).collect();
    let lowest = heights.iter().copied().fold(f64::MAX, f64::min);
    for (height, place) in heights.iter_mut().zip(places()) {
        let rim = (place.min(1.0 - place) * 2.0 / RIM).min(DVec2::ONE).map(ease);
        // The square widens the valleys, so that there is room to fight in them.
        *height = (*height - lowest) * (*height - lowest) * rim.x * rim.y;
    }
    let highest = heights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    HeightMap { columns, samples: heights.iter().map(|height| (height / highest * 65535.0 + 0.5) as u16).collect() }
}

fn ease(fraction: f64) -> f64 {
    fraction * fraction * fraction * (10.0 + fraction * (6.0 * fraction - 15.0))
}

fn noise(rng: Rng, point: DVec2) -> f64 {
    let cell = point.floor();
    let slope_from = |x: f64, y: f64| {
        let corner = cell + DVec2::new(x, y);
        let mut rng = rng.keyed(corner.x as i64 as u64).keyed(corner.y as i64 as u64);
        DVec2::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)).dot(point - corner)
    };
    let fraction = (point - cell).map(ease);
    let row = |y| lerp(slope_from(0.0, y), slope_from(1.0, y), fraction.x);
    lerp(row(0.0), row(1.0), fraction.y)
}

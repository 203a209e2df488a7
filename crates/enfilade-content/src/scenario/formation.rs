//! Where the ships of one spawn stand.

use enfilade::{Pose, math};
use glam::{DQuat, DVec3, DVec4, IVec3};
use schemars::JsonSchema;
use serde::Deserialize;

/// How the ships of one spawn stand.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Formation {
    /// A V, with the first ship at its point.
    #[default]
    Wedge,
    /// Abreast.
    Line,
    /// One behind another.
    Column,
    /// Rows across the way that they face.
    Wall,
    /// Ranks, one behind another, in a level square.
    Block,
    /// A level circle.
    Ring,
    /// A sphere, filled evenly.
    Ball,
    /// A sphere, filled unevenly, with each turned its own way: a field of rocks.
    Cloud,
}

impl Formation {
    /// Poses in the spawn's frame, with neighbours at least `spacing` apart. `variety` tells one cloud from another.
    pub fn poses(self, count: usize, spacing: f64, variety: u64) -> Vec<Pose> {
        let centred = |place: usize, of: usize| place as f64 - (of - 1) as f64 / 2.0;
        let columns = (count - 1).isqrt() + 1;
        let lattice = if matches!(self, Self::Ball | Self::Cloud) { ball(count) } else { Vec::new() };
        let place = |index: usize| match self {
            Self::Wedge => DVec3::new(if index % 2 == 1 { -1.0 } else { 1.0 }, 0.0, 1.0) * index.div_ceil(2) as f64,
            Self::Line => DVec3::X * centred(index, count),
            Self::Column => DVec3::Z * index as f64,
            Self::Block => {
                DVec3::new(centred(index % columns, columns), 0.0, centred(index / columns, count.div_ceil(columns)))
            }
            Self::Wall => {
                DVec3::new(centred(index % columns, columns), -centred(index / columns, count.div_ceil(columns)), 0.0)
            }
            Self::Ring if count == 1 => DVec3::ZERO,
            Self::Ring => {
                let turned =
                    |steps: usize| math::turn_about(DVec3::NEG_Y, std::f64::consts::TAU * steps as f64 / count as f64);
                turned(index) * math::FORWARD / (turned(1) * math::FORWARD).distance(math::FORWARD)
            }
            Self::Ball => lattice[index].as_dvec3(),
            Self::Cloud => lattice[index].as_dvec3() * 2.0 + noise(variety, 2 * index).truncate(),
        };
        let rotation = |index: usize| match self {
            Self::Cloud => DQuat::from_vec4(noise(variety, 2 * index + 1).normalize_or(DVec4::W)),
            _ => DQuat::IDENTITY,
        };
        (0..count).map(|index| Pose { position: place(index) * spacing, rotation: rotation(index) }).collect()
    }
}

/// The points of a cubic lattice that are nearest its origin.
fn ball(count: usize) -> Vec<IVec3> {
    // A sphere holds more than four times its radius cubed.
    let reach = (1..).find(|reach: &i32| 4 * reach.pow(3) as usize >= count).unwrap_or_default() + 1;
    let axis = || -reach..=reach;
    let mut points: Vec<_> =
        axis().flat_map(|y| axis().flat_map(move |z| axis().map(move |x| IVec3::new(x, y, z)))).collect();
    points.sort_by_key(|point| (point.length_squared(), point.y.abs(), point.z.abs()));
    points.truncate(count);
    points
}

/// Four figures from -0.5 to 0.5. They ignore the seed, so a scenario's scenery stays where its author saw it.
fn noise(variety: u64, index: usize) -> DVec4 {
    let bits = xxhash_rust::xxh3::xxh3_64_with_seed(&(index as u64).to_le_bytes(), variety);
    DVec4::from([0, 16, 32, 48].map(|shift| f64::from((bits >> shift) as u16))) / 65_536.0 - 0.5
}

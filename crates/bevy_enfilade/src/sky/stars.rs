//! Scatters the stars. They are dots and not texels, so they stay sharp on any screen.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::noise::chance;
use crate::effects::Point;

/// Places tried. Those away from the nebula's belt are mostly left empty.
const TRIES: u32 = 36_000;

/// `belt` is how much of the nebula lies in a direction.
pub(super) fn scatter(seed: u32, belt: impl Fn(Vec3) -> f32, toward_sun: Vec3, sunlight: Vec3) -> Vec<Point> {
    let dot = |way: Vec3, colour, radius| Point { position: way.extend(0.0).into(), colour, radius };
    let star = |index: u32| {
        let key = seed.wrapping_mul(0x9e37_79b9).wrapping_add(index * 5);
        let [height, turn, luck, rank, heat] = std::array::from_fn(|roll| chance(key.wrapping_add(roll as u32)));
        let height = height * 2.0 - 1.0;
        let way = (Vec2::from_angle(turn * TAU) * (1.0 - height * height).sqrt()).extend(height);
        // Each step dimmer has many more stars, as in the real sky.
        let brightness = 0.055 / (rank + 0.0008).powf(0.68);
        let colour = Vec3::new(1.0, 0.68, 0.42).lerp(Vec3::new(0.6, 0.78, 1.0), heat.sqrt());
        (luck < 0.3 + 0.7 * belt(way)).then(|| dot(way, colour * brightness, 1.5 + 0.8 * brightness.sqrt()))
    };
    let sun = [(150.0, 17.0), (2.0, 42.0), (0.25, 110.0)];
    let sun = sun.map(|(brightness, radius)| dot(toward_sun, sunlight * brightness, radius));
    (0..TRIES).filter_map(star).chain(sun).collect()
}

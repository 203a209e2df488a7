//! The controls that are not let go between frames.

use bevy::prelude::*;

/// What stays set between frames.
#[derive(Resource)]
pub struct Hands {
    /// The mouse steers the ship and the free camera.
    pub mouse_steers: bool,
    /// Where the mouse has pushed the stick, within a circle of radius 1. +Y is down.
    pub stick: Vec2,
    /// From 0 to 1.
    pub throttle: f32,
    /// The tick at which the controls were last set.
    pub set_at: u64,
}

//! The particles, sparks, fireballs and sounds that a look can name.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A stream of glowing particles. Size and colour follow a curve through their values at birth, midlife and death.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ParticlesDef {
    /// Particles a second. Default: 100.
    pub rate: f32,
    /// The least and greatest seconds that one lasts. Default: 1.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub life: Vec2,
    /// Its radius. Default: 1, 1.5 and 2.
    pub radius: [f32; 3],
    /// Its colour. Default: white, grey and black.
    #[cfg_attr(feature = "schema", schemars(with = "[[f32; 3]; 3]"))]
    pub colour: [Vec3; 3],
    /// The least and greatest metres a second at which it leaves, the way that the shot flies.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub speed: Vec2,
    /// Its direction strays by up to half of this on each axis.
    pub spread: f32,
    /// Metres behind the shot that it starts.
    pub behind: f32,
    /// The most metres to either side that it starts.
    pub stray: f32,
}

impl Default for ParticlesDef {
    fn default() -> Self {
        Self {
            rate: 100.0,
            life: Vec2::ONE,
            radius: [1.0, 1.5, 2.0],
            colour: [Vec3::ONE, Vec3::splat(0.3), Vec3::ZERO],
            speed: Vec2::ZERO,
            spread: 0.0,
            behind: 0.0,
            stray: 0.0,
        }
    }
}

/// A shower of sparks. The defaults are those of an ordinary shot on a component.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SparksDef {
    /// How many. Default: 10.
    pub count: u32,
    /// Default: 0.3.
    pub width: f32,
    /// Default: 1.4.
    pub length: f32,
    /// Their first colour and their last. Default: white to black.
    #[cfg_attr(feature = "schema", schemars(with = "[[f32; 3]; 2]"))]
    pub colour: [Vec3; 2],
    /// Seconds. Default: 1.
    pub life: f32,
    /// The share of its speed that one has left after a second. Default: 0.606.
    pub speed_kept: f32,
    /// The least and greatest metres a second. Default: 15 to 25.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub speed: Vec2,
    /// The most degrees of pitch and of yaw from the surface's normal. Default: 28.6.
    pub spread: f32,
}

impl SparksDef {
    pub(crate) const COMPONENT: Self = Self {
        count: 10,
        width: 0.3,
        length: 1.4,
        colour: [Vec3::ONE, Vec3::ZERO],
        life: 1.0,
        speed_kept: 0.606,
        speed: Vec2::new(15.0, 25.0),
        spread: 28.6,
    };
}

impl Default for SparksDef {
    fn default() -> Self {
        Self::COMPONENT
    }
}

/// A fireball, with a light and the sound of an explosion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FireballDef {
    /// Metres.
    pub radius: f32,
    /// Seconds.
    pub duration: f32,
}

/// The recipe for a sound: a tone that slides, a hiss that follows it, and a low thump.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SoundDef {
    /// Seconds. Default: 0.3.
    pub duration: f32,
    /// The tone's first and last frequency, in hertz. Default: 1800 to 220.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub pitch: Vec2,
    /// How metallic the tone is, from 0 to 1. Default: 0.3.
    pub grit: f32,
    /// The share that is hiss and not tone, from 0 to 1. Default: 0.15.
    pub noise: f32,
    /// The weight of the thump, from 0 to 1. Default: 0.3.
    pub thump: f32,
    /// Times a second that it throbs. Default: it does not.
    pub flutter: f32,
    /// From 0 to 1. Default: 0.5.
    pub volume: f32,
    /// Metres at which it is half as loud. Default: 80.
    pub reach: f32,
    /// It is never cut off to make room for an ordinary sound.
    pub reserved: bool,
}

impl SoundDef {
    pub(crate) const LASER: Self = Self {
        duration: 0.3,
        pitch: Vec2::new(1800.0, 220.0),
        grit: 0.3,
        noise: 0.15,
        thump: 0.3,
        flutter: 0.0,
        volume: 0.5,
        reach: 80.0,
        reserved: false,
    };
}

impl Default for SoundDef {
    fn default() -> Self {
        Self::LASER
    }
}

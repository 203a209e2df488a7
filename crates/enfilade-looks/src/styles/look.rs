//! A weapon's look as a designer writes it.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{FireballDef, ParticlesDef, SoundDef, SparksDef};

/// How a weapon looks, sounds and feels, in metres, seconds and degrees. Colours are linear red, green and blue.
///
/// Every key has a default that suits the weapon's kind, so a `colour` alone is a whole look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LookDef {
    /// Its colour from friendly and neutral ships. Default: blue.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub colour: Option<Vec3>,
    /// Its colour from hostile ships. Default: `colour` if that is given, and otherwise orange.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub hostile_colour: Option<Vec3>,
    /// Multiplies its colour. Above 1 it blooms. Default: 8.
    pub brightness: f32,
    /// What is left of its red, green and blue at the end of a shot's life. Default: all.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 3]"))]
    pub fades_to: Vec3,
    /// The same from hostile ships. Default: `fades_to`.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub hostile_fades_to: Option<Vec3>,

    /// Guns: what a shot is made of. From afar it looks like the first. Default: one bolt.
    pub pieces: Vec<PieceDef>,
    /// Guns: metres beyond which a bolt is one quad and not two. Default: 150.
    pub detail_distance: f32,
    /// Guns: metres beyond which the original looks draw no bolt. Default: 1000.
    pub vanish_distance: f32,
    /// Guns: the light that a shot casts.
    pub light: LightDef,
    /// Guns: particles that a shot leaves behind it.
    pub wake: Option<ParticlesDef>,

    /// Beams and novas: the beam.
    pub beam: BeamDef,
    /// Missiles: the body and its trail.
    pub trail: TrailDef,

    /// Guns: the flash at its muzzle.
    pub flash: FlashDef,
    /// Sparks from a hit on a component, in place of the usual ten.
    pub sparks: Option<SparksDef>,
    /// A fireball from a hit on a component.
    pub fireball: Option<FireballDef>,
    /// The sound of its firing. Default: one for its kind.
    pub sound: Option<SoundDef>,
    /// What a player who fires it feels.
    pub rumble: RumbleDef,
}

impl Default for LookDef {
    fn default() -> Self {
        Self {
            colour: None,
            hostile_colour: None,
            brightness: 8.0,
            fades_to: Vec3::ONE,
            hostile_fades_to: None,
            pieces: vec![PieceDef::default()],
            detail_distance: 150.0,
            vanish_distance: 1000.0,
            light: LightDef::default(),
            wake: None,
            beam: BeamDef::default(),
            trail: TrailDef::default(),
            flash: FlashDef::default(),
            sparks: None,
            fireball: None,
            sound: None,
            rumble: RumbleDef::default(),
        }
    }
}

/// The form of a piece of a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// Two crossed quads that run forward from its place.
    #[default]
    Bolt,
    /// One quad along the flight, centred on its place.
    Blade,
    /// A square across the flight.
    Square,
    /// Three squares, at right angles to each other.
    Star,
    /// A square that faces the camera.
    Flare,
    /// A solid metal shell, which runs forward from its place.
    Shell,
}

/// A picture to paint a piece with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Texture {
    /// A smooth rod with a hot core.
    Bolt,
    /// A bright head and a long tail.
    Tracer,
    /// A ragged tongue of flame.
    Plasma,
    /// Two strands that wind round a core.
    Helix,
    /// A row of pulses.
    Ripple,
    /// A soft ball.
    Glow,
    /// A hot point with rays.
    Flare,
    /// A ball of lightning.
    Orb,
    /// A ring.
    Ring,
    /// A hollow diamond.
    Diamond,
}

/// One piece of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PieceDef {
    /// Its form. Default: `bolt`.
    pub form: Form,
    /// Its picture. Default: `bolt` for a bolt or a blade, and otherwise `flare`.
    pub texture: Option<Texture>,
    /// Its full width. Default: 0.6.
    pub width: f32,
    /// The length of a bolt, a blade or a shell. Default: 12.
    pub length: f32,
    /// How far right of the line of flight it is, and how far above.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub offset: Vec2,
    /// How far ahead of the shot it is.
    pub ahead: f32,
    /// The same from hostile ships. Default: `ahead`.
    pub hostile_ahead: Option<f32>,
    /// Each shot has it off the line of flight by a distance between these two, at a random angle.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub stray: Vec2,
    /// Each shot has it up to this much further ahead.
    pub stray_ahead: f32,
    /// How many there are, evenly spaced round the line of flight. Default: 1.
    pub copies: u32,
    /// Degrees a second that it turns about the shot's X, Y and Z. Z is the line of flight.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 3]"))]
    pub spin: Vec3,
    /// It rolls at random a hundred times a second.
    pub flickers: bool,
    /// Its colour from friendly and neutral ships. Default: the look's.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub colour: Option<Vec3>,
    /// Multiplies the look's brightness. Default: 1.
    pub brightness: f32,
}

impl Default for PieceDef {
    fn default() -> Self {
        Self {
            form: Form::Bolt,
            texture: None,
            width: 0.6,
            length: 12.0,
            offset: Vec2::ZERO,
            ahead: 0.0,
            hostile_ahead: None,
            stray: Vec2::ZERO,
            stray_ahead: 0.0,
            copies: 1,
            spin: Vec3::ZERO,
            flickers: false,
            colour: None,
            brightness: 1.0,
        }
    }
}

/// The light that a shot casts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LightDef {
    /// Metres. At 0 there is none. Default: 10.
    pub reach: f32,
    /// Default: 1.
    pub intensity: f32,
    /// A colour of its own, which fades as the shot does. Default: blue, or orange from a hostile ship.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub colour: Option<Vec3>,
}

impl Default for LightDef {
    fn default() -> Self {
        Self { reach: 10.0, intensity: 1.0, colour: None }
    }
}

/// The flash at a muzzle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FlashDef {
    /// Seconds over which it shrinks away. At 0 there is none. Default: 0.5.
    pub duration: f32,
    /// Default: 1.2, or 8 for a heavy one.
    pub width: Option<f32>,
    /// Its light reaches two and a half times as far. Default: 6, or 12 for a heavy one.
    pub length: Option<f32>,
    /// It is a turret gun's: larger, in the colour of its shot's light, and absent from the original looks.
    pub heavy: bool,
    /// It flickers through three pictures, a hundred a second.
    pub flickers: bool,
}

impl Default for FlashDef {
    fn default() -> Self {
        Self { duration: 0.5, width: None, length: None, heavy: false, flickers: false }
    }
}

/// A beam, or a nova's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BeamDef {
    /// Its full width. Default: 1.5, or 3 for a nova at full charge.
    pub width: Option<f32>,
    /// Seconds that it shows for. Default: 0.35, 0.1 after a sustained one ends, or 0.8 for a nova.
    pub duration: Option<f32>,
}

/// A missile, and the trail behind it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TrailDef {
    /// The ribbon's full width. Default: 0.8.
    pub width: f32,
    /// The ribbon fades over 37.5 of these a second. At 0 it has no trail and no flame. Default: 35.
    pub rings: u32,
    /// Its width varies at random, from half to double.
    pub jitter: bool,
    /// It twists.
    pub twist: bool,
    /// A large glow follows the tail.
    pub glow: bool,
    /// The colour of a plume that widens behind the tail.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    pub plume: Option<Vec3>,
    /// The `rings` of three thin ribbons that wind round the first. Default: none.
    pub side_rings: u32,
    /// Their colour. Default: grey.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 3]"))]
    pub side_colour: Vec3,
}

impl Default for TrailDef {
    fn default() -> Self {
        Self {
            width: 0.8,
            rings: 35,
            jitter: false,
            twist: false,
            glow: false,
            plume: None,
            side_rings: 0,
            side_colour: Vec3::splat(0.5),
        }
    }
}

/// A jolt of a gamepad's motors, which dies away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RumbleDef {
    /// The heavy motor, from 0 to 1. Default: 0.1.
    pub strong: f32,
    /// The light motor, from 0 to 1. Default: 0.3.
    pub weak: f32,
    /// Seconds. Default: 0.1.
    pub duration: f32,
}

impl Default for RumbleDef {
    fn default() -> Self {
        Self { strong: 0.1, weak: 0.3, duration: 0.1 }
    }
}

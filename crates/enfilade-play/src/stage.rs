//! Where a frame is drawn, and in what order.

use bevy::camera::RenderTarget;
use bevy::prelude::*;

/// What the cameras draw to.
#[derive(Resource)]
pub struct Screen(pub RenderTarget);

/// The steps of a frame's `Update`, in order. The battle has already ticked.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Reads the devices.
    Input,
    /// Acts on them, and on the battle's events.
    Act,
    /// Places the camera.
    Camera,
    /// Draws the HUD and the inspector on the canvas.
    Instruments,
    /// Draws banners and menus over those.
    Overlays,
    /// Hands the canvas to the renderer.
    Present,
}

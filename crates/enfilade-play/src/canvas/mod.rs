//! A flat surface over the battle, drawn afresh each frame. The HUD, the menus and the inspector's labels use it.
//!
//! The origin is at the top left. A unit is a 720th of the screen's height, or less if the screen is narrow.

mod present;
mod shapes;
pub mod theme;

use bevy::prelude::*;
pub use present::CanvasPlugin;
pub use shapes::{dial, regular};

/// The least room that a layout can count on.
const LEAST_SIZE: Vec2 = Vec2::new(1200.0, 720.0);

/// This frame's shapes and text. Later shapes cover earlier ones, and text covers them all.
#[derive(Resource, Default)]
pub struct Canvas {
    size: Vec2,
    /// Pixels a unit.
    scale: f32,
    /// Lines get a dark edge.
    keyline: bool,
    corners: Vec<Vec2>,
    colours: Vec<[f32; 4]>,
    triangles: Vec<u32>,
    labels: Vec<Label>,
}

/// How text is set.
#[derive(Clone, Copy, PartialEq)]
pub struct Type {
    size: f32,
    bold: bool,
    spacing: f32,
    /// The point of its box that is placed, from -0.5 to 0.5 with +Y up.
    anchor: Vec2,
    wrap: Option<f32>,
}

impl Type {
    const fn new(size: f32, bold: bool, spacing: f32) -> Self {
        Self { size, bold, spacing, anchor: Vec2::new(-0.5, 0.0), wrap: None }
    }

    /// Placed by its middle, and not by the middle of its left edge.
    pub const fn centred(self) -> Self {
        Self { anchor: Vec2::ZERO, ..self }
    }

    /// Placed by the middle of its right edge.
    pub const fn right(self) -> Self {
        Self { anchor: Vec2::new(0.5, 0.0), ..self }
    }

    /// A paragraph of this width, placed by its top left corner.
    pub const fn wrapped(self, width: f32) -> Self {
        Self { anchor: Vec2::new(-0.5, 0.5), wrap: Some(width), ..self }
    }
}

struct Label {
    at: Vec2,
    style: Type,
    colour: Color,
    text: String,
}

impl Canvas {
    /// Empties it, for a screen of this many pixels.
    pub fn begin(&mut self, pixels: Vec2) {
        let pixels = pixels.max(Vec2::ONE);
        self.scale = (pixels / LEAST_SIZE).min_element();
        self.size = pixels / self.scale;
        self.corners.clear();
        self.colours.clear();
        self.triangles.clear();
        self.labels.clear();
    }

    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Its middle.
    pub fn centre(&self) -> Vec2 {
        self.size / 2.0
    }

    /// Where a pixel of the screen is.
    pub fn point_at(&self, pixel: Vec2) -> Vec2 {
        pixel / self.scale
    }

    /// Draws with a dark edge to each line, which keeps it clear against a fireball.
    pub fn keylined(&mut self, draw: impl FnOnce(&mut Self)) {
        self.keyline = true;
        draw(self);
        self.keyline = false;
    }

    /// Writes text.
    pub fn text(&mut self, at: Vec2, style: Type, colour: Color, text: impl Into<String>) {
        self.labels.push(Label { at, style, colour, text: text.into() });
    }
}

/// Cuts a name down to this many characters, so that it stays in its panel.
pub fn clipped(name: &str, most: usize) -> String {
    let letters = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    if name.chars().count() <= most { letters.collect() } else { letters.take(most - 1).chain(['…']).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_screen_has_room_for_the_layout() {
        for pixels in [vec2(1920.0, 1080.0), vec2(3440.0, 1440.0), vec2(600.0, 900.0), Vec2::ZERO] {
            let mut canvas = Canvas::default();
            canvas.begin(pixels);
            assert!(canvas.size().cmpge(LEAST_SIZE - 0.01).all(), "{pixels}");
        }
    }

    #[test]
    fn a_long_name_is_cut_between_characters_and_kept_on_one_line() {
        assert_eq!(clipped("Żółw\nmorski", 7), "Żółw m…");
        assert_eq!(clipped("Żółw", 4), "Żółw");
    }
}

//! The colours, type and widgets that make every screen look like part of one instrument panel.

use bevy::prelude::*;
use bevy_enfilade::enfilade::Side;

use super::{Canvas, Type};

/// What matters most.
pub const BRIGHT: Color = Color::srgb(0.93, 0.98, 1.0);
/// The instruments' own colour, and shields.
pub const CYAN: Color = Color::srgb(0.36, 0.84, 1.0);
/// Captions, and what is switched off.
pub const DIM: Color = Color::srgb(0.58, 0.7, 0.8);
/// Armour, and what needs attention.
pub const AMBER: Color = Color::srgb(1.0, 0.76, 0.28);
/// Enemies and danger.
pub const RED: Color = Color::srgb(1.0, 0.33, 0.27);
/// What is ready.
pub const GREEN: Color = Color::srgb(0.42, 1.0, 0.62);
/// A nova.
pub const VIOLET: Color = Color::srgb(0.78, 0.58, 1.0);
/// The empty part of a gauge.
pub const TRACK: Color = Color::srgba(0.2, 0.32, 0.42, 0.55);
/// Behind a panel.
pub const GLASS: Color = Color::srgba(0.015, 0.04, 0.075, 0.93);

/// Small spaced capitals.
pub const CAPTION: Type = Type::new(11.0, false, 1.0);
/// Notes and tables.
pub const SMALL: Type = Type::new(13.0, false, 0.0);
/// Sentences.
pub const BODY: Type = Type::new(15.0, false, 0.2);
/// Names and readings.
pub const STRONG: Type = Type::new(14.0, true, 0.8);
/// A list's entries, and warnings.
pub const HEADING: Type = Type::new(20.0, true, 2.5);
/// The title, and a battle's result.
pub const TITLE: Type = Type::new(54.0, true, 13.0);

/// The colour of a side's ships.
pub fn side_colour(side: Side) -> Color {
    match side {
        Side::Friendly => CYAN,
        Side::Neutral => DIM,
        Side::Hostile => RED,
    }
}

/// A gauge's own colour, or red once it is nearly empty.
pub fn unless_low(share: f64, colour: Color) -> Color {
    if share < 0.3 { RED } else { colour }
}

/// A box by its top left corner and its size.
pub fn area(corner: Vec2, size: Vec2) -> Rect {
    Rect::from_corners(corner, corner + size)
}

impl Canvas {
    /// A pane of dark glass with two corners cut off.
    pub fn panel(&mut self, Rect { min, max }: Rect, accent: Color) {
        const CUT: f32 = 10.0;
        let corners = [
            vec2(min.x, min.y + CUT),
            vec2(min.x + CUT, min.y),
            vec2(max.x, min.y),
            vec2(max.x, max.y - CUT),
            vec2(max.x - CUT, max.y),
            vec2(min.x, max.y),
        ];
        self.fill(&corners, GLASS);
        self.outline(&corners, 1.0, accent.with_alpha(0.1));
        self.path(&[corners[0] + Vec2::Y * 12.0, corners[0], corners[1], corners[1] + Vec2::X * 34.0], 1.6, accent);
    }

    /// A straight gauge that fills from its left end.
    pub fn bar(&mut self, left: Vec2, length: f32, share: f64, colour: Color) {
        self.line(left, left + Vec2::X * length, 4.0, TRACK);
        self.line(left, left + Vec2::X * length * share.clamp(0.0, 1.0) as f32, 4.0, colour);
    }

    /// A curved gauge that fills from the first of its angles.
    pub fn gauge(&mut self, centre: Vec2, radius: f32, [from, to]: [f32; 2], width: f32, share: f64, colour: Color) {
        self.arc(centre, radius, [from, to], width, TRACK);
        self.arc(centre, radius, [from, from.lerp(to, share.clamp(0.0, 1.0) as f32)], width, colour);
    }

    /// The four corners of a box.
    pub fn brackets(&mut self, centre: Vec2, half: Vec2, width: f32, colour: Color) {
        let arm = (half.min_element() * 0.5).min(14.0);
        for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            let corner = centre + half * way;
            self.path(&[corner - way.with_y(0.0) * arm, corner, corner - way.with_x(0.0) * arm], width, colour);
        }
    }

    /// An arrowhead with its tip at a point.
    pub fn chevron(&mut self, tip: Vec2, way: Vec2, size: f32, width: f32, colour: Color) {
        let (back, across) = (tip - way * size, way.perp() * size);
        self.path(&[back + across, tip, back - across], width, colour);
    }
}

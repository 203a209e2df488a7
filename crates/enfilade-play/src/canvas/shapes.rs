//! Lines, arcs and fills. Each has a fringe one pixel wide that fades out, which smooths its edge.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::Canvas;

/// The direction of a hand on a dial, in degrees clockwise from the top.
pub fn dial(degrees: f32) -> Vec2 {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    vec2(sine, -cosine)
}

/// The corners of a regular polygon, or with unequal radii a squashed one, clockwise from the top.
pub fn regular(centre: Vec2, radii: Vec2, sides: usize) -> Vec<Vec2> {
    (0..sides).map(|side| centre + dial(360.0 * side as f32 / sides as f32) * radii).collect()
}

fn sides_for(radius: f32) -> usize {
    (radius.sqrt() * TAU).clamp(8.0, 96.0) as usize
}

impl Canvas {
    /// A straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color) {
        self.path(&[from, to], width, colour);
    }

    /// A line through points.
    pub fn path(&mut self, points: &[Vec2], width: f32, colour: Color) {
        self.stroke(points, false, width, colour);
    }

    /// A line through points and back to the first.
    pub fn outline(&mut self, points: &[Vec2], width: f32, colour: Color) {
        self.stroke(points, true, width, colour);
    }

    /// A circle's outline.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Color) {
        self.outline(&regular(centre, Vec2::splat(radius), sides_for(radius)), width, colour);
    }

    /// A filled circle.
    pub fn dot(&mut self, centre: Vec2, radius: f32, colour: Color) {
        self.fill(&regular(centre, Vec2::splat(radius), sides_for(radius)), colour);
    }

    /// Part of a circle, between two angles of a [`dial`].
    pub fn arc(&mut self, centre: Vec2, radius: f32, [from, to]: [f32; 2], width: f32, colour: Color) {
        let steps = (sides_for(radius) as f32 * (to - from).abs().min(360.0) / 240.0).ceil() as usize;
        let point = |step| centre + dial(from.lerp(to, step as f32 / steps as f32)) * radius;
        if steps > 0 {
            self.path(&(0..=steps).map(point).collect::<Vec<_>>(), width, colour);
        }
    }

    /// Fills a convex polygon whose corners run clockwise.
    pub fn fill(&mut self, points: &[Vec2], colour: Color) {
        let (first, half) = (self.corners.len() as u32, 0.5 / self.scale);
        self.ribbon(points, true, &[(-half, colour), (half, colour.with_alpha(0.0))]);
        self.triangles.extend((2..points.len() as u32).flat_map(|far| [0, far - 1, far].map(|at| first + at * 2)));
    }

    /// A box whose colour runs from its left edge to its right.
    pub fn wash(&mut self, area: Rect, left: Color, right: Color) {
        let first = self.corners.len() as u32;
        self.corners.extend([area.min, vec2(area.max.x, area.min.y), area.max, vec2(area.min.x, area.max.y)]);
        self.colours.extend([left, right, right, left].map(|colour| colour.to_linear().to_f32_array()));
        self.triangles.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// A box of one colour.
    pub fn block(&mut self, area: Rect, colour: Color) {
        self.wash(area, colour, colour);
    }

    /// A box that tiles with those above and below it, and is smoothed only at its ends.
    pub fn span(&mut self, area: Rect, colour: Color) {
        let (clear, half) = (colour.with_alpha(0.0), 0.5 / self.scale);
        let inset = half.min(area.width() / 2.0);
        let (left, right) = (area.min.x + inset, area.max.x - inset);
        let between = |from, to| Rect::new(from, area.min.y, to, area.max.y);
        self.wash(between(left - 2.0 * half, left), clear, colour);
        self.block(between(left, right), colour);
        self.wash(between(right, right + 2.0 * half), colour, clear);
    }

    fn stroke(&mut self, points: &[Vec2], closed: bool, width: f32, colour: Color) {
        if self.keyline {
            self.band(points, closed, width + 2.2, Color::BLACK.with_alpha(colour.alpha().powi(2) * 0.75));
        }
        self.band(points, closed, width, colour);
    }

    fn band(&mut self, points: &[Vec2], closed: bool, width: f32, colour: Color) {
        let pixel = 1.0 / self.scale;
        // A line under a pixel wide is drawn fainter instead.
        let colour = colour.with_alpha(colour.alpha() * (width / pixel).min(1.0));
        let (core, clear) = ((width - pixel).max(0.0) / 2.0, colour.with_alpha(0.0));
        self.ribbon(points, closed, &[(-core - pixel, clear), (-core, colour), (core, colour), (core + pixel, clear)]);
    }

    /// Sweeps a row of coloured points, each given by its distance to the left, along a path.
    fn ribbon(&mut self, points: &[Vec2], closed: bool, row: &[(f32, Color)]) {
        let (first, count, lanes) = (self.corners.len(), points.len(), row.len());
        let legs = count - usize::from(!closed);
        let left_of = |leg: usize| (points[leg] - points[(leg + 1) % count]).normalize_or_zero().perp();
        for (index, &point) in points.iter().enumerate() {
            let before = if closed { (index + count - 1) % count } else { index.saturating_sub(1) };
            let mean = (left_of(before) + left_of(index.min(legs - 1))) / 2.0;
            let mitre = mean / mean.length_squared().max(0.2);
            self.corners.extend(row.iter().map(|(offset, _)| point + mitre * offset));
            self.colours.extend(row.iter().map(|(_, colour)| colour.to_linear().to_f32_array()));
        }
        for (leg, lane) in (0..legs).flat_map(|leg| (0..lanes - 1).map(move |lane| (leg, lane))) {
            let [near, far] = [leg, (leg + 1) % count].map(|index| (first + index * lanes + lane) as u32);
            self.triangles.extend([near, near + 1, far + 1, near, far + 1, far]);
        }
    }
}

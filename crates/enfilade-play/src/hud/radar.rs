//! The radar: a disc in the ship's own plane, with a stalk up or down to each contact.

use bevy::math::DVec3;
use bevy::prelude::*;

use super::MARGIN;
use crate::canvas::theme::*;
use crate::canvas::{Canvas, dial, regular};
use crate::scene::{Known, Live, distance_text};

const RADII: Vec2 = Vec2::new(112.0, 44.0);
/// Metres from the middle to the rim, unless the target is farther.
const LEAST_RANGE: f64 = 3000.0;
/// The most ships shown. The nearest are kept.
const CONTACTS: usize = 160;

pub fn draw(canvas: &mut Canvas, scene: &Live, own: &Known) {
    let centre = vec2(canvas.centre().x, canvas.size().y - MARGIN - RADII.y - 10.0);
    let pose = own.drawn.pose;
    let target = own.status.target.and_then(|target| scene.frame.ship(target.ship)).filter(|ship| !ship.hidden);
    let reach = target.map_or(0.0, |target| target.pose.position.distance(pose.position) / LEAST_RANGE);
    let range = LEAST_RANGE * reach.max(1.0).log2().ceil().exp2();

    let rim = regular(centre, RADII, 64);
    canvas.fill(&rim, GLASS);
    let ahead = (-4..=4).map(|step| centre + dial(10.0 * step as f32) * RADII);
    canvas.fill(&ahead.chain([centre]).collect::<Vec<_>>(), CYAN.with_alpha(0.03));
    canvas.outline(&rim, 1.3, CYAN.with_alpha(0.5));
    for share in [1.0 / 3.0, 2.0 / 3.0] {
        canvas.outline(&regular(centre, RADII * share, 48), 1.0, TRACK);
    }
    for angle in [0.0, 90.0] {
        canvas.line(centre - dial(angle) * RADII, centre + dial(angle) * RADII, 1.0, TRACK);
    }
    canvas.text(centre + RADII * vec2(0.85, 0.95), CAPTION, DIM, distance_text(range));

    // The root of the distance, which spreads out a dogfight and still shows the fleet.
    let blip = |point: DVec3| {
        let local = pose.to_inner(point);
        let way = (local.normalize_or_zero() * (local.length() / range).min(1.0).sqrt()).as_vec3();
        let foot = centre + way.xz() * RADII;
        (foot, foot - Vec2::Y * way.y * RADII.y)
    };
    for (ship, kind) in scene.nearest(own, CONTACTS) {
        let ((foot, at), colour) = (blip(ship.pose.position), side_colour(ship.side));
        canvas.line(foot, at, 1.0, colour.with_alpha(0.35));
        if kind.has_components() {
            canvas.fill(&regular(at, vec2(5.5, 4.5), 4), colour);
        } else {
            canvas.dot(at, 2.0, colour);
        }
    }
    for missile in scene.frame.missiles.iter().filter(|missile| missile.target == Some(own.status.id)) {
        canvas.dot(blip(missile.pose.position).1, 1.6, AMBER);
    }
    if let Some(target) = target {
        canvas.brackets(blip(target.pose.position).1, Vec2::splat(6.5), 1.3, BRIGHT);
    }
    canvas.chevron(centre - Vec2::Y * 2.0, Vec2::NEG_Y, 3.5, 1.5, BRIGHT);
}

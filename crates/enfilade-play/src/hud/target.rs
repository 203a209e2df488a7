//! The upper right panel: the target, or for a spectator the ship on camera.

use bevy::prelude::*;
use bevy_enfilade::enfilade::PartClass;

use super::silhouette::{Silhouettes, plan};
use super::{MARGIN, defences};
use crate::canvas::theme::*;
use crate::canvas::{Canvas, clipped};
use crate::scene::{Known, Live, Scene, Seen, distance_text, part_name};

const SIZE: Vec2 = Vec2::new(290.0, 112.0);
/// The width of the panel's rows.
const ROW: f32 = 164.0;

pub fn draw(canvas: &mut Canvas, scene: &Live, own: &Known, silhouettes: &mut Silhouettes) {
    let Some((target, ship)) = own.status.target.and_then(|target| Some((target, scene.ship(target.ship)?))) else {
        return;
    };
    let point = scene.sphere(target).map_or(ship.drawn.pose.position, |(centre, _)| centre);
    card(canvas, scene, &ship, target.part, distance_text(point.distance(own.drawn.pose.position)), silhouettes);
}

pub fn draw_subject(canvas: &mut Canvas, scene: &Scene, ship: &Seen, silhouettes: &mut Silhouettes) {
    let team =
        clipped(scene.sortie.scenario.teams().get(usize::from(ship.drawn.team.0)).map_or("", String::as_str), 12);
    card(canvas, scene, ship, None, team, silhouettes);
}

fn card(
    canvas: &mut Canvas,
    scene: &Scene,
    ship: &Seen,
    part: Option<u16>,
    note: String,
    silhouettes: &mut Silhouettes,
) {
    let (corner, colour) = (vec2(canvas.size().x - MARGIN - SIZE.x, MARGIN), side_colour(ship.drawn.side));
    canvas.panel(area(corner, SIZE), colour);
    let at = |down: f32| corner + vec2(SIZE.x - ROW - 14.0, down);
    canvas.text(at(19.0), STRONG, BRIGHT, clipped(&scene.callsign(ship.drawn.id), 16).to_uppercase());
    canvas.text(at(37.0), CAPTION, colour, clipped(ship.kind.name(), 20).to_uppercase());
    canvas.text(at(57.0), SMALL, BRIGHT, note);
    canvas.text(at(57.0) + Vec2::X * ROW, SMALL.right(), DIM, format!("{:.0} m/s", ship.drawn.velocity.length()));

    let centre = corner + Vec2::splat(SIZE.y / 2.0);
    let mut reading = ("HULL".to_owned(), ship.drawn.armour.min());
    if ship.kind.has_components() {
        const RADIUS: f32 = 52.0;
        silhouettes.draw(canvas, ship.kind, centre, RADIUS, colour.mix(&Color::BLACK, 0.62));
        // A recording knows only which parts are left.
        let statuses = scene.live.iter().flat_map(|battle| battle.parts(ship.drawn.id)).flatten();
        let armours: Vec<_> = statuses.map(|part| part.armour).collect();
        let parts = ship.kind.parts.iter().zip(scene.frame.parts_of(ship.drawn));
        for ((built, now), index) in parts.zip(0..).filter(|((built, _), _)| built.armour > 0.0) {
            let mark = centre + plan(ship.kind, built.rest.to_outer(built.geometry.bounds.centre())) * RADIUS;
            let share = armours.get(usize::from(index)).map_or(1.0, |armour| armour / built.armour);
            if now.shown && built.class != PartClass::Hull {
                canvas.dot(
                    mark,
                    1.4,
                    if built.class == PartClass::ShieldGenerator { CYAN } else { unless_low(share, AMBER) },
                );
            }
            if Some(index) == part {
                canvas.brackets(mark, Vec2::splat(6.0), 1.4, BRIGHT);
                reading = (part_name(built).to_uppercase(), share);
            }
        }
    } else {
        silhouettes.draw(canvas, ship.kind, centre, 27.0, colour.mix(&Color::BLACK, 0.25));
        let status = scene.live.as_ref().and_then(|battle| battle.ship(ship.drawn.id).ok());
        defences::quadrants(canvas, ship, status.map_or([0.0; 2], |status| status.reserves), centre, 43.0);
    }
    let (name, share) = (reading.0, reading.1.max(0.0));
    canvas.text(at(81.0), CAPTION, DIM, name);
    canvas.text(at(81.0) + Vec2::X * ROW, SMALL.right(), BRIGHT, format!("{:.0}%", share * 100.0));
    canvas.bar(at(95.0), ROW, share, unless_low(share, AMBER));
}

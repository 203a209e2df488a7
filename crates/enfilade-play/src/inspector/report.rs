//! The inspector's table: each weapon, and why it is not firing.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_enfilade::enfilade::{Hold, Station};

use super::{hold_colour, inspected};
use crate::camera::View;
use crate::canvas::Canvas;
use crate::canvas::theme::*;
use crate::hud::MARGIN;
use crate::scene::{Known, Live, weapon_name};

const TOP: f32 = 176.0;
const WIDTH: f32 = 400.0;
const ROW: f32 = 16.0;
/// Lines that fit between the HUD's panels.
const LINES: usize = 21;

/// A left cell, a right cell and its colour. A line with no right cell is a heading.
type Line = (String, Option<(String, Color)>);

pub fn draw(scene: Live, view: Res<View>, mut canvas: ResMut<Canvas>) {
    let mut lines: Vec<Line> = inspected(&scene, &view).iter().flat_map(|ship| describe(&scene, ship)).collect();
    if lines.len() > LINES {
        let more = lines.drain(LINES - 1..).len();
        lines.push((format!("AND {more} MORE"), None));
    }
    let (corner, battle) = (vec2(MARGIN, TOP), &scene.battle);
    canvas.panel(area(corner, vec2(WIDTH, ROW * lines.len() as f32 + 40.0)), GREEN);
    canvas.text(corner + vec2(14.0, 16.0), CAPTION, GREEN, "INSPECTOR");
    let counts =
        format!("tick {} · {} shots · {} missiles", battle.ticks(), battle.shot_count(), battle.missile_count());
    canvas.text(corner + vec2(WIDTH - 14.0, 16.0), SMALL.right(), DIM, counts);
    for (index, (left, right)) in lines.into_iter().enumerate() {
        let at = corner + vec2(14.0, 38.0 + ROW * index as f32);
        canvas.text(
            at,
            if right.is_some() { SMALL } else { CAPTION },
            if right.is_some() { BRIGHT } else { CYAN },
            left,
        );
        if let Some((text, colour)) = right {
            canvas.text(at + Vec2::X * (WIDTH - 28.0), SMALL.right(), colour, text);
        }
    }
}

/// A ship's weapons, with those that are alike and in the same state counted on one line.
fn describe(scene: &Live, ship: &Known) -> Vec<Line> {
    let mut alike = BTreeMap::<_, usize>::new();
    for (place, mount) in ship.kind.mounts.iter().zip(scene.battle.mounts(ship.status.id).into_iter().flatten()) {
        let turret = matches!(place.station, Station::Aimed(_) | Station::Launcher(_));
        // The instant of a shot is too short to read, so it counts with the wait that follows it.
        let hold = mount.hold.filter(|&hold| hold != Hold::Refiring);
        *alike.entry((turret, weapon_name(scene.frame.catalog(), mount.weapon), hold)).or_default() += 1;
    }
    let heading = format!("{} · {}", scene.callsign(ship.status.id), ship.status.order.name()).to_uppercase();
    let line = |((_, name, hold), count): ((_, String, Option<Hold>), usize)| {
        let why = hold.map_or("firing".to_owned(), |hold| hold.to_string());
        (format!("{count} × {name}"), Some((why, hold_colour(hold))))
    };
    [(heading, None)].into_iter().chain(alike.into_iter().map(line)).collect()
}

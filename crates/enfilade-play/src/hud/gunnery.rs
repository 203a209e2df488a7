//! The lower right panel: which guns the trigger fires, what they have left, and the missiles.

use bevy::prelude::*;
use bevy_enfilade::enfilade::{Station, WeaponKind};

use super::silhouette::{Silhouettes, plan};
use super::{CONSOLE, MARGIN};
use crate::canvas::Canvas;
use crate::canvas::theme::*;
use crate::pilot::{chosen_guns, missiles};
use crate::scene::{Known, Live, weapon_name};

/// The width of the panel's rows.
const ROW: f32 = 192.0;
/// The most kinds of missile that are listed.
const RACK_ROWS: usize = 6;

/// The heat of the hottest of a ship's guns and racks.
#[derive(Clone, Copy)]
pub struct Heat {
    pub share: f64,
    pub overheated: bool,
}

impl Heat {
    /// `None` if none of them heats.
    pub fn of(scene: &Live, own: &Known) -> Option<Self> {
        let mounts = own.kind.mounts.iter().zip(scene.battle.mounts(own.status.id).into_iter().flatten());
        mounts
            .filter(|(place, _)| !matches!(place.station, Station::Aimed(_) | Station::Launcher(_)))
            .filter_map(|(_, mount)| Some(Self { share: mount.heat?, overheated: mount.overheated }))
            .max_by(|a, b| a.overheated.cmp(&b.overheated).then(a.share.total_cmp(&b.share)))
    }

    pub fn colour(self) -> Color {
        if self.overheated { RED } else { BRIGHT.mix(&Color::srgb(1.0, 0.45, 0.15), self.share as f32) }
    }
}

pub fn draw(canvas: &mut Canvas, scene: &Live, own: &Known, silhouettes: &mut Silhouettes) {
    let corner = canvas.size() - MARGIN - CONSOLE;
    let ship = &own.status;
    canvas.panel(area(corner, CONSOLE), CYAN);
    let has_nova = plan_of_guns(canvas, scene, own, silhouettes, corner + vec2(58.0, 66.0));

    let left = corner + Vec2::X * (CONSOLE.x - ROW - 14.0);
    let at = |down: f32| left + Vec2::Y * down;
    canvas.text(at(19.0), STRONG, BRIGHT, chosen_guns(&scene.battle, ship).to_uppercase());
    let is_pair = own.kind.groups.get(usize::from(ship.group)).is_some_and(|group| group.partner.is_some());
    let mode = match (own.kind.groups.len(), ship.full_guns, is_pair, ship.synchronised) {
        (0, ..) => String::new(),
        (groups, true, ..) => format!("{groups} GROUPS"),
        (.., false, _) => format!("GROUP {}", ship.group + 1),
        (.., synchronised) => {
            format!("GROUP {} · {}", ship.group + 1, if synchronised { "TOGETHER" } else { "IN TURN" })
        }
    };
    canvas.text(at(37.0), CAPTION, CYAN, mode);

    let rounds = ship.rounds.map(|left| (f64::from(left), f64::from(own.kind.def.rounds.unwrap_or(left))));
    let rows = [
        ship.charge.zip(own.kind.def.gun_energy).map(|(charge, full)| ("CHARGE", charge, full, AMBER)),
        rounds.map(|(left, full)| ("ROUNDS", left, full, BRIGHT)),
        has_nova.then_some(("NOVA", ship.nova_charge * 100.0, 100.0, VIOLET)),
        Heat::of(scene, own).map(|heat| ("HEAT", heat.share * 100.0, 100.0, heat.colour())),
    ];
    let (top, pitch) = if rows.iter().all(Option::is_some) { (57.0, 17.0) } else { (62.0, 21.0) };
    for (index, (name, amount, full, colour)) in rows.into_iter().flatten().enumerate() {
        let row = at(top + pitch * index as f32);
        canvas.text(row, CAPTION, DIM, name);
        canvas.bar(row + Vec2::X * 58.0, ROW - 96.0, amount / full.max(1e-9), colour);
        canvas.text(row + Vec2::X * ROW, SMALL.right(), BRIGHT, format!("{amount:.0}"));
    }
    canvas.text(at(127.0), CAPTION, DIM, "COUNTERMEASURES");
    canvas.text(at(127.0) + Vec2::X * ROW, SMALL.right(), BRIGHT, ship.countermeasures.to_string());
    racks(canvas, scene, own, at(-8.0));
}

/// The ship's outline with the chosen guns lit, and a mark for each group. Returns whether one of them is a nova.
fn plan_of_guns(canvas: &mut Canvas, scene: &Live, own: &Known, silhouettes: &mut Silhouettes, centre: Vec2) -> bool {
    const RADIUS: f32 = 44.0;
    silhouettes.draw(canvas, own.kind, centre, RADIUS, Color::srgb(0.17, 0.29, 0.39));
    let mut lit_groups = vec![false; own.kind.groups.len()];
    let mut has_nova = false;
    for (place, mount) in own.kind.mounts.iter().zip(scene.battle.mounts(own.status.id).into_iter().flatten()) {
        let Some(group) = place.group else { continue };
        let is_nova = scene.battle.catalog().weapon(mount.weapon).is_some_and(|gun| gun.def.kind == WeaponKind::Nova);
        let lit = if own.status.full_guns { !is_nova } else { group == own.status.group };
        let at = centre + plan(own.kind, place.rest.position) * RADIUS;
        let colour = if !lit {
            DIM
        } else if is_nova {
            VIOLET
        } else {
            AMBER
        };
        canvas.line(at + Vec2::Y * 3.0, at - Vec2::Y * if lit { 8.0 } else { 2.0 }, 2.4, colour);
        if let Some(mark) = lit_groups.get_mut(usize::from(group)) {
            *mark = lit;
        }
        has_nova |= is_nova;
    }
    let (count, pitch) = (lit_groups.len() as f32, (84.0 / lit_groups.len() as f32).min(20.0));
    for (index, lit) in lit_groups.into_iter().enumerate() {
        let left = centre + vec2((index as f32 - count / 2.0 + 0.1) * pitch, 61.0);
        canvas.bar(left, pitch * 0.8, u8::from(lit).into(), AMBER);
    }
    has_nova
}

/// A row for each kind of missile, in a panel that stands on a point.
fn racks(canvas: &mut Canvas, scene: &Live, own: &Known, foot: Vec2) {
    let stocks = missiles(&scene.battle, &own.status);
    if stocks.is_empty() {
        return;
    }
    let armed = stocks.iter().position(|(weapon, _)| Some(*weapon) == own.status.armed);
    let shown = stocks.iter().enumerate().skip((armed.unwrap_or(0) + 1).saturating_sub(RACK_ROWS)).take(RACK_ROWS);
    let height = 18.0 * shown.len() as f32 + 14.0;
    canvas.panel(area(foot - vec2(24.0, height), vec2(ROW + 38.0, height)), CYAN);
    for (row, (index, &(weapon, stock))) in shown.enumerate() {
        let at = foot + Vec2::Y * (16.0 + 18.0 * row as f32 - height);
        let colour = if Some(index) == armed { BRIGHT } else { DIM };
        if Some(index) == armed {
            canvas.chevron(at - Vec2::X * 7.0, Vec2::X, 3.5, 1.8, AMBER);
        }
        canvas.text(at, CAPTION, colour, weapon_name(scene.frame.catalog(), weapon).to_uppercase());
        canvas.text(at + Vec2::X * ROW, SMALL.right(), if stock == 0 { RED } else { colour }, stock.to_string());
    }
}

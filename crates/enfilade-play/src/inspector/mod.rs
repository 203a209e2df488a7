//! The inspector: what the simulation sees of the ship on camera and its target.

mod report;
mod shapes;

use bevy::prelude::*;
use bevy_enfilade::enfilade::Hold;
use bevy_enfilade::prelude::*;

use crate::camera::View;
use crate::canvas::theme::*;
use crate::menu;
use crate::scene::{Known, Live};
use crate::stage::Stage;

/// Draws the inspector while it is shown.
pub fn plugin(app: &mut App) {
    let is_shown = |inspector: Res<Inspector>, battle: Option<Res<Battle>>| inspector.shown && battle.is_some();
    let line = GizmoLineConfig { width: 1.3, ..default() };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, GizmoConfig { depth_bias: -0.002, line, ..default() })
        .add_systems(Update, report::draw.in_set(Stage::Overlays).run_if(is_shown).run_if(menu::is_closed))
        .add_systems(PostUpdate, shapes::draw.after(EnfiladeSystems::Place).run_if(is_shown));
}

/// Whether the inspector is up.
#[derive(Resource)]
pub struct Inspector {
    /// It draws nothing otherwise.
    pub shown: bool,
}

/// The ship on camera, or for a free camera the one most nearly ahead of it; and then that ship's target.
fn inspected<'a>(scene: &'a Live, view: &View) -> Vec<Known<'a>> {
    let miss = |ship: &Known| {
        let way = ship.drawn.pose.position - view.pose.position;
        (way.angle_between(view.pose.forward()) + 0.2) * way.length() / ship.kind.radius
    };
    let ahead =
        || scene.frame.ships.iter().filter_map(|ship| scene.ship(ship.id)).min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let first = view.subject.and_then(|id| scene.ship(id)).or_else(ahead);
    let target = first.and_then(|ship| scene.ship(ship.status.target?.ship));
    first.into_iter().chain(target).collect()
}

/// Green for firing, amber for about to, red for prevented and grey for idle.
fn hold_colour(hold: Option<Hold>) -> Color {
    use Hold::*;
    match hold {
        None | Some(Refiring | PartnersTurn) => GREEN,
        Some(Charging | Turning | NoLock | Reloading) => AMBER,
        Some(TriggerUp | NotSelected | NoTarget | OutOfRange | Destroyed) => DIM,
        Some(_) => RED,
    }
}

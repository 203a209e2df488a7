//! The sandbox in a window, with a user at the controls.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, MonitorSelection, WindowMode};
use bevy_enfilade::prelude::*;

use crate::args::{Args, Rig};
use crate::camera::View;
use crate::hud::Hud;
use crate::input::{Action, Actions, Bindings, Hands};
use crate::inspector::Inspector;
use crate::menu::Menu;
use crate::sortie::{Seat, Sortie};
use crate::stage::Stage;
use crate::{app, camera, clock, editing, hud, input, machine, menu, pilot, tape, timeline};

/// Runs until the user quits.
pub fn play(args: &Args, sortie: Sortie) -> Result<(), String> {
    let file = args.controls.clone().or_else(Bindings::usual_file);
    let bindings = file.map_or_else(|| Ok(Bindings::default()), |file| Bindings::load(&file))?;
    machine::require_display()?;
    machine::require_gpu()?;

    let window = Window { title: "Enfilade".to_owned(), resolution: args.size.into(), ..default() };
    let mut app = App::new();
    app.add_plugins((app::engine().set(WindowPlugin { primary_window: Some(window), ..default() }), EnfiladePlugins));
    app::show(&mut app, args, sortie, RenderTarget::default())?;
    app.insert_resource(bindings)
        .add_plugins((input::plugin, clock::plugin, pilot::plugin, camera::controls, menu::controls, hud::prompts))
        .add_plugins((editing::plugin, timeline::controls, tape::plugin))
        .add_systems(Update, (switch_overlays, capture_mouse).in_set(Stage::Act));
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("stopped after an error".to_owned()),
    }
}

fn switch_overlays(
    actions: Res<Actions>,
    mut hud: ResMut<Hud>,
    mut inspector: ResMut<Inspector>,
    mut window: Single<&mut Window>,
) {
    hud.shown ^= actions.pressed(Action::Hud);
    inspector.shown ^= actions.pressed(Action::Inspector);
    if actions.pressed(Action::Fullscreen) {
        let whole = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        window.mode = if window.mode == WindowMode::Windowed { whole } else { WindowMode::Windowed };
    }
}

/// Holds the pointer while the mouse steers something, and lets it go at all other times.
fn capture_mouse(
    (seat, hands, view): (Res<Seat>, Res<Hands>, Res<View>),
    (menu, clock): (Res<Menu>, Res<clock::Clock>),
    window: Single<(&Window, &mut CursorOptions)>,
) {
    let (window, mut cursor) = window.into_inner();
    let steers = view.rig == Rig::Free || seat.flying && !clock.paused;
    let captured = steers && hands.mouse_steers && window.focused && !menu.is_open();
    if cursor.visible == captured {
        cursor.visible = !captured;
        cursor.grab_mode = if captured { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}

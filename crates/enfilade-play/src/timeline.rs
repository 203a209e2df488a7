//! The bar along the bottom: where a recording has got to, its kills, and the means to move about in it.

use bevy::prelude::*;
use bevy_enfilade::enfilade::Side;
use enfilade_lab::recording::Completeness;

use crate::canvas::Canvas;
use crate::canvas::theme::*;
use crate::hud::{Hud, MARGIN};
use crate::input::{Action, Actions, Hands};
use crate::menu;
use crate::notices::Notices;
use crate::reel::Reel;
use crate::stage::Stage;

const HEIGHT: f32 = 58.0;
/// Seconds that a key moves by.
const STRIDE: f64 = 5.0;
/// The columns that kills are counted in.
const COLUMNS: usize = 300;

/// Draws the timeline while a recording plays.
pub fn plugin(app: &mut App) {
    let is_shown = |hud: Res<Hud>, reel: Option<Res<Reel>>| hud.shown && reel.is_some();
    app.add_systems(Update, draw.in_set(Stage::Overlays).run_if(is_shown).run_if(menu::is_closed));
}

/// Lets the user seek.
pub fn controls(app: &mut App) {
    app.add_systems(Update, operate.in_set(Stage::Act).run_if(resource_exists::<Reel>).run_if(menu::is_closed));
}

fn panel(canvas: &Canvas) -> Rect {
    let size = canvas.size();
    Rect::new(MARGIN, size.y - MARGIN - HEIGHT, size.x - MARGIN, size.y - MARGIN)
}

/// The bar's left end, and its length.
fn bar(canvas: &Canvas) -> (Vec2, f32) {
    let panel = panel(canvas);
    (vec2(panel.min.x + 112.0, panel.center().y), panel.width() - 112.0 - 104.0)
}

fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

fn draw(reel: Res<Reel>, mut canvas: ResMut<Canvas>) {
    let (recording, panel, (left, length)) = (&reel.film.recording, panel(&canvas), bar(&canvas));
    let share = |time: f64| (time / recording.duration().max(1e-9)).clamp(0.0, 1.0);
    canvas.panel(panel, CYAN);
    let (start, end) = (vec2(panel.min.x + 16.0, left.y), vec2(panel.max.x - 16.0, left.y));
    canvas.text(start - Vec2::Y * 11.0, CAPTION, CYAN, "RECORDING");
    canvas.text(start + Vec2::Y * 9.0, STRONG, BRIGHT, clock(reel.time()));
    let (ending, colour) = match recording.completeness() {
        Completeness::Whole => ("LENGTH", DIM),
        Completeness::Cut => ("CUT SHORT", AMBER),
        Completeness::Damaged => ("DAMAGED", RED),
    };
    canvas.text(end - Vec2::Y * 11.0, CAPTION.right(), colour, ending);
    canvas.text(end + Vec2::Y * 9.0, STRONG.right(), DIM, clock(recording.duration()));
    canvas.bar(left, length, share(reel.time()), CYAN);

    // Hostiles' losses stand above the bar and allies' hang below it.
    let mut counts = [[0_u32; COLUMNS]; 2];
    for (time, side) in reel.film.losses.iter().filter(|(_, side)| *side != Side::Neutral) {
        counts[usize::from(*side == Side::Friendly)][(share(*time) * (COLUMNS - 1) as f64).round() as usize] += 1;
    }
    let most = counts.as_flattened().iter().copied().fold(1, u32::max) as f32;
    for (counts, (way, side)) in counts.iter().zip([(-1.0, Side::Hostile), (1.0, Side::Friendly)]) {
        for (column, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let foot = left + vec2(length * column as f32 / (COLUMNS - 1) as f32, way * 5.0);
            canvas.line(foot, foot + Vec2::Y * way * (3.0 + 13.0 * count as f32 / most), 2.0, side_colour(side));
        }
    }
    canvas.dot(left + Vec2::X * length * share(reel.time()) as f32, 6.5, BRIGHT);
}

fn operate(
    (actions, buttons, window): (Res<Actions>, Res<ButtonInput<MouseButton>>, Single<&Window>),
    (canvas, hud, notices): (Res<Canvas>, Res<Hud>, Res<Notices>),
    (mut reel, mut hands): (ResMut<Reel>, ResMut<Hands>),
    mut is_dragged: Local<bool>,
) {
    // The pointer is needed for the bar, so it turns the free camera only on request.
    hands.mouse_steers = buttons.pressed(MouseButton::Right);
    let pointer = window.physical_cursor_position().map(|pixel| canvas.point_at(pixel));
    if buttons.just_pressed(MouseButton::Left) {
        *is_dragged = hud.shown && pointer.is_some_and(|pointer| panel(&canvas).contains(pointer));
    }
    let strides = i32::from(actions.pressed(Action::SeekOn)) - i32::from(actions.pressed(Action::SeekBack));
    let ((left, length), now) = (bar(&canvas), reel.time());
    let wanted = match pointer.filter(|_| *is_dragged) {
        Some(pointer) => f64::from(((pointer.x - left.x) / length).clamp(0.0, 1.0)) * reel.film.recording.duration(),
        None => now + STRIDE * f64::from(strides),
    };
    *is_dragged &= buttons.pressed(MouseButton::Left);
    if wanted != now {
        reel.seek(wanted);
        notices.log(format_args!("at {:.1} s", reel.time()));
    }
}

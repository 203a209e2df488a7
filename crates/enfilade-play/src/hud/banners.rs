//! Words across the screen: the battle's result, the state of the clock, and which key to press next.

use bevy::prelude::*;

use super::{Hud, MARGIN};
use crate::args::Rig;
use crate::camera::View;
use crate::canvas::Canvas;
use crate::canvas::theme::*;
use crate::clock::Clock;
use crate::input::{Action, Bindings};
use crate::menu;
use crate::notices::Notices;
use crate::reel::Reel;
use crate::sortie::{Score, Seat, Sortie, Verdict};
use crate::stage::Stage;
use bevy_enfilade::prelude::*;

/// Seconds of a battle for which the keys to fly with are shown.
const BRIEFING: f64 = 14.0;
/// Seconds that a result stays up if the battle goes on after it.
const PASSING: f64 = 7.0;

/// Draws what only someone at the keys needs.
pub fn prompts(app: &mut App) {
    app.add_systems(Update, draw_prompts.in_set(Stage::Overlays).run_if(menu::is_closed));
}

pub fn draw_result(
    (hud, score, sortie): (Res<Hud>, Res<Score>, Res<Sortie>),
    frame: Res<BattleFrame>,
    mut canvas: ResMut<Canvas>,
) {
    let is_recent = |time: f64| frame.time < time + PASSING;
    let (title, colour) = match score.verdict {
        Some(verdict @ Verdict::Victory) => (verdict.title(), CYAN),
        Some(verdict @ (Verdict::Defeat | Verdict::Draw)) => (verdict.title(), RED),
        _ if score.lost_at.is_some_and(is_recent) => ("SHIP LOST", RED),
        Some(verdict) if is_recent(sortie.scenario.duration) => (verdict.title(), AMBER),
        _ => return,
    };
    if !hud.shown {
        return;
    }
    let centre = vec2(canvas.centre().x, 196.0);
    for (colour, top, bottom) in [(GLASS, -48.0, 56.0), (colour, -49.0, -48.0), (colour, 56.0, 57.0)] {
        let band = |from: f32, to: f32| Rect::from_corners(centre + vec2(from, top), centre + vec2(to, bottom));
        canvas.wash(band(-460.0, -200.0), colour.with_alpha(0.0), colour);
        canvas.block(band(-200.0, 200.0), colour);
        canvas.wash(band(200.0, 460.0), colour, colour.with_alpha(0.0));
    }
    canvas.text(centre - Vec2::Y * 9.0, TITLE.centred(), colour.mix(&BRIGHT, 0.35), title);
    let [allies, hostiles] = score.alive;
    let own =
        if score.shots > 0 { format!("Kills {}   ·   Shots {}   ·   ", score.kills, score.shots) } else { default() };
    let summary = format!("{own}Allies left {allies}   ·   Hostiles left {hostiles}");
    canvas.text(centre + Vec2::Y * 35.0, BODY.centred(), BRIGHT, summary);
}

fn draw_prompts(
    (hud, view, clock, frame): (Res<Hud>, Res<View>, Res<Clock>, Res<BattleFrame>),
    (seat, score, bindings, notices): (Res<Seat>, Res<Score>, Res<Bindings>, Res<Notices>),
    reel: Option<Res<Reel>>,
    mut canvas: ResMut<Canvas>,
) {
    use Action::*;
    notices.draw_answer(&mut canvas);
    if !hud.shown {
        return;
    }
    let hints: &[(&[Action], &str)] = if reel.is_some() && view.rig == Rig::Free {
        &[
            (&[Faster, RollLeft, Slower, RollRight], "move"),
            (&[SeekBack, SeekOn], "seek"),
            (&[Pause], "pause"),
            (&[NextCamera], "camera"),
        ]
    } else if reel.is_some() {
        &[
            (&[SeekBack, SeekOn], "seek"),
            (&[Pause], "pause"),
            (&[SlowMotion], "speed"),
            (&[NextShip], "next ship"),
            (&[NextCamera], "camera"),
        ]
    } else if score.verdict.is_some() {
        &[(&[Restart], "restart")]
    } else if view.rig == Rig::Free {
        &[(&[Faster, RollLeft, Slower, RollRight], "move"), (&[Afterburner], "faster"), (&[NextCamera], "camera")]
    } else if clock.paused {
        &[(&[Pause], "resume"), (&[Step], "step"), (&[NextCamera], "camera"), (&[Inspector], "inspector")]
    } else if score.lost_at.is_some() {
        &[(&[Autopilot], "fly another fighter"), (&[Restart], "restart")]
    } else if !seat.flying {
        &[(&[Autopilot], "take the controls"), (&[NextShip], "next ship"), (&[NextCamera], "camera")]
    } else if frame.time < BRIEFING {
        &[(&[Faster, Slower], "throttle"), (&[Fire], "fire"), (&[Launch], "missile"), (&[TargetAhead], "target")]
    } else {
        &[]
    };
    let top = vec2(canvas.centre().x, MARGIN + 12.0);
    if !hints.is_empty() {
        let hint = |(actions, what): (&[Action], &str)| {
            format!("[{}] {what}", actions.iter().map(|&action| bindings.key(action)).collect::<Vec<_>>().join(" "))
        };
        let hints = hints.iter().copied().chain([(&[Help][..], "controls")]).map(hint).chain(["[Esc] menu".to_owned()]);
        canvas.text(top, SMALL.centred(), BRIGHT, hints.collect::<Vec<_>>().join("    "));
    }
    let pace = match clock.speed() {
        _ if clock.paused => "PAUSED".to_owned(),
        1.0 => return,
        speed @ ..1.0 => format!("1/{} SPEED", 1.0 / speed),
        speed => format!("{speed}× SPEED"),
    };
    canvas.text(top + Vec2::Y * 30.0, HEADING.centred(), AMBER, pace);
}

//! Short messages: answers to the user's keys, and a feed of who destroyed what.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::Instant;

use bevy::prelude::*;
use bevy_enfilade::enfilade::EventKind;
use bevy_enfilade::prelude::*;

use crate::canvas::theme::*;
use crate::canvas::{Canvas, clipped};
use crate::scene::{Scene, part_name, weapon_name};
use crate::stage::Stage;

/// Seconds that an answer stays up.
const ANSWER_TIME: f32 = 2.2;
/// Seconds of the battle that a line of the feed stays up.
const FEED_TIME: f64 = 6.0;
const FEED_LINES: usize = 4;

/// Fills the feed.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, report.in_set(Stage::Act));
}

/// What is being said.
#[derive(Resource)]
pub struct Notices {
    printed: bool,
    answer: Option<(Instant, String)>,
    feed: VecDeque<(f64, Color, String)>,
}

impl Notices {
    /// With `printed`, everything also goes to standard output.
    pub fn new(printed: bool) -> Self {
        Self { printed, answer: None, feed: VecDeque::new() }
    }

    /// Forgets the last battle's.
    pub fn begin(&mut self, scenario: &str) {
        *self = Self::new(self.printed);
        self.log(format_args!("scenario: {scenario}"));
    }

    /// Opens the feed with what is not simulated of a battle's ships.
    pub fn mark(&mut self, marks: &enfilade_lab::NotSimulated) {
        marks.lines().for_each(|line| self.post(0.0, BRIGHT, clipped(&format!("Not simulated in {line}"), 90)));
    }

    /// Empties the feed.
    pub fn clear_feed(&mut self) {
        self.feed.clear();
    }

    /// Answers the user, under the sight.
    pub fn say(&mut self, text: impl Display) {
        self.log(&text);
        self.answer = Some((Instant::now(), clipped(&text.to_string(), 90)));
    }

    /// Prints a line, if that was asked for.
    pub fn log(&self, text: impl Display) {
        if self.printed {
            crate::files::print(std::io::stdout(), &text.to_string());
        }
    }

    /// Draws the last answer while it is fresh.
    pub fn draw_answer(&self, canvas: &mut Canvas) {
        if let Some((said, text)) = &self.answer {
            let alpha = ((ANSWER_TIME - said.elapsed().as_secs_f32()) * 3.0).clamp(0.0, 1.0);
            canvas.text(canvas.centre() - Vec2::Y * 112.0, BODY.centred(), BRIGHT.with_alpha(alpha), text);
        }
    }

    /// Draws the feed downward from a point.
    pub fn draw_feed(&self, canvas: &mut Canvas, top: Vec2, now: f64) {
        for (row, (time, colour, text)) in self.feed.iter().enumerate() {
            let alpha = (time + FEED_TIME - now).clamp(0.0, 1.0) as f32;
            canvas.text(top + Vec2::Y * 17.0 * row as f32, SMALL, colour.with_alpha(alpha), text);
        }
    }

    fn post(&mut self, time: f64, colour: Color, text: String) {
        self.log(&text);
        self.feed.push_front((time, colour, text));
        self.feed.truncate(FEED_LINES);
    }
}

/// Posts what the battle's events tell.
pub fn report(scene: Scene, mut events: MessageReader<BattleEvent>, mut notices: ResMut<Notices>) {
    let is_own = |ship| Some(ship) == scene.seat.ship;
    for event in events.read() {
        match event.kind {
            EventKind::Fired { by, weapon, .. } if is_own(by.ship) => {
                notices.log(format_args!("fired: {}", weapon_name(scene.frame.catalog(), weapon)));
            }
            EventKind::Destroyed { ship, by, .. } => {
                let victim = scene.callsign(ship);
                let text = match by {
                    Some(by) => format!("{} destroyed {victim}", scene.callsign(by.ship)),
                    None => format!("{victim} was destroyed"),
                };
                let side = by.and_then(|by| scene.frame.ship(by.ship)).map_or(DIM, |by| side_colour(by.side));
                notices.post(event.time, if by.is_some_and(|by| is_own(by.ship)) { GREEN } else { side }, text);
            }
            EventKind::ComponentLost { ship, part, by: Some(by), .. } if is_own(by.ship) => {
                let part = scene.ship(ship).and_then(|ship| ship.kind.parts.get(usize::from(part)));
                let part = part.map_or("part".into(), part_name);
                notices.post(event.time, GREEN, format!("{} lost its {part}", scene.callsign(ship)));
            }
            _ => {}
        }
    }
}

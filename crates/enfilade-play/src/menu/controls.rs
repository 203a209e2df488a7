//! The help: every action with its bindings, any of which can be changed here.

use bevy::prelude::*;

use super::{Gesture, Menu, highlight};
use crate::canvas::Canvas;
use crate::canvas::theme::*;
use crate::input::{Action, Binding, Bindings, Devices};

const COLUMN: f32 = 372.0;
const ROW: f32 = 23.0;
const TOP: f32 = 150.0;
/// The most rows in a column, headings included.
const DEPTH: usize = 17;

#[derive(Default)]
pub struct Page {
    /// An action, or one past the last for the row that restores the defaults.
    selected: usize,
    /// The next press is to be bound.
    listening: bool,
    /// What came of the last change.
    outcome: Option<(Color, String)>,
}

/// Where each heading is, and each action's row followed by the one that restores the defaults.
fn layout(canvas: &Canvas) -> (Vec<Vec2>, Vec<Rect>) {
    let (mut headings, mut rows, mut column, mut line) = (Vec::new(), Vec::new(), 0.0, 0);
    let left = canvas.centre().x - COLUMN * 1.5;
    let row = |column, line| area(vec2(left + COLUMN * column, TOP + ROW * line as f32), vec2(COLUMN - 20.0, ROW));
    for (_, actions) in Action::GROUPS {
        // The last column takes whatever is left.
        if line + actions.len() >= DEPTH && column < 2.0 {
            (column, line) = (column + 1.0, 0);
        }
        headings.push(row(column, line).min + vec2(10.0, ROW / 2.0));
        rows.extend((1..=actions.len()).map(|index| row(column, line + index)));
        line += actions.len() + 2;
    }
    rows.push(row(0.0, DEPTH + 3));
    (headings, rows)
}

fn row_label(row: usize) -> &'static str {
    Action::ALL.get(row).map_or("Restore the defaults", |action| action.label())
}

impl Page {
    pub(super) fn focus(&self) -> &'static str {
        if self.listening { "Press a key or button" } else { row_label(self.selected) }
    }

    /// Returns the menu to show next, if that changes.
    pub(super) fn operate(
        &mut self,
        gesture: &Gesture,
        devices: &Devices,
        canvas: &Canvas,
        bindings: &mut Bindings,
    ) -> Option<Menu> {
        let asks_for_help = bindings.of(Action::Help).iter().any(|&binding| devices.tapped(binding));
        match (self.listening, Action::ALL.get(self.selected)) {
            (true, _) if gesture.back => self.listening = false,
            (true, Some(&action)) => {
                let binding = devices.any_tapped()?;
                let loser = bindings.rebind(action, binding);
                let taken = loser.map(|loser| format!("{} was taken from “{}”. ", binding.label(), loser.label()));
                self.keep(bindings, &taken.unwrap_or_default());
            }
            _ if gesture.back || asks_for_help => return Some(Menu::Closed),
            _ => {
                self.listening = gesture.select(&mut self.selected, &layout(canvas).1);
                if self.listening && self.selected == Action::ALL.len() {
                    bindings.reset();
                    self.keep(bindings, "The defaults are back. ");
                }
            }
        }
        None
    }

    fn keep(&mut self, bindings: &Bindings, news: &str) {
        self.listening = false;
        self.outcome = Some(match bindings.save() {
            Ok(file) => (GREEN, format!("{news}Saved in {}", file.display())),
            Err(error) => (RED, format!("{news}This lasts until you quit: {error}")),
        });
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, bindings: &Bindings) {
        let (headings, rows) = layout(canvas);
        let (left, size) = (headings[0].x, canvas.size());
        canvas.block(area(Vec2::ZERO, size), GLASS.with_alpha(0.97));
        canvas.text(vec2(left - 3.0, 70.0), TITLE, BRIGHT, "CONTROLS");
        let about =
            "The mouse steers. Put the gunsight on the amber diamond to hit your target. Gamepad buttons are in green.";
        canvas.text(vec2(left, 116.0), BODY, DIM, about);
        highlight(canvas, rows[self.selected], if self.listening { AMBER } else { CYAN });
        for (&at, (heading, _)) in headings.iter().zip(Action::GROUPS) {
            canvas.text(at, CAPTION, CYAN, *heading);
            canvas.line(at + Vec2::Y * 9.0, at + vec2(COLUMN - 40.0, 9.0), 1.0, TRACK);
        }
        for (index, row) in rows.iter().enumerate() {
            let at = vec2(row.min.x + 10.0, row.center().y);
            canvas.text(at, BODY, BRIGHT, row_label(index));
            let Some(&action) = Action::ALL.get(index) else { continue };
            if self.listening && index == self.selected {
                canvas.text(at + Vec2::X * 160.0, SMALL, AMBER, self.focus());
                continue;
            }
            for (on_pad, across, colour) in [(false, 160.0, AMBER), (true, 268.0, GREEN)] {
                let own = bindings.of(action).iter().filter(|binding| binding.is_pad() == on_pad);
                let labels: Vec<_> = own.copied().map(Binding::label).collect();
                canvas.text(at + Vec2::X * across, SMALL, colour, labels.join(", "));
            }
        }
        let usage = (DIM, "[Arrows] choose    [Enter] or click to rebind    [Esc] back".to_owned());
        let (colour, text) = self.outcome.clone().unwrap_or(usage);
        canvas.text(vec2(left, size.y - 36.0), SMALL, colour, text);
    }
}

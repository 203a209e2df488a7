//! The main menu: the scenarios, and what can be done with the present one.

use bevy::prelude::*;
use bevy_enfilade::enfilade_content::{Options, StockScenario, stock_scenarios};

use super::{Gesture, Menu, highlight};
use crate::canvas::theme::*;
use crate::canvas::{Canvas, clipped};
use crate::sortie::{Next, Sortie};

const LEFT: f32 = 84.0;
const TOP: f32 = 176.0;
/// The height that the rows share.
const ROOM: f32 = 470.0;
const WIDTH: f32 = 300.0;

/// The stock scenarios.
#[derive(Resource)]
pub struct Stock(Vec<StockScenario>);

impl Default for Stock {
    fn default() -> Self {
        Self(stock_scenarios())
    }
}

#[derive(Default)]
pub struct Page {
    selected: usize,
    /// Why the last choice could not be loaded.
    trouble: Option<String>,
}

#[derive(Clone, Copy)]
enum Entry<'a> {
    Resume,
    Restart,
    Rules,
    Controls,
    Quit,
    Start(&'a StockScenario),
}

impl Entry<'_> {
    fn name(self) -> &'static str {
        match self {
            Self::Resume => "resume",
            Self::Restart => "restart",
            Self::Rules => "switch rules",
            Self::Controls => "controls",
            Self::Quit => "quit",
            Self::Start(scenario) => scenario.name,
        }
    }

    fn about(self, sortie: &Sortie) -> String {
        let other_rules = if sortie.options.original { "standard" } else { "original" };
        match self {
            Self::Resume => sortie.scenario.description.clone(),
            Self::Restart if sortie.film.is_some() => "Watch the recording again.".to_owned(),
            Self::Rules if sortie.film.is_some() => format!("Watch it again with the {other_rules} looks."),
            Self::Restart => format!("Fight {} again.", sortie.scenario.name),
            Self::Rules => format!("Start again with the {other_rules} rules and looks."),
            Self::Controls => "See the keys and buttons, and change them.".to_owned(),
            Self::Quit => String::new(),
            Self::Start(scenario) => scenario.description.clone(),
        }
    }
}

fn entries(stock: &Stock) -> Vec<Entry<'_>> {
    let scenarios = stock.0.iter().map(Entry::Start);
    [Entry::Resume, Entry::Restart]
        .into_iter()
        .chain(scenarios)
        .chain([Entry::Rules, Entry::Controls, Entry::Quit])
        .collect()
}

/// Where each entry is, with a gap above and below the scenarios.
fn rows(entries: &[Entry]) -> Vec<Rect> {
    let height = (ROOM / (entries.len() + 2) as f32).min(36.0);
    let gaps = |index: usize| f32::from(index >= 2) + 0.6 * f32::from(index + 3 >= entries.len());
    let row = |index| area(vec2(LEFT - 16.0, TOP + (index as f32 + gaps(index)) * height), vec2(WIDTH, height));
    (0..entries.len()).map(row).collect()
}

impl Page {
    pub(super) fn focus(&self, stock: &Stock) -> &'static str {
        entries(stock)[self.selected].name()
    }

    /// Returns the menu to show next, if that changes.
    pub(super) fn operate(
        &mut self,
        gesture: &Gesture,
        stock: &Stock,
        sortie: &Sortie,
        commands: &mut Commands,
    ) -> Option<Menu> {
        let entries = entries(stock);
        if !gesture.select(&mut self.selected, &rows(&entries)) {
            return gesture.back.then_some(Menu::Closed);
        }
        let original = sortie.options.original;
        let loaded = match entries[self.selected] {
            Entry::Resume => return Some(Menu::Closed),
            Entry::Controls => return Some(Menu::Controls(default())),
            Entry::Quit => {
                commands.write_message(AppExit::Success);
                return None;
            }
            Entry::Restart => Ok(sortie.clone()),
            Entry::Rules => {
                sortie.load_another(&sortie.source, Options { original: !original, ..sortie.options.clone() })
            }
            // The seed and the changed keys were for the scenario that the command line named.
            Entry::Start(scenario) => sortie.load_another(scenario.name.as_ref(), Options { original, ..default() }),
        };
        self.trouble = loaded.map(|next| commands.insert_resource(Next::Afresh(next))).err();
        self.trouble.is_none().then_some(Menu::Closed)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, stock: &Stock, sortie: &Sortie) {
        let (size, shade) = (canvas.size(), GLASS.with_alpha(0.96));
        canvas.block(Rect::new(0.0, 0.0, 420.0, size.y), shade);
        canvas.wash(Rect::new(420.0, 0.0, 900.0, size.y), shade, shade.with_alpha(0.0));
        canvas.text(vec2(LEFT - 3.0, 92.0), TITLE, BRIGHT, "ENFILADE");
        canvas.wash(area(vec2(LEFT, 128.0), vec2(380.0, 1.5)), CYAN, CYAN.with_alpha(0.0));
        canvas.text(vec2(LEFT, 143.0), CAPTION, CYAN, "SPACE COMBAT SANDBOX");

        let entries = entries(stock);
        let rows = rows(&entries);
        canvas.text(vec2(LEFT, rows[2].min.y - 9.0), CAPTION, DIM, "SCENARIOS");
        for (index, (entry, &row)) in entries.iter().zip(&rows).enumerate() {
            let (name, about) = (entry.name().to_uppercase(), entry.about(sortie));
            if index == self.selected {
                highlight(canvas, row, CYAN);
                let (colour, text) =
                    self.trouble.as_ref().map_or((BRIGHT, clipped(&about, 400)), |why| (RED, why.clone()));
                canvas.text(vec2(LEFT + WIDTH, row.center().y - 9.0), BODY.wrapped(330.0), colour, text);
            }
            canvas.text(vec2(LEFT, row.center().y), HEADING, if index == self.selected { BRIGHT } else { DIM }, name);
        }
        canvas.text(vec2(LEFT, size.y - 36.0), SMALL, DIM, "[Up Down] choose    [Enter] select    [Esc] back");
    }
}

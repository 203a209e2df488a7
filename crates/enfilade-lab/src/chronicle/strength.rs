//! The largest teams' strength over time.

use std::collections::BTreeMap;
use std::fmt::Write;

use enfilade::{Catalog, Frame, TeamId};
use enfilade_content::Battle;
use serde_json::{Value, json};

use crate::Report;
use crate::figures::{count, figure};
use crate::page::COLOURS;

/// For each team, its living ships at each moment, each counted by the share of its armour that is left.
pub(super) struct Strength(Vec<(TeamId, Vec<f64>)>);

impl Strength {
    pub fn new(battle: &Battle) -> Self {
        let mut sizes = BTreeMap::<_, usize>::new();
        for ship in battle.world.ships().filter(|ship| battle.world.catalog()[ship.kind].is_combatant()) {
            *sizes.entry(ship.team).or_default() += 1;
        }
        let mut teams: Vec<_> = sizes.keys().map(|&team| (team, Vec::new())).collect();
        teams.sort_by_key(|(team, _)| std::cmp::Reverse(sizes[team]));
        teams.truncate(COLOURS);
        teams.sort_by_key(|(team, _)| *team);
        Self(teams)
    }

    pub fn follow(&mut self, frame: &Frame, catalog: &Catalog) {
        let mut sums = [0.0; COLOURS];
        for ship in frame.ships.iter().filter(|ship| ship.wreck.is_none() && catalog[ship.kind].is_combatant()) {
            if let Some(index) = self.0.iter().position(|(team, _)| *team == ship.team) {
                sums[index] += ship.armour.sum().clamp(0.0, 4.0) / 4.0;
            }
        }
        self.0.iter_mut().zip(sums).for_each(|((_, curve), sum)| curve.push(sum));
    }

    pub fn halve(&mut self) {
        self.0.iter_mut().for_each(|(_, curve)| super::halve(curve));
    }

    /// Curves and marks, placed in percent from the chart's left and top.
    pub fn chart(&self, times: &[f64], names: &[String], colours: &[usize], report: &Report) -> Value {
        let (duration, most) =
            (report.time.max(1e-3), self.0.iter().flat_map(|(_, curve)| curve).fold(1.0, |a, b| b.max(a)));
        let top = (most / mark_step(most, 4.0)).ceil() * mark_step(most, 4.0);
        let curve = |(team, curve): &(TeamId, Vec<f64>)| {
            let mut points = String::new();
            for (time, strength) in times.iter().zip(curve) {
                write!(points, "{:.2},{:.2} ", 100.0 * time / duration, 100.0 - 100.0 * strength / top).ok();
            }
            let (name, colour) = (&names[usize::from(team.0)], colours[usize::from(team.0)]);
            let sums = report.teams.iter().find(|team| team.name == *name);
            let left = sums.map(|team| format!("{} of {} left", count(team.survivors), count(team.ships)));
            json!({ "name": name, "colour": colour, "points": points, "left": left.unwrap_or_default() })
        };
        json!({
            "curves": self.0.iter().map(curve).collect::<Vec<_>>(),
            "times": marks(duration, mark_step(duration, 8.0)),
            "levels": marks(top, mark_step(most, 4.0)),
        })
    }
}

/// The least of 1, 2, 5, 10 and so on that covers a span in no more than this many steps.
fn mark_step(span: f64, steps: f64) -> f64 {
    let power = 10_f64.powf((span / steps).log10().floor());
    [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|step| step * steps >= span).unwrap_or(10.0 * power)
}

fn marks(span: f64, step: f64) -> Value {
    let marks = (0..=(span / step + 1e-9) as u32).map(|mark| f64::from(mark) * step);
    marks.map(|mark| json!({ "label": figure(mark), "at": 100.0 * mark / span })).collect()
}

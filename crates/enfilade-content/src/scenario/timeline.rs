//! Warnings of what a scenario's spawns and script come to over time.

use std::collections::BTreeSet;

use enfilade::limits::ORDERS;
use enfilade::{ShipType, Station, UnitKind};

use super::battle::ticks_in;
use super::orders::OrderName;
use super::stage::{Stage, Timed};
use crate::document::Reader;
use crate::packs::Section;

/// What the script has done to one ship so far.
#[derive(Clone, Copy, Default)]
struct History {
    /// Orders that need not have ended.
    standing: usize,
    /// Orders that end by themselves, and the moment at which all of those were given.
    passing: (usize, f64),
    ended: Option<f64>,
}

impl History {
    /// How many orders it may hold with this one.
    fn give(&mut self, order: OrderName, time: f64) -> usize {
        if self.passing.1 < time {
            self.passing = (0, time);
        }
        match order {
            OrderName::Fight | OrderName::Drift | OrderName::Manual | OrderName::Project => self.standing += 1,
            _ => self.passing.0 += 1,
        }
        self.standing + self.passing.0
    }
}

impl Stage<'_> {
    /// `tables` holds the spawns', and then the script's.
    pub(super) fn warn_of_timing(&mut self, tables: &mut [Reader], duration: f64) {
        // A line that was refused is missing from the timeline.
        if self.problems.has_errors() {
            return;
        }
        let rate = self.world.rules().tick_rate;
        let end = ticks_in(duration, rate) as f64 / f64::from(rate);
        let mut timeline = std::mem::take(&mut self.timeline);
        timeline.sort_by(|a, b| a.time.total_cmp(&b.time));
        let (mut histories, mut fighters) = (vec![History::default(); self.placed.len()], BTreeSet::new());
        for Timed { table, time, ships, order, ends } in timeline {
            let (table, kind) = (&mut tables[table], self.kind(ships.start));
            let ended = histories[ships.clone()].iter().try_fold(0.0, |last, ship| Some(ship.ended?.max(last)));
            if time >= end && time > 0.0 {
                let cause = format!("is {time} s, but the battle ends at {duration} s, so this never happens");
                table.warn("time", cause, "make it earlier, or raise the scenario's `duration`");
            } else if let Some(ended) = ended.filter(|&ended| ended < time && !table.node.has("remove")) {
                let cause =
                    format!("is {time} s, but the script takes its ship away at {ended} s, so this never happens");
                table.warn("time", cause, "make it earlier, or take the line out");
            }
            let may_fight = order.is_some_and(|order| order == OrderName::Fight || order.is_arrival());
            if may_fight && fighters.insert(kind.id) && self.lacks_speed(kind) {
                let cause =
                    format!("is to fight, but the ship type `{}` has no `max_speed`, so it cannot move", kind.key);
                table.warn("ship", cause, "give the type a `max_speed`, which may be 0 if that is meant");
            }
            let mut overfull = None;
            for index in ships {
                let history = &mut histories[index];
                history.ended = history.ended.or(ends.then_some(time));
                if order.is_some_and(|order| history.give(order, time) == ORDERS + 1) {
                    overfull.get_or_insert(&self.placed[index].name);
                }
            }
            if let Some(name) = overfull {
                let cause =
                    format!("is one of more than {ORDERS} orders for \"{name}\", which is all that its stack holds");
                let cure = "an order goes on top of those that have not ended, and a new one that finds no room is \
                    dropped; give fewer";
                table.warn("order", cause, cure);
            }
            table.report(self.problems);
        }
    }

    /// Whether a type has weapons that it must fly to aim, and says nothing of its speed.
    fn lacks_speed(&self, kind: &ShipType) -> bool {
        let is_flown = |station| matches!(station, Station::Fixed | Station::Spinning(_) | Station::Rack);
        kind.def.max_speed == 0.0
            && kind.is_combatant()
            && kind.def.unit != Some(UnitKind::Building)
            && kind.mounts.iter().any(|mount| is_flown(mount.station))
            && self.types.resolve(Section::Ships, &kind.key).is_ok_and(|(table, _)| !table.node.has("max_speed"))
    }
}

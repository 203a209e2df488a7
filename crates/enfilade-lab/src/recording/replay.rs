//! Fights a recording's battle again, and compares each tick with what it recorded.

use std::collections::VecDeque;

use serde::Serialize;

use super::column::{decode, take_record};
use super::{Ledger, Ordered, Recording, RecordingError, VERSION, first_record};
use crate::{Fight, Report};

/// A recording's battle, fought again under today's rules with the same content, seed and commands.
///
/// Call [`finish`](Self::finish) at once, or first [`tick`](Self::tick) it to watch.
pub struct Replay {
    recording: Recording,
    fight: Fight,
    next_block: usize,
    orders: VecDeque<Ordered>,
    fingerprints: VecDeque<u32>,
    difference: Option<Difference>,
}

/// Where a replay first parted from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The tick, counted from 0.
    pub tick: u64,
    /// When it begins, in seconds.
    pub time: f64,
}

/// What came of a replay. As JSON it is what `enfilade replay --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replayed {
    /// The battle as far as it was fought: to the recording's end, or to the difference.
    #[serde(flatten)]
    pub report: Report,
    /// The first tick that differs, if any does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
}

impl Replay {
    /// Starts the battle.
    pub fn new(recording: &Recording) -> Self {
        Self {
            recording: recording.clone(),
            fight: Fight::new(recording.scenario()),
            next_block: 0,
            orders: VecDeque::new(),
            fingerprints: VecDeque::new(),
            difference: None,
        }
    }

    /// The battle as it stands.
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// Runs one tick, unless the recording has ended or has differed, and says whether it did.
    pub fn tick(&mut self) -> Result<bool, RecordingError> {
        let (recording, tick) = (&*self.recording.0, self.fight.battle().world.ticks());
        if self.difference.is_some() || tick >= self.recording.ticks() {
            return Ok(false);
        }
        while self.fingerprints.is_empty() {
            let block = recording.blocks.get(self.next_block).ok_or(RecordingError::Malformed)?;
            let Ledger { orders, fingerprints } = first_record(block, &recording.file)?;
            self.orders.extend(orders);
            (self.fingerprints, self.next_block) = (fingerprints.into(), self.next_block + 1);
        }
        self.give_orders();
        self.fight.tick_on();
        if self.fingerprints.pop_front() != Some(self.fight.battle().world.fingerprint()) {
            self.differ(tick);
        }
        Ok(true)
    }

    fn give_orders(&mut self) {
        let tick = self.fight.battle().world.ticks();
        while let Some(Ordered { ship, command, .. }) = self.orders.pop_front_if(|order| order.tick <= tick) {
            // Commands that were refused are recorded too.
            self.fight.command(ship, command).ok();
        }
    }

    fn differ(&mut self, tick: u64) {
        self.difference = Some(Difference { tick, time: tick as f64 / f64::from(self.recording.tick_rate()) });
    }

    /// Runs whatever is left, and reports.
    pub fn finish(mut self) -> Result<Replayed, RecordingError> {
        while self.tick()? {}
        let recording = self.recording.clone();
        if let Some(end) = recording.end().filter(|_| self.difference.is_none()) {
            self.orders = decode(take_record(&mut &end.orders[..])?)?;
            self.give_orders();
            // The hash covers how the state is laid out, so another version's means nothing.
            if recording.version() == VERSION && end.hash != self.fight.battle().world.hash() {
                self.differ(recording.ticks().saturating_sub(1));
            }
        }
        Ok(Replayed { report: self.fight.stop(), difference: self.difference })
    }
}

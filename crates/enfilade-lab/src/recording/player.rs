//! Shows any moment of a recording.

use enfilade::{Event, Frame};

use super::blend::Between;
use super::{Recording, Sample, Samples};

/// Gives the frames and events of a recording, as a live world would have. It simulates nothing.
pub struct Player {
    recording: Recording,
    samples: Samples,
    /// The samples on either side of `time`. At the end they are the same.
    before: Sample,
    after: Sample,
    between: Between,
    time: f64,
    /// How many of `after`'s events have been given out.
    told: usize,
    is_at_end: bool,
}

impl Player {
    /// At the recording's start.
    pub fn new(recording: &Recording) -> Self {
        Self::from_tick(recording, 0)
    }

    fn from_tick(recording: &Recording, tick: u64) -> Self {
        let mut player = Self {
            recording: recording.clone(),
            samples: Samples::from_tick(recording, tick),
            before: Sample::default(),
            after: Sample::default(),
            between: Between::default(),
            time: 0.0,
            told: 0,
            is_at_end: false,
        };
        player.turn();
        player.turn();
        player.between.note(&player.after, &recording.scenario().content.catalog);
        player.time = player.before.frame.time;
        player
    }

    /// The moment that it shows, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Goes to a moment, earlier or later, without the events on the way. It stops at the recording's ends.
    pub fn seek(&mut self, time: f64) {
        /// Seconds within which reading on is quicker than starting afresh.
        const NEAR: f64 = 2.5;
        if !(self.time..self.time + NEAR).contains(&time) {
            *self = Self::from_tick(&self.recording, (time * f64::from(self.recording.tick_rate())) as u64);
        }
        self.go_on(time, |_| {});
    }

    /// Goes on to a later moment, and adds the events on the way to a list.
    pub fn advance(&mut self, time: f64, events: &mut Vec<Event>) {
        self.go_on(time, |due| events.extend_from_slice(due));
    }

    /// Fills a frame with that moment, reusing its memory.
    pub fn write_frame(&self, frame: &mut Frame) {
        self.between.blend(&self.before.frame, &self.after.frame, self.time, frame);
    }

    fn go_on(&mut self, time: f64, mut tell: impl FnMut(&[Event])) {
        let tick = self.after.tick;
        while time >= self.after.frame.time && !self.is_at_end {
            tell(&self.after.events[self.told..]);
            self.turn();
        }
        if self.after.tick != tick {
            self.between.note(&self.after, &self.recording.scenario().content.catalog);
        }
        self.time = time.max(self.time).min(self.after.frame.time);
        let untold = &self.after.events[self.told..];
        // One at the very start waits for time to pass, as it does in a live world.
        let due = untold.iter().take_while(|event| event.time < self.time).count();
        tell(&untold[..due]);
        self.told += due;
    }

    /// Moves on by one sample. Damage ends the recording, as a cut does.
    fn turn(&mut self) {
        std::mem::swap(&mut self.before, &mut self.after);
        self.told = 0;
        self.is_at_end = !self.samples.read(&mut self.after).unwrap_or(false);
        if self.is_at_end {
            self.after = Sample { events: Vec::new(), ..self.before.clone() };
        }
    }
}

//! Runs ticks again, and keeps what they brought until the next tick's events go out.

use enfilade::{Event, Repeats, World};

/// The ticks that were run again between two ordinary ones.
#[derive(Debug, Default)]
pub(crate) struct Rerun {
    /// The earliest tick that was gone back to.
    pub from: Option<u64>,
    pub events: Vec<Event>,
}

/// What a battle remembers so as to send no event twice.
#[derive(Debug, Default)]
pub(crate) struct Rollbacks {
    pending: Rerun,
    /// The one that came before the last tick.
    pub latest: Rerun,
    repeats: Repeats,
    /// Until a host rolls back, going back in time means starting over, and every event is sent.
    has_begun: bool,
}

impl Rollbacks {
    pub fn run_again(&mut self, world: &mut World, snapshot: &World, mut before_tick: impl FnMut(&mut World)) {
        let (present, Rerun { from, events }) = (world.ticks(), &mut self.pending);
        self.has_begun = true;
        world.clone_from(snapshot);
        *from = Some(world.ticks().min(from.unwrap_or(u64::MAX)));
        // Nobody has seen what an earlier re-run made of these ticks.
        events.retain(|event| event.id.tick < world.ticks());
        while world.ticks() < present {
            before_tick(world);
            events.extend_from_slice(world.tick());
        }
    }

    /// The events to send after a tick that had these.
    pub fn news<'a>(&'a mut self, last_tick: &'a [Event]) -> impl Iterator<Item = Event> {
        let Self { pending, latest, repeats, has_begun } = self;
        std::mem::swap(pending, latest);
        pending.from = None;
        pending.events.clear();
        latest.from.into_iter().for_each(|ticks| repeats.rewind(ticks));
        latest.events.iter().chain(last_tick).copied().filter(|event| repeats.is_new(event) || !*has_begun)
    }
}

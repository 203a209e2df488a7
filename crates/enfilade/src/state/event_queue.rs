//! Where phases post their events.

use crate::base::{Span, Time, clone_reusing};
use crate::protocol::{Event, EventId, EventKind};

/// The events of the tick under way, not yet in order.
#[derive(Debug, Default)]
pub(crate) struct EventQueue {
    pub posted: Vec<(Time, EventKind)>,
}
clone_reusing!(EventQueue: posted);

impl EventQueue {
    pub fn post(&mut self, moment: Time, kind: EventKind) {
        self.posted.push((moment, kind));
    }

    /// Moves everything into `events`, in order of time and then of posting. `order` is scratch space.
    pub fn publish(&mut self, tick: &Span, order: &mut Vec<(Time, u32)>, events: &mut Vec<Event>) {
        order.clear();
        // A step can outlast its tick, and the next tick's events must not seem to come first.
        order.extend(
            self.posted.iter().zip(0..).map(|((moment, _), index)| (*moment.clamp(&tick.start, &tick.end), index)),
        );
        order.sort_unstable();
        events.clear();
        events.extend(order.iter().zip(0..).map(|(&(moment, posted), index)| Event {
            id: EventId { tick: tick.index, index },
            time: moment.seconds(),
            kind: self.posted[posted as usize].1,
        }));
        self.posted.clear();
    }
}

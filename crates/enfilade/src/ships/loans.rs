//! Ships that their host flies, while the engine has to move them itself.

use crate::EventKind;
use crate::time::Time;
use crate::world::State;

impl State {
    /// Tells the host of each ship of its own that a journey or a carrier has just taken over, or let go.
    pub(crate) fn settle_loans(&mut self, now: Time) {
        for body in self.ships.bodies.iter_mut().filter(|body| !body.systems.flight || body.on_loan) {
            let is_needed = !body.systems.flight && body.is_alive() && (body.transit.under_way || body.dock.is_some());
            if std::mem::replace(&mut body.on_loan, is_needed) == is_needed {
                continue;
            }
            let (ship, tag, pose, velocity) = (body.id, body.tag, body.pose, body.velocity);
            let event = match is_needed {
                true => EventKind::TakenOver { ship, tag },
                false => EventKind::HandedBack { ship, tag, pose, velocity },
            };
            self.outbox.post(now, event);
        }
    }
}

//! Ships that something else moves for a time: a carrier, or a journey that takes one over from its host.

use glam::DVec3;

use crate::base::{Pose, Time};
use crate::protocol::EventKind;
use crate::state::{Ships, Sim, Wakes, find_body};

/// Tells the host of each ship of its own that a journey or a carrier has just taken over, or let go.
pub(crate) fn settle_authority(sim: &mut Sim, now: Time) {
    for body in sim.ships.bodies.iter_mut().filter(|body| !body.systems.flight || body.has_authority) {
        let is_needed = !body.systems.flight && body.is_alive() && (body.transit.under_way || body.dock.is_some());
        if std::mem::replace(&mut body.has_authority, is_needed) == is_needed {
            continue;
        }
        let (ship, tag, pose, velocity) = (body.id, body.tag, body.pose, body.velocity);
        let event = match is_needed {
            true => EventKind::TakenOver { ship, tag },
            false => EventKind::HandedBack { ship, tag, pose, velocity },
        };
        sim.events.post(now, event);
    }
}

/// Takes docked ships along with their carriers, and lets go of those whose carrier is lost.
pub(crate) fn carry_docked(Ships { bodies, wakes, .. }: &mut Ships) {
    for slot in 0..bodies.len() {
        if bodies[slot].dock.is_none() || !bodies[slot].is_alive() {
            continue;
        }
        let (mut carrier, mut pose) = (&bodies[slot], Pose::IDENTITY);
        while let Some((outer, berth)) = carrier.dock.and_then(|(id, berth)| Some((find_body(bodies, id)?, berth)))
            && outer.is_alive()
        {
            (carrier, pose) = (outer, berth.then(&pose));
        }
        let (previous, pose, transit) = (carrier.previous.then(&pose), carrier.pose.then(&pose), carrier.transit);
        let velocity = carrier.velocity_at(pose.position - carrier.pose.position);
        let is_adrift = carrier.id.slot() == slot;
        let body = &mut bodies[slot];
        (body.previous, body.pose, body.velocity, body.spin, body.transit) =
            (previous, pose, velocity, DVec3::ZERO, transit);
        wakes[slot] = Wakes::NOW;
        if is_adrift {
            body.undock();
        }
    }
}

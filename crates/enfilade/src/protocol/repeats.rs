//! Tells the events that a player has already seen from those that only a re-run brought.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::events::{Contact, Event, EventId, EventKind, Shooter};

/// Seconds by which an event may move in a re-run, and still be the same to the eye and ear.
const DRIFT: f64 = 0.1;
/// How many events either side of its own time one is compared with, so that a barrage costs no more for each.
const NEIGHBOURS: usize = 16;

/// Filters events for looks and sounds under rollback: each passes once, however often its tick runs.
///
/// Events are matched by what happened, to whom and about when, so one that only the re-run has does pass.
///
/// ```
/// # use enfilade::*;
/// # let mut catalog = Catalog::new();
/// # let buoy = catalog.add_ship("buoy", ShipDef::default())?;
/// # let mut world = World::new(catalog, Rules::standard(), 1)?;
/// # let team = world.team("red")?;
/// let mut repeats = Repeats::default();
/// world.spawn(Spawn::new(buoy, team, [0.0; 3]))?;
/// let snapshot = world.clone();
/// assert_eq!(world.tick().iter().filter(|event| repeats.is_new(event)).count(), 1);
///
/// world.clone_from(&snapshot);
/// repeats.rewind(world.ticks());
/// assert_eq!(world.tick().iter().filter(|event| repeats.is_new(event)).count(), 0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Repeats {
    /// The recent events of the present run, in order.
    seen: VecDeque<(EventId, Gist)>,
    /// Those of runs that were rolled back, sorted, and whether each has happened again since.
    undone: Vec<(Gist, bool)>,
}

#[derive(Clone, Copy, Debug)]
struct Gist {
    what: u64,
    time: f64,
}

impl Repeats {
    /// Seconds for which an event is remembered, which is the longest rollback that repeats nothing.
    pub const MEMORY: f64 = 2.0;

    /// Notes an event, and says whether to show it. Give it every event, in order.
    pub fn is_new(&mut self, event: &Event) -> bool {
        self.undo_from(event.id);
        let gist = Gist { what: what(&event.kind), time: event.time };
        while self.seen.pop_front_if(|(_, old)| old.time < gist.time - Self::MEMORY).is_some() {}
        self.seen.push_back((event.id, gist));

        let key = (gist.what, gist.time, false);
        let place = self.undone.partition_point(|(old, is_redone)| (old.what, old.time, !is_redone) <= key);
        let near = place.saturating_sub(NEIGHBOURS)..self.undone.len().min(place + NEIGHBOURS);
        let gap = |old: &Gist| (old.time - gist.time).abs();
        let alike = self.undone[near].iter_mut().filter(|(old, _)| old.what == gist.what && gap(old) <= DRIFT);
        let same = alike.filter(|(_, is_redone)| !is_redone).min_by(|(a, _), (b, _)| gap(a).total_cmp(&gap(b)));
        same.map(|(_, is_redone)| *is_redone = true).is_none()
    }

    /// Says that the world has gone back to this many [`ticks`](crate::World::ticks).
    ///
    /// Without this a rollback is noticed by its first event, which misses any event before that which comes again
    /// later.
    pub fn rewind(&mut self, ticks: u64) {
        self.undo_from(EventId { tick: ticks, index: 0 });
    }

    fn undo_from(&mut self, first: EventId) {
        let Some(&(_, latest)) = self.seen.back().filter(|(latest, _)| *latest >= first) else { return };
        self.undone.retain(|(old, is_redone)| !is_redone && old.time >= latest.time - Self::MEMORY);
        let kept = self.seen.partition_point(|(id, _)| *id < first);
        self.undone.extend(self.seen.drain(kept..).map(|(_, gist)| (gist, false)));
        self.undone.sort_unstable_by(|(a, _), (b, _)| a.what.cmp(&b.what).then(a.time.total_cmp(&b.time)));
    }
}

/// Leaves out places, amounts and shots' numbers, all of which a small correction changes.
fn what(kind: &EventKind) -> u64 {
    fn of(kind: &EventKind, who: impl Hash) -> u64 {
        FxBuildHasher.hash_one((std::mem::discriminant(kind), who))
    }
    let mount = |by: &Shooter| (by.ship, by.mount);
    let parties = |contact: &Contact| (contact.ship, contact.by.as_ref().map(mount), contact.weapon);
    match kind {
        EventKind::Fired { by, weapon, .. }
        | EventKind::Beam { by, weapon, .. }
        | EventKind::Split { by, weapon, .. } => of(kind, (mount(by), weapon)),
        EventKind::Hit { contact, layer, .. } => of(kind, (parties(contact), layer)),
        EventKind::Glanced { contact, .. } | EventKind::Pushed { contact, .. } => of(kind, parties(contact)),
        EventKind::ShotBurst { weapon, .. } | EventKind::MissileEnded { weapon, .. } => of(kind, weapon),
        EventKind::MissileHit { by, .. } => of(kind, by.as_ref().map(mount)),
        EventKind::Collided { ships, .. } => of(kind, ships),
        EventKind::ComponentLost { ship, part, .. } => of(kind, (ship, part)),
        EventKind::Cue { ship, cue, .. } => of(kind, (ship, std::mem::discriminant(cue))),
        EventKind::Spawned { ship, .. }
        | EventKind::CountermeasureDropped { ship, .. }
        | EventKind::CaseEjected { ship, .. }
        | EventKind::Destroyed { ship, .. }
        | EventKind::Removed { ship, .. }
        | EventKind::JumpedIn { ship, .. }
        | EventKind::Repaired { ship, .. }
        | EventKind::Marked { ship, .. }
        | EventKind::TakenOver { ship, .. }
        | EventKind::HandedBack { ship, .. }
        | EventKind::OrderEnded { ship, .. } => of(kind, ship),
        _ => of(kind, ()),
    }
}

//! The shot phase: finds what each shot strikes during the step, and takes out those that are spent.

use super::grid::Grids;
use super::probe::{BATCH, Batch, Prober, find_expired};
use super::sieve::Sieves;
use super::store::{BLOCK, Lane};
use super::{Note, PROBES, Shots};
use crate::effects::{Blow, Strike};
use crate::events::Outbox;
use crate::space::ray::{Bubble, Ray, Touch};
use crate::world::View;
use crate::world::execution::for_each;
use crate::{EventKind, ShipId};

/// Shots that one thread takes at a time.
const JOB: usize = 32 * BATCH;

/// The shot phase's caches and scratch space.
#[derive(Debug, Default)]
pub(crate) struct Sweeper {
    grids: Grids,
    sieves: Sieves,
    jobs: Vec<Job>,
}

#[derive(Debug, Default)]
struct Job {
    lane: usize,
    first: usize,
    prober: Box<Prober>,
    /// The first thing that each shot struck, by its index in the lane.
    touches: Vec<(usize, Touch)>,
    /// The shots whose time is up, and whether there is more to each end than taking the shot out.
    expired: Vec<(usize, bool)>,
}

impl Sweeper {
    pub fn sweep(&mut self, view: &View, shots: &mut Shots, strikes: &mut Vec<Strike>, outbox: &mut Outbox) {
        if shots.len() == 0 {
            return;
        }
        self.grids.update(&view.space.spheres);
        self.sieves.update(view);
        let mut count = 0;
        for (lane, stored) in shots.lanes.iter().enumerate() {
            for first in (0..stored.len()).step_by(JOB) {
                self.jobs.resize_with(self.jobs.len().max(count + 1), Job::default);
                (self.jobs[count].lane, self.jobs[count].first) = (lane, first);
                count += 1;
            }
        }
        let (jobs, grids, sieves) = (&mut self.jobs[..count], &self.grids, &self.sieves);
        for_each(view.threads && shots.len() > JOB, 1, jobs, |_, job| job.search(view, shots, grids, sieves));
        // Last first, so that taking a shot out never moves one that is still to be dealt with.
        for job in jobs.iter_mut().rev() {
            job.settle(view, shots, strikes, outbox);
        }
    }
}

impl Job {
    fn search(&mut self, view: &View, shots: &Shots, grids: &Grids, sieves: &Sieves) {
        let lane = &shots.lanes[self.lane];
        // This goes first, as it also brings into the cache the endings that the exact tests read.
        let endings = &lane.endings[self.first..lane.len().min(self.first + JOB)];
        let mut note = |shot: usize| self.expired.push((self.first + shot, endings[shot] & 1 != 0));
        find_expired(view.vectors, endings, view.step.index as u32, &mut note);
        for first in (self.first..lane.len().min(self.first + JOB)).step_by(BATCH) {
            let len = (lane.len() - first).min(BATCH);
            let blocks = &lane.blocks[first / BLOCK..(first + len).div_ceil(BLOCK)];
            let probes = PROBES.get(self.lane).copied().unwrap_or(0);
            let batch = Batch { blocks, len, step: view.step.index as u32, probes };
            if probes == 0 {
                let touch = |index| Some((index, shots.trace(view, lane, index)?));
                self.touches.extend((first..first + len).filter_map(touch));
            } else {
                self.search_grids(view, shots, grids, sieves, first, batch);
            }
        }
    }

    fn search_grids(&mut self, view: &View, shots: &Shots, grids: &Grids, sieves: &Sieves, first: usize, batch: Batch) {
        let (lane, touches) = (&shots.lanes[self.lane], &mut self.touches);
        let earlier = touches.len();
        let mut places = [u16::MAX; BATCH];
        let mut latest = [u32::MAX; BATCH];
        self.prober.probe(view.vectors, batch, grids, &mut |pairs| {
            let kept = sieves.sift(batch, pairs);
            // Reading these together lets their cache misses overlap.
            std::hint::black_box(
                pairs[..kept].iter().fold(0, |all, (shot, _)| all | lane.details[first + *shot as usize].source),
            );
            for &(shot, object) in &pairs[..kept] {
                let (shot, index) = (shot as usize % BATCH, first + shot as usize);
                // A long shot's probes find the same ship again and again.
                if std::mem::replace(&mut latest[shot], object) == object {
                    continue;
                }
                let Some(touch) = shots.touch(view, lane, index, object as usize) else { continue };
                match touches.get_mut(earlier + usize::from(places[shot])) {
                    Some((_, best)) if is_better(view, &touch, best) => *best = touch,
                    Some(_) => {}
                    None => {
                        places[shot] = (touches.len() - earlier) as u16;
                        touches.push((index, touch));
                    }
                }
            }
        });
        touches[earlier..].sort_unstable_by_key(|(index, _)| *index);
    }

    fn settle(&mut self, view: &View, shots: &mut Shots, strikes: &mut Vec<Strike>, outbox: &mut Outbox) {
        while let Some(index) =
            self.touches.last().map(|(index, _)| *index).max(self.expired.last().map(|(index, _)| *index))
        {
            let expired = self.expired.pop_if(|(last, _)| *last == index);
            let touch = self.touches.pop_if(|(last, _)| *last == index);
            let spent = touch.is_some_and(|(_, touch)| shots.strike(view, self.lane, index, touch, strikes));
            if !spent && expired.is_none() {
                continue;
            }
            if touch.is_some() || expired.is_some_and(|(_, has_more)| has_more) {
                shots.end(view, self.lane, index, spent, outbox);
            }
            shots.lanes[self.lane].swap_remove(index);
            shots.len -= 1;
        }
    }
}

/// Candidates chosen at firing are tried in the order of their list, which is by slot.
fn is_better(view: &View, touch: &Touch, best: &Touch) -> bool {
    if view.rules.shot_candidates > 0 { touch.object < best.object } else { touch.is_before(best) }
}

impl Shots {
    /// The ray of a plain shot during this step.
    #[inline]
    pub(super) fn ray(view: &View, lane: &Lane, index: usize) -> Ray {
        let flight = lane.flight(index, view.step.index);
        let (from, to) = flight.during;
        Ray {
            start: flight.start + flight.travel * from,
            travel: flight.travel * (to - from),
            during: flight.during,
            newborn: flight.newborn,
            reach: 0.0,
            stopped_by: Bubble::ShieldOrSpectral,
        }
    }

    #[inline]
    pub(super) fn touch(&self, view: &View, lane: &Lane, index: usize, object: usize) -> Option<Touch> {
        let ray = Self::ray(view, lane, index);
        view.touch(object, &view.space.spheres[object], &ray, || self.may_strike(view, lane, index, object))
    }

    /// The first thing that any shot strikes, found through the tree.
    fn trace(&self, view: &View, lane: &Lane, index: usize) -> Option<Touch> {
        let weapon = &view.catalog[self.sources.get(lane.details[index].source).weapon];
        let mut ray = Ray { reach: weapon.radius(), ..Self::ray(view, lane, index) };
        if weapon.def.strikes_downed_shields {
            ray.stopped_by = Bubble::Always;
        }
        view.trace(&ray, |object| self.may_strike(view, lane, index, object))
    }

    fn may_strike(&self, view: &View, lane: &Lane, index: usize, object: usize) -> bool {
        let detail = &lane.details[index];
        let allows = |note: &Note, ship: &ShipId| {
            !note.passed.contains(ship) && note.candidates.as_ref().is_none_or(|candidates| candidates.contains(ship))
        };
        let note = detail.noted.then(|| self.notes.get(&detail.id)).flatten();
        view.is_fair_game(self.sources.get(detail.source).by.as_ref(), object)
            && note.zip(view.bodies.get(object)).is_none_or(|(note, body)| allows(note, &body.id))
    }

    fn end(&mut self, view: &View, lane: usize, index: usize, spent: bool, outbox: &mut Outbox) {
        let detail = self.lanes[lane].details[index];
        if detail.bursts && !spent {
            let flight = self.lanes[lane].flight(index, view.step.index);
            let (weapon, at) = (self.sources.get(detail.source).weapon, flight.start + flight.travel * flight.during.1);
            outbox.post(view.step.moment(flight.during.1), EventKind::ShotBurst { shot: detail.id, weapon, at });
        }
        self.notes.remove(&detail.id);
    }

    /// Strikes the thing touched, and any more that the shot pierces in this step. Returns whether it is spent.
    fn strike(&mut self, view: &View, lane: usize, index: usize, mut touch: Touch, strikes: &mut Vec<Strike>) -> bool {
        let (ray, detail) = (Self::ray(view, &self.lanes[lane], index), self.lanes[lane].details[index]);
        let source = *self.sources.get(detail.source);
        let pierce = view.catalog[source.weapon].def.pierce as usize;
        loop {
            strikes.push(Blow::new(source, detail.id).along(view, &ray, touch));
            let pierced = view.bodies.get(touch.object as usize);
            let Some(body) = pierced.filter(|body| pierce > 0 && !view.catalog[body.kind].def.obstacle) else {
                return true;
            };
            self.lanes[lane].note(index);
            let passed = &mut self.notes.entry(detail.id).or_default().passed;
            passed.push(body.id);
            if passed.len() > pierce {
                return true;
            }
            let Some(next) = self.trace(view, &self.lanes[lane], index) else { return false };
            touch = next;
        }
    }
}

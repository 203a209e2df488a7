//! The shot phase: finds what each shot strikes during the step, and takes out those that are spent.

use super::ending::ShotOutput;
use super::fuses::Fuse;
use super::grid::Grids;
use super::midphase::Midphase;
use super::probe::{BATCH, Batch, Prober, find_expired};
use super::store::{BLOCK, Lane};
use super::{LANES, PROBES, Shots, WIDTHS};
use crate::base::for_each;
use crate::defs::Weapon;
use crate::query::{Bubble, Exposure, Hit, Ray, View};

/// Shots that one thread takes at a time.
const JOB: usize = 32 * BATCH;
/// Keeping this many objects in a tier's grids costs as much as one shot's search of the BVH.
const OBJECTS_A_SEARCH: usize = 4;

/// The shot phase's caches and scratch space.
#[derive(Debug, Default)]
pub(crate) struct Sweeper {
    /// By tier.
    grids: Vec<Grids>,
    midphase: Midphase,
    jobs: Vec<Job>,
}

#[derive(Debug, Default)]
struct Job {
    lane: usize,
    first: usize,
    /// With none, its shots search the BVH.
    probes: u32,
    prober: Box<Prober>,
    /// The first thing that each shot struck, by its index in the lane.
    found: Vec<(usize, Hit)>,
    /// The shots whose time is up, and whether there is more to each end than taking the shot out.
    expired: Vec<(usize, bool)>,
}

impl Sweeper {
    pub fn sweep(&mut self, view: &View, shots: &mut Shots, out: &mut ShotOutput) {
        if shots.len() == 0 {
            return;
        }
        self.grids.resize_with(self.grids.len().max(shots.lanes.len() / LANES), Grids::default);
        self.midphase.update(view);
        let mut count = 0;
        for (tier, lanes) in shots.lanes.chunks(LANES).enumerate() {
            let probed: usize = lanes[..PROBES.len()].iter().map(Lane::len).sum();
            let has_grids = probed > 0 && (tier == 0 || probed * OBJECTS_A_SEARCH >= view.space.spheres.len());
            if has_grids {
                self.grids[tier].update(view, WIDTHS[tier]);
            }
            for (place, stored) in lanes.iter().enumerate() {
                for first in (0..stored.len()).step_by(JOB) {
                    self.jobs.resize_with(self.jobs.len().max(count + 1), Job::default);
                    let (job, probes) = (&mut self.jobs[count], PROBES.get(place).filter(|_| has_grids));
                    (job.lane, job.first, job.probes) = (tier * LANES + place, first, probes.copied().unwrap_or(0));
                    count += 1;
                }
            }
        }
        let (jobs, grids, midphase) = (&mut self.jobs[..count], &self.grids, &self.midphase);
        for_each(view.threads && shots.len() > JOB, 1, jobs, |_, job| {
            job.search(view, shots, &grids[job.lane / LANES], midphase)
        });
        // Last first, so that taking a shot out never moves one that is still to be dealt with.
        for job in jobs.iter_mut().rev() {
            job.settle(view, shots, out);
        }
    }
}

impl Job {
    fn search(&mut self, view: &View, shots: &Shots, grids: &Grids, midphase: &Midphase) {
        let lane = &shots.lanes[self.lane];
        // This goes first, as it also brings into the cache the endings that the exact tests read.
        let endings = &lane.endings[self.first..lane.len().min(self.first + JOB)];
        let mut note = |shot: usize| self.expired.push((self.first + shot, endings[shot] & 1 != 0));
        find_expired(view.vectors, endings, view.step.index as u32, &mut note);
        for first in (self.first..lane.len().min(self.first + JOB)).step_by(BATCH) {
            let len = (lane.len() - first).min(BATCH);
            let blocks = &lane.blocks[first / BLOCK..(first + len).div_ceil(BLOCK)];
            let batch = Batch { blocks, len, step: view.step.index as u32, probes: self.probes };
            let is_fused = self.lane >= LANES;
            if self.probes == 0 {
                let raycast = |index| match is_fused {
                    true => Fuse::of(view, shots, lane, index).raycast(),
                    false => shots.raycast(view, lane, index),
                };
                self.found.extend((first..first + len).filter_map(|index| Some((index, raycast(index)?))));
            } else if is_fused {
                self.search_grids::<true>(view, shots, grids, midphase, first, batch);
            } else {
                self.search_grids::<false>(view, shots, grids, midphase, first, batch);
            }
        }
    }

    fn search_grids<const FUSED: bool>(
        &mut self,
        view: &View,
        shots: &Shots,
        grids: &Grids,
        midphase: &Midphase,
        first: usize,
        batch: Batch,
    ) {
        let (lane, found) = (&shots.lanes[self.lane], &mut self.found);
        let (earlier, width) = (found.len(), WIDTHS[self.lane / LANES]);
        let mut places = [u16::MAX; BATCH];
        let mut latest = [u32::MAX; BATCH];
        self.prober.probe(view.vectors, batch, grids, &mut |pairs| {
            let kept = if FUSED { midphase.sift_wide(batch, pairs, width) } else { midphase.sift(batch, pairs) };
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
                let hit = match FUSED {
                    true => shots.meet(view, lane, index, object as usize, width),
                    false => shots.intersect(view, lane, index, object as usize),
                };
                let Some(hit) = hit else { continue };
                match found.get_mut(earlier + usize::from(places[shot])) {
                    Some((_, best)) if is_better(!FUSED && view.rules.shot_candidates > 0, &hit, best) => *best = hit,
                    Some(_) => {}
                    None => {
                        places[shot] = (found.len() - earlier) as u16;
                        found.push((index, hit));
                    }
                }
            }
        });
        found[earlier..].sort_unstable_by_key(|(index, _)| *index);
    }

    fn settle(&mut self, view: &View, shots: &mut Shots, out: &mut ShotOutput) {
        while let Some(index) =
            self.found.last().map(|(index, _)| *index).max(self.expired.last().map(|(index, _)| *index))
        {
            let expired = self.expired.pop_if(|(last, _)| *last == index);
            let hit = self.found.pop_if(|(last, _)| *last == index);
            let spent = hit.is_some_and(|(_, hit)| shots.strike(view, self.lane, index, hit, out));
            if !spent && expired.is_none() {
                continue;
            }
            if hit.is_some() || expired.is_some_and(|(_, has_more)| has_more) {
                shots.end(view, self.lane, index, spent, out);
            }
            shots.lanes[self.lane].swap_remove(index);
            shots.len -= 1;
        }
    }
}

/// Candidates chosen at firing are tried in the order of their list, which is by slot.
fn is_better(has_candidates: bool, hit: &Hit, best: &Hit) -> bool {
    if has_candidates { hit.object < best.object } else { hit.is_before(best) }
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
    pub(super) fn intersect(&self, view: &View, lane: &Lane, index: usize, object: usize) -> Option<Hit> {
        let ray = Self::ray(view, lane, index);
        view.intersect(object, &view.space.spheres[object], &ray, || self.may_strike(view, lane, index, object))
    }

    pub(super) fn weapon<'a>(&self, view: &View<'a>, lane: &Lane, index: usize) -> &'a Weapon {
        &view.catalog[self.sources.get(lane.details[index].source).weapon]
    }

    /// The ray of any shot.
    pub(super) fn wide_ray(view: &View, lane: &Lane, index: usize, weapon: &Weapon) -> Ray {
        let plain = Self::ray(view, lane, index);
        let stopped_by = if weapon.def.strikes_downed_shields { Bubble::Always } else { plain.stopped_by };
        Ray { reach: weapon.radius(), stopped_by, ..plain }
    }

    /// The first thing that any shot strikes, found through the BVH.
    pub(super) fn raycast(&self, view: &View, lane: &Lane, index: usize) -> Option<Hit> {
        let ray = Self::wide_ray(view, lane, index, self.weapon(view, lane, index));
        view.raycast(&ray, |object| self.may_strike(view, lane, index, object))
    }

    fn may_strike(&self, view: &View, lane: &Lane, index: usize, object: usize) -> Exposure<'_> {
        let detail = &lane.details[index];
        let source = self.sources.get(detail.source);
        if !view.can_strike(source.by.as_ref(), source.weapon, object) {
            return Exposure::Nothing;
        }
        let note = detail.noted.then(|| self.notes.get(&detail.id)).flatten();
        note.zip(view.bodies.get(object)).map_or(Exposure::Whole, |(note, body)| note.exposure(body.id))
    }
}

//! Shots: their storage, and the sweep that finds what they hit.

mod candidates;
pub(crate) mod ending;
mod fuses;
pub(crate) mod grid;
mod midphase;
pub(crate) mod probe;
pub(crate) mod sources;
pub(crate) mod store;
pub(crate) mod sweep;
pub(crate) mod unpacked;

use std::collections::BTreeMap;

use glam::{DVec3, IVec3};

use self::grid::PROBE_SPAN;
use self::sources::Sources;
use self::store::{Detail, Flight, Lane, NewShot, UNITS_A_METRE};
use super::hits::Source;
use crate::base::{ShipId, ShotId, clone_reusing};
use crate::defs::Delivery;
use crate::query::{Exposure, View};

/// Shots are kept in lanes by how many probes cover a step's travel. One more lane holds those that are too long or
/// too wide for the grids, which search the BVH instead.
const PROBES: [u32; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const LANES: usize = PROBES.len() + 1;
/// Each tier is a set of such lanes, for the shots whose fuses reach up to this many metres. The first has no fuses.
const WIDTHS: [f64; 12] = [0.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0, 96.0, 128.0, 192.0, 256.0];

/// What the few shots that are not plain must remember.
#[derive(Clone, Debug, Default)]
pub(crate) struct Note {
    /// The ships that it has pierced.
    pub passed: Vec<ShipId>,
    /// The only ships that it can hit, under rules that choose them at firing.
    pub candidates: Option<Vec<ShipId>>,
    /// For those of them that have components, the only parts.
    pub candidate_parts: Vec<(ShipId, Vec<u16>)>,
}

impl Note {
    fn exposure(&self, ship: ShipId) -> Exposure<'_> {
        if self.passed.contains(&ship) || self.candidates.as_ref().is_some_and(|ships| !ships.contains(&ship)) {
            return Exposure::Nothing;
        }
        let parts = self.candidate_parts.iter().find(|(of, _)| *of == ship);
        parts.map_or(Exposure::Whole, |(_, parts)| Exposure::Parts(parts))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Shots {
    /// Tier by tier, as far as any shot has needed.
    lanes: Vec<Lane>,
    sources: Sources,
    notes: BTreeMap<ShotId, Note>,
    len: usize,
    /// The source of the host's latest shot.
    pub loose_hint: u32,
}
clone_reusing!(Shots: lanes, sources, notes);

/// A shot leaving its muzzle.
pub(crate) struct Departure {
    pub id: ShotId,
    pub source: Source,
    pub position: DVec3,
    pub velocity: DVec3,
    /// The fraction of the step at which it leaves.
    pub birth: f64,
    pub lifetime: f64,
}

impl Shots {
    pub fn len(&self) -> usize {
        self.len
    }

    /// `hint` is the source that this gun used last, and is updated.
    pub fn add(&mut self, view: &View, shot: &Departure, hint: &mut u32) {
        let step = &view.step;
        let weapon = &view.catalog[shot.source.weapon];
        let mut steps = shot.lifetime / step.seconds;
        if view.rules.rounded_refire {
            let ticks = (shot.lifetime * f64::from(view.rules.tick_rate) + 1e-6).floor();
            steps = (ticks / f64::from(view.rules.ticks_per_step)).ceil();
        }
        // Neither the shot's line nor the ground will change, so this is the only look that is needed.
        let flight = steps * step.seconds;
        let ground = view.meets_terrain(shot.position, shot.velocity * flight);
        steps *= ground.unwrap_or(1.0);
        let is_fused = weapon.def.proximity > 0.0;
        let noted = view.rules.shot_candidates > 0 && !is_fused;
        if noted {
            self.notes.insert(shot.id, candidates::choose(view, shot, weapon.radius()));
        }
        let velocity = NewShot::units_a_step(shot.velocity, step);
        let Departure { id, position, birth, .. } = *shot;
        let bursts = matches!(weapon.delivery, Delivery::Shot(delivery) if delivery.bursts || ground.is_some() && weapon.has_warhead());
        let mut new = NewShot { id, source: 0, position, velocity, birth, steps, noted, bursts };
        *hint = self.sources.claim(shot.source, *hint, step.index, step.index + u64::from(new.end().0));
        new.source = *hint;
        let is_wide = weapon.radius() > 0.0 || weapon.def.strikes_downed_shields;
        let fuse = if is_fused { weapon.def.proximity.max(weapon.radius()) } else { 0.0 };
        self.lane_for(velocity, fuse, is_wide).push(&new, step.index);
    }

    /// Counts a shot in, and gives the lane that it belongs in. `fuse` is its reach in metres, or 0 with none.
    fn lane_for(&mut self, velocity: IVec3, fuse: f64, is_wide: bool) -> &mut Lane {
        let spans = velocity.as_dvec3().abs().max_element() / (PROBE_SPAN * UNITS_A_METRE);
        let tier = WIDTHS.iter().position(|&width| width >= fuse);
        let fits_grids = if fuse > 0.0 { tier.is_some() } else { !is_wide };
        let place = PROBES.iter().position(|&probes| fits_grids && spans <= f64::from(probes));
        let tier = tier.unwrap_or(1);
        self.lanes.resize_with(self.lanes.len().max((tier + 1) * LANES), Lane::default);
        self.len += 1;
        &mut self.lanes[tier * LANES + place.unwrap_or(PROBES.len())]
    }

    /// Each shot's id, source and flight during a step.
    pub fn iter(&self, step: u64) -> impl Iterator<Item = (ShotId, &Source, Flight)> {
        self.lanes.iter().flat_map(move |lane| {
            let shot = move |(index, detail): (usize, &Detail)| {
                (detail.id, self.sources.get(detail.source), lane.flight(index, step))
            };
            lane.details.iter().enumerate().map(shot)
        })
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter()
    }

    pub fn bytes(&self) -> usize {
        self.lanes.iter().map(Lane::bytes).sum::<usize>() + self.sources.bytes()
    }
}

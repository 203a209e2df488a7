//! Shots one by one, as they are saved.

use glam::{I64Vec3, IVec3};

use super::store::Detail;
use super::{LANES, Note, PROBES, Shots, WIDTHS};
use crate::base::ShotId;
use crate::systems::hits::Source;

/// All that there is to a shot, in the units of the store. Steps are counted in 31 bits, and wrap.
pub(crate) struct UnpackedShot {
    pub id: ShotId,
    pub source: Source,
    pub base: I64Vec3,
    pub velocity: IVec3,
    pub first_step: u32,
    pub last_step: u32,
    /// The parts of those two steps, out of 65,535, at which it is born and ends.
    pub birth: u16,
    pub end: u16,
    pub bursts: bool,
    /// No less than its fuse's reach in metres, or 0 with none.
    pub fuse: f64,
    /// The grids cannot be trusted to find what it hits.
    pub is_wide: bool,
    pub note: Option<Note>,
}

impl Shots {
    /// Each shot's note is lent beside it, and not copied into it.
    pub fn unpack(&self) -> impl Iterator<Item = (UnpackedShot, Option<&Note>)> {
        self.lanes.iter().enumerate().flat_map(move |(place, lane)| {
            let (tier, is_wide) = (place / LANES, place % LANES == PROBES.len());
            lane.details.iter().enumerate().map(move |(index, detail)| {
                let (Detail { id, first_step, birth, end, bursts, .. }, (base, velocity)) = (*detail, lane.line(index));
                let (source, last_step) = (*self.sources.get(detail.source), lane.endings[index] >> 1);
                let fuse = if is_wide && tier == 1 { f64::MAX } else { WIDTHS[tier] };
                let (note, lent) = (None, detail.noted.then(|| self.notes.get(&id)).flatten());
                (
                    UnpackedShot {
                        id,
                        source,
                        base,
                        velocity,
                        first_step,
                        last_step,
                        birth,
                        end,
                        bursts,
                        fuse,
                        is_wide,
                        note,
                    },
                    lent,
                )
            })
        })
    }

    /// The reverse, for a world that has come to this step.
    pub fn pack(unpacked: impl Iterator<Item = UnpackedShot>, step: u64) -> Self {
        let mut shots = Self::default();
        for shot in unpacked {
            let UnpackedShot { id, first_step, last_step, birth, end, bursts, .. } = shot;
            let left = last_step.wrapping_sub(step as u32) & u32::MAX >> 1;
            let source = shots.sources.claim(shot.source, shots.loose_hint, step, step.saturating_add(left.into()));
            let detail =
                Detail { base_high: [0; 3], id, source, first_step, birth, end, noted: shot.note.is_some(), bursts };
            shots.lane_for(shot.velocity, shot.fuse, shot.is_wide).insert(shot.base, shot.velocity, last_step, detail);
            shots.notes.extend(shot.note.map(|note| (id, note)));
            shots.loose_hint = source;
        }
        shots
    }
}

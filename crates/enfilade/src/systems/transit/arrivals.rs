//! Finding room for an arrival, among the ships that are there and those that are on their way.

use std::ops::Range;

use glam::DVec3;

use super::Work;
use super::runner::{Lanes, Runner};
use super::tunnels::Mouth;
use crate::base::math::sphere_crossing;
use crate::base::{Bounds, Pose, ShipId};

/// Metres between the lanes of a warp's spread.
const LANE_WIDTH: f64 = 30.0;
/// Seconds ahead that other ships' drift is allowed for, which is as long as an arrival takes.
const LOOK_AHEAD: f64 = 5.0;
/// Metres kept between hulls.
const BERTH: f64 = 2.0;

/// Metres to the right of the target of the lane with this place in the sequence: 0, -30, 30, -60, 60…
fn aside(sequence: u32) -> f64 {
    f64::from(sequence.div_ceil(2)) * if sequence % 2 == 1 { -LANE_WIDTH } else { LANE_WIDTH }
}

/// Sorts stretches of a line, and joins those that overlap.
fn merged(mut stretches: Vec<Range<f64>>) -> Vec<Range<f64>> {
    stretches.sort_unstable_by(|a, b| a.start.total_cmp(&b.start));
    stretches.dedup_by(|later, earlier| {
        let overlaps = later.start <= earlier.end;
        earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
        overlaps
    });
    stretches
}

impl Runner<'_> {
    /// The way that each other ship will go, and the distance that this one must keep from it.
    fn traffic(&self, ignored: Option<ShipId>) -> impl Iterator<Item = (DVec3, DVec3, f64)> {
        let bodies = &self.sim.ships.bodies;
        let own = bodies[self.slot].id;
        let there = bodies.iter().filter(|body| body.is_alive() && !body.withdrawn && !body.transit.under_way);
        let there = there.map(|body| (body.id, body.pose.position, body.pose.position + body.velocity * LOOK_AHEAD));
        let coming = self.gates.jobs.iter().filter_map(|job| match &job.work {
            Work::WarpIn(warp) => Some((job.ship, warp.lane.0, warp.lane.1)),
            Work::JumpIn(jump) => jump.berth().map(|berth| (job.ship, berth, berth)),
            Work::WarpOut(warp) => Some((job.ship, warp.tunnel.position, warp.tunnel.position)),
            _ => None,
        });
        there.chain(coming).filter(move |(id, ..)| *id != own && Some(*id) != ignored).filter_map(|(id, from, to)| {
            let kind = &self.catalog[bodies[id.slot()].kind];
            (!kind.def.marker).then(|| (from, to, kind.radius + self.kind().radius + BERTH))
        })
    }

    /// How far to the right of a place a warp arrives: in its own lane or, if the rules say so, the next that is clear.
    pub fn lane(&mut self, place: &Pose, sequence: u32, ahead: Range<f64>) -> f64 {
        if !self.sim.rules.arrivals_find_room {
            return aside(sequence);
        }
        let known = self.lanes.take();
        let in_the_way = self.traffic(None).filter_map(|(from, to, room)| {
            let Bounds { min, max } = Bounds::of([from, to].map(|point| place.to_inner(point))).widened(room);
            (min.y < 0.0 && max.y > 0.0 && min.z < -ahead.start && max.z > -ahead.end).then_some(min.x..max.x)
        });
        let radius = self.kind().radius;
        let is_alike = |lanes: &Lanes| lanes.place == *place && lanes.ahead == ahead && lanes.radius == radius;
        let mut taken = known.filter(is_alike).map_or_else(|| merged(in_the_way.collect()), |lanes| lanes.taken);
        // On each side, the first lane from its own outward that nothing covers. The earlier of the two wins.
        let first_clear = |mut sequence: u32| {
            while let Some(stretch) = taken.get(taken.partition_point(|stretch| stretch.end <= aside(sequence)))
                && stretch.start < aside(sequence)
                && sequence < u32::MAX - 1
            {
                let edge = if sequence % 2 == 1 { -stretch.start } else { stretch.end };
                sequence = (((edge / LANE_WIDTH).ceil() as u32).saturating_mul(2) - sequence % 2).max(sequence + 2);
            }
            sequence
        };
        let lane = aside(first_clear(sequence).min(first_clear(sequence.saturating_add(1))));
        let room = 2.0 * radius + BERTH;
        let overlapped = taken.partition_point(|other| other.end < lane - room)
            ..taken.partition_point(|other| other.start <= lane + room);
        let joined = taken[overlapped.clone()]
            .iter()
            .fold(lane - room..lane + room, |all, other| all.start.min(other.start)..all.end.max(other.end));
        taken.splice(overlapped, [joined]);
        self.lanes = Some(Lanes { place: *place, ahead, radius, taken });
        lane
    }

    /// Moves a jump's end, in the tunnel's frame, on along its bearing until it is clear.
    pub fn clear_berth(&self, mouth: &Mouth, end: DVec3) -> DVec3 {
        /// Far enough to pass anything.
        const REACH: f64 = 1e9;
        let (from, travel) = (mouth.pose.to_outer(end), mouth.pose.rotation * end.normalize() * REACH);
        let in_the_way = self.traffic(Some(mouth.gate)).filter_map(|(start, finish, room)| {
            // Where it is now and where it will be both count, since it may be stopping.
            let crossings = [start, finish].map(|centre| sphere_crossing(from - centre, travel, room));
            crossings
                .into_iter()
                .flatten()
                .map(|(enter, leave)| enter * REACH..leave * REACH)
                .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        });
        let covering = merged(in_the_way.collect()).into_iter().find(|stretch| stretch.contains(&0.0));
        end + end.normalize() * covering.map_or(0.0, |stretch| stretch.end)
    }
}

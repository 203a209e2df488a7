//! A ship's parts as they now stand, and where a segment or a sphere meets them. All of it is in the ship's frame.

use fearless_simd::Level;
use glam::DVec3;

use crate::base::math::{box_crossing, nearest_on_triangle, sphere_crossing, triangle_crossing, turn_about};
use crate::base::{Bounds, Path, Pose, Time};
use crate::defs::{Part, ShipType};
use crate::state::Hull;

/// Leaves of one part that a nova can count.
const MOST_LEAVES: u32 = 64;

#[derive(Clone, Copy)]
pub(crate) struct PosedHull<'a> {
    pub kind: &'a ShipType,
    pub hull: &'a Hull,
    /// When its turrets' angles are taken.
    pub moment: Time,
    /// Seconds before the end of the step at which its tracks are taken.
    pub track_lag: f64,
    pub vectors: Level,
    /// The last face crossed is the one struck.
    pub strikes_last: bool,
    /// The only parts that count, if not all do.
    pub only: Option<&'a [u16]>,
}

/// Where a segment meets a part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub fraction: f64,
    pub part: u16,
    pub normal: DVec3,
}

impl PosedHull<'_> {
    pub fn part_pose(&self, index: u16) -> Pose {
        let part = &self.kind.parts[usize::from(index)];
        if !part.moves {
            return part.rest;
        }
        let mut pose = part.parent.map_or(part.local, |parent| self.part_pose(parent).then(&part.local));
        if let Some(joint) = &part.joint {
            let turret = usize::from(joint.turret);
            let aim = self.hull.aims[turret].at(self.moment);
            let turns =
                [(joint.yaw_axis, aim.yaw), (joint.pitch_axis, aim.pitch - self.kind.turrets[turret].rest_pitch)];
            for (axis, angle) in turns.into_iter().filter_map(|(axis, angle)| Some((axis?, angle))) {
                pose.rotation *= turn_about(axis, angle);
            }
        }
        match &self.hull.parts[usize::from(index)].playing {
            Some(playing) => pose.then(
                &part.tracks[usize::from(playing.track)]
                    .1
                    .pose_at((playing.time - playing.pace * self.track_lag).max(0.0)),
            ),
            None => pose,
        }
    }

    #[inline]
    pub fn is_targetable(&self, part: u16) -> bool {
        self.kind.parts[usize::from(part)].targetable && self.hull.is_shown(Some(part))
    }

    pub fn muzzle(&self, mount: usize) -> Pose {
        let mount = &self.kind.mounts[mount];
        match mount.part.filter(|&part| self.kind.parts[usize::from(part)].moves) {
            Some(part) => self.part_pose(part).then(&mount.pose),
            None => mount.rest,
        }
    }

    /// The point that is aimed at to hit a part.
    #[inline]
    pub fn part_centre(&self, index: u16) -> DVec3 {
        let part = &self.kind.parts[usize::from(index)];
        part.aim_point.unwrap_or_else(|| self.part_pose(index).to_outer(part.geometry.bounds.centre()))
    }

    /// Calls `visit` with each shown part that the path may touch, its pose, and the path in its frame.
    fn parts_along(&self, path: Path, visit: impl FnMut(u16, &Part, &Pose, Path)) {
        self.some_parts_along(path, |_| true, visit);
    }

    /// Likewise, among those that `counts` accepts.
    fn some_parts_along(
        &self,
        path: Path,
        counts: impl Fn(u16) -> bool,
        mut visit: impl FnMut(u16, &Part, &Pose, Path),
    ) {
        self.kind.shape.parts.along(self.vectors, path, &mut |item| {
            let (index, part, reach) =
                (item as u16, &self.kind.parts[item as usize], &self.kind.shape.reaches[item as usize]);
            // A moving part keeps to the sphere inside its box, which is far cheaper to try than its pose is to find.
            let radius = || reach.size().x * (0.5 + 1e-9) + path.radius;
            let is_near =
                || !part.moves || sphere_crossing(path.start - reach.centre(), path.travel, radius()).is_some();
            if counts(index)
                && self.only.is_none_or(|only| only.contains(&index))
                && is_near()
                && self.hull.is_shown(Some(index))
            {
                let pose = self.part_pose(index);
                let (start, travel) = (pose.to_inner(path.start), pose.rotation.conjugate() * path.travel);
                visit(index, part, &pose, Path { start, travel, ..path });
            }
            1.0
        });
    }

    /// The last part, in the model's order, whose box the segment meets.
    pub fn last_box(&self, start: DVec3, travel: DVec3) -> Option<Crossing> {
        let mut last: Option<Crossing> = None;
        self.parts_along(Path::line(start, travel), |index, part, pose, path| {
            let bounds = &part.geometry.bounds;
            let Some((fraction, _)) = box_crossing(path.start, path.travel, bounds) else { return };
            if last.is_none_or(|last| last.part < index) {
                let offset = path.start + path.travel * fraction - bounds.centre();
                let axis = bounds.face_axis(offset);
                let normal = pose.rotation * (DVec3::AXES[axis] * offset[axis].signum());
                last = Some(Crossing { fraction, part: index, normal });
            }
        });
        last
    }

    /// The face that the rules say a segment strikes.
    #[inline]
    pub fn struck_face(&self, start: DVec3, travel: DVec3) -> Option<Crossing> {
        if !self.strikes_last {
            return self.first_face(start, travel, |_| true);
        }
        let last = self.first_face(start + travel, -travel, |_| true)?;
        Some(Crossing { fraction: 1.0 - last.fraction, normal: -last.normal, ..last })
    }

    /// The first face that a segment crosses, among the parts that `counts` accepts. Its normal faces the start.
    #[inline]
    pub fn first_face(&self, start: DVec3, travel: DVec3, counts: impl Fn(u16) -> bool) -> Option<Crossing> {
        let mut first: Option<Crossing> = None;
        self.some_parts_along(Path::line(start, travel), counts, |index, part, pose, path| {
            let Some((fraction, normal)) = self.first_face_of(part, path) else {
                return;
            };
            if first.is_none_or(|first| (fraction, index) < (first.fraction, first.part)) {
                let normal = pose.rotation * normal * -normal.dot(path.travel).signum();
                first = Some(Crossing { fraction, part: index, normal });
            }
        });
        first
    }

    /// Whether the ship is in the way of a segment from a turret that is made of `own_parts`.
    pub fn blocks(&self, start: DVec3, travel: DVec3, own_parts: &[u16]) -> bool {
        if !self.kind.is_sphere {
            return self.first_face(start, travel, |part| !own_parts.contains(&part)).is_some();
        }
        // A turret that is sunk into the sphere stands on a smaller one.
        sphere_crossing(start, travel, self.kind.radius.min(start.length() * 0.999))
            .is_some_and(|(enter, _)| enter > 0.0)
    }

    /// The fraction and the outward normal of the first crossing of one part, in its frame.
    fn first_face_of(&self, part: &Part, path: Path) -> Option<(f64, DVec3)> {
        let faces = part.geometry.faces();
        let mut first = (1.0, u32::MAX);
        faces.bvh.along(self.vectors, path, &mut |face| {
            let crossing =
                triangle_crossing(path.start, path.travel, faces.corners(face)).map(|fraction| (fraction, face));
            first = crossing.filter(|crossing| *crossing < first).unwrap_or(first);
            first.0
        });
        let [a, b, c] = (first.1 != u32::MAX).then(|| faces.corners(first.1))?;
        Some((first.0, (b - a).cross(c - a).normalize_or(DVec3::Y)))
    }

    /// The part that a point is inside: one that shows it only the backs of faces, each way along the ship's axes.
    pub fn enclosing(&self, point: DVec3, travel: DVec3) -> Option<Crossing> {
        let mut inside: Option<u16> = None;
        self.parts_along(Path::ball(point, 0.0), |index, part, pose, path| {
            let sees_a_back = |way: DVec3| {
                let way = pose.rotation.conjugate() * way;
                let look = Path::line(path.start, way * part.geometry.bounds.size().length());
                self.first_face_of(part, look).is_some_and(|(_, normal)| normal.dot(way) > 0.0)
            };
            if part.geometry.bounds.contains(path.start)
                && DVec3::AXES.iter().all(|&way| sees_a_back(way) && sees_a_back(-way))
            {
                inside = Some(inside.map_or(index, |other| other.min(index)));
            }
        });
        inside.map(|part| Crossing { fraction: 0.0, part, normal: -travel.normalize_or(DVec3::Y) })
    }

    /// Calls `visit` with each part whose faces a segment crosses, and how many leaves of its BVH the segment meets.
    pub fn crossed_parts(&self, start: DVec3, travel: DVec3, mut visit: impl FnMut(Crossing, u32)) {
        self.parts_along(Path::line(start, travel), |index, part, pose, path| {
            let Some((fraction, normal)) = self.first_face_of(part, path) else { return };
            let (faces, mut leaves) = (part.geometry.faces(), 0);
            faces.bvh.along(self.vectors, path, &mut |face| {
                leaves += u32::from(box_crossing(path.start, path.travel, &Bounds::of(faces.corners(face))).is_some());
                1.0
            });
            visit(Crossing { fraction, part: index, normal: pose.rotation * normal }, leaves.clamp(1, MOST_LEAVES));
        });
    }

    /// Calls `visit` with the nearest point of each part that comes within `radius` of a point.
    pub fn parts_near(&self, point: DVec3, radius: f64, mut visit: impl FnMut(u16, DVec3)) {
        self.parts_along(Path::ball(point, radius), |index, part, pose, path| {
            let faces = part.geometry.faces();
            let mut nearest = (radius, u32::MAX, DVec3::ZERO);
            faces.bvh.outward(path.start, path.tags, radius, &mut |face| {
                let on_face = nearest_on_triangle(path.start, faces.corners(face));
                let distance = on_face.distance(path.start);
                if (distance, face) < (nearest.0, nearest.1) {
                    nearest = (distance, face, on_face);
                }
                nearest.0
            });
            if nearest.1 != u32::MAX {
                visit(index, pose.to_outer(nearest.2));
            }
        });
    }

    /// The parts that a straight path could strike, in order: those whose boxes it meets, and those that play a track.
    pub fn parts_in_line(&self, start: DVec3, travel: DVec3) -> impl Iterator<Item = u16> {
        (0..self.kind.parts.len() as u16).filter(move |&index| {
            let state = &self.hull.parts[usize::from(index)];
            let bounds = &self.kind.parts[usize::from(index)].geometry.bounds;
            let is_in_line = || {
                let pose = self.part_pose(index);
                box_crossing(pose.to_inner(start), pose.rotation.conjugate() * travel, bounds).is_some()
            };
            state.shown && !bounds.is_empty() && (state.playing.is_some_and(|track| track.pace != 0.0) || is_in_line())
        })
    }
}

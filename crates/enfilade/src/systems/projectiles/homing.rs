//! One frame of a homing projectile's flight. Distances are in leptons, and angles in units of direction.

use std::f64::consts::TAU;

use glam::DVec3;

use super::{Ending, Leg};
use crate::base::{
    ACCELERATION, CELL, FRAME_RATE, Facing, LEPTON, STEP, Target, arc_between, to_radians, to_units, way_of, whole,
};
use crate::defs::ProjectileDef;
use crate::protocol::MissileEnd;

/// It stops following the ground, and dives, this far from its target.
pub(super) const DIVE_DISTANCE: f64 = 3.0 * CELL;
/// With this cruising speed or more it needs no time to get going.
const BRISK: f64 = 40.0;
/// Frames in a cycle of the weave.
const WEAVE: u64 = 15;
const HALF_CIRCLE: i32 = 128;
/// A level of terrain. It clears one for each cell that it has to go, up to five, or ten if it flies high.
const LEVEL: f64 = 104.0;
/// It minds the ground this many frames ahead.
const LOOK_AHEAD: f64 = 6.0;
/// It is lifted or lowered by `LIFT` when it is more than `OFF_HEIGHT` out, and pitches beyond `FAR_OFF_HEIGHT`.
const LIFT: f64 = 18.0;
const OFF_HEIGHT: f64 = 20.0;
const FAR_OFF_HEIGHT: f64 = 52.0;
const CLIMB: i32 = 32 * STEP;
const DESCENT: i32 = -8 * STEP;
/// Its fuse trips this near its point, or once it is within `FUSE_RECEDING` and getting farther.
const FUSE: f64 = 64.0;
const FUSE_RECEDING: f64 = 512.0;
/// The frames over which it judges whether it is closing, and the least that it must gain in them.
const PATIENCE: u32 = 60;
const LEAST_GAIN: f64 = 60.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Homing {
    /// With none it flies to its fuse's point.
    pub target: Option<Target>,
    pub yaw: u16,
    pub pitch: i32,
    pub speed: f64,
    pub cruise: f64,
    pub is_launching: bool,
    /// Where its target was at its launch, in metres, and how far it last was from there.
    pub fuse: DVec3,
    pub from_fuse: f64,
    pub flown: f64,
    pub gained: f64,
    pub frames_judged: u32,
}

/// What it homes on, as that is now.
struct Tracked {
    position: DVec3,
    radius: f64,
    is_airborne: bool,
}

impl Homing {
    pub fn new(velocity: DVec3, cruise: f64, target: Option<Target>, fuse: DVec3) -> Self {
        Self {
            target,
            yaw: Facing::direction_of(velocity),
            pitch: pitch_of(velocity),
            speed: velocity.length(),
            cruise,
            is_launching: true,
            fuse,
            from_fuse: f64::MAX,
            flown: 0.0,
            gained: 0.0,
            frames_judged: 0,
        }
    }

    pub fn nose(&self) -> DVec3 {
        let (sin, cos) = libm::sincos(to_radians(self.pitch));
        (way_of(self.yaw) * cos).with_y(sin)
    }

    /// Moves the end of a leg on by one frame. Returns how it ends there, if it does.
    pub(super) fn fly(&mut self, leg: &mut Leg) -> Option<Ending> {
        let Some(tracked) = self.track(leg) else { return Some(Ending { struck: None, end: MissileEnd::LostTarget }) };
        let before = leg.from.distance(tracked.position) / LEPTON;
        self.gain_speed(leg.def, leg.game_frame);
        let allowance = if self.is_launching { 0 } else { allowance(leg.def, leg.game_frame + leg.id, before) };
        let velocity = self.nose() * self.speed;
        leg.to = leg.from + velocity.map(whole) * LEPTON;
        self.flown += self.speed;
        self.steer(leg, &tracked, velocity, allowance);
        self.end(leg, &tracked, before)
    }

    fn track(&self, leg: &Leg) -> Option<Tracked> {
        let Some(target) = self.target else {
            return Some(Tracked { position: self.fuse, radius: 0.0, is_airborne: false });
        };
        let sighting = leg.view.sight_ship(target, leg.fraction, true)?;
        let is_airborne = !leg.has_ground || leg.view.is_airborne(target.ship.slot());
        Some(Tracked { position: sighting.position, radius: sighting.core / LEPTON, is_airborne })
    }

    fn gain_speed(&mut self, def: &ProjectileDef, game_frame: u64) {
        self.is_launching &= self.cruise < BRISK - 1e-6 && self.speed + 0.5 < self.cruise;
        let gain = match self.is_launching {
            true => f64::from(u8::from(game_frame.is_multiple_of(2))),
            false => def.acceleration / ACCELERATION,
        };
        if self.speed < self.cruise {
            self.speed = (self.speed + gain).min(self.cruise);
        } else if self.speed > self.cruise + 1e-6 {
            self.speed = (self.speed - whole(gain / 2.0)).max(0.0);
        }
    }

    fn steer(&mut self, leg: &mut Leg, tracked: &Tracked, velocity: DVec3, allowance: i32) {
        let (def, way) = (leg.def, (tracked.position - leg.to) / LEPTON);
        let turn = arc_between(self.yaw, Facing::direction_of(way)).clamp(-allowance * STEP, allowance * STEP);
        self.yaw = self.yaw.wrapping_add(turn as u16);

        let is_far = way.with_y(0.0).length() > DIVE_DISTANCE * if def.very_high { 2.0 } else { 1.0 };
        let (goal, limit) = if !tracked.is_airborne && (is_far || def.airburst) && allowance > 1 {
            let levels = if def.very_high || def.airburst { 10.0 } else { whole(way.length() / CELL).min(5.0) };
            let error = (leg.to.y - leg.ground(leg.to + velocity * (LOOK_AHEAD * LEPTON))) / LEPTON - LEVEL * levels;
            if error.abs() > OFF_HEIGHT {
                leg.to.y -= LIFT.copysign(error) * LEPTON;
            }
            let goal = if error < 0.0 { CLIMB } else { DESCENT };
            (if error.abs() > FAR_OFF_HEIGHT { goal } else { 0 }, allowance * STEP / 2)
        } else {
            (pitch_of(way), (allowance + 1) * STEP / 2)
        };
        self.pitch = self.pitch.saturating_add(goal.saturating_sub(self.pitch).clamp(-limit, limit));
    }

    fn end(&mut self, leg: &mut Leg, tracked: &Tracked, before: f64) -> Option<Ending> {
        let (def, way) = (leg.def, (tracked.position - leg.to) / LEPTON);
        let (distance, target) = (way.length(), self.target);
        let on_target = Ending { struck: target, end: MissileEnd::Struck };
        if way.with_y(if def.airburst { 0.0 } else { whole(way.y / 4.0) }).length() <= self.speed / 2.0 {
            if def.airburst {
                return Some(Ending { struck: None, ..on_target });
            }
            leg.to = tracked.position;
            return Some(on_target);
        }
        // A target may be so large that its hull is met long before its middle.
        let meets_hull = || target.is_some_and(|target| leg.meets_hull(target.ship.slot()).is_some());
        if def.anti_air && tracked.is_airborne && distance <= CELL / 2.0 || tracked.radius > CELL / 2.0 && meets_hull()
        {
            return Some(on_target);
        }
        let end = if leg.stop_at_ground() || self.trips_fuse(leg, tracked) {
            MissileEnd::Struck
        } else if self.has_stalled(def, before - distance)
            || def.fuel_range.is_some_and(|most| self.flown * LEPTON >= most)
        {
            MissileEnd::Expired
        } else {
            return None;
        };
        let is_near = leg.to.distance(tracked.position) / LEPTON <= FUSE + tracked.radius;
        Some(Ending { struck: target.filter(|_| is_near), end })
    }

    fn trips_fuse(&mut self, leg: &Leg, tracked: &Tracked) -> bool {
        let distance = leg.to.distance(self.fuse) / LEPTON;
        let is_receding = std::mem::replace(&mut self.from_fuse, distance) < distance;
        let is_armed = tracked.is_airborne || f64::from(leg.frame) > leg.def.arming_time * FRAME_RATE + 1e-6;
        is_armed && (distance <= FUSE || distance <= FUSE_RECEDING && is_receding)
    }

    fn has_stalled(&mut self, def: &ProjectileDef, gain: f64) -> bool {
        if self.is_launching || def.airburst || def.very_high {
            return false;
        } else if self.frames_judged < PATIENCE {
            (self.frames_judged, self.gained) = (self.frames_judged + 1, self.gained + gain);
            return false;
        }
        self.gained = self.gained * f64::from(PATIENCE - 1) / f64::from(PATIENCE) + gain;
        (0.0..LEAST_GAIN).contains(&self.gained)
    }
}

/// The steps that it may turn by in a frame. Past half a circle a turn would go the wrong way, so that is the most.
fn allowance(def: &ProjectileDef, phase: u64, distance: f64) -> i32 {
    let swing = libm::sin(TAU * (phase % WEAVE) as f64 / WEAVE as f64);
    let steps = whole(f64::from(def.rot) * (1.0 + def.weave + def.weave * swing));
    (if distance < CELL { (1.5 * steps) as i32 } else { steps as i32 }).min(HALF_CIRCLE)
}

fn pitch_of(way: DVec3) -> i32 {
    to_units(libm::atan2(way.y, way.with_y(0.0).length()))
}

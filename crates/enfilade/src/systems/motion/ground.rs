//! The motion model of ships that turn by a facing, and what the ground does to the rest.

use glam::DVec3;

use crate::base::{FASTEST, FRAME_RATE, Facing, Pose, STEP, Span, Time, arc_between, math, to_radians, way_of};
use crate::defs::{Catalog, ShipType, Status, Terrain, UnitKind, ground_at};
use crate::protocol::{Controls, Order};
use crate::state::{Body, Drive, Life};

const DEFAULT_ALTITUDE: f64 = 60.0;
/// An aircraft minds the ground this many seconds ahead, and closes on its height in about this many.
const LOOK_AHEAD: f64 = 1.0;
const CLIMB_TIME: f64 = 0.6;
/// Seconds that an aircraft takes from rest to its cruising speed.
const SPOOL_TIME: f64 = 0.75;
/// Radians that an aircraft rolls in a turn, and the seconds that it takes to.
const FULL_BANK: f64 = 0.8;
const BANK_TIME: f64 = 0.25;
/// The `rot` at which a hull that snaps follows a stick.
const STICK_ROT: i32 = 8;

fn cruising_height(kind: &ShipType) -> f64 {
    kind.def.altitude.unwrap_or(DEFAULT_ALTITUDE).max(kind.stature())
}

/// Keeps a spacecraft out of the ground.
pub(super) fn keep_above(terrain: &Terrain, body: &mut Body, kind: &ShipType) {
    let floor = terrain.height_at(body.pose.position) + kind.stature();
    let is_free = body.is_present() && body.is_flown_here() && body.systems.collisions && !body.transit.frozen;
    if body.pose.position.y < floor && is_free && kind.is_combatant() {
        (body.pose.position.y, body.velocity.y) = (floor, body.velocity.y.max(0.0));
    }
}

/// A wrecked aircraft blows up where it meets the ground.
pub(super) fn fall(body: &mut Body, terrain: Option<&Terrain>, gravity: f64, step: &Span) {
    let (Life::Wreck { until, .. }, Some(UnitKind::Aircraft)) = (&mut body.life, body.unit) else { return };
    let ground = ground_at(terrain, body.pose.position);
    body.velocity.y -= gravity * step.seconds;
    if body.pose.position.y <= ground {
        (body.pose.position.y, body.velocity, *until) = (ground, DVec3::ZERO, step.end.min(*until));
    }
}

/// Puts a new ship upright on the ground, or an aircraft no lower than its altitude.
pub(crate) fn set_down(drive: &mut Drive, body: &mut Body, kind: &ShipType, terrain: Option<&Terrain>) {
    let (heading, mut position) = (drive.facing.at(0.0), body.pose.position);
    if body.unit == Some(UnitKind::Aircraft) {
        position.y = position.y.max(ground_at(terrain, position) + cruising_height(kind));
    }
    body.pose = stance(drive, position, way_of(heading), kind, terrain);
    (body.previous, drive.placed) = (body.pose, Some((body.pose, heading)));
}

pub(super) fn drive_on(drive: &mut Drive, body: &mut Body, stick: Option<&Controls>, catalog: &Catalog, step: &Span) {
    let placed = drive.placed.take().filter(|(pose, _)| *pose == body.pose);
    if placed.is_none_or(|(pose, _)| pose.rotation != body.pose.rotation) {
        follow_pose(drive, body, step);
    }
    if !body.is_flown_here() || body.dock.is_some() || body.transit.frozen || body.pose != body.previous {
        return;
    }
    if placed.is_none() && body.velocity != DVec3::ZERO && drive.order == Some(Order::Drift) {
        // It has been put here with a velocity to drift at.
        drive.pace = drive.pace.filter(|_| !drive.waypoints.is_empty());
    }
    stick.into_iter().for_each(|controls| follow_stick(drive, controls, step));
    let (heading, flies) = (drive.facing.at(step.end.seconds()), body.unit == Some(UnitKind::Aircraft));
    let is_parked = drive.pace.unwrap_or(0.0) == 0.0 && drive.nudge == DVec3::ZERO && body.velocity == DVec3::ZERO;
    if is_parked && !flies && placed.is_some_and(|(_, last)| last == heading) {
        drive.placed = placed;
        return;
    }
    let (kind, terrain, way) = (&catalog[body.kind], catalog.terrain(), way_of(heading));
    let mut velocity = driven_velocity(drive, body, way, step);
    if flies {
        velocity.y = climb(body.pose.position, velocity, kind, terrain);
        let turn = placed.map_or(0, |(_, last)| arc_between(last, heading));
        let fraction = (to_radians(turn) / step.seconds).clamp(-1.0, 1.0) * body.throttle;
        drive.bank = math::lerp(drive.bank, FULL_BANK * fraction, (step.seconds / BANK_TIME).min(1.0));
    }
    let position = body.pose.position + velocity * step.seconds;
    let frame = |moment: Time| (moment.seconds() * FRAME_RATE) as u64;
    let keeps_lean = matches!(body.unit, Some(UnitKind::Vehicle | UnitKind::Infantry))
        && placed.is_some_and(|(_, last)| last == heading)
        && velocity != DVec3::ZERO
        && frame(step.start) == frame(step.end);
    if keeps_lean {
        // The slope under it is sampled once a frame.
        let height = kind.stature() / (body.pose.rotation * DVec3::Y).y;
        body.pose.position = position.with_y(ground_at(terrain, position) + height);
    } else {
        body.pose = stance(drive, position, way, kind, terrain);
    }
    if body.unit.is_some() && !flies {
        let rise = body.pose.position.y - body.previous.position.y;
        velocity.y = if placed.is_some() { rise / step.seconds } else { 0.0 };
    }
    (body.velocity, body.spin, drive.placed) = (velocity, DVec3::ZERO, Some((body.pose, heading)));
}

/// Takes up the heading that something else has given its ship.
fn follow_pose(drive: &mut Drive, body: &Body, step: &Span) {
    let heading = Facing::direction_of(body.pose.forward());
    if heading != drive.facing.at(step.start.seconds()) {
        drive.facing = Facing::new(heading, drive.facing.rot());
    }
}

fn follow_stick(drive: &mut Drive, controls: &Controls, step: &Span) {
    let rot = Some(drive.facing.rot()).filter(|&rot| rot > 0).unwrap_or(STICK_ROT).min(FASTEST);
    let turn = f64::from(controls.yaw) * f64::from(rot * STEP) * FRAME_RATE * step.seconds;
    let heading = drive.facing.at(step.start.seconds()).wrapping_add(turn as i32 as u16);
    drive.facing = Facing::new(heading, drive.facing.rot());
    (drive.pace, drive.way_left) = (Some(f64::from(controls.throttle)), f64::MAX);
}

fn driven_velocity(drive: &mut Drive, body: &mut Body, way: DVec3, step: &Span) -> DVec3 {
    let (is_fixed, is_unpowered) = (body.unit == Some(UnitKind::Building), body.suffers(Status::Unpowered, step.start));
    let pace = drive.pace.filter(|_| !is_unpowered && !is_fixed);
    body.throttle = pace.unwrap_or(0.0);
    let Some(pace) = pace else {
        return if is_fixed || is_unpowered && body.is_on_the_ground() { DVec3::ZERO } else { body.velocity };
    };
    let cruise = body.stats.cruise_speed;
    let speed = if body.unit == Some(UnitKind::Aircraft) {
        let (speed, most) = (body.velocity.with_y(0.0).length(), cruise * step.seconds / SPOOL_TIME);
        // The nudge is no part of its airspeed, and must not build up in it.
        let speed = if drive.nudge == DVec3::ZERO { speed } else { (body.velocity - drive.nudge).dot(way).max(0.0) };
        speed + (pace * cruise - speed).clamp(-most, most)
    } else {
        (pace * cruise).min(drive.way_left / step.seconds)
    };
    drive.way_left = (drive.way_left - speed * step.seconds).max(0.0);
    way * speed + drive.nudge
}

/// How it stands at a place, with its nose along a level `way`.
fn stance(drive: &Drive, position: DVec3, way: DVec3, kind: &ShipType, terrain: Option<&Terrain>) -> Pose {
    let ground = |offset: DVec3| ground_at(terrain, position + offset);
    let (y, nose, up) = match kind.def.unit {
        None => (position.y, way, DVec3::Y),
        Some(UnitKind::Infantry) => (ground(DVec3::ZERO) + kind.stature(), way, DVec3::Y),
        Some(UnitKind::Building) => {
            // It is dug in, so that no side of it hangs over a slope.
            let sides = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|side| ground(side * kind.radius / 2.0));
            let (middle, lowest) = (ground(DVec3::ZERO), sides.into_iter().fold(f64::MAX, f64::min));
            (lowest.clamp(middle - kind.stature() / 2.0, middle) + kind.stature(), way, DVec3::Y)
        }
        Some(UnitKind::Vehicle) => {
            let up = terrain.map_or(DVec3::Y, |terrain| terrain.normal_at(position, kind.radius / 2.0));
            (ground(DVec3::ZERO) + kind.stature() / up.y, way.with_y(-way.dot(up) / up.y), up)
        }
        Some(UnitKind::Aircraft) => {
            let up = DVec3::Y + way.cross(DVec3::Y) * drive.bank;
            (position.y.max(ground(DVec3::ZERO) + kind.stature()), way, up)
        }
    };
    Pose { position: position.with_y(y), rotation: math::facing(nose, up) }
}

/// Metres a second that take an aircraft toward its altitude over the ground that it is coming to.
fn climb(position: DVec3, velocity: DVec3, kind: &ShipType, terrain: Option<&Terrain>) -> f64 {
    let ground = ground_at(terrain, position).max(ground_at(terrain, position + velocity * LOOK_AHEAD));
    let short = ground + cruising_height(kind) - position.y;
    if short.abs() < 1e-3 { 0.0 } else { (short / CLIMB_TIME).clamp(-cruising_height(kind), cruising_height(kind)) }
}

//! Moves driven ships over the ground, and keeps other ships out of it.

use glam::DVec3;

use super::Driver;
use super::facing::{self, Facing, STEP, arc_between};
use super::scale::FRAME_RATE;
use crate::math::{self, Pose};
use crate::projectiles::def::DEFAULT_GRAVITY;
use crate::ships::body::{Body, Life};
use crate::ships::hull::Hull;
use crate::time::Span;
use crate::world::State;
use crate::world::execution::for_each_pair;
use crate::{Catalog, Controls, Order, ShipType, Status, Terrain, UnitKind};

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

/// The ground's y at a point. Where there is no terrain, units stand on the level y = 0.
#[inline]
pub(crate) fn ground_at(terrain: Option<&Terrain>, point: DVec3) -> f64 {
    terrain.map_or(0.0, |terrain| terrain.height_at(point))
}

fn cruising_height(kind: &ShipType) -> f64 {
    kind.def.altitude.unwrap_or(DEFAULT_ALTITUDE).max(kind.stature())
}

impl State {
    /// It follows the flight phase, which has noted where each ship starts the step.
    pub(crate) fn move_over_ground(&mut self, catalog: &Catalog, step: &Span, threads: bool) {
        let (ships, terrain, gravity) = (&mut self.ships, catalog.terrain(), self.rules.gravity);
        for_each_pair(threads, &mut self.drivers.slots, &mut ships.bodies, |slot, driver, body| {
            let Some(driver) = driver else { return };
            if body.is_alive() {
                let pilot = &ships.pilots[slot];
                let stick = (driver.order == Some(Order::Manual)).then_some(&pilot.controls);
                driver.drive(body, &ships.hulls[slot], stick, catalog, step);
            } else if body.unit == Some(UnitKind::Aircraft) {
                fall(body, terrain, gravity.unwrap_or(DEFAULT_GRAVITY), step);
            }
        });
        let Some(terrain) = terrain else { return };
        for body in ships.bodies.iter_mut().filter(|body| body.unit.is_none() && body.is_present()) {
            let kind = &catalog[body.kind];
            let floor = terrain.height_at(body.pose.position) + kind.stature();
            let is_free = body.is_flown_here() && body.systems.collisions && !body.transit.frozen;
            if body.pose.position.y < floor && is_free && kind.is_combatant() {
                (body.pose.position.y, body.velocity.y) = (floor, body.velocity.y.max(0.0));
            }
        }
    }
}

/// A wrecked aircraft blows up where it meets the ground.
fn fall(body: &mut Body, terrain: Option<&Terrain>, gravity: f64, step: &Span) {
    let Life::Wreck { until, .. } = &mut body.life else { return };
    let ground = ground_at(terrain, body.pose.position);
    body.velocity.y -= gravity * step.seconds;
    if body.pose.position.y <= ground {
        (body.pose.position.y, body.velocity, *until) = (ground, DVec3::ZERO, step.end.min(*until));
    }
}

impl Driver {
    /// Puts a new ship upright on the ground, or an aircraft no lower than its altitude.
    pub(super) fn set_down(&mut self, body: &mut Body, kind: &ShipType, terrain: Option<&Terrain>) {
        let (heading, mut position) = (self.facing.at(0.0), body.pose.position);
        if body.unit == Some(UnitKind::Aircraft) {
            position.y = position.y.max(ground_at(terrain, position) + cruising_height(kind));
        }
        body.pose = self.stance(position, facing::way_of(heading), kind, terrain);
        (body.previous, self.placed) = (body.pose, Some((body.pose, heading)));
    }

    fn drive(&mut self, body: &mut Body, hull: &Hull, stick: Option<&Controls>, catalog: &Catalog, step: &Span) {
        let placed = self.placed.take().filter(|(pose, _)| *pose == body.pose);
        if placed.is_none_or(|(pose, _)| pose.rotation != body.pose.rotation) {
            self.follow_pose(body, step);
        }
        if !body.is_flown_here() || body.dock.is_some() || body.transit.frozen || body.pose != body.previous {
            return;
        }
        if placed.is_none() && body.velocity != DVec3::ZERO && self.order == Some(Order::Drift) {
            // It has been put here with a velocity to drift at.
            self.pace = self.pace.filter(|_| !self.waypoints.is_empty());
        }
        stick.into_iter().for_each(|controls| self.follow_stick(controls, step));
        let (heading, flies) = (self.facing.at(step.end.seconds()), body.unit == Some(UnitKind::Aircraft));
        let is_parked = self.pace.unwrap_or(0.0) == 0.0 && self.nudge == DVec3::ZERO && body.velocity == DVec3::ZERO;
        if is_parked && !flies && placed.is_some_and(|(_, last)| last == heading) {
            self.placed = placed;
            return;
        }
        let (kind, terrain, way) = (&catalog[body.kind], catalog.terrain(), facing::way_of(heading));
        let mut velocity = self.velocity(body, hull, kind, way, step);
        if flies {
            velocity.y = climb(body.pose.position, velocity, kind, terrain);
            let turn = placed.map_or(0, |(_, last)| arc_between(last, heading));
            let share = (facing::to_radians(turn) / step.seconds).clamp(-1.0, 1.0) * body.throttle;
            self.bank = math::lerp(self.bank, FULL_BANK * share, (step.seconds / BANK_TIME).min(1.0));
        }
        body.pose = self.stance(body.pose.position + velocity * step.seconds, way, kind, terrain);
        if body.unit.is_some() && !flies {
            let rise = body.pose.position.y - body.previous.position.y;
            velocity.y = if placed.is_some() { rise / step.seconds } else { 0.0 };
        }
        (body.velocity, body.spin, self.placed) = (velocity, DVec3::ZERO, Some((body.pose, heading)));
    }

    /// Takes up the heading that something else has given its ship.
    fn follow_pose(&mut self, body: &Body, step: &Span) {
        let heading = Facing::direction_of(body.pose.forward());
        if heading != self.facing.at(step.start.seconds()) {
            self.facing = Facing::new(heading, self.facing.rot());
        }
    }

    fn follow_stick(&mut self, controls: &Controls, step: &Span) {
        let rot = Some(self.facing.rot()).filter(|&rot| rot > 0).unwrap_or(STICK_ROT).min(facing::FASTEST);
        let turn = f64::from(controls.yaw) * f64::from(rot * STEP) * FRAME_RATE * step.seconds;
        let heading = self.facing.at(step.start.seconds()).wrapping_add(turn as i32 as u16);
        self.facing = Facing::new(heading, self.facing.rot());
        (self.pace, self.way_left) = (Some(f64::from(controls.throttle)), f64::MAX);
    }

    fn velocity(&mut self, body: &mut Body, hull: &Hull, kind: &ShipType, way: DVec3, step: &Span) -> DVec3 {
        let (is_fixed, is_unpowered) =
            (body.unit == Some(UnitKind::Building), body.suffers(Status::Unpowered, step.start));
        let pace = self.pace.filter(|_| !is_unpowered && !is_fixed);
        body.throttle = pace.unwrap_or(0.0);
        let Some(pace) = pace else {
            return if is_fixed || is_unpowered && body.is_on_the_ground() { DVec3::ZERO } else { body.velocity };
        };
        let cruise = body.cruise_speed(kind, hull);
        let speed = if body.unit == Some(UnitKind::Aircraft) {
            let (speed, most) = (body.velocity.with_y(0.0).length(), cruise * step.seconds / SPOOL_TIME);
            // The nudge is no part of its airspeed, and must not build up in it.
            let speed = if self.nudge == DVec3::ZERO { speed } else { (body.velocity - self.nudge).dot(way).max(0.0) };
            speed + (pace * cruise - speed).clamp(-most, most)
        } else {
            (pace * cruise).min(self.way_left / step.seconds)
        };
        self.way_left = (self.way_left - speed * step.seconds).max(0.0);
        way * speed + self.nudge
    }

    /// How it stands at a place, with its nose along a level `way`.
    fn stance(&self, position: DVec3, way: DVec3, kind: &ShipType, terrain: Option<&Terrain>) -> Pose {
        let ground = |offset: DVec3| ground_at(terrain, position + offset);
        let (y, nose, up) = match kind.def.unit {
            None => (position.y, way, DVec3::Y),
            Some(UnitKind::Infantry) => (ground(DVec3::ZERO) + kind.stature(), way, DVec3::Y),
            Some(UnitKind::Building) => {
                // It is dug in, so that no side of it hangs over a slope.
                let sides =
                    [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|side| ground(side * kind.radius / 2.0));
                let (middle, lowest) = (ground(DVec3::ZERO), sides.into_iter().fold(f64::MAX, f64::min));
                (lowest.clamp(middle - kind.stature() / 2.0, middle) + kind.stature(), way, DVec3::Y)
            }
            Some(UnitKind::Vehicle) => {
                let up = terrain.map_or(DVec3::Y, |terrain| terrain.normal_at(position, kind.radius / 2.0));
                (ground(DVec3::ZERO) + kind.stature() / up.y, way.with_y(-way.dot(up) / up.y), up)
            }
            Some(UnitKind::Aircraft) => {
                let up = DVec3::Y + way.cross(DVec3::Y) * self.bank;
                (position.y.max(ground(DVec3::ZERO) + kind.stature()), way, up)
            }
        };
        Pose { position: position.with_y(y), rotation: math::facing(nose, up) }
    }
}

/// Metres a second that take an aircraft toward its altitude over the ground that it is coming to.
fn climb(position: DVec3, velocity: DVec3, kind: &ShipType, terrain: Option<&Terrain>) -> f64 {
    let ground = ground_at(terrain, position).max(ground_at(terrain, position + velocity * LOOK_AHEAD));
    let short = ground + cruising_height(kind) - position.y;
    if short.abs() < 1e-3 { 0.0 } else { (short / CLIMB_TIME).clamp(-cruising_height(kind), cruising_height(kind)) }
}

//! Which way a projectile leaves, and how fast. Velocities here are in leptons a frame.

use glam::DVec3;

use super::falling::Falling;
use super::homing::{DIVE_DISTANCE, Homing};
use super::{Course, Leg, MOST_FRAMES, Projectile};
use crate::base::{FRAME_RATE, LEPTON, NEAR, SPEED, ShotId, Target, Time};
use crate::defs::{ProjectileDef, Terrain, Weapon};
use crate::protocol::Shooter;
use crate::query::{Sighting, View};
use crate::state::{AimTarget, Body};

/// A launch is level unless its aim is more than this many leptons above or below.
const LEVEL: f64 = 200.0;
/// The straight pieces in which an arc is tried against the ground.
const CHORDS: u32 = 6;

/// A projectile weapon, about to be fired from somewhere.
#[derive(Clone, Copy)]
pub(crate) struct Thrower<'a> {
    pub view: &'a View<'a>,
    pub body: &'a Body,
    pub weapon: &'a Weapon,
    pub muzzle: DVec3,
    pub speed_scale: f64,
}

/// The ways in which a projectile can leave.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Instant,
    /// From rest, along its barrel.
    Homing,
    /// An aircraft's, at a `rot` of 1: straight at its target, and at speed.
    Rocket,
    /// An aircraft's, at a `rot` of 0: it is only let go.
    Bomb,
    Level,
    Arcing,
}

impl Thrower<'_> {
    fn def(&self) -> &ProjectileDef {
        &self.weapon.def.projectile
    }

    fn manner(&self) -> Manner {
        match (self.def().rot, self.view.catalog[self.body.kind].def.is_plane()) {
            _ if self.def().instant || self.weapon.def.limpet.is_some() => Manner::Instant,
            (0, true) => Manner::Bomb,
            (1, true) => Manner::Rocket,
            (1.., _) => Manner::Homing,
            _ if self.def().arcing => Manner::Arcing,
            _ => Manner::Level,
        }
    }

    pub fn is_instant(&self) -> bool {
        self.manner() == Manner::Instant
    }

    /// There is terrain, or the level that its firer stands on.
    pub fn has_ground(&self) -> bool {
        self.body.unit.is_some() || self.view.catalog.terrain().is_some()
    }

    pub fn speed(&self) -> f64 {
        self.weapon.def.projectile_speed(self.view.rules.gravity) * self.speed_scale
    }

    pub fn fall(&self) -> f64 {
        self.def().fall(self.view.rules.gravity)
    }

    /// Where to point the barrel, and whether the target can be reached. `distance` is as range is counted.
    pub fn lay(&self, target: &Sighting, distance: f64) -> (DVec3, bool) {
        let is_in_range = distance >= self.def().minimum_range && distance <= self.weapon.def.range + 1e-9;
        match self.manner() {
            Manner::Instant | Manner::Homing | Manner::Rocket => (target.position, is_in_range),
            Manner::Bomb => {
                // A bomb's range is where it will come down.
                let seconds = self.frames_to_fall(self.muzzle.y - target.position.y) / FRAME_RATE;
                let aim = target.position + target.velocity * seconds;
                let miss = (self.muzzle + self.body.velocity * seconds - aim).with_y(0.0).length();
                (aim, miss <= target.core.max(NEAR / 2.0))
            }
            _ if !is_in_range => (target.position, false),
            Manner::Level | Manner::Arcing => match self.throw_at(target.position, target.velocity) {
                Some(velocity) => (self.muzzle + velocity.normalize_or_zero() * distance.max(1.0), true),
                None => (target.position, false),
            },
        }
    }

    /// Its velocity as it leaves a barrel on a level `heading`, unless no arc reaches the target.
    pub fn velocity(&self, heading: DVec3, target: DVec3, target_velocity: DVec3) -> Option<DVec3> {
        let way = (target - self.muzzle) / LEPTON;
        match self.manner() {
            Manner::Instant => Some(way.normalize_or(heading)),
            Manner::Homing => Some(pitched(heading * way.with_y(0.0).length(), way.y).normalize_or(heading)),
            Manner::Rocket => {
                let primary = self.view.catalog[self.body.kind].mounts.first();
                let speed = primary.and_then(|mount| self.view.catalog[mount.weapon].speed_under(self.view.rules));
                Some(way.normalize_or(heading) * speed.map_or(self.speed(), |speed| speed / SPEED))
            }
            Manner::Bomb => Some(heading * self.body.velocity.with_y(0.0).length() / SPEED),
            Manner::Level | Manner::Arcing => self.throw_at(target, target_velocity),
        }
    }

    /// A projectile that leaves at a velocity, for a target or else for a point.
    pub fn throw(
        &self,
        id: ShotId,
        by: Shooter,
        strength: f64,
        launched: Time,
        velocity: DVec3,
        (target, point): (Option<Target>, DVec3),
    ) -> Projectile {
        let course = match self.weapon.is_homing() {
            true => Course::Homing(Homing::new(velocity, self.speed(), target, point)),
            false => Course::Falling(Falling::new(velocity, self.fall())),
        };
        let (weapon, muzzle, has_ground) = (self.weapon.id, self.muzzle, self.has_ground());
        let (due, from, to) = (launched, muzzle, muzzle);
        Projectile {
            due,
            id,
            by,
            weapon,
            strength,
            launched,
            muzzle,
            frames: 0,
            from,
            to,
            has_ground,
            course,
            ending: None,
        }
    }

    /// The throw that meets a moving target. Each pass leads it by the last one's time of flight.
    fn throw_at(&self, target: DVec3, velocity: DVec3) -> Option<DVec3> {
        let mut aim = target;
        for _ in 0..if velocity == DVec3::ZERO { 0 } else { 2 } {
            aim = target + velocity * (self.frames_to(aim, self.throw_to(aim)?) / FRAME_RATE);
        }
        self.throw_to(aim)
    }

    fn throw_to(&self, aim: DVec3) -> Option<DVec3> {
        let way = (aim - self.muzzle) / LEPTON;
        let (speed, level) = (self.speed().min(way.length() / 2.0), way.with_y(0.0));
        if self.manner() == Manner::Level {
            return Some(pitched(level, way.y).normalize_or_zero() * speed);
        }
        let (fall, square, run) = (self.fall(), speed * speed, level.length_squared());
        let root = (square * square - 2.0 * square * way.y * fall - fall * fall * run).sqrt();
        let direction = match self.def().lobber && fall > 0.0 {
            true => (level * fall).with_y(square + root),
            false => (level * (square + root)).with_y(fall * run + 2.0 * square * way.y),
        };
        (!root.is_nan()).then(|| direction.normalize_or_zero() * speed)
    }

    fn frames_to(&self, aim: DVec3, velocity: DVec3) -> f64 {
        (aim - self.muzzle).with_y(0.0).length() / LEPTON / velocity.with_y(0.0).length().max(1e-3)
    }

    /// Frames in which something that starts level falls some metres. It gains its speed before each move.
    fn frames_to_fall(&self, drop: f64) -> f64 {
        (0.25 + 2.0 * drop.max(0.0) / LEPTON / self.fall().max(1e-9)).sqrt() - 0.5
    }

    pub fn is_blocked(&self, terrain: &Terrain, target: &Sighting) -> bool {
        let way = target.position - self.muzzle;
        match self.manner() {
            Manner::Bomb => false,
            Manner::Homing if self.def().rot > 1 && way.with_y(0.0).length() > 2.0 * DIVE_DISTANCE * LEPTON => false,
            Manner::Arcing => self.throw_to(target.position).is_some_and(|velocity| {
                // The last half cell does not matter, since it is near enough by then.
                let frames = self.frames_to(target.position, velocity) * (1.0 - NEAR / way.length()).max(0.0);
                let place = |chord: u32| {
                    let frame = frames * f64::from(chord) / f64::from(CHORDS);
                    self.muzzle + (velocity - DVec3::Y * self.fall() * (frame + 1.0) / 2.0) * frame * LEPTON
                };
                (0..CHORDS).any(|chord| terrain.crossing(place(chord), place(chord + 1) - place(chord)).is_some())
            }),
            _ => terrain.crossing(self.muzzle, way).is_some(),
        }
    }

    pub fn falls_short(&self, aim_target: AimTarget, target: &Sighting) -> bool {
        if let (Manner::Homing, AimTarget::Ship(ship)) = (self.manner(), aim_target) {
            // It would never be fired at all if it waited for what its least range forbids.
            let nearest = self.def().minimum_range + NEAR.max(2.0 * target.core);
            return (target.position - self.muzzle).with_y(0.0).length() > nearest && !self.would_home(ship, target);
        }
        let Some(velocity) = self.throw_to(target.position).filter(|_| self.manner() == Manner::Level) else {
            return false;
        };
        let way = target.position - self.muzzle;
        let frames = self.frames_to(target.position, velocity) * (1.0 - NEAR / 2.0 / way.length()).max(0.0);
        let above_its_feet = velocity.y * frames * LEPTON - way.y + target.core / 2.0;
        frames > self.frames_to_fall(above_its_feet) && way.length() > NEAR
    }

    /// Flies one in thought, at a target that keeps still. Its weave is that of the present frame, so a driver that
    /// asks again and again tries each in time.
    fn would_home(&self, ship: Target, target: &Sighting) -> bool {
        let heading = (target.position - self.muzzle).with_y(0.0).normalize_or_zero();
        let Some(velocity) = self.velocity(heading, target.position, DVec3::ZERO) else { return false };
        let mut homing = Homing::new(velocity, self.speed(), Some(ship), target.position);
        let mut leg = Leg {
            view: self.view,
            def: self.def(),
            audience: self.weapon.audience(),
            by: &self.body.shooter(None),
            id: 0,
            fraction: 1.0,
            frame: 0,
            game_frame: (self.view.step.end.seconds() * FRAME_RATE) as u64,
            has_ground: self.has_ground(),
            from: self.muzzle,
            to: self.muzzle,
        };
        while leg.frame < MOST_FRAMES {
            (leg.frame, leg.game_frame, leg.from) = (leg.frame + 1, leg.game_frame + 1, leg.to);
            if let Some(ending) = homing.fly(&mut leg) {
                // An airburst is meant to end over its target.
                let is_over = || (leg.to - target.position).with_y(0.0).length() < NEAR;
                return ending.struck.is_some() || self.def().airburst && is_over();
            }
        }
        false
    }
}

fn pitched(level: DVec3, rise: f64) -> DVec3 {
    level.with_y(if rise.abs() > LEVEL { rise } else { 0.0 })
}

//! Projectiles: shells that fall under gravity, missiles that hug the ground, and shots that strike at once.
//!
//! Each moves once in a 15th of a second, counted from its own launch, whatever the tick rate. A frame is worked out
//! as it begins, so that there is a straight leg to draw, and whatever ends it takes effect as the frame ends.

pub(crate) mod cluster;
pub(crate) mod falling;
pub(crate) mod homing;
pub(crate) mod launch;

use glam::DVec3;

use self::falling::Falling;
use self::homing::Homing;
use super::hits::{Payload, PendingHit, Source};
use crate::base::{FRAME_RATE, Pose, SHIPS_A_JOB, ShotId, Target, Time, WeaponId, for_each, math};
use crate::defs::{Audience, ProjectileDef, Quadrant, ground_at};
use crate::protocol::{EventKind, MissileEnd, MissileFrame, Shooter};
use crate::query::{Bubble, Hit, Ray, View};
use crate::state::EventQueue;
use crate::systems::hits::detonation::Detonation;

/// Frames after which one that has met nothing detonates: with no ground, or a target that outruns it, it never would.
const MOST_FRAMES: u32 = 300 * 15;
/// With no ground, a shell is spent once it is this many times its weapon's range from its muzzle.
const MOST_RANGES: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Projectile {
    /// When its present frame ends.
    pub due: Time,
    pub id: ShotId,
    pub by: Shooter,
    pub weapon: WeaponId,
    pub strength: f64,
    pub launched: Time,
    pub muzzle: DVec3,
    /// Frames begun.
    pub frames: u32,
    /// Where it is as its present frame begins and ends.
    pub from: DVec3,
    pub to: DVec3,
    /// There is terrain, or the level that its firer stands on.
    pub has_ground: bool,
    pub course: Course,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Course {
    Falling(Falling),
    Homing(Homing),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub struck: Option<Target>,
    pub end: MissileEnd,
}

/// One frame's flight, while it is being worked out.
struct Leg<'a> {
    view: &'a View<'a>,
    def: &'a ProjectileDef,
    audience: Audience,
    by: &'a Shooter,
    id: u64,
    /// The fraction of the step at which the frame begins.
    fraction: f64,
    /// Its number, from 1 for the projectile's first, and by the world's clock.
    frame: u32,
    game_frame: u64,
    has_ground: bool,
    from: DVec3,
    to: DVec3,
}

impl Leg<'_> {
    fn ground(&self, point: DVec3) -> f64 {
        ground_at(self.view.catalog.terrain(), point)
    }

    /// Cuts it short where it meets the ground, and returns whether it does.
    fn stop_at_ground(&mut self) -> bool {
        let travel = self.to - self.from;
        let fraction = match self.view.catalog.terrain() {
            Some(terrain) => terrain.crossing(self.from, travel),
            None => (self.has_ground && self.to.y <= 0.0 && travel.y < 0.0).then(|| (-self.from.y / travel.y).max(0.0)),
        };
        self.to = fraction.map_or(self.to, |fraction| self.from + travel * fraction);
        fraction.is_some()
    }

    /// The fraction of the way at which it meets a ship's shield or hull.
    fn meets_hull(&self, slot: usize) -> Option<f64> {
        let ray = Ray::instant(self.from, self.to - self.from, self.fraction);
        self.view.intersect(slot, &self.view.space.spheres[slot], &ray, || true).map(|hit| hit.along)
    }
}

/// Flies every projectile to the end of the step, and lists the strikes of those that end.
pub(crate) fn run(view: &View, projectiles: &mut Vec<Projectile>, hits: &mut Vec<PendingHit>, events: &mut EventQueue) {
    for_each(view.threads, SHIPS_A_JOB, projectiles, |_, projectile| {
        while projectile.is_due(view) && projectile.ending.is_none() {
            projectile.begin_frame(view);
        }
    });
    let mut index = 0;
    while let Some(projectile) = projectiles.get(index) {
        match projectile.ending.filter(|_| projectile.is_due(view)) {
            Some(ending) => projectiles.swap_remove(index).end(view, ending, hits, events),
            None => index += 1,
        }
    }
}

impl Projectile {
    /// A frame that ends with the step, give or take the rounding of each to a nanosecond, is left for the next.
    fn is_due(&self, view: &View) -> bool {
        self.due + Time(2) < view.step.end || self.frames == 0
    }

    fn begin_frame(&mut self, view: &View) {
        let weapon = &view.catalog[self.weapon];
        self.frames += 1;
        let mut leg = Leg {
            view,
            def: &weapon.def.projectile,
            audience: weapon.audience(),
            by: &self.by,
            id: self.id.0.into(),
            fraction: view.step.fraction(self.due),
            frame: self.frames,
            game_frame: (self.launched.seconds() * FRAME_RATE + 1e-6) as u64 + u64::from(self.frames),
            has_ground: self.has_ground,
            from: self.to,
            to: self.to,
        };
        let ending = match &mut self.course {
            Course::Falling(falling) => falling.fly(&mut leg),
            Course::Homing(homing) => homing.fly(&mut leg),
        };
        let is_lost = !self.has_ground && leg.to.distance(self.muzzle) > MOST_RANGES * weapon.def.range;
        let is_spent = self.frames >= MOST_FRAMES || is_lost && matches!(self.course, Course::Falling(_));
        self.ending = ending.or(is_spent.then_some(Ending { struck: None, end: MissileEnd::Expired }));
        (self.from, self.to) = (leg.from, leg.to);
        self.due = self.launched + Time::of_tick(self.frames.into(), FRAME_RATE as u32);
    }

    fn end(&self, view: &View, Ending { struck, end }: Ending, hits: &mut Vec<PendingHit>, events: &mut EventQueue) {
        events.post(self.due, EventKind::MissileEnded { missile: self.id, weapon: self.weapon, at: self.to, end });
        if end != MissileEnd::LostTarget {
            let payload =
                Payload::new(Source { by: Some(self.by), weapon: self.weapon, strength: self.strength }, self.id);
            let fraction = view.step.fraction(self.due);
            let direct = struck.and_then(|target| hit_on(view, &payload, target, self.from, fraction));
            let velocity = (self.to - self.from) * FRAME_RATE;
            let detonation = Detonation { payload, at: self.to, fraction, velocity, direct, target: None };
            cluster::detonate(view, detonation, self.due, hits, events);
        }
    }

    pub fn is_valid(&self, now: Time) -> bool {
        self.frames <= MOST_FRAMES
            && (self.ending.is_some() || self.frames < MOST_FRAMES)
            && self.launched <= now.after(1.0)
    }

    pub fn frame(&self, view: &View, moment: Time) -> MissileFrame {
        let travel = self.to - self.from;
        let (nose, throttle, target) = match &self.course {
            Course::Falling(_) => (travel, 0.0, None),
            Course::Homing(homing) => (homing.nose(), 1.0, homing.target.map(|target| target.ship)),
        };
        // A frame may have begun since the moment that is shown, and then the leg is followed backward.
        let left = (self.due - moment.max(self.launched)).seconds() * FRAME_RATE;
        MissileFrame {
            id: self.id,
            weapon: self.weapon,
            side: view.teams.side(self.by.team),
            pose: Pose { position: self.to - travel * left, rotation: math::facing(nose, DVec3::Y) },
            velocity: travel * FRAME_RATE,
            throttle,
            age: (moment - self.launched).seconds(),
            target,
        }
    }
}

/// Where something that comes from a point strikes a target, if that is still there and is fair game.
pub(crate) fn hit_on(view: &View, payload: &Payload, target: Target, from: DVec3, fraction: f64) -> Option<Hit> {
    let (body, slot) = (view.body(target.ship).filter(|body| body.is_present())?, target.ship.slot());
    if !view.can_strike(payload.by.as_ref(), payload.weapon?, slot) {
        return None;
    }
    let (sphere, pose) = (&view.space.spheres[slot], body.pose_at(fraction));
    let aim = view.sight_ship(target, fraction, true).map_or(pose.position, |sighting| sighting.position);
    let travel = aim - from + (aim - from).normalize_or(DVec3::NEG_Y) * sphere.radius;
    let on =
        |stopped_by| view.intersect(slot, sphere, &Ray { stopped_by, ..Ray::instant(from, travel, fraction) }, || true);
    // The line to a model's middle may slip between its parts.
    on(Bubble::ShieldOrSpectral).or_else(|| {
        let local = pose.to_inner(from).clamp_length_max(sphere.radius);
        let kind = view.posed(slot).kind;
        let (quadrant, part) = (Quadrant::of(local, kind.bounds.size()), kind.hulls().next().map(|part| part as u16));
        Some(Hit { object: slot as u32, along: 1.0, local, normal: local.normalize_or(DVec3::Y), quadrant, part })
    })
}

//! The cameras: where the battle is seen from.

mod director;
mod rigs;

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use bevy_enfilade::enfilade::{Pose, ShipId, math};
use bevy_enfilade::enfilade_looks::CameraCue;
use bevy_enfilade::prelude::*;
use director::Director;
pub use rigs::controls;

use crate::args::{Args, Rig};
use crate::canvas::Canvas;
use crate::scene::Scene;
use crate::sortie::Score;
use crate::stage::{Screen, Stage};

/// Seconds that the camera stays on the seat's ship once it is destroyed.
const MOURNING: f64 = 4.5;
/// How much the view widens under afterburner.
const BURN_WIDENING: f64 = 0.12;

/// Places the camera each frame.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands, screen: Res<Screen>| {
        commands.spawn((BattleCamera::default(), WorldPose(Pose::IDENTITY), screen.0.clone()));
    })
    .add_systems(Update, (place, hand_over).chain().in_set(Stage::Camera));
}

/// The camera.
#[derive(Resource)]
pub struct View {
    /// What carries it.
    pub rig: Rig,
    /// Where it is in this frame.
    pub pose: Pose,
    /// The ship that it is looking at, unless it is free.
    pub subject: Option<ShipId>,
    /// The rig that the user likes to fly with.
    pub flying_rig: Rig,
    /// The view that a warp of the seat's ship holds it in. The camera's keys do nothing meanwhile.
    pub cue: Option<CameraCue>,
    /// The rig that the command line asked for.
    chosen: Option<Rig>,
    /// Where the command line put a free camera, and whether that is in the frame of the seat's ship.
    fixed: Option<(Pose, bool)>,
    /// Radians, at rest.
    fov: f64,
    /// How far the afterburner has widened it, from 0 to 1.
    burn: f64,
    /// The moment that it was last placed for. With none, it has nothing to ease from.
    time: Option<f64>,
    director: Director,
}

impl View {
    /// The camera that the command line asks for.
    pub fn new(args: &Args) -> Self {
        let fixed = args.eye.map(|eye| (looking(eye, args.look_at.unwrap_or_default() - eye), args.follow.is_some()));
        Self {
            rig: Rig::Spectator,
            pose: Pose::IDENTITY,
            subject: None,
            cue: None,
            flying_rig: args.camera.filter(|&rig| rig == Rig::Cockpit).unwrap_or(Rig::Chase),
            chosen: fixed.map(|_| Rig::Free).or(args.camera),
            fixed,
            fov: args.fov.to_radians(),
            burn: 0.0,
            time: None,
            director: Director::default(),
        }
    }

    /// Readies it for a new battle.
    pub fn begin(&mut self, seated: bool) {
        self.rig = self.chosen.unwrap_or(if seated { self.flying_rig } else { Rig::Spectator });
        (self.time, self.director) = (None, Director::default());
    }

    /// Stays where it is, but eases from nothing, since the battle has jumped to another moment.
    pub fn jump(&mut self) {
        (self.subject, self.director) = (None, Director::default());
    }

    /// Drops what the command line asked for, which was for its first battle only.
    pub fn forget_choice(&mut self) {
        (self.chosen, self.fixed) = (None, None);
    }

    /// Whether it travels with the seat's ship.
    pub fn is_aboard(&self) -> bool {
        matches!(self.rig, Rig::Chase | Rig::Cockpit)
    }

    fn widened_fov(&self) -> f64 {
        self.cue.map_or(self.fov * (1.0 + BURN_WIDENING * self.burn), |cue| cue.fov.into())
    }

    /// How it maps the world to a canvas.
    pub fn lens(&self, canvas: &Canvas) -> Lens {
        let centre = canvas.centre();
        Lens { pose: self.pose, centre, focal: f64::from(centre.y) / (self.widened_fov() / 2.0).tan() }
    }
}

/// Maps the world to the canvas.
pub struct Lens {
    pose: Pose,
    centre: Vec2,
    focal: f64,
}

impl Lens {
    /// Where a point is seen, unless it is out of the picture.
    pub fn project(&self, point: DVec3) -> Option<Vec2> {
        let local = self.pose.to_inner(point);
        let offset = (local.truncate() * self.focal / -local.z).as_vec2() * vec2(1.0, -1.0);
        (local.z < 0.0 && offset.abs().cmple(self.centre).all()).then_some(self.centre + offset)
    }

    /// The way to turn toward a point.
    pub fn bearing(&self, point: DVec3) -> Vec2 {
        (self.pose.to_inner(point).truncate().as_vec2() * vec2(1.0, -1.0)).normalize_or(Vec2::Y)
    }

    /// How large a length at a point looks.
    pub fn apparent(&self, point: DVec3, metres: f64) -> f32 {
        (metres * self.focal / self.pose.position.distance(point).max(1e-3)) as f32
    }
}

fn looking(from: DVec3, way: DVec3) -> Pose {
    Pose { position: from, rotation: way.try_normalize().map_or(DQuat::IDENTITY, |way| math::facing(way, DVec3::Y)) }
}

/// A place for a camera, lifted out of any terrain.
fn above_ground(scene: &Scene, place: DVec3) -> DVec3 {
    const HEADROOM: f64 = 1.5;
    scene
        .frame
        .catalog()
        .terrain()
        .map_or(place, |terrain| place.with_y(place.y.max(terrain.height_at(place) + HEADROOM)))
}

/// The share of a gap that closes in `seconds`, for something that trails by `lag`.
fn ease(seconds: f64, lag: f64) -> f64 {
    1.0 - (-seconds / lag).exp()
}

fn place(
    scene: Scene,
    score: Res<Score>,
    backdrop: Res<Backdrop>,
    settings: Res<DrawSettings>,
    mut events: MessageReader<BattleEvent>,
    mut view: ResMut<View>,
) {
    events.read().filter(|_| scene.live.is_none()).for_each(|event| view.director.hear(event));
    let (view, now) = (&mut *view, scene.frame.time);
    let seconds = view.time.replace(now).map_or(f64::INFINITY, |then| (now - then).max(0.0));
    let seated = scene.seat.ship.and_then(|id| scene.ship(id));
    let mourning = score.lost_at.is_some_and(|lost| now < lost + MOURNING);
    let burning = view.is_aboard() && seated.is_some_and(|ship| ship.drawn.throttle > 1.0);
    view.burn += (f64::from(u8::from(burning)) - view.burn) * ease(seconds, 0.35);

    let before = view.subject.take();
    let aboard = seated.filter(|_| view.is_aboard());
    view.cue =
        aboard.and_then(|ship| CameraCue::of(ship.drawn.id, &scene.frame, scene.frame.catalog(), &settings.options()));
    if let Some(cue) = view.cue {
        // With no subject, the rig cuts back to the ship afterwards and does not swing round to it.
        view.pose = cue.pose;
        return;
    }
    match (view.rig, seated) {
        (Rig::Free, _) => match view.fixed {
            Some((pose, false)) => view.pose = pose,
            Some((pose, true)) => view.pose = seated.map_or(view.pose, |ship| ship.drawn.pose.then(&pose)),
            None if seconds.is_infinite() => view.pose = rigs::overview(&scene),
            None => {}
        },
        (Rig::Chase | Rig::Cockpit, Some(ship)) => {
            view.subject = Some(ship.drawn.id);
            let seconds = if before == view.subject { seconds } else { f64::INFINITY };
            view.pose = match view.rig {
                _ if !ship.is_alive() => rigs::wake(&ship, view.pose, now - score.lost_at.unwrap_or(now)),
                Rig::Cockpit => rigs::cockpit(&ship),
                _ => rigs::chase(&ship, view.pose, seconds),
            };
        }
        (Rig::Chase | Rig::Cockpit, None) if mourning => {}
        _ => {
            let shot = view.director.film(&scene, backdrop.sun.as_dvec3(), seconds);
            (view.subject, view.pose) = shot.map_or((None, rigs::overview(&scene)), |(id, pose)| (Some(id), pose));
        }
    }
    view.pose.position = above_ground(&scene, view.pose.position);
}

fn hand_over(scene: Scene, view: Res<View>, camera: Single<(&mut BattleCamera, &mut WorldPose, &mut Projection)>) {
    let (mut camera, mut pose, mut projection) = camera.into_inner();
    camera.pilot = scene.own().map(|ship| ship.drawn.id).filter(|_| view.is_aboard());
    camera.cockpit = camera.pilot.filter(|_| view.rig == Rig::Cockpit && view.cue.is_none());
    pose.0 = view.pose;
    if let Projection::Perspective(perspective) = &mut *projection {
        perspective.fov = view.widened_fov() as f32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lens_puts_points_where_they_are_seen_however_far_from_the_origin() {
        let eye = DVec3::splat(1e9);
        let lens = Lens { pose: looking(eye, DVec3::X), centre: vec2(640.0, 360.0), focal: 360.0 };
        let seen = lens.project(eye + DVec3::new(10.0, 5.0, 10.0)).unwrap();
        assert!(seen.abs_diff_eq(vec2(1000.0, 180.0), 0.01), "{seen}");
        let behind_and_right = eye + DVec3::new(-10.0, 0.0, 1.0);
        assert_eq!(lens.project(behind_and_right), None);
        assert!(lens.bearing(behind_and_right).abs_diff_eq(Vec2::X, 1e-4));
    }
}

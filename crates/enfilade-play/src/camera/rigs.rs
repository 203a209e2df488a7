//! The cameras that follow a ship, and the one that the user flies.

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use bevy_enfilade::enfilade::{Bounds, PartClass, Pose};

use super::{View, ease, looking};
use crate::args::Rig;
use crate::input::{Action, Actions, Hands};
use crate::notices::Notices;
use crate::scene::{Scene, Seen};
use crate::stage::Stage;

/// Seconds by which the chase camera trails a turn.
const CHASE_LAG: f64 = 0.07;
/// Metres a second of the free camera. The afterburner's key multiplies it by ten.
const FREE_SPEED: f64 = 90.0;
/// Radians that the free camera turns for a count of the mouse.
const FREE_LOOK: f32 = 0.0022;

/// Lets the user change cameras, and fly the free one.
pub fn controls(app: &mut App) {
    app.add_systems(Update, (switch, fly_free).in_set(Stage::Act));
}

pub fn cockpit(ship: &Seen) -> Pose {
    let canopy = ship.kind.parts.iter().find(|part| part.class == PartClass::Cockpit);
    let seat = canopy.map_or(DVec3::ZERO, |part| part.rest.position);
    ship.drawn.pose.then(&Pose::at(seat))
}

pub fn chase(ship: &Seen, last: Pose, seconds: f64) -> Pose {
    let rotation = last.rotation.slerp(ship.drawn.pose.rotation, ease(seconds, CHASE_LAG)).normalize();
    let boom = if ship.kind.has_components() { DVec3::new(0.0, 0.55, 2.1) } else { DVec3::new(0.0, 0.82, 3.3) };
    Pose { position: ship.drawn.pose.position + rotation * boom * ship.kind.radius, rotation }
}

/// Stops turning with a wreck, and backs away to see it blow up.
pub fn wake(ship: &Seen, last: Pose, seconds_dead: f64) -> Pose {
    let boom = DVec3::new(0.0, 0.82, 3.3 + 9.0 * ease(seconds_dead.max(0.0), 0.8));
    Pose { position: ship.drawn.pose.position + last.rotation * boom * ship.kind.radius, ..last }
}

/// Takes in every ship.
pub fn overview(scene: &Scene) -> Pose {
    let bounds = Bounds::of(scene.frame.ships.iter().filter(|ship| !ship.hidden).map(|ship| ship.pose.position));
    let back = DVec3::new(0.6, 0.35, 0.7) * (bounds.size().length() * 0.7 + 60.0);
    looking(bounds.centre() + back, -back)
}

fn switch(scene: Scene, actions: Res<Actions>, mut view: ResMut<View>, mut notices: ResMut<Notices>) {
    if !actions.pressed(Action::NextCamera) || view.cue.is_some() {
        return;
    }
    view.fixed = None;
    view.rig = match (view.rig, scene.own()) {
        (Rig::Chase, Some(_)) => Rig::Cockpit,
        (Rig::Cockpit, Some(_)) | (Rig::Free, None) => Rig::Spectator,
        (Rig::Free, Some(_)) => Rig::Chase,
        _ => Rig::Free,
    };
    if view.is_aboard() {
        view.flying_rig = view.rig;
    }
    notices.say(format_args!("Camera: {:?}", view.rig));
}

fn fly_free(actions: Res<Actions>, hands: Res<Hands>, time: Res<Time<Real>>, mut view: ResMut<View>) {
    use Action::*;
    let seconds = time.delta_secs().min(0.1);
    let mouse = if hands.mouse_steers { actions.mouse * FREE_LOOK } else { Vec2::ZERO };
    let turn = vec2(actions.axis(TurnRight, TurnLeft), actions.axis(NoseDown, NoseUp)) * 1.4 * seconds - mouse;
    let way =
        vec3(actions.axis(RollLeft, RollRight), actions.axis(SlideLeft, SlideRight), actions.axis(Faster, Slower));
    if view.rig != Rig::Free || turn == Vec2::ZERO && way == Vec3::ZERO {
        return;
    }
    view.fixed = None;
    let (yaw, pitch, _) = view.pose.rotation.to_euler(EulerRot::YXZ);
    let pitch = (pitch + f64::from(turn.y)).clamp(-1.55, 1.55);
    let rotation = DQuat::from_euler(EulerRot::YXZ, yaw + f64::from(turn.x), pitch, 0.0);
    let speed = FREE_SPEED * if actions.held(Afterburner) { 10.0 } else { 1.0 };
    view.pose = Pose { position: view.pose.position + rotation * (way * seconds).as_dvec3() * speed, rotation };
}

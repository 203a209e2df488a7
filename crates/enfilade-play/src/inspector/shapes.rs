//! The inspector's lines in the world: hit shapes, and turrets' arcs and aim.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{Part, Pose, TurretDef, TurretKind, TurretStatus};
use bevy_enfilade::prelude::*;

use super::{hold_colour, inspected};
use crate::args::Rig;
use crate::camera::View;
use crate::canvas::theme::*;
use crate::scene::{Known, Live};

/// The most triangles of one ship that are drawn. Parts beyond that show their boxes.
const FACES: usize = 12_000;
/// Degrees between the points of an arc.
const ARC_STEP: f64 = 7.5;

/// Draws lines between points of the world.
struct Pen<'a, 'w, 's> {
    gizmos: Gizmos<'w, 's>,
    origin: &'a Origin,
}

pub fn draw(scene: Live, view: Res<View>, origin: Res<Origin>, gizmos: Gizmos) {
    let mut pen = Pen { gizmos, origin: &origin };
    for ship in inspected(&scene, &view) {
        if view.rig == Rig::Cockpit && view.subject == Some(ship.status.id) {
            continue;
        }
        pen.hit_shapes(&scene, &ship);
        // Turrets are reported as of the last tick, and the ship is drawn a little before that.
        let to_drawn = ship.drawn.pose.then(&ship.status.pose.inverse());
        for (turret, status) in ship.kind.turrets.iter().zip(scene.battle.turrets(ship.status.id).into_iter().flatten())
        {
            if turret.def.kind != TurretKind::Spinning
                && scene.frame.parts_of(ship.drawn)[usize::from(turret.base)].shown
            {
                pen.turret(&turret.def, &status, to_drawn.then(&status.base), ship.kind.radius.powf(0.55));
            }
        }
    }
}

impl Pen<'_, '_, '_> {
    fn path(&mut self, points: impl IntoIterator<Item = DVec3>, colour: Color) {
        self.gizmos.linestrip(points.into_iter().map(|point| self.origin.to_render(point)), colour);
    }

    /// A fighter is struck on its bubble and then on its parts' boxes, and a ship with components on its faces.
    fn hit_shapes(&mut self, scene: &Live, ship: &Known) {
        let on_faces = ship.kind.has_components() || ship.kind.def.obstacle && !ship.kind.is_sphere;
        if !on_faces {
            let place = self.origin.transform(ship.drawn.pose).to_isometry();
            self.gizmos.sphere(place, ship.kind.radius as f32, CYAN.with_alpha(0.6)).resolution(48);
        }
        let mut budget = if on_faces { FACES } else { 0 };
        for ((part, drawn), index) in ship.kind.parts.iter().zip(scene.frame.parts_of(ship.drawn)).zip(0..) {
            let (pose, bounds) = (scene.part_pose(ship.drawn, index), part.geometry.bounds);
            let faces: usize = part.geometry.surfaces.iter().map(|surface| surface.mesh.triangles.len()).sum();
            if !drawn.shown || bounds.is_empty() {
                continue;
            } else if faces <= budget {
                budget -= faces;
                self.faces(part, pose);
            } else {
                let middle = self.origin.transform(pose.then(&Pose::at(bounds.centre())));
                self.gizmos.cube(middle.with_scale(bounds.size().as_vec3()), AMBER.with_alpha(0.7));
            }
        }
    }

    fn faces(&mut self, part: &Part, pose: Pose) {
        for mesh in part.geometry.surfaces.iter().map(|surface| &surface.mesh) {
            for &[a, b, c] in &mesh.triangles {
                let corners = [a, b, c, a].map(|corner| pose.to_outer(mesh.vertices[corner as usize].as_dvec3()));
                self.path(corners, CYAN.with_alpha(0.07));
            }
        }
    }

    /// The patch of a sphere that a turret's limits allow, and a line along its barrels.
    fn turret(&mut self, def: &TurretDef, status: &TurretStatus, base: Pose, radius: f64) {
        let colour = hold_colour(status.hold);
        let at = |yaw, pitch| base.to_outer(aim(yaw, pitch) * radius);
        let limits = def.yaw.filter(|[low, high]| low < high);
        let yaws = limits.unwrap_or([-180.0, 180.0]);
        for pitch in def.pitch {
            self.path(sweep(yaws).map(|yaw| at(yaw, pitch)), colour.with_alpha(0.8));
        }
        for yaw in [yaws[0], (yaws[0] + yaws[1]) / 2.0, yaws[1]] {
            let edge = sweep(def.pitch).map(|pitch| at(yaw, pitch));
            let hub = limits.filter(|limits| limits.contains(&yaw)).map(|_| base.position);
            self.path(hub.into_iter().chain(edge).chain(hub), colour.with_alpha(0.4));
        }
        self.path([base.position, base.to_outer(aim(status.yaw, status.pitch) * radius * 3.0)], colour);
    }
}

fn sweep([from, to]: [f64; 2]) -> impl Iterator<Item = f64> {
    let steps = ((to - from) / ARC_STEP).ceil().max(1.0);
    (0..=steps as usize).map(move |step| from + (to - from) * step as f64 / steps)
}

/// The way a turret points in its base's frame, for angles in degrees.
fn aim(yaw: f64, pitch: f64) -> DVec3 {
    let (yaw, pitch) = (yaw.to_radians(), pitch.to_radians());
    DVec3::new(-yaw.sin() * pitch.cos(), pitch.sin(), -yaw.cos() * pitch.cos())
}

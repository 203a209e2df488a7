//! Shapes for what has none: a ship that is only a sphere, and a turret with no model.

use std::sync::Arc;

use enfilade::{
    AttachmentKind, Catalog, ModelDef, PartDef, Pose, Section, ShapeDef, ShipDef, ShipType, Surface, UnitKind,
};
use glam::{DVec2, DVec3};

use super::fitting::Fitting;
use super::units;
use crate::random::clouds;

/// Where the stand-in fighter's nozzle is, and its radius, for a ship of radius 1.
const NOZZLE: (f64, f64) = (0.8, 0.11);

fn painted(material: &str, shape: ShapeDef) -> ShapeDef {
    ShapeDef { material: material.to_owned(), ..shape }
}

fn cylinder(at: DVec3, width: f64, length: f64, sides: u32) -> ShapeDef {
    ShapeDef { cylinder: Some(DVec3::new(width, width, length)), at, sides: Some(sides), ..ShapeDef::default() }
}

/// The triangles of shapes, as the simulation would make them.
fn surfaces(shapes: Vec<ShapeDef>) -> Vec<Surface> {
    let model = Some(ModelDef { parts: vec![PartDef { shapes, ..PartDef::default() }] });
    let mut catalog = Catalog::new();
    let made = catalog.add_ship("stand_in", ShipDef { model, ..ShipDef::default() });
    made.map(|id| catalog[id].parts[0].geometry.surfaces.clone()).unwrap_or_default()
}

/// Turrets stand on a ship's sphere, so one that has them must be drawn as a ball.
fn is_dart(kind: &ShipType) -> bool {
    kind.is_sphere && kind.is_combatant() && (kind.turrets.is_empty() || kind.def.unit.is_some())
}

pub(super) fn hull(kind: &ShipType) -> Vec<Surface> {
    if let Some(shapes) = units::hull(kind) {
        surfaces(shapes)
    } else if is_dart(kind) {
        surfaces(dart(kind.radius))
    } else if !kind.is_sphere || kind.def.marker {
        Vec::new()
    } else if kind.def.obstacle {
        rock(kind.radius)
    } else {
        surfaces(station(kind.radius))
    }
}

/// One glow at the tail of a ship that can move and names no engine.
pub(super) fn engine(kind: &ShipType) -> Option<Fitting> {
    let (rest, size) = match is_dart(kind) {
        true => (DVec3::Z * NOZZLE.0 * kind.radius, NOZZLE.1 * kind.radius),
        false => (kind.bounds.centre().with_z(kind.bounds.max.z), kind.bounds.size().min_element() / 8.0),
    };
    let flies = kind.def.unit.is_none_or(|unit| unit == UnitKind::Aircraft);
    let moves = kind.is_combatant() && flies && kind.def.max_speed > 0.0 && size > 0.0;
    moves.then_some(Fitting { part: None, pose: Pose::at(rest), rest, size: size as f32 })
}

fn dart(radius: f64) -> Vec<ShapeDef> {
    // Each section is its centre, its width and its height.
    let loft = |material, sides, mirror, sections: &[[f64; 5]]| {
        let section = |&[x, y, z, width, height]: &[f64; 5]| Section {
            at: DVec3::new(x, y, z) * radius,
            size: DVec2::new(width, height) * radius,
        };
        let loft = Some(sections.iter().map(section).collect());
        painted(material, ShapeDef { loft, sides: Some(sides), mirror, ..ShapeDef::default() })
    };
    let body = [
        [0., -0.03, -1., 0.03, 0.02],
        [0., 0., -0.35, 0.24, 0.17],
        [0., 0., 0.3, 0.4, 0.26],
        [0., 0., 0.7, 0.32, 0.25],
    ];
    let wing = [[0.13, 0., -0.25, 0.02, 0.02], [0.4, -0.02, 0.42, 0.66, 0.05], [0.62, -0.04, 0.6, 0.26, 0.02]];
    let fin = [[0.74, -0.04, -0.1, 0.02, 0.02], [0.74, -0.02, 0.4, 0.06, 0.12], [0.74, 0.03, 0.62, 0.03, 0.3]];
    let canopy = [[0., 0.05, -0.55, 0.03, 0.02], [0., 0.1, -0.25, 0.15, 0.13], [0., 0.11, 0.1, 0.08, 0.05]];
    let tail = |material, short: f64, girth: f64| {
        painted(material, cylinder(DVec3::Z * (NOZZLE.0 - short - 0.1) * radius, girth * radius, 0.2 * radius, 12))
    };
    vec![
        loft("hull", 6, false, &body),
        loft("hull", 4, true, &wing),
        loft("team", 4, true, &fin),
        loft("canopy", 12, false, &canopy),
        tail("hull_dark", 0.01, NOZZLE.1 * 2.5),
        tail("engine", 0.0, NOZZLE.1 * 1.8),
    ]
}

fn station(radius: f64) -> Vec<ShapeDef> {
    let belt = |material, height: f64, girth: f64, width: f64| {
        let belt = cylinder(DVec3::Y * height * radius, girth * radius, width * radius, 32);
        painted(material, ShapeDef { rotation: DVec3::X * 90.0, ..belt })
    };
    vec![
        painted("hull", ShapeDef { sides: Some(32), ..ShapeDef::ellipsoid([radius * 1.96; 3]) }),
        belt("hull_dark", 0.0, 1.98, 0.2),
        belt("window", 0.0, 1.99, 0.015),
        belt("team", 0.4, 1.86, 0.1),
    ]
}

fn rock(radius: f64) -> Vec<Surface> {
    let mut ball =
        surfaces(vec![painted("rock", ShapeDef { sides: Some(48), ..ShapeDef::ellipsoid([radius * 2.0; 3]) })]);
    for vertex in ball.iter_mut().flat_map(|surface| &mut Arc::make_mut(&mut surface.mesh).vertices) {
        *vertex *= (0.6 + 0.62 * clouds(*vertex / radius as f32 * 1.7)).min(1.0);
    }
    ball
}

/// A dome and barrels for a part that is the base of a turret with no model, in that part's frame.
pub(super) fn turret(kind: &ShipType, index: u16) -> Vec<Surface> {
    let Some(turret) = kind.turrets.iter().find(|turret| turret.base == index) else { return Vec::new() };
    let part = &kind.parts[usize::from(index)];
    let is_listed_bare = turret.def.model.is_none() && part.name.starts_with("turrets.");
    let is_shapeless =
        kind.parts.iter().all(|other| other.assembly != part.assembly || other.geometry.bounds.is_empty());
    if !is_listed_bare && !is_shapeless {
        return Vec::new();
    }
    if let Some(shapes) = units::turret(kind, turret).filter(|_| is_shapeless) {
        return surfaces(shapes);
    }
    let radius = if is_shapeless { turret.def.radius.min(kind.radius * 0.12) } else { turret.def.radius };
    let dome = is_shapeless.then(|| painted("hull_dark", ShapeDef::ellipsoid([radius * 2.0; 3])));
    let barrels = part.attachments.iter().filter(|it| it.kind == AttachmentKind::Muzzle).map(|muzzle| {
        let length = (-muzzle.pose.position.z).max(radius * 2.0);
        painted("trim", cylinder(muzzle.pose.position.with_z(-length / 2.0), radius * 0.3, length, 8))
    });
    surfaces(dome.into_iter().chain(barrels).collect())
}

//! Shapes for surface units that have no model. They are drawn for a radius of 1, with the centre at the origin.

use enfilade::{ShapeDef, ShipType, Turret, UnitKind};
use glam::DVec3;

enum Solid {
    Box,
    Ball,
    /// Cylinders along X, Y and Z.
    Wheel,
    Drum,
    Tube,
}

/// A solid, its material, its size and its place. One that is off the middle has a twin on the other side.
type Piece = (Solid, &'static str, [f64; 3], [f64; 3]);

use Solid::*;

const VEHICLE: &[Piece] = &[
    (Box, "hull", [0.8, 0.26, 1.5], [0.0, -0.27, 0.0]),
    (Box, "hull", [0.7, 0.1, 0.95], [0.0, -0.11, 0.15]),
    (Box, "hull_dark", [0.26, 0.28, 1.36], [0.48, -0.36, 0.0]),
    (Wheel, "hull_dark", [0.28, 0.28, 0.26], [0.48, -0.36, -0.68]),
    (Wheel, "hull_dark", [0.28, 0.28, 0.26], [0.48, -0.36, 0.68]),
    (Box, "team", [0.3, 0.05, 1.45], [0.48, -0.19, 0.0]),
];
const INFANTRY: &[Piece] = &[
    (Box, "hull_dark", [0.19, 0.85, 0.22], [0.13, -0.575, 0.0]),
    (Box, "team", [0.48, 0.62, 0.28], [0.0, 0.13, 0.0]),
    (Box, "hull", [0.34, 0.42, 0.18], [0.0, 0.18, 0.22]),
    (Box, "hull", [0.13, 0.15, 0.5], [0.27, 0.2, -0.16]),
    (Ball, "hull", [0.3, 0.32, 0.32], [0.0, 0.62, 0.0]),
    (Box, "hull_dark", [0.08, 0.11, 0.8], [0.0, 0.22, -0.5]),
];
const BUILDING: &[Piece] = &[
    (Drum, "hull_dark", [1.7, 1.7, 0.5], [0.0, -0.55, 0.0]),
    (Drum, "hull", [1.3, 1.3, 0.24], [0.0, -0.22, 0.0]),
    (Drum, "team", [1.34, 1.34, 0.05], [0.0, -0.15, 0.0]),
    (Box, "hull", [0.25, 0.5, 0.7], [0.68, -0.4, 0.0]),
];
/// What a vehicle or a building with fixed guns aims.
const CASEMATE: &[Piece] =
    &[(Box, "hull", [0.5, 0.24, 0.6], [0.0, 0.0, 0.0]), (Tube, "trim", [0.08, 0.08, 0.7], [0.0, 0.0, -0.6])];
/// It is round from the side, since it pitches as a whole.
const TURRET: &[Piece] =
    &[(Wheel, "hull", [0.5, 0.4, 0.46], [0.0; 3]), (Wheel, "team", [0.4, 0.32, 0.06], [0.26, 0.0, 0.0])];
const BARREL: &[Piece] = &[
    (Tube, "trim", [0.07, 0.07, 0.8], [0.0, 0.02, -0.6]),
    (Tube, "hull_dark", [0.13, 0.13, 0.25], [0.0, 0.02, -0.33]),
];
const PODS: &[Piece] = &[(Box, "hull_dark", [0.2, 0.22, 0.62], [0.39, 0.04, -0.08])];

fn shapes(pieces: &[Piece], radius: f64) -> impl Iterator<Item = ShapeDef> {
    pieces.iter().map(move |(solid, material, size, at)| {
        let (size, at) = (Some(DVec3::from(*size) * radius), DVec3::from(*at) * radius);
        let shape = ShapeDef { at, mirror: at.x != 0.0, material: (*material).to_owned(), ..ShapeDef::default() };
        let cylinder = |rotation| ShapeDef { cylinder: size, rotation, sides: Some(12), ..shape.clone() };
        match solid {
            Box => ShapeDef { cuboid: size, ..shape },
            Ball => ShapeDef { ellipsoid: size, sides: Some(8), ..shape },
            Wheel => cylinder(DVec3::Y * 90.0),
            Drum => cylinder(DVec3::X * 90.0),
            Tube => cylinder(DVec3::ZERO),
        }
    })
}

/// `None` for what is not on the ground.
pub(super) fn hull(kind: &ShipType) -> Option<Vec<ShapeDef>> {
    let (body, gun) = match kind.def.unit.filter(|_| kind.is_sphere)? {
        UnitKind::Vehicle => (VEHICLE, CASEMATE),
        UnitKind::Building => (BUILDING, CASEMATE),
        UnitKind::Infantry => (INFANTRY, &[][..]),
        UnitKind::Aircraft => return None,
    };
    let gun = if kind.turrets.is_empty() && !kind.groups.is_empty() { gun } else { &[] };
    Some(shapes(body, kind.radius).chain(shapes(gun, kind.radius)).collect())
}

/// `None` unless it is a unit's. One with a secondary weapon has pods beside its barrel.
pub(super) fn turret(kind: &ShipType, turret: &Turret) -> Option<Vec<ShapeDef>> {
    let radius = match kind.def.unit? {
        UnitKind::Vehicle | UnitKind::Building => kind.radius,
        UnitKind::Infantry | UnitKind::Aircraft => kind.radius / 3.0,
    };
    let pods = if turret.def.secondary.is_some() { PODS } else { &[] };
    Some([TURRET, BARREL, pods].into_iter().flat_map(|pieces| shapes(pieces, radius)).collect())
}

//! The siege's ships: bumpy ellipsoids that are studded with turning turrets.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use enfilade::glam::DVec3;
use enfilade::{AttachmentDef, AttachmentKind, Keyframe, Mesh, ModelDef, PartClass, PartDef, ShapeDef};
use enfilade::{TrackDef, TrackMode};

use super::{Hull, Ship};
use crate::random::Random;

pub const MODELS: usize = 4;
pub const TURRETS: usize = 50;
/// The catalog's key for the turrets' model.
pub const TURRET: &str = "turret";
/// Nothing is ever shot off, so the work stays the same from tick to tick.
pub const ARMOUR: f64 = 1e15;
/// The hulls' semi-axes.
pub const HALF_SIZE: DVec3 = DVec3::new(100.0, 60.0, 500.0);

/// Twenty ships within 4 km, clear of each other.
pub fn fleet() -> Vec<Ship> {
    let mut random = Random::new(1);
    let mut ships: Vec<Ship> = Vec::new();
    while ships.len() < 20 {
        let position = random.in_ball() * 4000.0;
        if ships.iter().all(|ship| ship.position.distance(position) > 2.2 * HALF_SIZE.z) {
            ships.push(Ship::drifting(Hull::Capital(ships.len() % MODELS), position, 30.0, &mut random));
        }
    }
    ships
}

/// The hulls, of 20,000 triangles each, and then the turret, of 200.
pub fn meshes() -> Vec<Arc<Mesh>> {
    let hulls = (0..MODELS).map(|model| globe(100, |direction| hull_surface(model, direction)));
    hulls.chain([globe(10, |direction| direction * DVec3::new(4.0, 4.0, 10.0))]).map(Arc::new).collect()
}

pub fn hull_model(model: usize, mesh: Arc<Mesh>) -> ModelDef {
    let mut random = Random::new(model as u64);
    let mount = |_| {
        let direction = random.direction();
        let up = (direction / HALF_SIZE).normalize();
        AttachmentDef {
            kind: AttachmentKind::Model,
            model: Some(TURRET.to_owned()),
            at: hull_surface(model, direction) + up * 2.0,
            facing: up.cross(random.direction()),
            up,
            ..AttachmentDef::default()
        }
    };
    let attachments = (0..TURRETS).map(mount).collect();
    ModelDef { parts: vec![PartDef { class: PartClass::Hull, attachments, ..armoured_part(mesh) }] }
}

/// A track turns it, since a real turret would add its own fire to the scene's.
pub fn turret_model(mesh: Arc<Mesh>, turning: bool) -> ModelDef {
    let lap = Keyframe { time: 6.0, rotation: DVec3::Y * 360.0, ..Keyframe::default() };
    let track = TrackDef { length: lap.time, mode: TrackMode::Loop, keys: vec![lap], ..TrackDef::default() };
    let tracks = turning.then(|| ("startup".to_owned(), track)).into_iter().collect();
    ModelDef { parts: vec![PartDef { tracks, ..armoured_part(mesh) }] }
}

fn armoured_part(mesh: Arc<Mesh>) -> PartDef {
    PartDef { armour: Some(ARMOUR), shapes: vec![ShapeDef::mesh(mesh)], ..PartDef::default() }
}

/// The bumps sink up to a tenth of the way into the ellipsoid.
fn hull_surface(model: usize, direction: DVec3) -> DVec3 {
    let waves = direction * DVec3::new(7.0, 5.0, 23.0) + model as f64 * 1.7;
    direction * HALF_SIZE * (0.95 + 0.05 * libm::sin(waves.x) * libm::sin(waves.y) * libm::sin(waves.z))
}

/// A closed mesh of `2 × sides²` triangles, with its poles on Z. `surface` gives the point in each direction.
fn globe(sides: u32, surface: impl Fn(DVec3) -> DVec3) -> Mesh {
    let on_ring = |index: u32| {
        let (across, z) = libm::sincos(PI * f64::from(index / sides + 1) / f64::from(sides + 1));
        let (y, x) = libm::sincos(TAU * f64::from(index % sides) / f64::from(sides));
        DVec3::new(x * across, y * across, z)
    };
    let directions = (0..sides * sides).map(on_ring).chain([DVec3::Z, DVec3::NEG_Z]);
    let (stern, bow) = (sides * sides, sides * sides + 1);
    let mut triangles = Vec::new();
    for side in 0..sides {
        let edge = |ring: u32| (ring * sides + side, ring * sides + (side + 1) % sides);
        let (first, last) = (edge(0), edge(sides - 1));
        triangles.extend([[stern, first.0, first.1], [bow, last.1, last.0]]);
        for ((a, b), (c, d)) in (1..sides).map(|ring| (edge(ring - 1), edge(ring))) {
            triangles.extend([[a, c, d], [a, d, b]]);
        }
    }
    Mesh { vertices: directions.map(|direction| surface(direction).as_vec3()).collect(), triangles }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn meshes_have_the_stated_triangles_and_enclose_their_ellipsoids() {
        let meshes = meshes();
        let counts: Vec<_> = meshes.iter().map(|mesh| mesh.triangles.len()).collect();
        assert_eq!(counts, [20_000, 20_000, 20_000, 20_000, 200]);
        for hull in &meshes[..MODELS] {
            let corners = hull.triangles.iter().map(|face| face.map(|at| hull.vertices[at as usize].as_dvec3()));
            let volume: f64 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            let ellipsoid = 4.0 / 3.0 * PI * (HALF_SIZE * 0.95).element_product();
            assert!((volume / ellipsoid - 1.0).abs() < 0.02, "{volume} against {ellipsoid}");
        }
    }
}

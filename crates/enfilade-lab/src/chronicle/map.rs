//! What is fixed about the map: the way that it looks, and its colours, shapes and ground.

use enfilade::glam::DVec3;
use enfilade::{Bounds, Terrain, World};
use enfilade_content::Scenario;
use itertools::Itertools;
use serde_json::{Value, json};

/// The most samples along a side of the ground's picture.
const GROUND: usize = 160;

/// The world's directions that run to the right of the map and down it.
#[derive(Clone, Copy)]
pub(super) struct Plane([DVec3; 2], &'static str);

impl Plane {
    /// From above unless the ships stand over one another, and with their longer spread across the page.
    pub fn of(world: &World) -> Self {
        let fighters = world.ships().filter(|ship| world.catalog()[ship.kind].is_combatant() && !ship.hidden);
        let spread = Bounds::of(fighters.map(|ship| ship.pose.position)).size();
        if world.catalog().terrain().is_some() || spread.x >= spread.z.max(spread.y / 2.0) {
            Self([DVec3::X, DVec3::Z], "Seen from above, with −Z up")
        } else if spread.y > 2.0 * spread.z {
            Self([DVec3::NEG_Z, DVec3::NEG_Y], "Seen from +X, with +Y up")
        } else {
            Self([DVec3::NEG_Z, DVec3::X], "Seen from above, with −Z to the right")
        }
    }

    pub fn describe(self) -> &'static str {
        self.1
    }

    /// In whole metres.
    pub fn place(self, point: DVec3) -> [i64; 2] {
        self.0.map(|way| way.dot(point).clamp(-1e14, 1e14).round() as i64)
    }

    /// In whole degrees, clockwise from the right.
    pub fn bearing(self, way: DVec3) -> i64 {
        way.dot(self.0[1]).atan2(way.dot(self.0[0])).to_degrees().round() as i64
    }
}

/// Only those that are spawned, since a page may be sent to someone who is not to see the rest of the pack.
pub(super) fn kinds(scenario: &Scenario) -> Value {
    let kind = |kind: &enfilade::ShipType| {
        let shape = match kind {
            _ if !kind.is_combatant() => "obstacle",
            _ if kind.has_components() => "capital",
            _ if kind.def.max_speed == 0.0 => "fixed",
            _ => "fighter",
        };
        let size = kind.bounds.size().ceil();
        (kind.key.clone(), json!({ "name": kind.name(), "shape": shape, "length": size.z, "width": size.x }))
    };
    let spawned = scenario.ships().iter().map(|ship| ship.kind).unique();
    Value::Object(spawned.map(|id| kind(&scenario.content.catalog[id])).collect())
}

/// Its heights in rows from -Z to +Z, in 255ths of its height.
pub(super) fn ground(terrain: &Terrain) -> Value {
    let (def, [columns, rows]) = (&terrain.def, terrain.samples().map(|samples| samples.min(GROUND)));
    let along = |index: usize, of: usize, size: f64| ((index as f64 + 0.5) / of as f64 - 0.5) * size;
    let height = |index: usize| {
        let at =
            DVec3::new(along(index % columns, columns, def.size[0]), 0.0, along(index / columns, rows, def.size[1]));
        (terrain.height_at(at) / def.height * 255.0) as u8
    };
    json!({ "size": def.size, "columns": columns, "heights": (0..columns * rows).map(height).collect::<Vec<_>>() })
}

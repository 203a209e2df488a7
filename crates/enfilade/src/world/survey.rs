//! Questions about a ship type's hull at rest, for checking content before a battle.

use fearless_simd::Level;
use glam::DVec3;

use crate::base::Time;
use crate::defs::{ShipType, Turret, TurretKind};
use crate::query::PosedHull;
use crate::state::Hull;

impl ShipType {
    /// Whether a sphere, in the ship's frame, reaches into what other ships bounce off.
    pub fn is_touched_by(&self, centre: DVec3, radius: f64) -> bool {
        let reaches_a_part = |ship: PosedHull| {
            let mut found = ship.enclosing(centre, DVec3::Y).is_some();
            ship.parts_near(centre, radius, |_, _| found = true);
            found
        };
        centre.length() < self.radius + radius && (!self.is_struck_on_faces() || self.at_rest(reaches_a_part))
    }

    /// Whether the hull, or the turret's own `arc` mask, is in the way of every line that an aimed turret can take.
    pub fn blinds(&self, turret: &Turret) -> bool {
        let has_a_clear_line = |ship: PosedHull| {
            turret.lines().any(|(muzzle, way)| !ship.blocks(muzzle, way * 2.0 * self.radius, &turret.parts))
        };
        turret.def.kind == TurretKind::Aimed && !self.at_rest(has_a_clear_line)
    }

    fn at_rest<T>(&self, ask: impl FnOnce(PosedHull) -> T) -> T {
        let (hull, vectors) = (&Hull::new(self), Level::baseline());
        ask(PosedHull {
            kind: self,
            hull,
            moment: Time::ZERO,
            track_lag: 0.0,
            vectors,
            strikes_last: false,
            only: None,
        })
    }
}

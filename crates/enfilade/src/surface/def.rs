//! What a designer writes of a ship that belongs on a planet.

use serde::{Deserialize, Serialize};

use crate::error::Checker;
use crate::{ShipDef, limits};

/// How a surface unit gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum UnitKind {
    /// It drives over the ground, and leans with it.
    Vehicle,
    /// It walks over the ground. It turns as at a `rot` of 127 until it is first healed or repaired.
    Infantry,
    /// It stands on the ground, and only turns.
    Building,
    /// It flies at its `altitude` over the ground.
    Aircraft,
}

impl ShipDef {
    pub(crate) fn body_rot(&self) -> Option<i32> {
        self.rot.or(self.unit.map(|_| 0))
    }

    /// Whether it attacks in passes, with the weapons that suit them.
    pub(crate) fn is_plane(&self) -> bool {
        self.unit == Some(UnitKind::Aircraft) && !self.hovers
    }

    pub(crate) fn check_unit(&self, check: &mut Checker) {
        check.between("altitude", self.altitude, 0.0, limits::SIZE);
        let flies = self.unit == Some(UnitKind::Aircraft);
        check.require("altitude", flies || self.altitude.is_none(), "needs `unit = \"aircraft\"`");
        check.require("hovers", flies || !self.hovers, "needs `unit = \"aircraft\"`");
        check.require("halts_to_fire", self.unit.is_some() || !self.halts_to_fire, "needs a `unit`");
        check.require("halts_to_fire", !self.is_plane() || !self.halts_to_fire, "needs `hovers` on an aircraft");
    }
}

//! A turret of a ship type, and its angles.

use std::ops::Range;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::def::TurretDef;
use crate::base::Pose;

/// A turret of a ship type.
#[derive(Clone, Debug)]
pub struct Turret {
    /// What it was made from.
    pub def: TurretDef,
    /// The part in its slot 0. The turret ends with it.
    pub base: u16,
    /// Its muzzles, as indices into its type's [`mounts`](crate::ShipType::mounts).
    pub mounts: Range<usize>,
    /// Its pivot in the ship's frame, with -Z at yaw 0 and +Y along its yaw axis.
    pub rest: Pose,
    /// The middle of its muzzles in that frame, with its barrel level.
    pub(crate) level_offset: DVec3,
    /// The pitch that its model was built with.
    pub(crate) rest_pitch: f64,
    /// Radians a second.
    pub(crate) turn_rate: f64,
    pub(crate) slots: [Option<u16>; 5],
    pub(crate) parts: Vec<u16>,
}

impl Turret {
    /// The mounts of its weapon, or of its secondary, which come after them.
    pub(crate) fn battery(&self, secondary: bool) -> Range<usize> {
        let middle =
            if self.def.secondary.is_some() { self.mounts.start.midpoint(self.mounts.end) } else { self.mounts.end };
        if secondary && middle < self.mounts.end { middle..self.mounts.end } else { self.mounts.start..middle }
    }
}

/// A turret's angles, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub yaw: f64,
    pub pitch: f64,
}

/// A turret's angles at the start and the end of some turning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swing {
    pub from: Aim,
    pub to: Aim,
}

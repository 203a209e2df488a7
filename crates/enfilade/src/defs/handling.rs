//! How a ship type flies, worked out for one length of step.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::catalog::Catalog;
use super::ships::ShipType;
use crate::base::{IdTable, ShipTypeId};

/// Inertias are fractions kept over this many seconds.
pub(crate) const INERTIA_PERIOD: f64 = 0.04;

/// The fraction of something that is kept over `seconds`, given the fraction kept over `INERTIA_PERIOD`.
pub(crate) fn kept(inertia: f64, seconds: f64) -> f64 {
    libm::pow(inertia, seconds / INERTIA_PERIOD)
}

/// A ship type's handling, worked out for one length of step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handling {
    pub speed_kept: f64,
    /// About X, Y and Z, between a pilot's thoughts at each `Pace`.
    pub spin_kept: [DVec3; 3],
}

pub(crate) type Handlings = IdTable<ShipTypeId, Handling>;

pub(crate) fn handlings(catalog: &Catalog, seconds: f64) -> Handlings {
    let handling = |ShipType { def, .. }: &ShipType| Handling {
        speed_kept: kept(def.inertia, seconds),
        spin_kept: Pace::ALL.map(|pace| {
            let period = seconds * f64::from(pace.steps(seconds));
            [def.pitch_inertia, def.yaw_inertia, def.roll_inertia].map(|inertia| kept(inertia, period)).into()
        }),
    };
    catalog.ships().map(|kind| (kind.id, handling(kind))).collect()
}

/// The fraction of its turn rates that a ship has at a throttle.
pub(crate) fn agility(throttle: f64) -> f64 {
    1.0 / (3.0 - 2.0 * throttle.abs()).max(1.0)
}

/// Seconds between thoughts while aiming or dodging. It is the same at any tick rate, as near as whole steps allow.
const INTENT: f64 = 1.0 / 15.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pace {
    /// Every step, for an order that must come to rest on a bearing.
    Exact,
    #[default]
    Intent,
    /// Half as often, with nothing to aim at yet.
    Easy,
}

impl Pace {
    pub const ALL: [Self; 3] = [Self::Exact, Self::Intent, Self::Easy];

    /// Steps between thoughts.
    pub fn steps(self, step_seconds: f64) -> u32 {
        let intent = ((INTENT / step_seconds + 1e-6) as u32).max(1);
        [1, intent, 2 * intent][self as usize]
    }
}

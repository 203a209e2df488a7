//! What a ship can switch on.

use serde::{Deserialize, Serialize};

use crate::defs::ShipDef;

/// Something that a ship can switch on. All but blind fire run down, switch off when empty and recharge while off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Device {
    /// Aimed turrets lead the ship too little. It lasts 20 s.
    Ecm,
    /// The ship is no target, though it can be hit. It lasts 100 s, and takes 2.5 s to come or go.
    Cloak,
    /// Guns' shots do no damage. They last 10 s, and take 60 s to recharge.
    SpectralShields,
    /// A player's guns aim themselves at a target near the nose, and fire more slowly while they do.
    BlindFire,
}

impl Device {
    pub(crate) const ALL: [Self; 4] = [Self::Ecm, Self::Cloak, Self::SpectralShields, Self::BlindFire];

    /// Seconds to drain and to recharge.
    pub(crate) fn times(self) -> (f64, f64) {
        match self {
            Self::Ecm => (20.0, 20.0),
            Self::Cloak => (100.0, 100.0),
            Self::SpectralShields => (10.0, 60.0),
            Self::BlindFire => (f64::INFINITY, 1.0),
        }
    }

    pub(crate) fn is_fitted(self, def: &ShipDef) -> bool {
        match self {
            Self::Ecm => def.ecm,
            Self::Cloak => def.cloak,
            Self::SpectralShields => def.spectral_shields,
            Self::BlindFire => def.blind_fire,
        }
    }
}

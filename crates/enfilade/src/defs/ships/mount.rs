//! Where a ship type carries its weapons, and how they pair up into groups.

use serde::{Deserialize, Serialize};

use crate::base::{Pose, WeaponId};

/// What fires a mount. A turret is an index into its type's [`turrets`](crate::ShipType::turrets).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Station {
    /// The trigger.
    Fixed,
    /// The trigger, which also spins this turret's barrels.
    Spinning(u16),
    /// This aimed turret.
    Aimed(u16),
    /// This missile turret.
    Launcher(u16),
    /// The launch control, one missile a press.
    Rack,
}

impl Station {
    pub(crate) fn obeys_trigger(self) -> bool {
        matches!(self, Self::Fixed | Self::Spinning(_))
    }

    pub(crate) fn aims_itself(self) -> bool {
        matches!(self, Self::Aimed(_) | Self::Launcher(_))
    }
}

/// One muzzle or rack of a ship type.
#[derive(Clone, Debug)]
pub struct Mount {
    /// The weapon that a new ship has there.
    pub weapon: WeaponId,
    /// The part that carries it.
    pub part: Option<u16>,
    /// In the frame of that part, or else of the ship.
    pub pose: Pose,
    /// Its pose at rest, in the ship's frame.
    pub rest: Pose,
    /// What fires it.
    pub station: Station,
    /// An index into its type's [`groups`](crate::ShipType::groups), if the trigger fires it.
    pub group: Option<u16>,
    /// It is alone in its group, or the left gun of a pair.
    pub leads: bool,
}

/// One gun, or two of one type that mirror each other. They are indices into [`mounts`](crate::ShipType::mounts).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GunGroup {
    /// The left gun, or the only one.
    pub leader: u16,
    /// The right gun.
    pub partner: Option<u16>,
}

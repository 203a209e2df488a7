//! Where a ship type carries its weapons, and how they pair up into groups.

use serde::{Deserialize, Serialize};

use crate::WeaponId;
use crate::math::Pose;
use crate::models::parts::MIRROR;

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

/// Pairs each gun with the nearest mirror image of its type, closest pair first. Those left over stand alone.
pub(crate) fn group_guns(mounts: &mut [Mount]) -> Vec<GunGroup> {
    let guns: Vec<_> = (0..mounts.len()).filter(|&index| mounts[index].station.obeys_trigger()).collect();
    let mut pairs: Vec<_> = (guns.iter().enumerate())
        .flat_map(|(rank, &a)| guns[rank + 1..].iter().map(move |&b| (a, b)))
        .filter(|&(a, b)| mounts[a].weapon == mounts[b].weapon)
        .map(|(a, b)| ((mounts[a].rest.position * MIRROR).distance(mounts[b].rest.position), a, b))
        .collect();
    // The sort is stable, so a tie goes to the earlier gun.
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut groups = Vec::new();
    for (a, b) in pairs.into_iter().map(|(_, a, b)| (a, b)).chain(guns.iter().map(|&gun| (gun, gun))) {
        if mounts[a].group.is_some() || mounts[b].group.is_some() {
            continue;
        }
        let (left, right) = if mounts[b].rest.position.x < mounts[a].rest.position.x { (b, a) } else { (a, b) };
        mounts[right].leads = left == right;
        mounts[left].group = Some(groups.len() as u16);
        mounts[right].group = mounts[left].group;
        groups.push(GunGroup { leader: left as u16, partner: (left != right).then_some(right as u16) });
    }
    groups
}

//! What one player does in one tick, small enough to send every tick.

use serde::{Deserialize, Serialize};

use super::commands::Controls;
use super::devices::Device;
use crate::base::ShipId;

const FULL_AXIS: f32 = 127.0;
pub(crate) const ALL_GROUPS: u8 = u8::MAX;

/// A player's [`Controls`] and choices in 20 bytes, for [`World::apply_input`](crate::World::apply_input). The default
/// does and chooses nothing.
///
/// Each choice says how something should be, not what to press, so netcode that predicts by repeating an input is safe.
/// It serialises to a fixed length, and any value of it is valid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    axes: [i8; 6],
    buttons: u8,
    /// The low four bits say which devices are chosen, and the high four which of those are on.
    pub(crate) devices: u8,
    held_groups: u32,
    /// These three count from 1, and 0 chooses nothing.
    pub(crate) target_slot: u32,
    pub(crate) group: u8,
    pub(crate) rack: u16,
}

/// Rounds each axis to 127ths.
impl From<Controls> for Input {
    fn from(controls: Controls) -> Self {
        let Controls { pitch, yaw, roll, strafe, throttle, balance, held_groups, .. } = controls;
        let Controls { afterburner, reverse, fire, nova, launch, countermeasure, .. } = controls;
        let buttons = [afterburner, reverse, fire, nova, launch, countermeasure].into_iter().enumerate();
        Self {
            axes: [pitch, yaw, roll, strafe, throttle, balance]
                .map(|axis| (axis.clamp(-1.0, 1.0) * FULL_AXIS).round() as i8),
            buttons: buttons.map(|(bit, is_down)| u8::from(is_down) << bit).sum(),
            held_groups,
            ..Self::default()
        }
    }
}

impl Input {
    /// Its controls.
    pub fn controls(self) -> Controls {
        let [pitch, yaw, roll, strafe, throttle, balance] = self.axes.map(|axis| f32::from(axis) / FULL_AXIS);
        let [afterburner, reverse, fire, nova, launch, countermeasure] =
            std::array::from_fn(|bit| self.buttons >> bit & 1 == 1);
        let axes = Controls { pitch, yaw, roll, strafe, throttle, balance, ..Controls::default() };
        Controls { afterburner, reverse, fire, nova, launch, countermeasure, held_groups: self.held_groups, ..axes }
    }

    /// Also chooses a target: whichever ship has this one's [slot](ShipId::slot) when the input is applied.
    pub fn targeting(self, ship: ShipId) -> Self {
        Self { target_slot: ship.slot.saturating_add(1), ..self }
    }

    /// Also selects one of the first 254 gun groups, or with `None` full guns.
    pub fn selecting(self, group: Option<u8>) -> Self {
        Self { group: group.map_or(ALL_GROUPS, |group| if group < ALL_GROUPS - 1 { group + 1 } else { 0 }), ..self }
    }

    /// Also arms the weapon of a rack, given as an index into its type's [`mounts`](crate::ShipType::mounts).
    pub fn arming(self, mount: u16) -> Self {
        Self { rack: mount.saturating_add(1), ..self }
    }

    /// Also switches a device.
    pub fn switching(self, device: Device, on: bool) -> Self {
        let bit = 1 << device as u8;
        Self { devices: self.devices & !(bit << 4) | bit | if on { bit << 4 } else { 0 }, ..self }
    }
}

//! ECM, the cloak, spectral shields and blind fire.

use serde::{Deserialize, Serialize};

use crate::{DeviceStatus, Error, Result, ShipDef};

/// Seconds that a cloak takes to come on or to go.
const CLOAK_CHANGE: f64 = 2.5;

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
    fn times(self) -> (f64, f64) {
        match self {
            Self::Ecm => (20.0, 20.0),
            Self::Cloak => (100.0, 100.0),
            Self::SpectralShields => (10.0, 60.0),
            Self::BlindFire => (f64::INFINITY, 1.0),
        }
    }

    fn is_fitted(self, def: &ShipDef) -> bool {
        match self {
            Self::Ecm => def.ecm,
            Self::Cloak => def.cloak,
            Self::SpectralShields => def.spectral_shields,
            Self::BlindFire => def.blind_fire,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Devices {
    on: [bool; 4],
    /// The share of each charge that is used up.
    spent: [f64; 4],
    /// How far the cloak has come on, from 0 to 1.
    pub cloak: f64,
}

impl Devices {
    pub fn new(def: &ShipDef, ecm: bool) -> Self {
        Self { on: [ecm && def.ecm, false, false, def.blind_fire], ..Self::default() }
    }

    pub fn is_on(&self, device: Device) -> bool {
        self.on[device as usize]
    }

    /// From the start of cloaking to the end of uncloaking.
    pub fn is_cloaked(&self) -> bool {
        self.is_on(Device::Cloak) || self.cloak > 0.0
    }

    fn is_cloak_changing(&self) -> bool {
        self.cloak != f64::from(u8::from(self.is_on(Device::Cloak)))
    }

    pub fn switch(&mut self, device: Device, on: bool, def: &ShipDef) -> Result<()> {
        if !device.is_fitted(def) {
            return Err(Error::Refused("the ship does not have that device"));
        }
        if device == Device::Cloak && on != self.is_on(device) && self.is_cloak_changing() {
            return Err(Error::Refused("the cloak is still changing"));
        }
        self.on[device as usize] = on;
        Ok(())
    }

    /// What the fire and launch controls do on a cloaked ship.
    pub fn uncloak(&mut self) {
        if !self.is_cloak_changing() {
            self.on[Device::Cloak as usize] = false;
        }
    }

    pub fn status(&self, device: Device, def: &ShipDef) -> Option<DeviceStatus> {
        let charge = 1.0 - self.spent[device as usize];
        device.is_fitted(def).then_some(DeviceStatus { on: self.is_on(device), charge })
    }

    pub fn run(&mut self, seconds: f64) {
        if self.on[..3] == [false; 3] && self.spent == [0.0; 4] && self.cloak == 0.0 {
            return;
        }
        for device in Device::ALL {
            let (on, spent) = (&mut self.on[device as usize], &mut self.spent[device as usize]);
            let (drain, recharge) = device.times();
            *spent = towards(*spent, *on, seconds / if *on { drain } else { recharge });
            *on &= *spent < 1.0;
        }
        self.cloak = towards(self.cloak, self.is_on(Device::Cloak), seconds / CLOAK_CHANGE);
    }
}

/// Moves a share up toward 1 or down toward 0, arriving on time despite rounding.
pub(crate) fn towards(share: f64, up: bool, by: f64) -> f64 {
    let goal = f64::from(u8::from(up));
    if (goal - share).abs() <= by + 1e-9 { goal } else { share + by.copysign(goal - share) }
}

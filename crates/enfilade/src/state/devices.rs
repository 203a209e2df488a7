//! ECM, the cloak, spectral shields and blind fire.

use crate::base::math::towards;
use crate::base::{Error, Result};
use crate::defs::ShipDef;
use crate::protocol::{Device, DeviceStatus};

/// Seconds that a cloak takes to come on or to go.
const CLOAK_CHANGE: f64 = 2.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Devices {
    pub on: [bool; 4],
    /// The fraction of each charge that is used up.
    pub spent: [f64; 4],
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

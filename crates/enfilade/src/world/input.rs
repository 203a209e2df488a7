//! Turns a player's input into commands.

use super::World;
use crate::base::ShipId;
use crate::protocol::{ALL_GROUPS, Command, Device, Input};

impl World {
    /// Gives a ship a player's input for the next tick. It steers while its order is [`Manual`](crate::Order::Manual).
    ///
    /// Whatever the ship cannot do, or being gone, is passed over: a peer's input comes late and cannot be refused.
    pub fn apply_input(&mut self, ship: ShipId, input: Input) {
        let ships = &self.state.sim.ships;
        let Ok(slot) = ships.slot(ship) else { return };
        let arms = &ships.arms[slot];
        let target = input.target_slot.checked_sub(1).and_then(|slot| ships.bodies.get(slot as usize));
        let target = target.map(|target| Command::Target(Some(target.id.into())));
        let rack = input.rack.checked_sub(1).and_then(|mount| arms.guns.get(usize::from(mount)));
        let rack = rack.map(|rack| Command::Arm(rack.weapon));
        let group = match input.group {
            0 => None,
            ALL_GROUPS => (!arms.full_guns).then_some(Command::FullGuns(true)),
            group => {
                Some(u16::from(group - 1)).filter(|&to| arms.full_guns || arms.group != to).map(Command::SelectGroup)
            }
        };
        let is_set = |bit: u8| input.devices >> bit & 1 == 1;
        let devices = Device::ALL.into_iter().filter(|&device| is_set(device as u8));
        let devices = devices.map(|device| Command::Device(device, is_set(device as u8 + 4)));
        for command in
            [Some(Command::Controls(input.controls())), target, rack, group].into_iter().flatten().chain(devices)
        {
            let _ = self.command(ship, command);
        }
    }
}

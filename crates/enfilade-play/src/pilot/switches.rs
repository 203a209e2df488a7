//! The controls that are pressed once: gun modes, missiles, power and devices.

use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Command, Device, DeviceStatus, Power, ShipId, ShipStatus, Station, WeaponId};

use super::next_after;
use crate::input::{Action, Actions};
use crate::notices::Notices;
use crate::scene::weapon_name;
use crate::sortie::Seat;
use crate::tape::Helm;

pub fn throw(actions: Res<Actions>, seat: Res<Seat>, mut battle: Helm, mut notices: ResMut<Notices>) {
    for &action in Action::ALL.iter().filter(|&&action| actions.pressed(action)) {
        match seat.ship.map(|ship| press(&mut battle, ship, action)) {
            Some(Ok(Some(answer))) => notices.say(answer),
            Some(Err(refusal)) => notices.say(format_args!("{}: {refusal}", action.label())),
            _ => {}
        }
    }
}

pub fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

/// Carries out an action if it is a switch, and gives the answer to show.
fn press(world: &mut Helm, id: ShipId, action: Action) -> enfilade::Result<Option<String>> {
    let ship = world.ship(id)?;
    let flip = |device, status: Option<DeviceStatus>| Command::Device(device, !status.is_some_and(|status| status.on));
    let command = match action {
        Action::NextGroup => Command::NextGroup,
        Action::FullGuns => Command::FullGuns(!ship.full_guns),
        Action::Synchronise => Command::Synchronise(!ship.synchronised),
        Action::Launch => Command::Launch,
        Action::Countermeasure => Command::DropCountermeasure,
        Action::NextMissile => match next_after(&racked(world, &ship), ship.armed) {
            Some(weapon) => Command::Arm(weapon),
            None => return Ok(Some("No missiles".to_owned())),
        },
        Action::PowerShields => Command::Power(Power::SHIELDS),
        Action::PowerGuns => Command::Power(Power::GUNS),
        Action::PowerEngines => Command::Power(Power::ENGINES),
        Action::PowerEven => Command::Power(Power::EVEN),
        Action::BlindFire => flip(Device::BlindFire, ship.blind_fire),
        Action::Ecm => flip(Device::Ecm, ship.ecm),
        Action::Cloak => flip(Device::Cloak, ship.cloak),
        Action::SpectralShields => flip(Device::SpectralShields, ship.spectral_shields),
        _ => return Ok(None),
    };
    world.command(id, command.clone())?;
    Ok(match command {
        Command::NextGroup | Command::FullGuns(_) => Some(format!("Guns: {}", chosen_guns(world, &world.ship(id)?))),
        Command::Synchronise(on) => Some(format!("Guns fire {}", if on { "together" } else { "in turn" })),
        Command::Arm(weapon) => Some(format!("Missile: {}", weapon_name(world.catalog(), weapon))),
        Command::Device(_, on) => Some(format!("{} {}", action.label(), on_or_off(on))),
        Command::Power(_) => Some(action.label().to_owned()),
        _ => None,
    })
}

/// The name of what the trigger fires.
pub fn chosen_guns(world: &enfilade::World, ship: &ShipStatus) -> String {
    let leader = || {
        let group = world.catalog().ship(ship.kind)?.groups.get(usize::from(ship.group))?;
        Some(weapon_name(world.catalog(), world.mounts(ship.id).ok()?.nth(usize::from(group.leader))?.weapon))
    };
    leader().map_or("No guns".to_owned(), |name| if ship.full_guns { "Full guns".to_owned() } else { name })
}

/// Each kind of missile on a ship's racks, with the number left.
pub fn missiles(world: &enfilade::World, ship: &ShipStatus) -> Vec<(WeaponId, u32)> {
    let places = world.catalog().ship(ship.kind).into_iter().flat_map(|kind| &kind.mounts);
    let mut stocks: Vec<(WeaponId, u32)> = Vec::new();
    for (place, mount) in places.zip(world.mounts(ship.id).into_iter().flatten()) {
        match (place.station, stocks.iter_mut().find(|(weapon, _)| *weapon == mount.weapon)) {
            (Station::Rack, Some((_, stock))) => *stock += mount.stock.unwrap_or(0),
            (Station::Rack, None) => stocks.push((mount.weapon, mount.stock.unwrap_or(0))),
            _ => {}
        }
    }
    stocks
}

fn racked(world: &enfilade::World, ship: &ShipStatus) -> Vec<WeaponId> {
    missiles(world, ship).into_iter().filter(|(_, stock)| *stock > 0).map(|(weapon, _)| weapon).collect()
}

//! Carries out a command that has been checked.

use super::World;
use crate::base::{Error, Pose, Result, ShipId, TeamId, Time};
use crate::defs::{Power, Station};
use crate::protocol::{Command, Controls};
use crate::state::{Gun, Sim, Wakes, carriers};
use crate::systems::effects::components::lose_component;
use crate::systems::effects::repair::{Repair, mend};
use crate::systems::turrets::animation;
use crate::systems::wrecks::{destroy, remove_ship};

/// One index, or with `None` all of them.
fn chosen<T>(items: &mut [T], index: Option<u16>) -> &mut [T] {
    match index.map(usize::from) {
        Some(index) => &mut items[index..=index],
        None => items,
    }
}

fn within_range(controls: Controls) -> Controls {
    let Controls { pitch, yaw, roll, strafe, balance, throttle, .. } = controls;
    let [pitch, yaw, roll, strafe, balance] = [pitch, yaw, roll, strafe, balance].map(|axis| axis.clamp(-1.0, 1.0));
    Controls { pitch, yaw, roll, strafe, balance, throttle: throttle.clamp(0.0, 1.0), ..controls }
}

fn normalised(pose: Pose) -> Pose {
    Pose { rotation: pose.rotation.normalize(), ..pose }
}

impl World {
    pub(super) fn apply_to_ship(&mut self, slot: usize, command: Command, now: Time) -> Result<()> {
        // These come every tick from some hosts, and change no stats.
        let is_routine =
            matches!(command, Command::Controls(_) | Command::Move { .. } | Command::Fire(_) | Command::Target(_));
        self.carry_out(slot, command, now)?;
        let Sim { ships, rules, .. } = &mut self.state.sim;
        ships.wakes[slot] = Wakes::NOW;
        if !is_routine {
            ships.disturbed.push(slot as u32);
            ships.arms[slot].rouse_turrets();
            ships.refit(slot, &self.catalog, rules);
        }
        Ok(())
    }

    fn carry_out(&mut self, slot: usize, command: Command, now: Time) -> Result<()> {
        let next_step = self.state.sim.next_step();
        let (catalog, rules, ships) = (&*self.catalog, &self.state.sim.rules, &mut self.state.sim.ships);
        let (body, hull, arms, pilot) =
            (&mut ships.bodies[slot], &mut ships.hulls[slot], &mut ships.arms[slot], &mut ships.pilots[slot]);
        let kind = &catalog[body.kind];
        match command {
            Command::Remove => remove_ship(&mut self.state.sim, slot, now, catalog),
            // A host that sends these every tick need not watch for the ship's death.
            Command::Controls(controls) => pilot.set_controls(within_range(controls)),
            Command::Move { .. } if body.has_authority => {}
            Command::Move { pose, velocity } => (body.destination, body.velocity) = (Some(normalised(pose)), velocity),
            _ if !body.is_alive() => return Err(Error::Refused("the ship is destroyed")),

            Command::Fire(seconds) => pilot.hold_trigger(now, seconds),
            Command::Launch => pilot.wants_launch = true,
            Command::DropCountermeasure => pilot.wants_countermeasure = true,
            Command::Target(target) => pilot.target = target,
            Command::NextGroup => arms.next_group(kind, rules),
            Command::SelectGroup(group) => arms.select_group(group, kind, rules)?,
            Command::FullGuns(on) => arms.set_full_guns(on, kind)?,
            Command::Synchronise(on) => arms.synchronised = on,
            Command::Arm(weapon) => {
                let mut racks = arms.guns.iter().zip(&kind.mounts).filter(|(_, mount)| mount.station == Station::Rack);
                if !racks.any(|(gun, _)| gun.weapon == weapon) {
                    return Err(Error::Refused("none of the ship's racks holds that weapon"));
                }
                pilot.armed = Some(weapon);
            }
            Command::Device(device, on) => body.devices.switch(device, on, &kind.def)?,
            Command::Power(power) => body.power = Power(power.0.clamp_length_max(1.0)),

            Command::Order(order) => {
                let was = pilot.stack.top();
                pilot.stack.push(order, body)?;
                if was != order {
                    pilot.begin_order();
                }
            }
            Command::ReplaceOrders(order) => {
                if pilot.stack.replace(order) {
                    pilot.begin_order();
                }
            }
            Command::Waypoints(waypoints) => {
                ships.drives[slot].iter_mut().for_each(|driver| driver.set_waypoints(&waypoints))
            }
            Command::TurretTarget { turret, target } => {
                chosen(&mut arms.turrets, turret).iter_mut().for_each(|turret| turret.ordered = target)
            }
            Command::FreeArcs(free) => arms.free_arcs = free,
            Command::DisableGuns(disabled) => arms.disabled = disabled,
            Command::Jumping(jumping) => body.jumping = jumping,
            Command::Withdraw(withdrawn) => {
                body.set_withdrawn(withdrawn);
                self.note_stray(slot as u32);
            }
            Command::Targetable(targetable) => body.targetable = targetable && kind.is_combatant(),

            Command::Teleport { pose, velocity } => {
                (body.pose, body.previous, body.velocity) = (normalised(pose), normalised(pose), velocity);
                body.destination = None;
                body.undock();
                self.note_stray(slot as u32);
            }
            Command::Dock(carrier) => self.dock(slot, carrier)?,
            Command::Systems(systems) => body.systems = systems,
            Command::Team(team) => self.enlist(slot, Some(team), None),
            Command::Player(player) => self.enlist(slot, None, Some(player)),
            Command::Shields(shields) => hull.shields = shields,
            Command::Armour(armour) => {
                hull.set_armour(kind, armour);
                if armour.min() < 0.0 || armour.min() == 0.0 && !rules.negative_shields {
                    destroy(&mut self.state.sim, slot, None, now, catalog);
                }
            }
            Command::ComponentArmour { part, armour } => {
                let holder = usize::from(kind.parts[usize::from(part)].assembly);
                if !hull.parts[holder].shown {
                    return Err(Error::Refused("that component is lost"));
                }
                hull.parts[holder].armour = armour;
                if armour == 0.0 {
                    lose_component(&mut self.state.sim, slot, holder, None, now, catalog);
                }
            }
            Command::Repair(amount) => {
                mend(&mut self.state.sim, slot, Repair { amount, part: None, by: None, moment: now }, catalog)
            }
            Command::Charge(charge) => arms.charge.set(charge.min(kind.def.gun_energy.unwrap_or(0.0)), next_step.start),
            Command::Rounds(rounds) => arms.rounds = rounds,
            Command::Weapon { mount, weapon } => {
                let (gun, station) = (&mut arms.guns[usize::from(mount)], kind.mounts[usize::from(mount)].station);
                if station == Station::Rack && pilot.armed == Some(gun.weapon) {
                    pilot.armed = Some(weapon);
                }
                gun.swap(Gun::new(weapon, station, catalog));
            }
            Command::Scale(scale) => body.scale = scale,
            Command::ScaleMount { mount, scale } => {
                chosen(&mut arms.guns, mount).iter_mut().for_each(|gun| gun.scale = scale)
            }
            Command::PlayTrack { name, pace } => animation::play(kind, hull, &name, pace),
            Command::Destroy => destroy(&mut self.state.sim, slot, None, now, catalog),
        }
        Ok(())
    }

    /// Tells the caches that a ship is somewhere new.
    pub(super) fn note_stray(&mut self, slot: u32) {
        std::iter::once(&mut self.space).chain(self.ray_space.get_mut()).for_each(|space| space.note_stray(slot));
    }

    fn dock(&mut self, slot: usize, carrier: Option<ShipId>) -> Result<()> {
        let bodies = &mut self.state.sim.ships.bodies;
        if carrier.is_some_and(|carrier| carriers(bodies, carrier).any(|id| id == bodies[slot].id)) {
            return Err(Error::Refused("a ship cannot dock with itself, or with one that it carries"));
        }
        bodies[slot].undock();
        bodies[slot].dock = carrier.map(|id| (id, bodies[id.slot()].pose.inverse().then(&bodies[slot].pose)));
        Ok(())
    }

    fn enlist(&mut self, slot: usize, team: Option<TeamId>, player: Option<bool>) {
        let ships = &mut self.state.sim.ships;
        ships.count(slot, &self.catalog, -1);
        let body = &mut ships.bodies[slot];
        (body.team, body.player) = (team.unwrap_or(body.team), player.unwrap_or(body.player));
        if self.catalog[body.kind].is_combatant() {
            self.state.sim.teams.field(body.team, body.player);
        }
        ships.count(slot, &self.catalog, 1);
    }
}

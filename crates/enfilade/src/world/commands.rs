//! The ways to change a world, now or at a set time.

use super::{World, view};
use crate::ai::Mind;
use crate::base::{Checker, Error, Result, ShipId, ShotId, Span, TeamId, Time};
use crate::protocol::{Command, EventKind, LooseShot, Made, Relation, Spawn, WorldCommand};
use crate::systems::hits::Source;
use crate::systems::motion::ground::set_down;
use crate::systems::shots::Departure;

impl World {
    /// Sets how two teams stand to each other, both ways.
    pub fn set_relation(&mut self, a: TeamId, b: TeamId, relation: Relation) -> Result<()> {
        self.check_relation(a, b, relation)?;
        self.state.sim.teams.set_relation(a, b, relation);
        Ok(())
    }

    /// Puts a ship into the world, with full shields, armour and charge.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<ShipId> {
        self.check_target(spawn.order.target())?;
        self.spawn_next(spawn)
    }

    fn spawn_next(&mut self, spawn: Spawn) -> Result<ShipId> {
        let id = self.state.sim.ships.vacancy()?.successor(self.state.sim.tick, &spawn);
        self.spawn_as(id, spawn)
    }

    /// As [`spawn`](Self::spawn), for the ships that a battle opens with, which no rollback takes back.
    ///
    /// Their ids depend only on their order, so they still name the same ships after a scenario or its pack is edited.
    pub fn spawn_opening(&mut self, spawn: Spawn) -> Result<ShipId> {
        let id = self.state.sim.ships.vacancy()?;
        if self.state.sim.tick > 0 || id.slot() < self.state.sim.ships.bodies.len() {
            return Err(Error::Refused("the opening is over once a tick has run or a ship has left"));
        }
        self.check_target(spawn.order.target())?;
        self.spawn_as(id, spawn)
    }

    fn spawn_as(&mut self, ship: ShipId, spawn: Spawn) -> Result<ShipId> {
        self.check_spawn(&spawn)?;
        self.state.sim.ships.add(ship, &spawn, &self.catalog, &self.state.sim.rules);
        if self.catalog[spawn.kind].is_combatant() {
            self.state.sim.teams.field(spawn.team, spawn.player);
        }
        self.state.gates.set_up(
            ship,
            &self.catalog[spawn.kind],
            self.state.sim.now(),
            self.state.sim.rules.max_tunnels,
        );
        // A ship that starts by arriving is not there until it does.
        let body = &mut self.state.sim.ships.bodies[ship.slot()];
        body.set_withdrawn(spawn.order.arrives_at().is_some());
        if let Some(drive) = self.state.sim.ships.drives[ship.slot()].as_mut().filter(|_| body.is_flown_here()) {
            set_down(drive, body, &self.catalog[spawn.kind], self.catalog.terrain());
        }
        self.state.minds.resize_with(self.state.sim.ships.bodies.len(), Mind::default);
        self.state.minds[ship.slot()] = Mind::default();
        self.note_stray(ship.slot);
        self.state
            .sim
            .events
            .post(self.state.sim.now(), EventKind::Spawned { ship, kind: spawn.kind, team: spawn.team });
        Ok(ship)
    }

    /// Puts a shot into the world.
    pub fn spawn_shot(&mut self, shot: LooseShot) -> Result<ShotId> {
        let limit = self.state.sim.rules.max_shots as usize;
        if self.state.shots.len() >= limit {
            return Err(Error::Full { what: "shots", limit });
        }
        self.check_shot(&shot)?;
        let owner = shot.owner.map(|owner| self.state.sim.ships.slot(owner)).transpose()?;
        let source = Source {
            by: owner.map(|slot| self.state.sim.ships.bodies[slot].shooter(None)),
            weapon: shot.weapon,
            strength: 1.0,
        };
        let lifetime = shot.lifetime.unwrap_or(self.catalog[shot.weapon].def.lifetime);
        let (id, step) = (self.state.sim.next_id.take(1), self.state.sim.next_step());
        let departure =
            Departure { id, source, position: shot.position, velocity: shot.velocity, birth: 0.0, lifetime };
        let mut hint = self.state.shots.loose_hint;
        self.state.shots.add(&view!(self, step, step), &departure, &mut hint);
        self.state.shots.loose_hint = hint;
        Ok(id)
    }

    /// Changes a ship now. Its events come with the next tick's.
    pub fn command(&mut self, ship: ShipId, command: Command) -> Result<()> {
        let slot = self.check_command(ship, &command)?;
        self.apply_to_ship(slot, command, self.state.sim.now())
    }

    /// Makes any change now.
    pub fn apply(&mut self, command: WorldCommand) -> Result<Made> {
        match command {
            WorldCommand::Ship(ship, command) => self.command(ship, command).map(|()| Made::Nothing),
            WorldCommand::Spawn(spawn) => self.spawn(spawn).map(Made::Ship),
            WorldCommand::SpawnShot(shot) => self.spawn_shot(shot).map(Made::Shot),
            WorldCommand::SetRelation(a, b, relation) => self.set_relation(a, b, relation).map(|()| Made::Nothing),
        }
    }

    /// Gives a command in the tick that holds a time, in seconds since the world began.
    ///
    /// It is checked now. If the ship is gone by then, or refuses, nothing happens, except that an arrival always
    /// brings a withdrawn ship back. Until then the battle is not over.
    pub fn schedule(&mut self, seconds: f64, ship: ShipId, command: Command) -> Result<()> {
        self.schedule_any(seconds, WorldCommand::Ship(ship, command))
    }

    /// As [`schedule`](Self::schedule), for any change.
    pub fn schedule_any(&mut self, seconds: f64, command: WorldCommand) -> Result<()> {
        Checker::run(|check| check.duration("time", seconds))?;
        match &command {
            WorldCommand::Ship(ship, command) => self.check_command(*ship, command).map(drop),
            WorldCommand::Spawn(spawn) => self.check_spawn(spawn).and(self.check_target(spawn.order.target())),
            WorldCommand::SpawnShot(shot) => self.check_shot(shot),
            WorldCommand::SetRelation(a, b, relation) => self.check_relation(*a, *b, *relation),
        }?;
        let first_order = if let WorldCommand::Spawn(spawn) = &command { spawn.order.arrives_at() } else { None };
        if let Some(target) = command.arrival().map(|(_, target)| target).or(first_order) {
            self.state.gates.landmarks.watch(&self.state.sim.ships.bodies[target.slot()]);
        }
        let time = Time::from_seconds(seconds);
        let place = self.state.script.partition_point(|(other, _)| *other <= time);
        self.state.script.insert(place, (time, command));
        Ok(())
    }

    pub(super) fn run_script(&mut self, tick: &Span) {
        while let Some((time, command)) = self.state.script.pop_front_if(|(time, _)| *time < tick.end) {
            let is_arrival = command.arrival().is_some();
            // A line that is refused, or whose ship is gone, is skipped.
            let WorldCommand::Ship(ship, command) = command else {
                // A ship still spawns though the target of its order is gone.
                _ = match command {
                    WorldCommand::Spawn(spawn) => self.spawn_next(spawn).map(Made::Ship),
                    other => self.apply(other),
                };
                continue;
            };
            let (now, ships) = (time.max(tick.start), &self.state.sim.ships);
            if let Some(slot) = ships.slot(ship).ok().filter(|&slot| is_arrival && ships.bodies[slot].withdrawn) {
                // This may be its only way back, so its target may be gone, and if it cannot take the order it appears.
                if self.apply_to_ship(slot, command, now).is_err() {
                    _ = self.apply_to_ship(slot, Command::Withdraw(false), now);
                }
            } else {
                _ = self.check_command(ship, &command).and_then(|slot| self.apply_to_ship(slot, command, now));
            }
        }
    }
}

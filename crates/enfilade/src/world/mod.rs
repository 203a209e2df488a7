//! The world: commands in, a tick, then events and a frame out.

mod apply;
pub(crate) mod execution;
mod figures;
mod glances;
mod outcome;
mod picture;
mod queries;
mod reuse;
mod save;
mod soundness;
mod state;
mod tick;
mod validate;
mod view;

use std::sync::Arc;

use fearless_simd::Level;

pub use self::execution::Execution;
pub(crate) use self::reuse::clone_reusing;
pub use self::state::State;
pub(crate) use self::state::hash_of;
pub use self::tick::Phase;
use self::tick::Scratch;
pub(crate) use self::view::View;
use crate::ships::flight::{Handlings, handlings};
use crate::shots::Departure;
use crate::shots::sources::Source;
use crate::space::Space;
use crate::time::{Span, Time};
use crate::{
    Catalog, Command, Error, Event, EventKind, LooseShot, Relation, Result, Rules, ShipDef, ShipId, ShipTypeId, ShotId,
    Side, Spawn, TeamId, WeaponDef, WeaponId,
};

/// A battle. The same catalog, rules, seed and commands give the same world, bit for bit.
///
/// A clone is a snapshot: it shares the catalog, and runs on exactly as the original would. For rollback, save with
/// `snapshot.clone_from(&world)` and restore with `world.clone_from(&snapshot)`, which reuse their memory.
#[derive(Debug)]
pub struct World {
    state: State,
    catalog: Arc<Catalog>,
    handlings: Arc<Handlings>,
    execution: Execution,
    vectors: Level,
    events: Vec<Event>,
    /// The last tick, and its step.
    last_spans: (Span, Span),
    space: Space,
    scratch: Scratch,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            catalog: self.catalog.clone(),
            handlings: self.handlings.clone(),
            execution: self.execution,
            vectors: self.vectors,
            events: self.events.clone(),
            last_spans: self.last_spans,
            space: Space::default(),
            scratch: Scratch::default(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { state, catalog, handlings, execution, vectors, events, last_spans, space: _, scratch: _ } = source;
        self.space.rewind(self.state.teams != state.teams);
        self.state.clone_from(state);
        self.events.clone_from(events);
        (self.catalog, self.handlings) = (catalog.clone(), handlings.clone());
        (self.execution, self.vectors, self.last_spans) = (*execution, *vectors, *last_spans);
    }
}

impl World {
    /// An empty world. It fails only if the rules are out of range.
    pub fn new(catalog: impl Into<Arc<Catalog>>, rules: Rules, seed: u64) -> Result<Self> {
        Self::from_state(catalog, State { seed, rules, ..State::default() })
    }

    /// A world that runs on from a stored [`state`](Self::state).
    pub fn from_state(catalog: impl Into<Arc<Catalog>>, state: State) -> Result<Self> {
        let (catalog, execution) = (catalog.into(), Execution::default());
        state.check(&catalog)?;
        Ok(Self {
            handlings: Arc::new(handlings(&catalog, state.step_span(0).seconds)),
            last_spans: state.spans(state.tick.saturating_sub(1)),
            state,
            catalog,
            execution,
            vectors: execution.vector_level(),
            events: Vec::new(),
            space: Space::default(),
            scratch: Scratch::default(),
        })
    }

    /// Everything but the catalog, as `serde` data.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// A hash of the whole state. Two worlds that have come apart have different hashes.
    pub fn hash(&self) -> u64 {
        hash_of(&self.state)
    }

    /// Its types.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// Takes up edited types as it runs. It fails, and changes nothing, unless its [`State`] loads against them.
    pub fn set_catalog(&mut self, catalog: impl Into<Arc<Catalog>>) -> Result<()> {
        let mut edited = Self::from_state(catalog, self.state.clone())?;
        edited.set_execution(self.execution);
        edited.state.drivers.unsettle();
        *self = edited;
        Ok(())
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.state.rules
    }

    /// Chooses what it may use of the processor.
    pub fn set_execution(&mut self, execution: Execution) {
        (self.execution, self.vectors) = (execution, execution.vector_level());
    }

    /// Ticks run so far.
    pub fn ticks(&self) -> u64 {
        self.state.tick
    }

    /// Seconds run so far.
    pub fn time(&self) -> f64 {
        self.state.tick as f64 / f64::from(self.state.rules.tick_rate)
    }

    /// What happened in the last tick, and through commands just before it, in order of time.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Adds a weapon to this world's catalog.
    pub fn add_weapon(&mut self, key: &str, def: WeaponDef) -> Result<WeaponId> {
        Arc::make_mut(&mut self.catalog).add_weapon(key, def)
    }

    /// Adds a ship type to this world's catalog.
    pub fn add_ship(&mut self, key: &str, def: ShipDef) -> Result<ShipTypeId> {
        let id = Arc::make_mut(&mut self.catalog).add_ship(key, def)?;
        self.handlings = Arc::new(handlings(&self.catalog, self.state.step_span(0).seconds));
        Ok(id)
    }

    /// The team of this name, which is made if it is new. Teams start hostile to each other, all but `"neutral"`.
    pub fn team(&mut self, name: &str) -> Result<TeamId> {
        self.state.teams.find_or_add(name)
    }

    /// A team's name.
    pub fn team_name(&self, team: TeamId) -> Option<&str> {
        self.state.teams.name(team)
    }

    /// How two teams stand to each other. A team that is not in this world is neutral.
    pub fn relation(&self, a: TeamId, b: TeamId) -> Relation {
        let teams = &self.state.teams;
        teams.require(a).and(teams.require(b)).map_or(Relation::Neutral, |()| teams.relation(a, b))
    }

    /// Sets how two teams stand to each other, both ways.
    pub fn set_relation(&mut self, a: TeamId, b: TeamId, relation: Relation) -> Result<()> {
        self.state.teams.require(a).and(self.state.teams.require(b))?;
        if a == b && relation != Relation::Ally {
            return Err(Error::Refused("a team is always its own ally"));
        }
        self.state.teams.set_relation(a, b, relation);
        Ok(())
    }

    /// How a team stands to the first player's, or with no player to the first that spawned.
    pub fn side(&self, team: TeamId) -> Side {
        self.state.teams.require(team).map_or(Side::Neutral, |()| self.state.teams.side(team))
    }

    /// Puts a ship into the world, with full shields, armour and charge.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<ShipId> {
        let id = self.state.ships.vacancy()?.successor(self.state.tick, &spawn);
        self.spawn_as(id, spawn)
    }

    /// As [`spawn`](Self::spawn), for the ships that a battle opens with, which no rollback takes back.
    ///
    /// Their ids depend only on their order, so they still name the same ships after a scenario or its pack is edited.
    pub fn spawn_opening(&mut self, spawn: Spawn) -> Result<ShipId> {
        let id = self.state.ships.vacancy()?;
        if self.state.tick > 0 || id.slot() < self.state.ships.bodies.len() {
            return Err(Error::Refused("the opening is over once a tick has run or a ship has left"));
        }
        self.spawn_as(id, spawn)
    }

    fn spawn_as(&mut self, ship: ShipId, spawn: Spawn) -> Result<ShipId> {
        self.check_spawn(&spawn)?;
        self.state.ships.add(ship, &spawn, &self.catalog, &self.state.rules);
        if self.catalog[spawn.kind].is_combatant() {
            self.state.teams.field(spawn.team, spawn.player);
        }
        self.state.gates.set_up(ship, &self.catalog[spawn.kind], self.state.now(), self.state.rules.max_tunnels);
        // A ship that starts by arriving is not there until it does.
        let body = &mut self.state.ships.bodies[ship.slot()];
        body.set_withdrawn(spawn.order.arrives_at().is_some());
        self.state.drivers.enlist(body, &self.catalog);
        self.space.note_stray(ship.slot);
        self.state.outbox.post(self.state.now(), EventKind::Spawned { ship, kind: spawn.kind, team: spawn.team });
        Ok(ship)
    }

    /// Puts a shot into the world.
    pub fn spawn_shot(&mut self, shot: LooseShot) -> Result<ShotId> {
        self.check_shot(&shot)?;
        let owner = shot.owner.map(|owner| self.state.ships.slot(owner)).transpose()?;
        let source = Source {
            by: owner.map(|slot| self.state.ships.bodies[slot].shooter(None)),
            weapon: shot.weapon,
            strength: 1.0,
        };
        let lifetime = shot.lifetime.unwrap_or(self.catalog[shot.weapon].def.lifetime);
        let (id, step) = (self.state.next_id.take(1), self.state.next_step());
        let departure =
            Departure { id, source, position: shot.position, velocity: shot.velocity, birth: 0.0, lifetime };
        let mut hint = self.state.shots.loose_hint;
        self.state.shots.add(&view::view!(self, step, step), &departure, &mut hint);
        self.state.shots.loose_hint = hint;
        Ok(id)
    }

    /// Changes a ship now. Its events come with the next tick's.
    pub fn command(&mut self, ship: ShipId, command: Command) -> Result<()> {
        let slot = self.check_command(ship, &command)?;
        self.apply(slot, command, self.state.now())
    }

    /// Gives a command in the tick that holds a time, in seconds since the world began.
    ///
    /// It is checked now. If the ship is gone by then, or refuses, nothing happens, except that an arrival always brings
    /// a withdrawn ship back. Until then the battle is not over.
    pub fn schedule(&mut self, seconds: f64, ship: ShipId, command: Command) -> Result<()> {
        crate::error::Checker::run(|check| check.duration("time", seconds))?;
        self.check_command(ship, &command)?;
        if let Some(target) = command.arrives_at() {
            self.state.gates.landmarks.watch(&self.state.ships.bodies[target.slot()]);
        }
        let time = Time::from_seconds(seconds);
        let place = self.state.script.partition_point(|(other, ..)| *other <= time);
        self.state.script.insert(place, (time, ship, command));
        Ok(())
    }
}

//! The world: commands in, a tick, then events and a frame out.

mod apply;
mod digests;
mod frames;
mod input;
mod integrity;
mod nan_check;
mod outcome;
mod queries;
mod save;
mod state;
mod survey;
mod tick;
mod validate;

use std::sync::Arc;

use fearless_simd::Level;

pub use self::state::State;
pub use self::tick::Phase;
use self::tick::Scratch;
use crate::ai::Mind;
use crate::base::{
    Checker, Error, Execution, Result, ShipId, ShipTypeId, ShotId, Span, TeamId, Time, WeaponId, hash_of,
};
use crate::defs::{Catalog, Handlings, Rules, ShipDef, WeaponDef, handlings};
use crate::protocol::{Command, Event, EventKind, LooseShot, Relation, Side, Spawn};
use crate::query::Space;
use crate::state::Sim;
use crate::systems::hits::Source;
use crate::systems::motion::ground::set_down;
use crate::systems::shots::Departure;

/// Borrows just the fields of a world that a view reads, which leaves the others free to be written.
macro_rules! view {
    ($world:expr, $tick:expr, $step:expr) => {
        $crate::query::View {
            catalog: &$world.catalog,
            handlings: &$world.handlings,
            rules: &$world.state.sim.rules,
            teams: &$world.state.sim.teams,
            seed: $world.state.sim.seed,
            bodies: &$world.state.sim.ships.bodies,
            hulls: &$world.state.sim.ships.hulls,
            missiles: &$world.state.sim.missiles.slots,
            space: &$world.space,
            tick: $tick,
            step: $step,
            vectors: $world.vectors,
            threads: $world.execution.threads,
        }
    };
}
pub(crate) use view;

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
        self.space.rewind(self.state.sim.teams != state.sim.teams);
        self.state.clone_from(state);
        self.events.clone_from(events);
        (self.catalog, self.handlings) = (catalog.clone(), handlings.clone());
        (self.execution, self.vectors, self.last_spans) = (*execution, *vectors, *last_spans);
    }
}

impl World {
    /// An empty world. It fails only if the rules are out of range.
    pub fn new(catalog: impl Into<Arc<Catalog>>, rules: Rules, seed: u64) -> Result<Self> {
        Self::from_state(catalog, State { sim: Sim { seed, rules, ..Sim::default() }, ..State::default() })
    }

    /// A world that runs on from a stored [`state`](Self::state).
    pub fn from_state(catalog: impl Into<Arc<Catalog>>, state: State) -> Result<Self> {
        let (catalog, execution) = (catalog.into(), Execution::default());
        state.check(&catalog)?;
        Ok(Self {
            handlings: Arc::new(handlings(&catalog, state.sim.step_span(0).seconds)),
            last_spans: state.sim.spans(state.sim.tick.saturating_sub(1)),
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
        edited.state.sim.ships.unsettle();
        *self = edited;
        Ok(())
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.state.sim.rules
    }

    /// Chooses what it may use of the processor.
    pub fn set_execution(&mut self, execution: Execution) {
        (self.execution, self.vectors) = (execution, execution.vector_level());
    }

    /// Ticks run so far.
    pub fn ticks(&self) -> u64 {
        self.state.sim.tick
    }

    /// Seconds run so far.
    pub fn time(&self) -> f64 {
        self.state.sim.tick as f64 / f64::from(self.state.sim.rules.tick_rate)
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
        self.handlings = Arc::new(handlings(&self.catalog, self.state.sim.step_span(0).seconds));
        Ok(id)
    }

    /// The team of this name, which is made if it is new. Teams start hostile to each other, all but `"neutral"`.
    pub fn team(&mut self, name: &str) -> Result<TeamId> {
        self.state.sim.teams.find_or_add(name)
    }

    /// A team's name.
    pub fn team_name(&self, team: TeamId) -> Option<&str> {
        self.state.sim.teams.name(team)
    }

    /// How two teams stand to each other. A team that is not in this world is neutral.
    pub fn relation(&self, a: TeamId, b: TeamId) -> Relation {
        let teams = &self.state.sim.teams;
        teams.require(a).and(teams.require(b)).map_or(Relation::Neutral, |()| teams.relation(a, b))
    }

    /// Sets how two teams stand to each other, both ways.
    pub fn set_relation(&mut self, a: TeamId, b: TeamId, relation: Relation) -> Result<()> {
        self.state.sim.teams.require(a).and(self.state.sim.teams.require(b))?;
        if a == b && relation != Relation::Ally {
            return Err(Error::Refused("a team is always its own ally"));
        }
        self.state.sim.teams.set_relation(a, b, relation);
        Ok(())
    }

    /// How a team stands to the first player's, or with no player to the first that spawned.
    pub fn side(&self, team: TeamId) -> Side {
        self.state.sim.teams.require(team).map_or(Side::Neutral, |()| self.state.sim.teams.side(team))
    }

    /// Puts a ship into the world, with full shields, armour and charge.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<ShipId> {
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
        self.space.note_stray(ship.slot);
        self.state
            .sim
            .events
            .post(self.state.sim.now(), EventKind::Spawned { ship, kind: spawn.kind, team: spawn.team });
        Ok(ship)
    }

    /// Puts a shot into the world.
    pub fn spawn_shot(&mut self, shot: LooseShot) -> Result<ShotId> {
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
        self.apply(slot, command, self.state.sim.now())
    }

    /// Gives a command in the tick that holds a time, in seconds since the world began.
    ///
    /// It is checked now. If the ship is gone by then, or refuses, nothing happens, except that an arrival always brings
    /// a withdrawn ship back. Until then the battle is not over.
    pub fn schedule(&mut self, seconds: f64, ship: ShipId, command: Command) -> Result<()> {
        Checker::run(|check| check.duration("time", seconds))?;
        self.check_command(ship, &command)?;
        if let Some(target) = command.arrives_at() {
            self.state.gates.landmarks.watch(&self.state.sim.ships.bodies[target.slot()]);
        }
        let time = Time::from_seconds(seconds);
        let place = self.state.script.partition_point(|(other, ..)| *other <= time);
        self.state.script.insert(place, (time, ship, command));
        Ok(())
    }
}

//! The world: commands in, a tick, then events and a frame out.

mod apply;
mod commands;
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

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;

pub use self::state::State;
pub use self::tick::Phase;
use self::tick::Scratch;
use crate::base::{Execution, Result, ShipTypeId, Span, TeamId, WeaponId};
use crate::defs::{Catalog, Handlings, Rules, ShipDef, WeaponDef, handlings};
use crate::protocol::{Event, Relation, Side};
use crate::query::Space;
use crate::state::Sim;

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
    /// What rays search when `space` knows too few of the ships: before a first tick, or on a snapshot.
    ray_space: OnceLock<Space>,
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
            ray_space: OnceLock::new(),
            scratch: Scratch::default(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            state,
            catalog,
            handlings,
            execution,
            vectors,
            events,
            last_spans,
            space: _,
            ray_space: _,
            scratch: _,
        } = source;
        self.ray_space.take();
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
    pub fn from_state(catalog: impl Into<Arc<Catalog>>, mut state: State) -> Result<Self> {
        let (catalog, execution) = (catalog.into(), Execution::default());
        state.check(&catalog)?;
        let Sim { ships, rules, .. } = &mut state.sim;
        (0..ships.bodies.len()).for_each(|slot| ships.refit(slot, &catalog, rules));
        Ok(Self {
            handlings: Arc::new(handlings(&catalog, state.sim.step_span(0).seconds)),
            last_spans: state.sim.spans(state.sim.tick.saturating_sub(1)),
            state,
            catalog,
            execution,
            vectors: execution.vector_level(),
            events: Vec::new(),
            space: Space::default(),
            ray_space: OnceLock::new(),
            scratch: Scratch::default(),
        })
    }

    /// Everything but the catalog, as `serde` data.
    pub fn state(&self) -> &State {
        &self.state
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

    /// How a team stands to the first player's, or with no player to the first that spawned.
    pub fn side(&self, team: TeamId) -> Side {
        self.state.sim.teams.require(team).map_or(Side::Neutral, |()| self.state.sim.teams.side(team))
    }
}

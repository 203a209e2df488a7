//! Rollback netcode for an [`enfilade`] battle, through [`ggrs`].
//!
//! Start a GGRS session with this crate's [`Config`], and give each frame's requests to a [`Match`]. It saves and
//! restores in reused memory, gives GGRS the world's hash to detect a desync with, and ticks with each player's
//! [`Input`]. One GGRS frame is one tick.
//!
//! ```
//! use enfilade::{Catalog, Controls, Input, Order, Rules, ShipDef, Spawn, World};
//! use enfilade_ggrs::{Config, Match, ggrs::SessionBuilder};
//!
//! let mut catalog = Catalog::new();
//! let dart = catalog.add_ship("dart", ShipDef { max_speed: 80.0, ..ShipDef::default() })?;
//! let mut world = World::new(catalog, Rules::standard(), 7)?;
//! let team = world.team("red")?;
//! let ship = world.spawn(Spawn::new(dart, team, [0.0; 3]).ordered(Order::Manual))?;
//!
//! let mut game = Match::new(world, [ship]);
//! let mut session = SessionBuilder::<Config>::new().with_num_players(1)?.start_synctest_session()?;
//! for _ in 0..60 {
//!     session.add_local_input(0, Input::from(Controls { throttle: 1.0, ..Controls::default() }))?;
//!     for event in game.run(session.advance_frame()?) {
//!         println!("{event:?}");
//!     }
//! }
//! assert!(game.world().ship(ship)?.pose.position.z < -10.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `two_players` example is a whole game over UDP. A game with state or inputs of its own to roll back should
//! answer the requests itself, with `World::clone_from`, [`World::apply_input`] and [`Repeats`], as this crate does.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::net::SocketAddr;

use enfilade::{Event, Input, Repeats, ShipId, World};
use ggrs::{GameStateCell, GgrsRequest};
pub use {enfilade, ggrs};

/// GGRS's types for a battle. `A` is whatever your socket knows a peer by.
#[derive(Debug)]
pub struct Config<A = SocketAddr>(PhantomData<A>);

impl<A: Clone + Eq + Hash + Debug + Send + Sync + 'static> ggrs::Config for Config<A> {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Snapshot;
    type Address = A;
}

/// A saved world, as GGRS keeps it.
#[derive(Clone, Debug)]
pub struct Snapshot(Option<World>);

/// A world whose ticks GGRS decides.
#[derive(Debug)]
pub struct Match {
    world: World,
    players: Vec<ShipId>,
    repeats: Repeats,
    news: Vec<Event>,
}

impl Match {
    /// Every peer must start with the same world, and the same ship for each player handle in turn.
    pub fn new(world: World, players: impl IntoIterator<Item = ShipId>) -> Self {
        Self { world, players: players.into_iter().collect(), repeats: Repeats::default(), news: Vec::new() }
    }

    /// The battle as it is now predicted, to draw and to ask questions of.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Carries out a frame's requests. Returns the events to show and play, none of which it has returned before.
    pub fn run<C>(&mut self, requests: Vec<GgrsRequest<C>>) -> &[Event]
    where
        C: ggrs::Config<Input = Input, State = Snapshot>,
    {
        self.run_with(requests, |_| {})
    }

    /// As [`run`](Self::run), calling `after_tick` on each tick, first run or not, for your game's own rules.
    ///
    /// It may spawn and command, but must go by the world alone: nothing else is rolled back.
    pub fn run_with<C>(&mut self, requests: Vec<GgrsRequest<C>>, mut after_tick: impl FnMut(&mut World)) -> &[Event]
    where
        C: ggrs::Config<Input = Input, State = Snapshot>,
    {
        self.news.clear();
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => self.save(&cell, frame),
                GgrsRequest::LoadGameState { cell, .. } => self.restore(&cell),
                GgrsRequest::AdvanceFrame { inputs } => {
                    for (&ship, (input, _)) in self.players.iter().zip(inputs) {
                        self.world.apply_input(ship, input);
                    }
                    self.news.extend(self.world.tick().iter().filter(|event| self.repeats.is_new(event)));
                    after_tick(&mut self.world);
                }
            }
        }
        &self.news
    }

    fn save(&self, cell: &GameStateCell<Snapshot>, frame: ggrs::Frame) {
        // GGRS goes round a ring of cells, and is done with what this one holds.
        let mut kept = cell.data().and_then(|mut old| old.as_mut_dangerous().0.take());
        match &mut kept {
            Some(kept) => kept.clone_from(&self.world),
            None => kept = Some(self.world.clone()),
        }
        cell.save(frame, Some(Snapshot(kept)), Some(self.world.hash().into()));
    }

    fn restore(&mut self, cell: &GameStateCell<Snapshot>) {
        let saved = cell.data();
        self.world
            .clone_from(saved.as_ref().and_then(|saved| saved.0.as_ref()).expect("GGRS loads only what it saved"));
        self.repeats.rewind(self.world.ticks());
    }
}

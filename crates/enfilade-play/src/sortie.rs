//! The scenario being fought: starting it, whose ship the user has, and how it ended.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, EventKind, ShipId, Side};
use bevy_enfilade::enfilade_content::{Options, Problems, Scenario};
use bevy_enfilade::prelude::*;

use crate::app::Stage;
use crate::camera::View;
use crate::clock::Clock;
use crate::notices::{self, Notices};

/// Starts the [`Next`] sortie, and keeps the score.
pub fn plugin(app: &mut App) {
    // Before the ticks, so that no system sees a new battle beside the old one's frame.
    app.add_systems(PreUpdate, begin_next).add_systems(Update, keep_score.in_set(Stage::Act).after(notices::report));
}

/// A loaded scenario, and where it came from.
#[derive(Resource, Clone)]
pub struct Sortie {
    /// A stock scenario's name, or a file.
    pub source: PathBuf,
    /// How it was loaded.
    pub options: Options,
    /// What was loaded.
    pub scenario: Scenario,
}

/// A sortie to start in the next frame.
#[derive(Resource)]
pub struct Next(pub Sortie);

/// The ship that the cameras and the HUD follow.
#[derive(Resource, Default)]
pub struct Seat {
    /// It may be a wreck, or gone.
    pub ship: Option<ShipId>,
    /// The user is at its controls.
    pub flying: bool,
    /// The user gets its controls at once, if there is a window.
    pub offered: bool,
}

/// How the battle is going.
#[derive(Resource, Default)]
pub struct Score {
    /// Friendly and hostile ships alive.
    pub alive: [usize; 2],
    /// The most that there have been.
    pub fielded: [usize; 2],
    /// Firings of the seat's ship.
    pub shots: u32,
    /// Ships that it destroyed.
    pub kills: u32,
    /// When it was destroyed, unless the user has moved on to another.
    pub lost_at: Option<f64>,
    /// How the battle ended.
    pub verdict: Option<Verdict>,
}

/// How a battle ended, for the friendly side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It alone survived.
    Victory,
    /// Another side did.
    Defeat,
    /// Nobody did.
    Draw,
    /// The scenario's time ran out. The battle may still be won or lost.
    TimeUp,
}

impl Verdict {
    fn of(world: &enfilade::World, duration: f64) -> Option<Self> {
        match world.outcome().map(|outcome| outcome.winner.map(|team| world.side(team))) {
            Some(Some(Side::Friendly)) => Some(Self::Victory),
            Some(Some(_)) => Some(Self::Defeat),
            Some(None) => Some(Self::Draw),
            None => (world.time() >= duration).then_some(Self::TimeUp),
        }
    }

    /// Its headline.
    pub fn title(self) -> &'static str {
        match self {
            Self::Victory => "VICTORY",
            Self::Defeat => "DEFEAT",
            Self::Draw => "NO SURVIVORS",
            Self::TimeUp => "TIME UP",
        }
    }
}

impl Sortie {
    /// Reads a scenario.
    pub fn load(source: &Path, options: Options) -> Result<Self, Problems> {
        Ok(Self { scenario: Scenario::load(source, &options)?, source: source.to_owned(), options })
    }

    /// Fails unless the scenario has a spawn of this name.
    pub fn require_ship(&self, name: &str) -> Result<(), String> {
        let names = || self.scenario.ships().iter().map(|ship| ship.name.as_str());
        if names().any(|own| own == name) {
            return Ok(());
        }
        let some: Vec<_> = names().take(24).chain(names().nth(24).map(|_| "...")).collect();
        Err(format!("no spawn is called `{name}`; this scenario has {}", some.join(", ")))
    }

    /// Replaces the battle. The seat is in the spawn named, or else in the player's.
    pub fn begin(self, world: &mut World, follow: Option<&str>) {
        let battle = Battle::from_scenario(&self.scenario);
        let player = battle.ships().find(|ship| ship.player).map(|ship| ship.id);
        let ship = follow.and_then(|name| battle.named(name)).or(player);
        world.resource_mut::<DrawSettings>().original = self.options.original;
        world.resource_mut::<View>().begin(ship.is_some());
        world.resource_mut::<Notices>().begin(&self.scenario.name);
        world.insert_resource(Seat { ship, flying: false, offered: follow.is_none() && player.is_some() });
        world.insert_resource(Score { fielded: count_sides(&battle), ..default() });
        world.insert_resource(Clock::default());
        crate::sky::begin(world, &self);
        world.insert_resource(battle);
        world.insert_resource(self);
    }
}

fn begin_next(world: &mut World) {
    if let Some(Next(sortie)) = world.remove_resource() {
        world.resource_mut::<View>().forget_choice();
        sortie.begin(world, None);
    }
}

fn count_sides(world: &enfilade::World) -> [usize; 2] {
    let mut counts = [0; 2];
    for ship in world.ships().filter(|ship| ship.alive) {
        let fights = world.catalog().ship(ship.kind).is_some_and(|kind| kind.is_combatant());
        match world.side(ship.team) {
            Side::Friendly if fights => counts[0] += 1,
            Side::Hostile if fights => counts[1] += 1,
            _ => {}
        }
    }
    counts
}

fn keep_score(
    (battle, sortie): (Res<Battle>, Res<Sortie>),
    mut events: MessageReader<BattleEvent>,
    mut seat: ResMut<Seat>,
    mut score: ResMut<Score>,
    notices: Res<Notices>,
) {
    for event in events.read() {
        match event.kind {
            EventKind::Fired { by, .. } if Some(by.ship) == seat.ship => score.shots += 1,
            EventKind::Destroyed { ship, .. } if Some(ship) == seat.ship => {
                (score.lost_at, seat.flying) = (Some(event.time), false);
                notices.log("ship lost");
            }
            EventKind::Destroyed { by: Some(by), .. } if Some(by.ship) == seat.ship => score.kills += 1,
            _ => {}
        }
    }
    score.alive = count_sides(&battle);
    score.fielded = [0, 1].map(|side| score.fielded[side].max(score.alive[side]));
    if matches!(score.verdict, None | Some(Verdict::TimeUp))
        && let Some(verdict) = Verdict::of(&battle, sortie.scenario.duration)
        && score.verdict.replace(verdict) != Some(verdict)
    {
        notices.log(verdict.title());
    }
}

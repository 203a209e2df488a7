//! The scenario being fought: starting it, whose ship the user has, and how it ended.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Catalog, EventKind, Frame, ShipId, Side};
use bevy_enfilade::enfilade_content::{Bundle, Options, Scenario};
use bevy_enfilade::prelude::*;
use enfilade_lab::recording::Recording;

use crate::app::Stage;
use crate::camera::View;
use crate::canvas::clipped;
use crate::clock::Clock;
use crate::notices::{self, Notices};
use crate::reel::{Film, Reel};
use crate::tape::{self, Tape};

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
    /// The recording that it came from, which is played in place of a battle.
    pub film: Option<Film>,
    /// Its files, if it is to be recorded.
    pub bundle: Option<Arc<Bundle>>,
}

/// A sortie to start in the next frame.
#[derive(Resource)]
pub enum Next {
    /// As if the sandbox had just opened.
    Afresh(Sortie),
    /// It has only been edited, so the user keeps their camera, their clock and the ship that they were watching.
    Edited(Sortie),
}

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

    /// A recording knows only whether it ended with no enemies left.
    fn of_reel(reel: &Reel, alive: [usize; 2]) -> Option<Self> {
        let recording = &reel.film.recording;
        match alive {
            _ if !reel.is_over() => None,
            _ if !recording.is_decided() => (reel.time() >= recording.scenario().duration).then_some(Self::TimeUp),
            [0, 0] => Some(Self::Draw),
            [0, _] => Some(Self::Defeat),
            _ => Some(Self::Victory),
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
    /// Reads a scenario or a recording.
    pub fn load(source: &Path, options: Options, is_taped: bool) -> Result<Self, String> {
        let (mut film, mut bundle) = (None, None);
        let scenario = if Recording::is_at(source) {
            if is_taped || options.seed.is_some() || !options.sets.is_empty() {
                return Err(format!("{} is a recording, so --seed, --set and --record do not apply", source.display()));
            }
            let read = Recording::open(source).and_then(Film::of);
            film.insert(read.map_err(|error| format!("cannot play {}: {error}", source.display()))?)
                .recording
                .scenario()
                .clone()
        } else if is_taped {
            let (scenario, gathered) = Bundle::gather(source, &options).map_err(|problems| problems.to_string())?;
            bundle = Some(Arc::new(gathered));
            scenario
        } else {
            Scenario::load(source, &options).map_err(|problems| problems.to_string())?
        };
        Ok(Self { source: source.to_owned(), options, scenario, film, bundle })
    }

    /// Reads one to follow this, which is recorded if this is.
    pub fn load_another(&self, source: &Path, options: Options) -> Result<Self, String> {
        Self::load(source, options, self.bundle.is_some())
    }

    /// A ship's name in the scenario.
    pub fn callsign(&self, id: ShipId) -> String {
        clipped(self.scenario.roster().name(id).unwrap_or("a ship"), 22)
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

    /// Replaces the battle. The seat is in the spawn named, or else in the player's. It fails only to be recorded.
    pub fn begin(self, world: &mut World, follow: Option<&str>) -> Result<(), String> {
        let taped = self.take_over(world, follow);
        let is_seated = world.resource::<Seat>().ship.is_some();
        world.resource_mut::<View>().begin(is_seated);
        world.insert_resource(Clock::default());
        taped
    }

    fn take_over(self, world: &mut World, follow: Option<&str>) -> Result<(), String> {
        world.resource_mut::<Notices>().begin(&self.scenario.name);
        world.resource_mut::<Notices>().mark(&enfilade_lab::NotSimulated::in_scenario(&self.scenario));
        if let Some(news) =
            world.remove_resource::<Battle>().and_then(|last| world.resource_mut::<Tape>().finish(&last))
        {
            tape::tell(&mut world.resource_mut::<Notices>(), news);
        }
        world.remove_resource::<Reel>();
        world.remove_resource::<Footage>();
        let (mut opening, mut taped) = (Frame::default(), Ok(()));
        if let Some(film) = self.film.clone() {
            let (reel, footage) = Reel::new(film);
            opening.clone_from(&footage.frame);
            world.insert_resource(reel);
            world.insert_resource(footage);
        } else {
            let battle = Battle::from_scenario(&self.scenario);
            battle.write_frame(&mut opening, 1.0);
            taped = world.resource_mut::<Tape>().begin(&self, &battle);
            world.insert_resource(battle);
        }

        let flown = self.film.as_ref().and_then(|film| film.flown);
        let player = flown.or(opening.ships.iter().find(|ship| ship.player).map(|ship| ship.id));
        let followed = follow.and_then(|name| self.scenario.roster().ship(name));
        let offered = followed.is_none() && player.is_some();
        world.insert_resource(Seat { ship: followed.or(player), flying: false, offered });
        world.insert_resource(Score { fielded: count_sides(&opening, &self.scenario.content.catalog), ..default() });
        world.resource_mut::<DrawSettings>().original = self.options.original;
        crate::sky::begin(world, &self);
        world.insert_resource(self);
        taped
    }
}

/// Starts the [`Next`] sortie, if there is one.
pub fn begin_next(world: &mut World) {
    let taped = match world.remove_resource() {
        Some(Next::Afresh(sortie)) => {
            world.resource_mut::<View>().forget_choice();
            sortie.begin(world, None)
        }
        Some(Next::Edited(sortie)) => {
            let (seat, roster) = (world.resource::<Seat>(), world.resource::<Sortie>().scenario.roster().clone());
            let is_watching = !seat.flying && world.resource::<Score>().lost_at.is_none();
            let watched = seat.ship.filter(|_| is_watching).and_then(|ship| roster.name(ship));
            world.resource_mut::<View>().jump();
            world.resource_mut::<Clock>().hold();
            let taped = sortie.take_over(world, watched);
            world.resource_mut::<Notices>().say("Reloaded");
            taped
        }
        None => return,
    };
    if let Err(failure) = taped {
        tape::tell(&mut world.resource_mut::<Notices>(), Err(failure));
    }
}

fn count_sides(frame: &Frame, catalog: &Catalog) -> [usize; 2] {
    let mut counts = [0; 2];
    for ship in frame.ships.iter().filter(|ship| ship.wreck.is_none() && catalog[ship.kind].is_combatant()) {
        match ship.side {
            Side::Friendly => counts[0] += 1,
            Side::Hostile => counts[1] += 1,
            Side::Neutral => {}
        }
    }
    counts
}

fn keep_score(
    (battle, reel): (Option<Res<Battle>>, Option<Res<Reel>>),
    (frame, sortie): (Res<BattleFrame>, Res<Sortie>),
    mut events: MessageReader<BattleEvent>,
    mut seat: ResMut<Seat>,
    mut score: ResMut<Score>,
    notices: Res<Notices>,
) {
    for event in events.read() {
        match event.kind {
            EventKind::Fired { by, .. } if Some(by.ship) == seat.ship => score.shots += u32::from(reel.is_none()),
            EventKind::Destroyed { ship, .. } if Some(ship) == seat.ship => {
                (score.lost_at, seat.flying) = (Some(event.time), false);
                notices.log("ship lost");
            }
            EventKind::Destroyed { by: Some(by), .. } if Some(by.ship) == seat.ship => score.kills += 1,
            _ => {}
        }
    }
    score.alive = count_sides(&frame, frame.catalog());
    score.fielded = [0, 1].map(|side| score.fielded[side].max(score.alive[side]));
    let fought = || Verdict::of(battle.as_ref()?, sortie.scenario.duration);
    if matches!(score.verdict, None | Some(Verdict::TimeUp))
        && let Some(verdict) = reel.map_or_else(fought, |reel| Verdict::of_reel(&reel, score.alive))
        && score.verdict.replace(verdict) != Some(verdict)
    {
        notices.log(verdict.title());
    }
}

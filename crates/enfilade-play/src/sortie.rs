//! The scenario being fought: where it came from, whose ship the user has, and how it ended.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_enfilade::enfilade::ShipId;
use bevy_enfilade::enfilade_content::{Bundle, Options, Scenario};
use enfilade_lab::recording::Recording;

use crate::canvas::clipped;
use crate::film::Film;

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
}

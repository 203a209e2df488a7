//! Records the battles that are fought, with the user's commands.

use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::ExitSystems;
use bevy_enfilade::enfilade::{self, Command, ShipId};
use bevy_enfilade::prelude::*;
use enfilade_lab::OutputFile;
use enfilade_lab::recording::Recorder;

use crate::files;
use crate::notices::Notices;
use crate::sortie::Sortie;

/// Feeds the [`Tape`], and finishes it on the way out.
pub fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, note_tick.in_set(EnfiladeSystems::Publish))
        .add_systems(Last, finish_last.after(ExitSystems).run_if(on_message::<AppExit>));
}

/// What `--record` asked for.
#[derive(Resource, Default)]
pub struct Tape {
    /// The first battle's file. Later ones are numbered after it.
    first: Option<PathBuf>,
    battles: u32,
    running: Option<(PathBuf, Recorder<OutputFile>)>,
    has_failed: bool,
}

impl Tape {
    /// With no file it records nothing.
    pub fn new(first: Option<PathBuf>) -> Self {
        Self { first, ..default() }
    }

    /// Starts on a battle that has not yet ticked.
    pub fn begin(&mut self, sortie: &Sortie, battle: &Battle) -> Result<(), String> {
        let Some((first, bundle)) = self.first.clone().zip(sortie.bundle.as_deref()) else { return Ok(()) };
        self.battles += 1;
        let free = || (2..).map(|number| numbered(&first, number)).find(|path| path.symlink_metadata().is_err());
        let path = (self.battles > 1).then(free).flatten().unwrap_or(first);
        let file = OutputFile::create_in_view(&path, &sortie.scenario.content.files);
        let recorder = file.and_then(|file| Recorder::new(file, bundle.clone(), battle));
        self.running = Some((path.clone(), recorder.map_err(|error| self.fail(&path, &error))?));
        Ok(())
    }

    /// Ends the recording under way, if there is one, and says what came of it.
    pub fn finish(&mut self, battle: &Battle) -> Option<Result<String, String>> {
        let (path, recorder) = self.running.take()?;
        let written = recorder.finish(battle).and_then(OutputFile::finish);
        Some(written.map(|()| format!("Recorded {}", path.display())).map_err(|error| self.fail(&path, &error)))
    }

    fn fail(&mut self, path: &Path, error: &io::Error) -> String {
        self.has_failed = true;
        files::unwritten(path, error)
    }
}

/// `flight-2.enfr`, after `flight.enfr`.
fn numbered(first: &Path, number: u64) -> PathBuf {
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    first.with_file_name(name).with_added_extension(first.extension().unwrap_or_default())
}

/// Tells the user what came of a recording.
pub fn tell(notices: &mut Notices, news: Result<String, String>) {
    notices.say(news.unwrap_or_else(|failure| {
        files::complain(&failure);
        failure
    }));
}

fn note_tick(battle: Res<Battle>, mut tape: ResMut<Tape>, mut notices: ResMut<Notices>) {
    if let Some(Err(error)) = tape.running.as_mut().map(|(_, recorder)| recorder.after_tick(&battle))
        && let Some((path, _)) = tape.running.take()
    {
        tell(&mut notices, Err(tape.fail(&path, &error)));
    }
}

fn finish_last(
    battle: Option<Res<Battle>>,
    mut tape: ResMut<Tape>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    battle.and_then(|battle| tape.finish(&battle)).into_iter().for_each(|news| tell(&mut notices, news));
    if tape.has_failed {
        commands.write_message(AppExit::error());
    }
}

/// The only way that the sandbox changes a battle, so that no command goes unrecorded. It dereferences to the battle.
#[derive(SystemParam)]
pub struct Helm<'w> {
    battle: ResMut<'w, Battle>,
    tape: ResMut<'w, Tape>,
}

impl Deref for Helm<'_> {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl Helm<'_> {
    /// As [`enfilade::World::command`].
    pub fn command(&mut self, ship: ShipId, command: Command) -> enfilade::Result<()> {
        match &mut self.tape.running {
            Some((_, recorder)) => recorder.command(&mut self.battle, ship, command),
            None => self.battle.command(ship, command),
        }
    }
}

//! Loads a scenario or a pack again whenever it, or any file that it names, is saved.

mod notice;
mod watch;

use std::path::PathBuf;

use bevy::prelude::*;
use enfilade_content::{Content, Listing, Options, Scenario};
pub use notice::MistakePanel;
use watch::Watch;

use crate::battle::Battle;

/// Runs the [`LiveEdit`], if there is one, in `First`.
pub struct LivePlugin;

impl Plugin for LivePlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Reloaded>()
            .add_systems(First, (reload.run_if(resource_exists::<LiveEdit>), notice::show).chain());
    }
}

/// Insert it to have the battle follow its files: a scenario or a pack, the packs that it loads, and their models.
///
/// If they do not load, the battle goes on as it is, and the mistake shows on screen and in the log until it is mended.
#[derive(Resource)]
pub struct LiveEdit {
    path: PathBuf,
    /// A pack has none.
    options: Option<Options>,
    watch: Watch,
    /// What has loaded, and is yet to be used.
    fresh: Option<Reloaded>,
    mistake: Option<String>,
    is_by_hand: bool,
}

/// A [`LiveEdit`]'s files have loaded.
#[derive(Message, Clone, Debug)]
pub enum Reloaded {
    /// Those of [`LiveEdit::scenario`].
    Scenario(Box<Scenario>),
    /// Those of [`LiveEdit::pack`].
    Pack(Content),
}

impl LiveEdit {
    /// Starts this scenario in the next frame, and again from its beginning at each save.
    pub fn scenario(name_or_path: impl Into<PathBuf>, options: Options) -> Self {
        Self::new(name_or_path.into(), Some(options))
    }

    /// Gives the battle under way this pack's types and looks, in the next frame and at each save, by
    /// [`Battle::set_content`].
    pub fn pack(path: impl Into<PathBuf>) -> Self {
        Self::new(path.into(), None)
    }

    /// Leaves the battle alone: it only sends [`Reloaded`], after each save.
    pub fn by_hand(self) -> Self {
        Self { is_by_hand: true, fresh: None, ..self }
    }

    /// Why the files as they stand are not in use.
    pub fn mistake(&self) -> Option<&str> {
        self.mistake.as_deref()
    }

    /// Shows a mistake of your own finding, until the next save.
    pub fn refuse(&mut self, mistake: impl ToString) {
        let mistake = self.mistake.insert(mistake.to_string());
        warn!("{mistake}");
    }

    fn new(path: PathBuf, options: Option<Options>) -> Self {
        let mut live = Self { path, options, watch: default(), fresh: None, mistake: None, is_by_hand: false };
        live.load();
        live
    }

    fn load(&mut self) {
        let (loaded, files) = match &self.options {
            Some(options) => {
                let Listing { loaded, files } = Listing::scenario(&self.path, options);
                (loaded.map(Box::new).map(Reloaded::Scenario), files)
            }
            None => {
                let Listing { loaded, files } = Listing::pack(&self.path);
                (loaded.map(Reloaded::Pack), files)
            }
        };
        if let Err(error) = self.watch.follow(&files) {
            warn!("saving {} may not reload it: {error}", self.path.display());
        }
        self.mistake = None;
        self.fresh = loaded.map_err(|problems| self.refuse(problems)).ok();
    }
}

fn reload(
    mut commands: Commands,
    mut live: ResMut<LiveEdit>,
    battle: Option<ResMut<Battle>>,
    mut messages: MessageWriter<Reloaded>,
) {
    if live.watch.was_saved() {
        live.load();
    }
    let Some(fresh) = live.fresh.take() else { return };
    match (&fresh, battle) {
        _ if live.is_by_hand => {}
        (Reloaded::Scenario(scenario), _) => commands.insert_resource(Battle::from_scenario(scenario)),
        (Reloaded::Pack(content), Some(mut battle)) => {
            if let Err(error) = battle.set_content(content.clone()) {
                let path = live.path.display().to_string();
                live.refuse(format_args!("{path} loads, but only a new battle can use it: {error}"));
            }
        }
        (Reloaded::Pack(_), None) => {}
    }
    messages.write(fresh);
}

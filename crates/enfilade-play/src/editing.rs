//! Starts the scenario again whenever its files are saved.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_enfilade::enfilade_content::Options;
use bevy_enfilade::prelude::*;

use crate::notices::Notices;
use crate::sortie::{Next, Sortie};
use crate::stage::Stage;

/// Keeps a [`LiveEdit`] on the sortie's files. The plugin shows its mistakes.
pub fn plugin(app: &mut App) {
    let systems = (follow.run_if(resource_changed::<Sortie>), restart.run_if(resource_exists::<LiveEdit>));
    app.add_systems(Update, systems.chain().in_set(Stage::Act));
}

fn follow(mut commands: Commands, sortie: Res<Sortie>, mut followed: Local<Option<(PathBuf, Options)>>) {
    let has_files = !sortie.scenario.content.files.is_empty();
    let wanted = has_files.then(|| (sortie.source.clone(), sortie.options.clone()));
    if std::mem::replace(&mut *followed, wanted.clone()) != wanted {
        match wanted {
            Some((source, options)) => commands.insert_resource(LiveEdit::scenario(source, options).by_hand()),
            None => commands.remove_resource::<LiveEdit>(),
        }
    }
}

fn restart(
    mut commands: Commands,
    mut reloads: MessageReader<Reloaded>,
    (sortie, notices): (Res<Sortie>, Res<Notices>),
    mut live: ResMut<LiveEdit>,
    mut told: Local<Option<String>>,
) {
    if let Some(Reloaded::Scenario(scenario)) = reloads.read().last() {
        // A recording needs the very bytes that its scenario was loaded from.
        let edited = match sortie.bundle {
            Some(_) => sortie.load_another(&sortie.source, sortie.options.clone()),
            None => Ok(Sortie { scenario: (**scenario).clone(), ..sortie.clone() }),
        };
        edited.map_or_else(|mistake| live.refuse(mistake), |edited| commands.insert_resource(Next::Edited(edited)));
    }
    if told.as_deref() != live.mistake() {
        *told = live.mistake().map(str::to_owned);
        told.iter().for_each(|mistake| notices.log(format_args!("mistake: {mistake}")));
    }
}

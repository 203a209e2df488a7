//! The picture of the battle between two ticks.

use std::sync::Arc;

use bevy::prelude::*;
use enfilade::{Catalog, Frame};
use enfilade_content::Content;

use crate::battle::{Battle, Serial};
use crate::footage::Footage;

/// The battle as it should be shown now, blended between its last two ticks. It dereferences to a [`Frame`].
///
/// It is written before `Update`, and is empty while there is no [`Battle`] or [`Footage`].
#[derive(Resource, Default, Deref)]
pub struct BattleFrame {
    #[deref]
    frame: Frame,
    /// The battle may be replaced later in the frame, so whatever explains the picture is kept with it.
    catalog: Arc<Catalog>,
    content: Option<Content>,
    pub(crate) serial: Option<Serial>,
}

impl BattleFrame {
    /// The types that its ids name.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// Where its looks and glTF files come from.
    pub fn content(&self) -> Option<&Content> {
        self.content.as_ref()
    }
}

pub(crate) fn write_frame(
    (battle, footage): (Option<Res<Battle>>, Option<Res<Footage>>),
    time: Res<Time<Fixed>>,
    mut shown: ResMut<BattleFrame>,
) {
    let (serial, content) = match (&battle, &footage) {
        (Some(battle), _) => (Some(battle.serial()), battle.content()),
        (None, Some(footage)) => (Some(footage.serial), Some(&footage.content)),
        (None, None) => (None, None),
    };
    if shown.serial != serial {
        *shown = BattleFrame { serial, content: content.cloned(), ..default() };
    }
    if let Some(battle) = battle {
        shown.catalog = battle.catalog().clone();
        battle.write_frame(&mut shown.frame, time.overstep_fraction_f64().min(1.0));
    } else if let Some(footage) = footage {
        shown.catalog = footage.content.catalog.clone();
        shown.frame.clone_from(&footage.frame);
    }
}

/// Whether it is [`Footage`] that is shown.
pub(crate) fn shows_footage(battle: Option<Res<Battle>>, footage: Option<Res<Footage>>) -> bool {
    battle.is_none() && footage.is_some()
}

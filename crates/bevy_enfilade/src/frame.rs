//! The picture of the battle between two ticks, and the entities that follow it.

use std::sync::Arc;

use bevy::prelude::*;
use enfilade::{Catalog, Frame};
use enfilade_content::Content;

use crate::battle::Serial;
use crate::{Battle, EnfiladeSystems, Footage, Origin, ShipEntities, origin, ships};

/// Writes the [`BattleFrame`], keeps an entity for each ship, and lets your own entities [`Enlist`](crate::Enlist).
///
/// A server that needs only the [`Battle`] and its events can leave it out.
pub struct FramePlugin;

impl Plugin for FramePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<BattleFrame>()
            .init_resource::<Origin>()
            .init_resource::<ShipEntities>()
            .add_message::<crate::EnlistRefused>()
            .add_observer(ships::host::withdraw)
            .add_observer(ships::host::hand_back)
            .add_systems(
                FixedPostUpdate,
                (
                    (ships::enlist::enlist, ships::host::hand_over).chain().in_set(EnfiladeSystems::Prepare),
                    ships::host::carry.after(crate::simulation::publish).in_set(EnfiladeSystems::Publish),
                ),
            )
            .add_systems(
                RunFixedMainLoop,
                (
                    crate::footage::publish.run_if(shows_footage),
                    write_frame,
                    ships::entities::call_roll,
                    ships::entities::follow_ships,
                )
                    .chain()
                    .in_set(EnfiladeSystems::Frame),
            )
            .add_systems(
                PostUpdate,
                (
                    ships::entities::release_departed.run_if(ships::entities::any_departed),
                    origin::follow_anchor.run_if(any_with_component::<crate::OriginAnchor>),
                    ships::entities::follow_ships.run_if(resource_changed::<Origin>),
                    origin::place.run_if(any_with_component::<crate::WorldPose>),
                )
                    .chain()
                    .in_set(EnfiladeSystems::Place),
            );
    }
}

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

fn write_frame(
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

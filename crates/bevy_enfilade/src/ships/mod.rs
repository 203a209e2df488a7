//! Ships as entities.

pub(crate) mod driven;
pub(crate) mod enlist;
pub(crate) mod entities;
pub(crate) mod host;
#[cfg(feature = "draw")]
pub(crate) mod meshes;

use bevy::prelude::*;

use crate::footage;
use crate::frame::{BattleFrame, shows_footage, write_frame};
use crate::origin::{self, Origin, OriginAnchor, WorldPose};
use crate::simulation::{self, EnfiladeSystems};

/// Writes the [`BattleFrame`], keeps an entity for each ship, and lets your own entities [`Enlist`](crate::Enlist).
///
/// A server that needs only the [`Battle`](crate::Battle) and its events can leave it out.
pub struct FramePlugin;

impl Plugin for FramePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<BattleFrame>()
            .init_resource::<Origin>()
            .init_resource::<entities::ShipEntities>()
            .add_message::<enlist::EnlistRefused>()
            .add_observer(host::withdraw)
            .add_observer(host::hand_back)
            .add_systems(
                FixedPostUpdate,
                (
                    (enlist::enlist, host::hand_over).chain().in_set(EnfiladeSystems::Prepare),
                    host::carry.after(simulation::publish).in_set(EnfiladeSystems::Publish),
                ),
            )
            .add_systems(
                RunFixedMainLoop,
                (footage::publish.run_if(shows_footage), write_frame, entities::call_roll, entities::follow_ships)
                    .chain()
                    .in_set(EnfiladeSystems::Frame),
            )
            .add_systems(
                PostUpdate,
                (
                    entities::release_departed.run_if(entities::any_departed),
                    origin::follow_anchor.run_if(any_with_component::<OriginAnchor>),
                    entities::follow_ships.run_if(resource_changed::<Origin>),
                    origin::place.run_if(any_with_component::<WorldPose>),
                )
                    .chain()
                    .in_set(EnfiladeSystems::Place),
            );
    }
}

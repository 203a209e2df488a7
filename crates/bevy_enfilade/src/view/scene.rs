//! Runs the looks.

use std::sync::Arc;

use bevy::prelude::*;
use enfilade::{Catalog, Repeats};
use enfilade_content::Content;
use enfilade_looks::{Looks, Options, Scene, Styles};

use super::{DrawSettings, Feedback, Viewpoint};
use crate::battle::{Battle, Serial};
use crate::footage::Footage;
use crate::frame::BattleFrame;
use crate::rollback::Rerun;
use crate::simulation::BattleEvent;

/// This frame's shots, particles, lights and sounds, relative to the camera. It dereferences to the looks' [`Scene`].
///
/// To draw things of your own in the same draw calls, push them after [`Draw`](crate::EnfiladeSystems::Draw).
#[derive(Resource, Default, Deref, DerefMut)]
pub struct BattleScene(Scene);

/// The looks of one battle.
#[derive(Resource)]
pub(crate) struct Stage {
    pub looks: Looks,
    pub styles: Arc<Styles>,
    pub serial: Option<Serial>,
    /// When the last tick that the looks were shown ended.
    time: f64,
}

impl Default for Stage {
    fn default() -> Self {
        Self::new(None, &default(), None)
    }
}

impl Stage {
    fn new(serial: Option<Serial>, catalog: &Arc<Catalog>, content: Option<&Content>) -> Self {
        let styles = content.map(|content| content.looks.clone()).unwrap_or_default();
        Self { looks: Looks::new(catalog.clone(), styles.clone(), default()), styles, serial, time: 0.0 }
    }

    fn turn_to(&mut self, serial: Option<Serial>, catalog: &Arc<Catalog>, content: Option<&Content>) {
        if self.serial != serial {
            *self = Self::new(serial, catalog, content);
        }
        self.looks.set_content(catalog, &self.styles);
    }
}

pub(crate) fn observe(battle: Res<Battle>, mut stage: ResMut<Stage>) {
    stage.turn_to(Some(battle.serial()), battle.catalog(), battle.content());
    // The looks pass over ticks that run again, but a longer way back than any rollback is a fresh start.
    if battle.time() + Repeats::MEMORY < stage.time {
        stage.looks.reset();
    }
    stage.time = battle.time();
    let Rerun { from, events } = battle.rerun();
    stage.looks.rewind(from.unwrap_or(battle.ticks().saturating_sub(1)));
    stage.looks.observe(events);
    stage.looks.observe(battle.events());
}

pub(crate) fn observe_footage(
    (frame, footage): (Res<BattleFrame>, Res<Footage>),
    mut events: MessageReader<BattleEvent>,
    mut stage: ResMut<Stage>,
    mut cuts: Local<u64>,
) {
    stage.turn_to(frame.serial, frame.catalog(), frame.content());
    if std::mem::replace(&mut *cuts, footage.cuts) != footage.cuts {
        stage.looks.reset();
    }
    stage.looks.observe(&events.read().map(|event| event.0).collect::<Vec<_>>());
}

pub(crate) fn compose(
    frame: Res<BattleFrame>,
    viewpoint: Res<Viewpoint>,
    settings: Res<DrawSettings>,
    mut stage: ResMut<Stage>,
    mut scene: ResMut<BattleScene>,
    mut feedback: ResMut<Feedback>,
) {
    stage.turn_to(frame.serial, frame.catalog(), frame.content());
    stage.looks.options = Options { voice_budget: stage.looks.options.voice_budget, ..settings.options() };
    match &viewpoint.camera {
        Some(camera) => stage.looks.draw(&frame, camera, &mut scene),
        None => *scene = default(),
    }
    feedback.0 = scene.feedback;
}

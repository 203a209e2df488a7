//! A battle that is shown without being simulated.

use bevy::prelude::*;
use enfilade::{Event, Frame};
use enfilade_content::Content;

use crate::battle::Serial;
use crate::simulation::BattleEvent;

/// Frames and events from somewhere else, such as a recording or a server. While there is no [`Battle`](crate::Battle)
/// they are shown as one would be: they become the [`BattleFrame`](crate::BattleFrame) and [`BattleEvent`]s, and ships
/// get entities, looks and sounds.
///
/// Fill it in `PreUpdate`. Its ships must be of its content's types, each with all of its type's parts.
#[derive(Resource)]
pub struct Footage {
    /// What to show.
    pub frame: Frame,
    /// What has happened since the last frame, in order. It is emptied as it is sent.
    pub events: Vec<Event>,
    pub(crate) content: Content,
    pub(crate) serial: Serial,
    pub(crate) cuts: u64,
}

impl Footage {
    /// Nothing yet, to be drawn with this content's types and looks.
    pub fn new(content: Content) -> Self {
        Self { frame: default(), events: Vec::new(), content, serial: Serial::next(), cuts: 0 }
    }

    /// Clears away smoke, trails and sounds, and any events not yet sent. Call it on jumping to another time.
    pub fn cut(&mut self) {
        self.events.clear();
        self.cuts += 1;
    }
}

pub(crate) fn publish(mut footage: ResMut<Footage>, mut messages: MessageWriter<BattleEvent>) {
    messages.write_batch(footage.events.drain(..).map(BattleEvent));
}

//! The state that lasts from one frame to the next, and the order in which a frame is drawn.

use std::collections::VecDeque;
use std::sync::Arc;

use enfilade::{Catalog, Event, Frame, Repeats};

use crate::camera::View;
use crate::canvas::Canvas;
use crate::effects::{Effects, gates, ships, shots};
use crate::hulls::Kits;
use crate::outfits::Outfits;
use crate::reactions::Reactor;
use crate::sound::{Bank, Sound, SoundId};
use crate::{Camera, Options, Scene, Styles};

/// Seconds after which nothing is left to see of an event.
const MEMORY: f64 = 10.0;
/// Events that may wait to be drawn. The oldest give way.
const MOST_WAITING: usize = 1 << 16;

/// One viewer's effects: [`observe`](Self::observe) each tick's events, and [`draw`](Self::draw) each frame.
///
/// Its only clock is the frame's, so it pauses and slows with the battle.
#[derive(Debug)]
pub struct Looks {
    /// They can change at any time.
    pub options: Options,
    catalog: Arc<Catalog>,
    styles: Arc<Styles>,
    outfits: Outfits,
    kits: Kits,
    bank: Bank,
    effects: Effects,
    waiting: VecDeque<Event>,
    repeats: Repeats,
    last_drawn: Option<f64>,
}

impl Looks {
    /// Looks for the weapons and ships of a catalog.
    pub fn new(catalog: Arc<Catalog>, styles: Arc<Styles>, options: Options) -> Self {
        Self {
            options,
            outfits: Outfits::new(&catalog, &styles),
            catalog,
            styles,
            kits: Kits::default(),
            bank: Bank::default(),
            effects: Effects::default(),
            waiting: VecDeque::new(),
            repeats: Repeats::default(),
            last_drawn: None,
        }
    }

    /// Takes up a catalog or styles that have changed. With the same ones it does nothing.
    pub fn set_content(&mut self, catalog: &Arc<Catalog>, styles: &Arc<Styles>) {
        if !Arc::ptr_eq(catalog, &self.catalog) || !Arc::ptr_eq(styles, &self.styles) {
            (self.catalog, self.styles) = (catalog.clone(), styles.clone());
            (self.outfits, self.kits) = (Outfits::new(catalog, styles), Kits::default());
        }
    }

    /// Forgets every effect and event, for a new battle or a seek.
    pub fn reset(&mut self) {
        self.effects = Effects::default();
        self.waiting.clear();
        (self.repeats, self.last_drawn) = (Repeats::default(), None);
    }

    /// Notes events, to be shown once a frame reaches their moment.
    ///
    /// Ticks that run again after a rollback repeat nothing, and add only what is new in them.
    pub fn observe(&mut self, events: &[Event]) {
        let Some(last) = events.last() else { return };
        let goes_back = self.waiting.back().is_some_and(|waiting| waiting.time > events[0].time);
        self.waiting.extend(events.iter().filter(|event| self.repeats.is_new(event)));
        if goes_back {
            self.waiting.make_contiguous().sort_by(|a, b| a.time.total_cmp(&b.time));
        }
        let stale = self.waiting.partition_point(|event| event.time < last.time - MEMORY);
        self.waiting.drain(..stale.max(self.waiting.len().saturating_sub(MOST_WAITING)));
    }

    /// Says that the battle has been rolled back to this many ticks, as [`Repeats::rewind`].
    pub fn rewind(&mut self, ticks: u64) {
        self.repeats.rewind(ticks);
    }

    /// Fills `scene` with what a camera sees and hears of a frame.
    ///
    /// Trails and smoke grow here, so after skipping ahead draw the last few seconds too.
    pub fn draw(&mut self, frame: &Frame, camera: &Camera, scene: &mut Scene) {
        let canvas = &mut Canvas::new(scene, frame, View::new(camera), &self.options);
        let Self { catalog, outfits, kits, bank, effects, waiting, .. } = self;
        let since = self.last_drawn.replace(frame.time).unwrap_or(frame.time);
        effects.spray.begin(canvas, since, &self.options);
        effects.voices.begin(canvas, self.options.voice_budget);
        effects.gates.begin(canvas, since);

        let due = waiting.partition_point(|event| event.time <= frame.time + 1e-9);
        let mut reactor = Reactor { canvas, catalog, outfits, kits, effects };
        for event in waiting.drain(..due) {
            reactor.react(&event);
        }

        gates::draw(canvas, catalog, kits, effects, &self.options);
        shots::draw(canvas, outfits, &mut effects.spray);
        effects.beams.draw(canvas, catalog, outfits);
        effects.missiles.draw(canvas, outfits, &mut effects.spray);
        effects.flashes.draw(canvas, catalog, outfits);
        ships::draw(canvas, catalog, outfits, kits, effects);
        effects.afflictions.draw(canvas, catalog, &mut effects.spray);
        effects.bubbles.draw(canvas);
        effects.patches.draw(canvas);
        effects.spray.draw(canvas);
        effects.scorches.draw(canvas);
        gates::ride(canvas, catalog, kits, effects, &self.options);
        effects.voices.play(canvas, bank);
        effects.senses.feel(canvas);
        if self.options.screen_flashes {
            effects.senses.dazzle(canvas);
        }
        canvas.keep_nearest_lights();
    }

    /// Makes the samples of a sound that a scene of these looks named. It takes milliseconds, so keep them.
    pub fn sound(&self, id: SoundId) -> Sound {
        self.bank.render(id)
    }
}

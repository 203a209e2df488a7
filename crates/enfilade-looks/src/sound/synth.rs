//! Turns a recipe into samples.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::random::Random;
use crate::{Sound, SoundDef};

const RATE: f32 = Sound::RATE as f32;
/// The loudest sample, which leaves a little room.
const PEAK: f32 = 0.85;
/// Seconds over which a sound swells, so that it starts without a click.
const ATTACK: f32 = 0.003;

pub(super) fn render(recipe: &SoundDef, looped: bool) -> Sound {
    let length = (recipe.duration * RATE) as usize;
    let overlap = if looped { length / 8 } else { 0 };
    let mut voice = Oscillators::default();
    let mut wave: Vec<_> = (0..length + overlap).map(|index| voice.next(recipe, index as f32 / RATE, looped)).collect();
    // A loop's beginning fades in under what would have followed its end.
    for index in 0..overlap {
        let (rising, falling) = (FRAC_PI_2 * index as f32 / overlap as f32).sin_cos();
        wave[index] = wave[index] * rising + wave[length + index] * falling;
    }
    wave.truncate(length);
    let gain = PEAK * f32::from(i16::MAX) / wave.iter().fold(1e-6, |peak: f32, sample| peak.max(sample.abs()));
    Sound { samples: wave.iter().map(|sample| (sample * gain) as i16).collect() }
}

/// Phases are in turns.
#[derive(Default)]
struct Oscillators {
    tone: f32,
    twin: f32,
    modulator: f32,
    thump: f32,
    /// The states of a resonant low-pass filter.
    low: f32,
    band: f32,
    /// The slow drift of the output, which is taken away.
    drift: f32,
    random: Random,
}

fn advance(phase: &mut f32, hertz: f32) -> f32 {
    *phase = (*phase + hertz / RATE).fract();
    *phase * TAU
}

impl Oscillators {
    fn next(&mut self, recipe: &SoundDef, time: f32, looped: bool) -> f32 {
        let spent = if looped { 0.0 } else { time / recipe.duration };
        // The slide is quickest at first, which is what makes a zap.
        let hertz = recipe.pitch.x * (recipe.pitch.y / recipe.pitch.x).powf(spent.sqrt());
        // A modulator at no simple ratio to the tone rings like metal.
        let bend = advance(&mut self.modulator, hertz * 1.37).sin() * recipe.grit * 3.5 * (1.0 - 0.6 * spent);
        let tone =
            0.65 * (advance(&mut self.tone, hertz) + bend).sin() + 0.35 * advance(&mut self.twin, hertz * 0.503).sin();

        let corner = (TAU * hertz / RATE).min(0.9);
        self.low += corner * self.band;
        self.band += corner * (self.random.signed() - self.low - 0.9 * self.band);
        let hiss = (self.low + 0.5 * self.band) * 0.9 / corner.sqrt();

        let thump = advance(&mut self.thump, 42.0 + 110.0 * (-time * 22.0).exp()).sin() * (-spent * 4.0).exp();
        let throb = if recipe.flutter > 0.0 { 0.65 + 0.35 * (TAU * recipe.flutter * time).cos() } else { 1.0 };
        let mixed = (tone + (hiss - tone) * recipe.noise) * throb + thump * recipe.thump;
        let driven = (mixed * 1.3).tanh();
        self.drift += (driven - self.drift) * TAU * 18.0 / RATE;
        let envelope = if looped { 1.0 } else { (time / ATTACK).min(1.0) * (1.0 - spent) * (-2.2 * spent).exp() };
        (driven - self.drift) * envelope
    }
}

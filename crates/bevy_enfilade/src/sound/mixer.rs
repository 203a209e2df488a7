//! Mixes voices into stereo, on the audio thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::audio::{ChannelCount, Decodable, SampleRate, Source};
use bevy::prelude::*;
use enfilade_looks::Sound;

/// Stereo samples mixed at a time: 6 ms. Gains glide over one block, so nothing clicks.
const BLOCK: usize = 256;

/// A sound as it should be playing now.
pub(super) struct Cue {
    pub id: u64,
    pub samples: Arc<[i16]>,
    /// Left and right.
    pub gains: Vec2,
    pub speed: f32,
    pub looped: bool,
}

struct Track {
    cue: Cue,
    cursor: f64,
    gains: Vec2,
    /// It has one block left, in which to fade.
    stopped: bool,
}

#[derive(Resource, Asset, TypePath, Clone, Default)]
pub(super) struct Mixer(Arc<Mutex<Vec<Track>>>);

impl Mixer {
    fn tracks(&self) -> MutexGuard<'_, Vec<Track>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the cues that are new, changes those that are playing, and stops all else.
    pub fn play(&self, mut cues: Vec<Cue>) {
        let mut tracks = self.tracks();
        // Left over only if the device has stopped asking for samples.
        tracks.retain(|track| !track.stopped);
        for track in tracks.iter_mut().filter(|track| !track.stopped) {
            match cues.iter().position(|cue| cue.id == track.cue.id) {
                Some(index) => track.cue = cues.swap_remove(index),
                None => track.stopped = true,
            }
        }
        tracks.extend(cues.into_iter().map(|cue| Track { gains: cue.gains, cue, cursor: 0.0, stopped: false }));
    }

    fn mix(&self, block: &mut [Vec2; BLOCK]) {
        block.fill(Vec2::ZERO);
        self.tracks().retain_mut(|track| {
            track.add_to(block);
            !track.stopped
        });
    }
}

impl Track {
    fn add_to(&mut self, block: &mut [Vec2; BLOCK]) {
        let Cue { samples, speed, looped, .. } = &self.cue;
        let gains = if self.stopped || *speed == 0.0 { Vec2::ZERO } else { self.cue.gains };
        let sample = |index: usize| {
            let index = if *looped { index % samples.len().max(1) } else { index };
            samples.get(index).map_or(0.0, |&sample| f32::from(sample) / 32768.0)
        };
        for (step, out) in block.iter_mut().enumerate() {
            let index = self.cursor as usize;
            let value = sample(index).lerp(sample(index + 1), (self.cursor - index as f64) as f32);
            *out += value * self.gains.lerp(gains, step as f32 / BLOCK as f32);
            self.cursor += f64::from(*speed);
        }
        self.gains = gains;
    }
}

pub(super) struct Stream {
    mixer: Mixer,
    block: [Vec2; BLOCK],
    next: usize,
}

impl Decodable for Mixer {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream { mixer: self.clone(), block: [Vec2::ZERO; BLOCK], next: 0 }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            self.mixer.mix(&mut self.block);
        }
        let sample = self.block[self.next / 2][self.next % 2];
        self.next = (self.next + 1) % (BLOCK * 2);
        // A broadside is squeezed, not clipped.
        Some(sample.tanh())
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(Sound::RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A steady quarter of full scale, in the left ear.
    fn hum(id: u64, length: usize) -> Cue {
        Cue { id, samples: vec![8192; length].into(), gains: Vec2::X, speed: 1.0, looped: false }
    }

    fn heard(stream: &mut Stream, blocks: usize) -> Vec<[f32; 2]> {
        stream.take(blocks * BLOCK * 2).collect::<Vec<_>>().as_chunks().0.to_vec()
    }

    #[test]
    fn a_sound_plays_once_in_its_own_ear_however_often_it_is_cued() {
        let mixer = Mixer::default();
        let mut stream = mixer.decoder();
        let samples = (0..4).flat_map(|_| {
            mixer.play(vec![hum(1, 300)]);
            heard(&mut stream, 1)
        });
        assert_eq!(samples.filter(|&sample| sample != [0.0; 2]).collect::<Vec<_>>(), [[0.25_f32.tanh(), 0.0]; 300]);
    }

    #[test]
    fn half_speed_lasts_twice_as_long() {
        let mixer = Mixer::default();
        mixer.play(vec![Cue { speed: 0.5, ..hum(1, 300) }]);
        assert_eq!(heard(&mut mixer.decoder(), 4).iter().filter(|sample| sample[0] > 0.0).count(), 600);
    }

    #[test]
    fn a_loop_runs_until_it_is_dropped_and_then_fades() {
        let mixer = Mixer::default();
        let mut stream = mixer.decoder();
        mixer.play(vec![Cue { looped: true, ..hum(1, 100) }]);
        assert!(heard(&mut stream, 3).iter().all(|sample| sample[0] > 0.2));
        mixer.play(Vec::new());
        assert!(heard(&mut stream, 1).windows(2).all(|pair| pair[1][0] < pair[0][0]));
        assert!(heard(&mut stream, 1).iter().all(|&sample| sample == [0.0; 2]));
    }

    #[test]
    fn a_crowd_of_sounds_stays_within_full_scale() {
        let mixer = Mixer::default();
        mixer.play((0..24).map(|id| hum(id, 300)).collect());
        assert!(heard(&mut mixer.decoder(), 1).iter().all(|sample| (0.9..=1.0).contains(&sample[0])));
    }

    #[test]
    fn nothing_piles_up_when_the_device_stops_listening() {
        let mixer = Mixer::default();
        (0..1000).for_each(|id| mixer.play(vec![hum(id, 300)]));
        assert!(mixer.tracks().len() <= 2);
    }
}

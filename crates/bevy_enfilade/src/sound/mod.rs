//! Plays the scene's voices from where they are.
//!
//! They are mixed into one endless stream, so that a volley makes no entities, and nothing piles up with no device.

mod mixer;

use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use bevy::audio::{AddAudioSource, AudioPlugin};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade_looks::SoundId;
use mixer::{Cue, Mixer};

use crate::battle::Serial;
use crate::simulation::EnfiladeSystems;
use crate::view::{BattleScene, Stage, Viewpoint};

/// Plays the battle's sounds as the [`BattleCamera`](crate::BattleCamera) hears them, at Bevy's `GlobalVolume`.
///
/// They slow and stop with the virtual clock. It needs the `DrawPlugin`, and with no audio device it is silent.
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<AudioPlugin>() && app.is_plugin_added::<crate::draw::DrawPlugin>() {
            app.add_audio_source::<Mixer>()
                .init_resource::<Mixer>()
                .add_systems(Startup, open)
                .add_systems(PostUpdate, play.in_set(EnfiladeSystems::Sound));
        }
    }
}

fn open(mut commands: Commands, mixer: Res<Mixer>, mut sources: ResMut<Assets<Mixer>>) {
    commands.spawn(AudioPlayer(sources.add(mixer.clone())));
}

/// The sounds that have been synthesised for one battle.
#[derive(Default)]
struct Recordings {
    serial: Option<Serial>,
    samples: HashMap<SoundId, Arc<[i16]>>,
}

fn play(
    (scene, stage, viewpoint): (Res<BattleScene>, Res<Stage>, Res<Viewpoint>),
    clock: Res<Time<Virtual>>,
    volume: Res<GlobalVolume>,
    mixer: Res<Mixer>,
    mut sinks: Query<&mut AudioSink, With<AudioPlayer<Mixer>>>,
    mut recordings: Local<Recordings>,
) {
    if recordings.serial != stage.serial {
        *recordings = Recordings { serial: stage.serial, ..default() };
        mixer.play(Vec::new());
    }
    let Ok(mut sink) = sinks.single_mut() else { return };
    sink.set_volume(volume.volume);
    let right = viewpoint.camera.unwrap_or_default().pose.rotation.as_quat() * Vec3::X;
    let pace = if clock.is_paused() { 0.0 } else { clock.relative_speed() };
    let cue = |voice: &enfilade_looks::Voice| Cue {
        id: voice.id,
        samples: recordings
            .samples
            .entry(voice.sound)
            .or_insert_with(|| stage.looks.sound(voice.sound).samples.into())
            .clone(),
        gains: pan(voice.position, right) * voice.volume,
        speed: voice.speed * pace,
        looped: voice.looped,
    };
    mixer.play(scene.voices.iter().map(cue).collect());
}

/// The left and right gains of a sound, at the same power wherever it is. Neither ear ever hears nothing.
fn pan(position: Vec3, right: Vec3) -> Vec2 {
    const WIDTH: f32 = 0.8;
    Vec2::from_angle(FRAC_PI_4 * (1.0 + WIDTH * position.dot(right) / position.length().max(1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_is_louder_in_the_nearer_ear_and_as_loud_in_all() {
        let [left, ahead, right, inside] =
            [-Vec3::X, -Vec3::Z, Vec3::X, Vec3::ZERO].map(|way| pan(way * 50.0, Vec3::X));
        assert!(left.x > 4.0 * left.y && right.y > 4.0 * right.x);
        assert!((ahead.x - ahead.y).abs() < 1e-6 && inside == ahead);
        assert!([left, ahead, right].iter().all(|gains| gains.is_normalized()));
    }
}

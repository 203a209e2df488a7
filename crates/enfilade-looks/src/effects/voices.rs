//! The sounds that are playing, within a budget.

use glam::{DVec3, Vec3};

use super::source::Source;
use crate::canvas::Canvas;
use crate::random::Random;
use crate::sound::{Bank, SoundId, recipes};
use crate::{SoundDef, Voice};

/// Seconds after its event that a sound may still start.
const LATEST: f64 = 0.3;
const FAINTEST: f32 = 0.01;
/// The ids of the player's engine and nova, which count down so as never to meet the others.
const LOOP_IDS: [u64; 2] = [u64::MAX, u64::MAX - 1];
/// Metres: the radius of a ship whose sounds are as loud as their recipes say.
const FIGHTER_RADIUS: f64 = 6.0;

fn loudness(radius: f64) -> f32 {
    (radius.max(0.01) / FIGHTER_RADIUS) as f32
}

#[derive(Debug)]
struct Playing {
    recipe: SoundDef,
    source: Source,
    /// It is in the listener's head.
    inside: bool,
    /// How many times as loud as its recipe it is.
    loudness: f32,
    /// Given when it is first heard.
    names: Option<(u64, SoundId)>,
}

#[derive(Debug, Default)]
pub(crate) struct Voices {
    playing: Vec<Playing>,
    budget: usize,
    ear: DVec3,
    now: f64,
}

impl Playing {
    fn position(&self, ear: DVec3, now: f64) -> Vec3 {
        if self.inside { Vec3::ZERO } else { (self.source.place(now) - ear).as_vec3() }
    }

    fn volume(&self, ear: DVec3, now: f64) -> f32 {
        let SoundDef { volume, reach, .. } = self.recipe;
        let (loud, falloff) = (volume * self.loudness, self.position(ear, now).length_squared() / reach.powi(2));
        // Far off, it is in proportion to its loudness. Close by, it tends to the most that can be played.
        loud / (1.0 + falloff + loud - volume)
    }

    /// Its claim to a place.
    fn worth(&self, ear: DVec3, now: f64) -> f32 {
        let left = 1.0 - (now - self.source.time) as f32 / self.recipe.duration;
        self.volume(ear, now) * left + f32::from(u8::from(self.recipe.reserved))
    }
}

impl Voices {
    pub fn begin(&mut self, canvas: &Canvas, budget: usize) {
        let loops = if canvas.view.player.is_some() { LOOP_IDS.len() } else { 0 };
        (self.ear, self.now, self.budget) = (canvas.view.eye, canvas.now, budget.saturating_sub(loops));
        self.playing.retain(|voice| canvas.age(voice.source.time) < voice.recipe.duration);
        self.playing.truncate(self.budget);
    }

    /// Starts a sound that follows its source.
    pub fn start(&mut self, recipe: &SoundDef, source: Source) {
        self.admit(Playing { recipe: *recipe, source, inside: false, loudness: 1.0, names: None });
    }

    pub fn start_inside(&mut self, recipe: &SoundDef, time: f64) {
        self.start_aboard(recipe, FIGHTER_RADIUS, time);
    }

    /// Starts a sound that is as loud as its ship is large.
    pub fn start_sized(&mut self, recipe: &SoundDef, radius: f64, source: Source) {
        self.admit(Playing { recipe: *recipe, source, inside: false, loudness: loudness(radius), names: None });
    }

    /// The same, for a listener who is in that ship.
    pub fn start_aboard(&mut self, recipe: &SoundDef, radius: f64, time: f64) {
        let source = Source { at: self.ear, drift: Vec3::ZERO, time };
        self.admit(Playing { recipe: *recipe, source, inside: true, loudness: loudness(radius), names: None });
    }

    fn admit(&mut self, new: Playing) {
        let (ear, now) = (self.ear, self.now);
        if now - new.source.time > LATEST || new.volume(ear, now) < FAINTEST {
            return;
        }
        if self.playing.len() < self.budget {
            return self.playing.push(new);
        }
        let least =
            self.playing.iter_mut().map(|voice| (voice.worth(ear, now), voice)).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, voice)) = least.filter(|(worth, _)| *worth < new.worth(ear, now)) {
            *voice = new;
        }
    }

    pub fn play(&mut self, canvas: &mut Canvas, bank: &mut Bank) {
        let voices = &mut canvas.scene.voices;
        for playing in &mut self.playing {
            let (id, sound) = *playing.names.get_or_insert_with(|| {
                bank.voices += 1;
                (bank.voices, bank.id(&playing.recipe, false))
            });
            // No two alike, or steady fire would drone. Never slower, so that each ends within its time.
            let speed = Random(id).between([1.0, 1.08]);
            let (position, volume) = (playing.position(self.ear, self.now), playing.volume(self.ear, self.now));
            voices.push(Voice { id, sound, position, volume, speed, looped: false });
        }
        let ship = canvas.view.player.and_then(|id| canvas.frame.ship(id));
        if let Some(ship) = ship.filter(|ship| ship.wreck.is_none() && self.budget > 0) {
            let (throttle, charge) = (ship.throttle.abs() as f32, ship.nova_charge as f32);
            let engine = (recipes::ENGINE, 0.05 + 0.08 * throttle, 0.7 + 0.4 * throttle);
            let nova = (recipes::NOVA_CHARGE, 0.3 * charge, 0.6 + 2.0 * charge);
            for (id, (recipe, volume, speed)) in LOOP_IDS.into_iter().zip([engine, nova]).filter(|(_, hum)| hum.1 > 0.0)
            {
                voices.push(Voice {
                    id,
                    sound: bank.id(&recipe, true),
                    position: Vec3::ZERO,
                    volume,
                    speed,
                    looped: true,
                });
            }
        }
        // Many at once are turned down together, so that their sum does not clip.
        let power = voices.iter().map(|voice| voice.volume * voice.volume).sum::<f32>().sqrt();
        voices.iter_mut().for_each(|voice| voice.volume /= power.max(1.0));
    }
}

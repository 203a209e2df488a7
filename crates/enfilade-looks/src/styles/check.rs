//! The values that a look or a material may hold.

use std::fmt::Display;

use enfilade::{Error, Fault, Result};
use glam::Vec3;

use super::{BackdropDef, LookDef, MaterialDef, ParticlesDef, PieceDef, SoundDef, SparksDef};

const MOST_PIECES: usize = 16;
/// The limit of a size, a speed or a rate of spin.
const LARGE: f32 = 1e6;
const BRIGHTEST: f32 = 1000.0;
/// Seconds.
const LONGEST: f32 = 10.0;

/// The faults found so far.
#[derive(Default)]
struct Faults(Vec<Fault>);

impl Faults {
    /// Checks a figure, if it is given.
    fn figure(&mut self, path: impl Display, value: impl Into<Option<f32>>, low: f32, high: f32) {
        if let Some(value) = value.into().filter(|value| !(low..=high).contains(value)) {
            let problem = format!("must be from {low} to {high}, not {value}");
            self.0.push(Fault { path: path.to_string(), problem, unknown: None });
        }
    }

    fn figures(&mut self, path: impl Display, values: &[f32], low: f32, high: f32) {
        for (index, value) in values.iter().enumerate() {
            self.figure(format_args!("{path}.{index}"), *value, low, high);
        }
    }

    fn colour(&mut self, path: impl Display, value: impl Into<Option<Vec3>>) {
        self.figures(path, value.into().unwrap_or_default().as_ref(), 0.0, 1.0);
    }

    fn colours(&mut self, values: &[Vec3]) {
        values.iter().enumerate().for_each(|(index, value)| self.colour(format_args!("colour.{index}"), *value));
    }

    /// Checks the table at a key, if it is given.
    fn table<T>(&mut self, key: impl Display, table: Option<&T>, check: fn(&T, &mut Self)) {
        let known = self.0.len();
        table.into_iter().for_each(|table| check(table, self));
        self.0[known..].iter_mut().for_each(|fault| fault.path = format!("{key}.{}", fault.path));
    }

    fn verdict(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(Error::Invalid(self.0)) }
    }
}

pub(super) fn look(look: &LookDef) -> Result<()> {
    let mut check = Faults::default();
    check.colour("colour", look.colour);
    check.colour("hostile_colour", look.hostile_colour);
    check.colour("fades_to", look.fades_to);
    check.colour("hostile_fades_to", look.hostile_fades_to);
    check.figure("brightness", look.brightness, 0.0, BRIGHTEST);
    if look.pieces.len() > MOST_PIECES {
        let problem = format!("may number at most {MOST_PIECES}");
        check.0.push(Fault { path: "pieces".to_owned(), problem, unknown: None });
    }
    for (index, def) in look.pieces.iter().enumerate() {
        check.table(format_args!("pieces.{index}"), Some(def), piece);
    }
    check.figure("detail_distance", look.detail_distance, 0.0, LARGE);
    check.figure("vanish_distance", look.vanish_distance, 0.0, LARGE);
    check.figure("light.reach", look.light.reach, 0.0, LARGE);
    check.figure("light.intensity", look.light.intensity, 0.0, BRIGHTEST);
    check.colour("light.colour", look.light.colour);
    check.figure("beam.width", look.beam.width, 0.001, LARGE);
    check.figure("beam.duration", look.beam.duration, 0.001, LONGEST);
    check.figure("trail.width", look.trail.width, 0.001, LARGE);
    check.figure("trail.rings", look.trail.rings as f32, 0.0, 300.0);
    check.figure("trail.side_rings", look.trail.side_rings as f32, 0.0, look.trail.rings as f32);
    check.colour("trail.plume", look.trail.plume);
    check.colour("trail.side_colour", look.trail.side_colour);
    check.figure("flash.duration", look.flash.duration, 0.0, LONGEST);
    check.figure("flash.width", look.flash.width, 0.001, LARGE);
    check.figure("flash.length", look.flash.length, 0.001, LARGE);
    check.figure("fireball.radius", look.fireball.map(|fireball| fireball.radius), 0.001, LARGE);
    check.figure("fireball.duration", look.fireball.map(|fireball| fireball.duration), 0.001, LONGEST);
    check.figure("rumble.strong", look.rumble.strong, 0.0, 1.0);
    check.figure("rumble.weak", look.rumble.weak, 0.0, 1.0);
    check.figure("rumble.duration", look.rumble.duration, 0.0, LONGEST);
    check.table("wake", look.wake.as_ref(), wake);
    check.table("sparks", look.sparks.as_ref(), sparks);
    check.table("sound", look.sound.as_ref(), sound);
    check.verdict()
}

fn piece(piece: &PieceDef, check: &mut Faults) {
    check.figure("width", piece.width, 0.001, LARGE);
    check.figure("length", piece.length, 0.001, LARGE);
    check.figures("offset", piece.offset.as_ref(), -LARGE, LARGE);
    check.figure("ahead", piece.ahead, -LARGE, LARGE);
    check.figure("hostile_ahead", piece.hostile_ahead, -LARGE, LARGE);
    check.figures("stray", piece.stray.as_ref(), 0.0, LARGE);
    check.figure("stray_ahead", piece.stray_ahead, 0.0, LARGE);
    check.figure("copies", piece.copies as f32, 1.0, 16.0);
    check.figures("spin", piece.spin.as_ref(), -LARGE, LARGE);
    check.colour("colour", piece.colour);
    check.figure("brightness", piece.brightness, 0.0, BRIGHTEST);
}

fn wake(wake: &ParticlesDef, check: &mut Faults) {
    check.figure("rate", wake.rate, 0.0, 10_000.0);
    check.figures("life", wake.life.as_ref(), 0.001, LONGEST);
    check.figures("radius", &wake.radius, 0.0, LARGE);
    check.colours(&wake.colour);
    check.figures("speed", wake.speed.as_ref(), -LARGE, LARGE);
    check.figure("spread", wake.spread, 0.0, 100.0);
    check.figure("behind", wake.behind, -LARGE, LARGE);
    check.figure("stray", wake.stray, 0.0, LARGE);
}

fn sparks(sparks: &SparksDef, check: &mut Faults) {
    check.figure("count", sparks.count as f32, 0.0, 256.0);
    check.figure("width", sparks.width, 0.001, LARGE);
    check.figure("length", sparks.length, 0.001, LARGE);
    check.colours(&sparks.colour);
    check.figure("life", sparks.life, 0.001, LONGEST);
    check.figure("speed_kept", sparks.speed_kept, 0.001, 1.0);
    check.figures("speed", sparks.speed.as_ref(), 0.0, LARGE);
    check.figure("spread", sparks.spread, 0.0, 180.0);
}

fn sound(sound: &SoundDef, check: &mut Faults) {
    check.figure("duration", sound.duration, 0.02, LONGEST);
    check.figures("pitch", sound.pitch.as_ref(), 20.0, 8000.0);
    for (key, share) in [("grit", sound.grit), ("noise", sound.noise), ("thump", sound.thump), ("volume", sound.volume)]
    {
        check.figure(key, share, 0.0, 1.0);
    }
    check.figure("flutter", sound.flutter, 0.0, 1000.0);
    check.figure("reach", sound.reach, 0.001, LARGE);
}

pub(super) fn material(material: &MaterialDef) -> Result<()> {
    let mut check = Faults::default();
    check.colour("colour", material.colour);
    check.colour("hostile_colour", material.hostile_colour);
    check.colour("neutral_colour", material.neutral_colour);
    check.figure("metal", material.metal, 0.0, 1.0);
    check.figure("roughness", material.roughness, 0.0, 1.0);
    check.figure("glow", material.glow, 0.0, BRIGHTEST);
    check.figure("opacity", material.opacity, 0.0, 1.0);
    check.verdict()
}

pub(super) fn backdrop(backdrop: &BackdropDef) -> Result<()> {
    let mut check = Faults::default();
    check.figures("sun", backdrop.sun.unwrap_or_default().as_ref(), -LARGE, LARGE);
    check.colour("sunlight", backdrop.sunlight);
    for (index, colour) in backdrop.nebula.iter().flatten().enumerate() {
        check.colour(format_args!("nebula.{index}"), *colour);
    }
    check.table("planet", backdrop.planet.as_ref(), |planet, check| {
        check.figures("toward", planet.toward.as_ref(), -LARGE, LARGE);
        check.figure("radius", planet.radius, 0.01, 60.0);
        check.colour("colour", planet.colour);
    });
    check.verdict()
}

//! The values that a look or a material may hold.

use enfilade::Checker;
use glam::Vec3;

use super::{BackdropDef, LookDef, MaterialDef, ParticlesDef, PieceDef, SoundDef, SparksDef};

const MOST_PIECES: usize = 16;
/// The limit of a size, a speed or a rate of spin.
const LARGE: f32 = 1e6;
const BRIGHTEST: f32 = 1000.0;
/// Seconds.
const LONGEST: f32 = 10.0;

/// A figure as it was written. Plain widening would make 1.1 into 1.100000023841858.
fn as_written(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(f64::NAN)
}

/// The engine's checks, for the `f32` figures of looks. An absent value passes.
trait Figures {
    fn figure(&mut self, key: &str, value: impl Into<Option<f32>>, low: f32, high: f32);
    fn figures(&mut self, key: &str, values: &[f32], low: f32, high: f32);
    fn table<T>(&mut self, key: &str, table: Option<&T>, check: fn(&T, &mut Self));

    fn colour(&mut self, key: &str, value: impl Into<Option<Vec3>>) {
        self.figures(key, value.into().unwrap_or_default().as_ref(), 0.0, 1.0);
    }

    fn colours(&mut self, key: &str, values: &[Vec3]) {
        values.iter().enumerate().for_each(|(index, value)| self.colour(&format!("{key}.{index}"), *value));
    }
}

impl Figures for Checker {
    fn figure(&mut self, key: &str, value: impl Into<Option<f32>>, low: f32, high: f32) {
        self.between(key, value.into().map(as_written), as_written(low), as_written(high));
    }

    fn figures(&mut self, key: &str, values: &[f32], low: f32, high: f32) {
        self.each(key, values, |value, check| check.figure("", *value, low, high));
    }

    fn table<T>(&mut self, key: &str, table: Option<&T>, check: fn(&T, &mut Self)) {
        if let Some(table) = table {
            self.within(key, |checker| check(table, checker));
        }
    }
}

pub(super) fn look(look: &LookDef, check: &mut Checker) {
    check.colour("colour", look.colour);
    check.colour("hostile_colour", look.hostile_colour);
    check.colour("fades_to", look.fades_to);
    check.colour("hostile_fades_to", look.hostile_fades_to);
    check.figure("brightness", look.brightness, 0.0, BRIGHTEST);
    check.require("pieces", look.pieces.len() <= MOST_PIECES, format_args!("may number at most {MOST_PIECES}"));
    check.each("pieces", &look.pieces, piece);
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
}

fn piece(piece: &PieceDef, check: &mut Checker) {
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

fn wake(wake: &ParticlesDef, check: &mut Checker) {
    check.figure("rate", wake.rate, 0.0, 10_000.0);
    check.figures("life", wake.life.as_ref(), 0.001, LONGEST);
    check.figures("radius", &wake.radius, 0.0, LARGE);
    check.colours("colour", &wake.colour);
    check.figures("speed", wake.speed.as_ref(), -LARGE, LARGE);
    check.figure("spread", wake.spread, 0.0, 100.0);
    check.figure("behind", wake.behind, -LARGE, LARGE);
    check.figure("stray", wake.stray, 0.0, LARGE);
}

fn sparks(sparks: &SparksDef, check: &mut Checker) {
    check.figure("count", sparks.count as f32, 0.0, 256.0);
    check.figure("width", sparks.width, 0.001, LARGE);
    check.figure("length", sparks.length, 0.001, LARGE);
    check.colours("colour", &sparks.colour);
    check.figure("life", sparks.life, 0.001, LONGEST);
    check.figure("speed_kept", sparks.speed_kept, 0.001, 1.0);
    check.figures("speed", sparks.speed.as_ref(), 0.0, LARGE);
    check.figure("spread", sparks.spread, 0.0, 180.0);
}

fn sound(sound: &SoundDef, check: &mut Checker) {
    check.figure("duration", sound.duration, 0.02, LONGEST);
    check.figures("pitch", sound.pitch.as_ref(), 20.0, 8000.0);
    for (key, share) in [("grit", sound.grit), ("noise", sound.noise), ("thump", sound.thump), ("volume", sound.volume)]
    {
        check.figure(key, share, 0.0, 1.0);
    }
    check.figure("flutter", sound.flutter, 0.0, 1000.0);
    check.figure("reach", sound.reach, 0.001, LARGE);
}

pub(super) fn material(material: &MaterialDef, check: &mut Checker) {
    check.colour("colour", material.colour);
    check.colour("hostile_colour", material.hostile_colour);
    check.colour("neutral_colour", material.neutral_colour);
    check.figure("metal", material.metal, 0.0, 1.0);
    check.figure("roughness", material.roughness, 0.0, 1.0);
    check.figure("glow", material.glow, 0.0, BRIGHTEST);
    check.figure("opacity", material.opacity, 0.0, 1.0);
}

impl BackdropDef {
    /// Says everything that is wrong with it.
    pub fn check(&self) -> enfilade::Result<()> {
        Checker::run(|checker| backdrop(self, checker))
    }
}

fn backdrop(backdrop: &BackdropDef, check: &mut Checker) {
    check.figures("sun", backdrop.sun.unwrap_or_default().as_ref(), -LARGE, LARGE);
    check.colour("sunlight", backdrop.sunlight);
    backdrop.nebula.iter().for_each(|colours| check.colours("nebula", colours));
    check.colour("air", backdrop.air);
    backdrop.soil.iter().for_each(|colours| check.colours("soil", colours));
    check.table("planet", backdrop.planet.as_ref(), |planet, check| {
        check.figures("toward", planet.toward.as_ref(), -LARGE, LARGE);
        check.figure("radius", planet.radius, 0.01, 60.0);
        check.colour("colour", planet.colour);
    });
}

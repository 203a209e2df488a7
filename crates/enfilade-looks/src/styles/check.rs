//! The values that a look or a material may hold.

use enfilade::{Checker, Result};

use super::{LookDef, MaterialDef, ParticlesDef, PieceDef, SoundDef, SparksDef};

const MOST_PIECES: usize = 16;
/// The limit of a size, a speed or a rate of spin.
const LARGE: f64 = 1e6;
const BRIGHTEST: f64 = 1000.0;
/// Seconds.
const LONGEST: f64 = 10.0;

/// Checks a figure, if it is given.
fn figure(check: &mut Checker, key: &str, value: impl Into<Option<f32>>, low: f64, high: f64) {
    // By way of its text, so that a message says 1.1 and not 1.100000023841858.
    check.between(key, value.into().and_then(|value| value.to_string().parse().ok()), low, high);
}

fn figures(check: &mut Checker, key: &str, values: &[f32], low: f64, high: f64) {
    check.each(key, values, |value, check| figure(check, "", *value, low, high));
}

fn colour(check: &mut Checker, key: &str, value: impl Into<Option<glam::Vec3>>) {
    figures(check, key, &value.into().unwrap_or_default().to_array(), 0.0, 1.0);
}

fn colours(check: &mut Checker, values: &[glam::Vec3]) {
    values.iter().enumerate().for_each(|(index, value)| colour(check, &format!("colour.{index}"), *value));
}

pub(super) fn look(look: &LookDef) -> Result<()> {
    Checker::run(|check| {
        colour(check, "colour", look.colour);
        colour(check, "hostile_colour", look.hostile_colour);
        colour(check, "fades_to", look.fades_to);
        colour(check, "hostile_fades_to", look.hostile_fades_to);
        figure(check, "brightness", look.brightness, 0.0, BRIGHTEST);
        check.require("pieces", look.pieces.len() <= MOST_PIECES, format_args!("may number at most {MOST_PIECES}"));
        check.each("pieces", &look.pieces, piece);
        figure(check, "detail_distance", look.detail_distance, 0.0, LARGE);
        figure(check, "vanish_distance", look.vanish_distance, 0.0, LARGE);
        figure(check, "light.reach", look.light.reach, 0.0, LARGE);
        figure(check, "light.intensity", look.light.intensity, 0.0, BRIGHTEST);
        colour(check, "light.colour", look.light.colour);
        figure(check, "beam.width", look.beam.width, 0.001, LARGE);
        figure(check, "beam.duration", look.beam.duration, 0.001, LONGEST);
        figure(check, "trail.width", look.trail.width, 0.001, LARGE);
        check.between("trail.rings", f64::from(look.trail.rings), 0.0, 300.0);
        check.between("trail.side_rings", f64::from(look.trail.side_rings), 0.0, f64::from(look.trail.rings));
        colour(check, "trail.plume", look.trail.plume);
        colour(check, "trail.side_colour", look.trail.side_colour);
        figure(check, "flash.duration", look.flash.duration, 0.0, LONGEST);
        figure(check, "flash.width", look.flash.width, 0.001, LARGE);
        figure(check, "flash.length", look.flash.length, 0.001, LARGE);
        figure(check, "fireball.radius", look.fireball.map(|fireball| fireball.radius), 0.001, LARGE);
        figure(check, "fireball.duration", look.fireball.map(|fireball| fireball.duration), 0.001, LONGEST);
        figure(check, "rumble.strong", look.rumble.strong, 0.0, 1.0);
        figure(check, "rumble.weak", look.rumble.weak, 0.0, 1.0);
        figure(check, "rumble.duration", look.rumble.duration, 0.0, LONGEST);
        check.within("wake", |check| look.wake.iter().for_each(|def| wake(def, check)));
        check.within("sparks", |check| look.sparks.iter().for_each(|def| sparks(def, check)));
        check.within("sound", |check| look.sound.iter().for_each(|def| sound(def, check)));
    })
}

fn piece(piece: &PieceDef, check: &mut Checker) {
    figure(check, "width", piece.width, 0.001, LARGE);
    figure(check, "length", piece.length, 0.001, LARGE);
    figures(check, "offset", piece.offset.as_ref(), -LARGE, LARGE);
    figure(check, "ahead", piece.ahead, -LARGE, LARGE);
    figure(check, "hostile_ahead", piece.hostile_ahead, -LARGE, LARGE);
    figures(check, "stray", piece.stray.as_ref(), 0.0, LARGE);
    figure(check, "stray_ahead", piece.stray_ahead, 0.0, LARGE);
    check.between("copies", f64::from(piece.copies), 1.0, 16.0);
    figures(check, "spin", piece.spin.as_ref(), -LARGE, LARGE);
    colour(check, "colour", piece.colour);
    figure(check, "brightness", piece.brightness, 0.0, BRIGHTEST);
}

fn wake(wake: &ParticlesDef, check: &mut Checker) {
    figure(check, "rate", wake.rate, 0.0, 10_000.0);
    figures(check, "life", wake.life.as_ref(), 0.001, LONGEST);
    figures(check, "radius", &wake.radius, 0.0, LARGE);
    colours(check, &wake.colour);
    figures(check, "speed", wake.speed.as_ref(), -LARGE, LARGE);
    figure(check, "spread", wake.spread, 0.0, 100.0);
    figure(check, "behind", wake.behind, -LARGE, LARGE);
    figure(check, "stray", wake.stray, 0.0, LARGE);
}

fn sparks(sparks: &SparksDef, check: &mut Checker) {
    check.between("count", f64::from(sparks.count), 0.0, 256.0);
    figure(check, "width", sparks.width, 0.001, LARGE);
    figure(check, "length", sparks.length, 0.001, LARGE);
    colours(check, &sparks.colour);
    figure(check, "life", sparks.life, 0.001, LONGEST);
    figure(check, "speed_kept", sparks.speed_kept, 0.001, 1.0);
    figures(check, "speed", sparks.speed.as_ref(), 0.0, LARGE);
    figure(check, "spread", sparks.spread, 0.0, 180.0);
}

fn sound(sound: &SoundDef, check: &mut Checker) {
    figure(check, "duration", sound.duration, 0.02, LONGEST);
    figures(check, "pitch", sound.pitch.as_ref(), 20.0, 8000.0);
    for (key, share) in [("grit", sound.grit), ("noise", sound.noise), ("thump", sound.thump), ("volume", sound.volume)]
    {
        figure(check, key, share, 0.0, 1.0);
    }
    figure(check, "flutter", sound.flutter, 0.0, 1000.0);
    figure(check, "reach", sound.reach, 0.001, LARGE);
}

pub(super) fn material(material: &MaterialDef) -> Result<()> {
    Checker::run(|check| {
        colour(check, "colour", material.colour);
        colour(check, "hostile_colour", material.hostile_colour);
        colour(check, "neutral_colour", material.neutral_colour);
        figure(check, "metal", material.metal, 0.0, 1.0);
        figure(check, "roughness", material.roughness, 0.0, 1.0);
        figure(check, "glow", material.glow, 0.0, BRIGHTEST);
        figure(check, "opacity", material.opacity, 0.0, 1.0);
    })
}

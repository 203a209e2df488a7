//! What the player feels: shake, a red tint and rumble.

use enfilade::{Contact, Frame, Layer};
use glam::{Quat, Vec3};

use super::voices::Voices;
use crate::canvas::Canvas;
use crate::random::waver;
use crate::sound::recipes;
use crate::{Feedback, RumbleDef, Sprite};

/// Shake lost each second.
const SHAKE_DECAY: f32 = 2.0;
/// The most radians that a shake of 1 turns the view.
const JOLT: f32 = 0.012;

/// A figure that falls steadily to nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Fading {
    peak: f32,
    seconds: f32,
    since: f64,
}

impl Fading {
    fn at(&self, time: f64) -> f32 {
        let age = (time - self.since).max(0.0) as f32;
        if age < self.seconds { self.peak * (1.0 - age / self.seconds) } else { 0.0 }
    }

    /// Starts again from `peak`, unless it is higher already.
    fn raise(&mut self, peak: f32, seconds: f32, time: f64) {
        if peak >= self.at(time) {
            *self = Self { peak, seconds, since: time };
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Senses {
    shake: Fading,
    tint: Fading,
    flash: Fading,
    strong: Fading,
    weak: Fading,
    next_clang: f64,
    next_warning: f64,
}

impl Senses {
    pub fn rumble(&mut self, rumble: &RumbleDef, time: f64) {
        self.strong.raise(rumble.strong, rumble.duration, time);
        self.weak.raise(rumble.weak, rumble.duration, time);
    }

    fn shake_to(&mut self, shake: f32, time: f64) {
        self.shake.raise(shake, shake / SHAKE_DECAY, time);
    }

    /// Whitens the picture, by up to 1.
    pub fn flash(&mut self, strength: f32, time: f64) {
        self.flash.raise(strength, 0.6 * strength, time);
    }

    /// The hardest shake that there is.
    pub fn quake(&mut self, time: f64) {
        self.shake_to(2.0, time);
        self.rumble(&RumbleDef { strong: 1.0, weak: 0.5, duration: 0.5 }, time);
    }

    /// Draws the flash, as a sheet just ahead of the camera that is wider than any view.
    pub fn dazzle(&self, canvas: &mut Canvas) {
        let light = Vec3::new(0.75, 0.85, 1.0) * 4.0 * self.flash.at(canvas.now).powi(3);
        if light != Vec3::ZERO {
            let sheet = canvas.facing(Sprite::SOLID, canvas.view.forward, 20.0, 0.0, light);
            canvas.scene.particles.push(sheet);
        }
    }

    /// A ship blew up this many of its radii away.
    pub fn near_blast(&mut self, radii: f32, time: f64) {
        self.shake_to((1.0 - radii / 10.0).max(0.0), time);
    }

    /// The player's ship was damaged, by a gun's shot or by a heavier blow.
    pub fn jar(&mut self, damage: f32, by_shot: bool, time: f64) {
        self.shake_to((self.shake.at(time) + 0.05 * damage).min(if by_shot { 1.0 } else { 2.0 }), time);
        self.tint.raise(0.3, 0.6, time);
        self.rumble(&RumbleDef { strong: self.shake.at(time).min(1.0), weak: 0.2, duration: 0.25 }, time);
    }

    /// Sounds a hit on the player's ship, and a warning if that side of it is failing.
    pub fn hear(&mut self, contact: &Contact, layer: Layer, time: f64, frame: &Frame, voices: &mut Voices) {
        if time >= self.next_clang {
            self.next_clang = time + 0.3;
            voices.start_inside(
                if layer == Layer::Shield { &recipes::OWN_SHIELD_HIT } else { &recipes::OWN_HULL_HIT },
                time,
            );
        }
        let Some(ship) = frame.ship(contact.ship) else { return };
        if time >= self.next_warning && ship.shields[contact.quadrant] <= 0.0 && ship.armour[contact.quadrant] <= 0.5 {
            self.next_warning = time + 5.0;
            voices.start_inside(&recipes::WARNING, time);
        }
    }

    pub fn feel(&self, canvas: &mut Canvas) {
        let now = canvas.now;
        let charging =
            match canvas.view.player.and_then(|id| canvas.frame.ship(id)).map_or(0.0, |ship| ship.nova_charge) {
                1.0.. => 0.6,
                charge if charge > 0.5 => 0.3,
                _ => 0.0,
            };
        let shake = self.shake.at(now).max(charging);
        canvas.scene.feedback = Feedback {
            shake,
            jolt: Quat::from_scaled_axis(Vec3::from([0, 1, 2].map(|axis| waver(now, 28.0, axis))) * shake * JOLT),
            tint: self.tint.at(now),
            strong_rumble: self.strong.at(now),
            weak_rumble: self.weak.at(now).max(charging),
        };
    }
}

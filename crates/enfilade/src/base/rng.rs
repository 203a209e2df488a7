//! Random numbers keyed by what they are for, so that the order of work cannot change them.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::time::Time;

/// Keeps apart the numbers that one thing draws at one moment.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Misfire,
    Shot,
    Pilot,
    Turret,
    Decoy,
    Demise,
    Collapse,
    Terrain,
    Refire,
    Split,
    Jostle,
}

/// A short SplitMix64 stream.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Rng(u64);

impl Rng {
    pub fn new(seed: u64, entity: u64, moment: Time, purpose: Purpose) -> Self {
        Self(seed).keyed(entity).keyed(moment.0).keyed(purpose as u64)
    }

    /// An independent stream for one of several things of an entity, such as a mount.
    pub fn keyed(mut self, key: u64) -> Self {
        Self(self.bits() ^ key)
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// Uniform from 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn chance(&mut self, fraction: f64) -> bool {
        self.unit() < fraction
    }

    /// Uniform in the cube from -1 to 1.
    pub fn in_cube(&mut self) -> DVec3 {
        DVec3::new(self.unit(), self.unit(), self.unit()) * 2.0 - 1.0
    }

    /// A direction, uniform in the cone about -Z whose half-angle has this cosine.
    pub fn in_cone(&mut self, cosine: f64) -> DVec3 {
        let along = self.between(cosine, 1.0);
        let (sin, cos) = libm::sincos(self.between(0.0, std::f64::consts::TAU));
        let aside = (1.0 - along * along).sqrt();
        DVec3::new(aside * cos, aside * sin, -along)
    }

    /// Uniform in the ball of radius 1.
    pub fn in_ball(&mut self) -> DVec3 {
        loop {
            let point = self.in_cube();
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }
}

//! The start of an effect or a sound.

use enfilade::ShipFrame;
use glam::{DVec3, Vec3};

/// Where and when something starts, and the velocity that it carries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub at: DVec3,
    pub drift: Vec3,
    pub time: f64,
}

impl Source {
    pub fn aboard(ship: &ShipFrame, time: f64) -> Self {
        Self { at: ship.pose.position, drift: ship.velocity.as_vec3(), time }
    }

    /// Where it has drifted to at a moment.
    pub fn place(&self, time: f64) -> DVec3 {
        self.at + (self.drift * (time - self.time) as f32).as_dvec3()
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { at: self.at + by.as_dvec3(), ..self }
    }

    /// The same, once it has drifted for some seconds. They may be fewer than none.
    pub fn later(self, seconds: f32) -> Self {
        let time = self.time + f64::from(seconds);
        Self { at: self.place(time), time, ..self }
    }
}

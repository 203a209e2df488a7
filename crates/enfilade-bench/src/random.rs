//! The seeded draws that scenes are made from.

use enfilade::glam::DVec3;

#[derive(Clone)]
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// From 0 to 1.
    pub fn share(&mut self) -> f64 {
        self.0.f64()
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn log_uniform(&mut self, [low, high]: [f64; 2]) -> f64 {
        low * libm::pow(high / low, self.share())
    }

    /// A point uniform in the ball of radius 1.
    pub fn in_ball(&mut self) -> DVec3 {
        loop {
            let point = DVec3::new(self.share(), self.share(), self.share()) * 2.0 - 1.0;
            if point.length_squared() < 1.0 {
                return point;
            }
        }
    }

    pub fn direction(&mut self) -> DVec3 {
        self.in_ball().normalize_or(DVec3::X)
    }

    /// A point uniform in the disc of radius 1 that lies across a direction.
    pub fn in_disc(&mut self, across: DVec3) -> DVec3 {
        across.cross(self.direction()).normalize_or_zero() * self.share().sqrt()
    }
}

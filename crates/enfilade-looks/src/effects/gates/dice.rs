//! Chances that come up as often at any frame rate.

use crate::random::Random;

/// Throws a second.
const RATE: f64 = 25.0;
/// After a longer gap between frames, the older throws are not made.
const MOST_THROWS: u64 = 25;

/// The throws of one frame. The original looks throw once a frame, and so more often on a faster machine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dice {
    pub since: f64,
    pub now: f64,
    pub by_frame: bool,
}

impl Dice {
    /// Random numbers that stay the same until the next throw. Each `strand` is unlike the others.
    pub fn held(&self, strand: usize) -> Random {
        seeded(if self.by_frame { self.now.to_bits() } else { (self.now * RATE) as u64 }, strand)
    }

    /// The moments since the last frame at which a chance came up.
    pub fn hits(self, chance: f32, strand: usize) -> impl Iterator<Item = f64> {
        let last = (self.now * RATE) as u64;
        let first = ((self.since * RATE) as u64).max(last.saturating_sub(MOST_THROWS)) + 1;
        let steady = (first..=last).filter(move |&throw| !self.by_frame && seeded(throw, strand).share() < chance);
        let framed = self.by_frame && self.now > self.since && self.held(strand).share() < chance;
        steady.map(|throw| throw as f64 / RATE).chain(framed.then_some(self.now))
    }
}

fn seeded(throw: u64, strand: usize) -> Random {
    Random(throw.wrapping_mul(0xD129_0D3B_5F77_A1C9) ^ (strand as u64).wrapping_mul(0xA24B_AED4_963E_E407))
}

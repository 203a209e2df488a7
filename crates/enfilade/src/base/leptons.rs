//! The measures that facings and projectiles are reckoned in.

/// Frames a second. Turns are timed in frames, and a projectile moves once in each.
pub(crate) const FRAME_RATE: f64 = 15.0;
/// Metres in a lepton, the measure of a projectile's flight.
pub(crate) const LEPTON: f64 = 0.1;
/// Leptons in a cell.
pub(crate) const CELL: f64 = 256.0;
/// Metres in half a cell, which is how near a projectile must come to what it strikes.
pub(crate) const NEAR: f64 = CELL / 2.0 * LEPTON;
/// Metres a second in a lepton a frame.
pub(crate) const SPEED: f64 = 1.5;
/// Metres a second squared in a lepton a frame squared.
pub(crate) const ACCELERATION: f64 = 22.5;

/// Rounds toward zero, but does not lose a whole unit to the error of a conversion.
pub(crate) fn whole(value: f64) -> f64 {
    (value + 1e-6_f64.copysign(value)) as i64 as f64
}

//! A ship's stats, resolved from its type, loadout, damage and modifiers. The tick reads these, and not the type's.

use glam::DVec3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    /// Metres a second at full throttle, and what the afterburner doubles.
    pub cruise_speed: f64,
    pub burn_speed: f64,
    /// Radians a second about X, Y and Z, at full throttle.
    pub turn_rates: DVec3,
    /// What each quadrant regains a second.
    pub shield_rate: f64,
    /// Gun charge a second.
    pub charge_rate: f64,
    /// Below 1, fixed guns may misfire.
    pub gun_condition: f64,
    /// Metres that its longest gun or beam reaches.
    pub reach: f64,
    /// The rules let its gun charge come back.
    pub recharges_guns: bool,
    pub has_engines: bool,
}

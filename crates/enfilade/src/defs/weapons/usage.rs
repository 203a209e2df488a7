//! What pilots, turrets, fuses and seekers know of a weapon: whom it is for, when it is worth firing, and how far.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// Damage and repair a hit on paper, with its submunitions'.
    pub punch: f64,
    /// The same a second, by which one weapon or threat is weighed against another.
    pub firepower: f64,
    /// Metres out to which it is worth firing.
    pub reach: f64,
    /// The part of that which lies past the end of a shot's flight.
    pub beyond: f64,
    /// Metres by which a shot may miss and still do its work, and as many more for each metre that it flies.
    pub slack: (f64, f64),
    /// All that it does may be wasted on a ship, by the state that the ship is in.
    pub is_choosy: bool,
}

impl Usage {
    /// Metres by which its aim may be off at a distance.
    pub fn slack_at(&self, distance: f64) -> f64 {
        self.slack.0 + self.slack.1 * distance
    }
}

//! What a duel needs to know of the imported ships.

pub(super) struct Fighter {
    pub key: String,
    pub radius: f64,
    pub moves: bool,
    pub flies: bool,
    /// Metres that its harmful weapons reach, against what is on the ground and what flies.
    pub reach: [Option<f64>; 2],
}

impl Fighter {
    pub fn reach_against(&self, other: &Self) -> Option<f64> {
        self.reach[usize::from(other.flies)]
    }
}

/// The first two that can move and can harm their own sort.
pub(super) fn rivals(fighters: &[Fighter]) -> Option<[String; 2]> {
    let mut able = fighters.iter().filter(|fighter| fighter.moves && fighter.reach_against(fighter).is_some());
    let first = able.next()?;
    let second = able.find(|other| other.flies == first.flies).unwrap_or(first);
    Some([first.key.clone(), second.key.clone()])
}

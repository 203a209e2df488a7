//! Remembers which shots have already hit something.

use enfilade::ShotId;

/// Shots are numbered in order of firing, so a ring of bits holds all that can still be flying. This is 8 MiB.
const RING: u32 = 1 << 26;

#[derive(Default)]
pub(crate) struct ShotSet(Vec<u64>);

fn locate(shot: u32) -> (usize, u64) {
    ((shot % RING / 64) as usize, 1 << (shot % 64))
}

impl ShotSet {
    /// Forgets the shots of the ring's last lap that had the places of this firing's.
    pub fn fired(&mut self, first: ShotId, pellets: u32) {
        for (word, bit) in (0..pellets).map(|pellet| locate(first.0.wrapping_add(pellet))) {
            if let Some(word) = self.0.get_mut(word) {
                *word &= !bit;
            }
        }
    }

    /// Whether this is the shot's first hit.
    pub fn hit(&mut self, shot: ShotId) -> bool {
        let (word, bit) = locate(shot.0);
        if word >= self.0.len() {
            self.0.resize(word + 1, 0);
        }
        let first = self.0[word] & bit == 0;
        self.0[word] |= bit;
        first
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shot_that_takes_an_old_shots_place_counts_afresh() {
        let mut set = ShotSet::default();
        assert!(set.hit(ShotId(7)));
        assert!(!set.hit(ShotId(7)));
        set.fired(ShotId(RING + 5), 3);
        assert!(set.hit(ShotId(RING + 7)));
    }
}

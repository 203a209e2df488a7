//! The kinds of armour, which are the columns of a warhead's `Verses`.

use std::cmp::Ordering;

use super::chain::Chain;
use crate::import::ini::{Ini, Section};

/// Which game's kinds of armour a `rules.ini` has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArmourKinds {
    /// Tiberian Sun's.
    Five,
    /// Those of Red Alert 2 and Yuri's Revenge.
    Eleven,
}

impl ArmourKinds {
    pub(super) fn names(self) -> &'static [&'static str] {
        match self {
            Self::Five => &["none", "wood", "light", "heavy", "concrete"],
            Self::Eleven => &[
                "none",
                "flak",
                "plate",
                "light",
                "medium",
                "heavy",
                "wood",
                "steel",
                "concrete",
                "special_1",
                "special_2",
            ],
        }
    }

    pub(super) fn find(self, name: &str) -> Option<&'static str> {
        self.names().iter().copied().find(|known| known.eq_ignore_ascii_case(name))
    }

    /// Goes by most warheads, since mods paste in a few from the other game. The objects' armour breaks a tie.
    pub(super) fn used_by<'a>(chain: &Chain<'a>, files: &'a [Ini]) -> Self {
        let value = |id, key| Some(Section::new(files, id).get(key)?.text);
        let lengths = chain.warheads.iter().filter_map(|id| Some(value(id.text, "Verses")?.split(',').count()));
        let votes: i64 = lengths.map(|length| if length >= 9 { 1 } else { -i64::from(length == 5) }).sum();
        let mut armours = chain.objects.iter().flat_map(|ids| ids.iter()).filter_map(|id| value(id.text, "Armor"));
        match votes.cmp(&0) {
            Ordering::Greater => Self::Eleven,
            Ordering::Equal if armours.any(|name| Self::Eleven.find(name) != Self::Five.find(name)) => Self::Eleven,
            _ => Self::Five,
        }
    }
}

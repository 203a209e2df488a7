//! Sounds: their recipes and their synthesis.

pub(crate) mod recipes;
mod synth;

use crate::SoundDef;

/// Names a sound for as long as its [`Looks`](crate::Looks) lasts. Weapons with the same recipe share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(u32);

/// One channel of samples.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sound {
    /// At [`Sound::RATE`].
    pub samples: Vec<i16>,
}

impl Sound {
    /// Samples a second.
    pub const RATE: u32 = 44_100;
}

/// Every recipe that has played, and whether it loops.
#[derive(Debug, Default)]
pub(crate) struct Bank {
    recipes: Vec<(SoundDef, bool)>,
    /// How many voices have started. It outlasts a reset, so that a voice's id is never used twice.
    pub voices: u64,
}

impl Bank {
    pub fn id(&mut self, recipe: &SoundDef, looped: bool) -> SoundId {
        let known = self.recipes.iter().position(|known| *known == (*recipe, looped));
        SoundId(known.unwrap_or_else(|| {
            self.recipes.push((*recipe, looped));
            self.recipes.len() - 1
        }) as u32)
    }

    pub fn render(&self, id: SoundId) -> Sound {
        self.recipes.get(id.0 as usize).map(|(recipe, looped)| synth::render(recipe, *looped)).unwrap_or_default()
    }
}

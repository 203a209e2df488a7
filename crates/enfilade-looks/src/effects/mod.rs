//! One module for each thing that can be seen or felt.

pub(crate) mod beam_event;
mod beams;
mod bubbles;
mod bursts;
mod engines;
mod fireballs;
mod flashes;
pub(crate) mod gates;
mod ground;
mod missiles;
mod nova;
mod particles;
pub(crate) mod patches;
mod senses;
pub(crate) mod ships;
pub(crate) mod shots;
mod smoke;
pub(crate) mod source;
pub(crate) mod sparks;
pub(crate) mod spray;
mod voices;
mod warheads;

/// Every effect that outlasts a frame.
#[derive(Debug, Default)]
pub(crate) struct Effects {
    pub spray: spray::Spray,
    pub flashes: flashes::Flashes,
    pub gates: gates::Gates,
    pub beams: beams::Beams,
    pub missiles: missiles::Missiles,
    pub bubbles: bubbles::Bubbles,
    pub patches: patches::Patches,
    pub scorches: ground::Scorches,
    pub afflictions: warheads::Afflictions,
    pub smoke: smoke::Smoke,
    pub voices: voices::Voices,
    pub senses: senses::Senses,
}

//! The libraries that the engine is timed against.
//!
//! A peer has the easier job: it takes each ship to be still for the tick, and only names what each segment strikes.
//! Each is tried in several ways, and its fastest in a scene is the one that counts.

#[cfg(feature = "embree")]
mod embree;
mod obvhs;
mod rapier;

use crate::agreement::Sight;
use crate::recording::{Bodies, Place, Segment};

pub const RAPIER: &str = "rapier";

pub trait Peer {
    /// Brings its tree up to date, and finds the first body that each segment strikes.
    fn tick(&mut self, places: &[Place], segments: &[Segment], struck: &mut [Option<u32>]);

    fn sight(&self) -> Sight;
}

/// One way of using a peer.
pub struct Contender {
    pub peer: &'static str,
    pub method: &'static str,
    /// Does the work that a game would do as it loads, which is not timed. Only Rapier takes spheres and meshes at once.
    pub start: fn(&Bodies, &[Place]) -> Box<dyn Peer>,
}

/// A peer's methods are next to each other.
pub const CONTENDERS: &[Contender] = &[
    Contender { peer: RAPIER, method: "refit", start: rapier::start::<false> },
    Contender { peer: RAPIER, method: "rebuild", start: rapier::start::<true> },
    Contender { peer: "obvhs", method: "binary tree, refit", start: obvhs::start::<false> },
    Contender { peer: "obvhs", method: "wide tree, rebuild", start: obvhs::start::<true> },
    #[cfg(feature = "embree")]
    Contender { peer: "embree", method: "low quality", start: embree::start::<false, false> },
    #[cfg(feature = "embree")]
    Contender { peer: "embree", method: "medium quality", start: embree::start::<true, false> },
    #[cfg(feature = "embree")]
    Contender { peer: "embree", method: "medium quality, ray streams", start: embree::start::<true, true> },
];

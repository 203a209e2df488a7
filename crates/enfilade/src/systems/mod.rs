//! The phases of a tick. They pass work to each other through buffers of hits and launches.

pub(crate) mod aiming;
pub(crate) mod collisions;
pub(crate) mod effects;
pub(crate) mod firing;
pub(crate) mod hits;
pub(crate) mod missiles;
pub(crate) mod motion;
pub(crate) mod projectiles;
pub(crate) mod release;
pub(crate) mod shots;
pub(crate) mod transit;
pub(crate) mod turrets;
pub(crate) mod wrecks;

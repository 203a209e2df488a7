//! The mark of an entity that the host moves.

use bevy::math::DVec3;
use bevy::prelude::*;

/// Your game moves this entity, and its ship follows. The engine still runs its weapons, shields and damage.
///
/// Move its `Transform`, or its [`WorldPose`](crate::WorldPose) if it has one, in `FixedUpdate`. Its velocity is worked out from that.
/// Until this is removed the ship's flight is off, and so are its collisions unless it is an obstacle.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct HostDriven {
    /// Where it was last handed over.
    pub(super) last: Option<DVec3>,
    pub(super) teleported: bool,
}

impl HostDriven {
    /// Makes its next move a jump, which sweeps nothing on the way and keeps its velocity.
    pub fn teleport(&mut self) {
        self.teleported = true;
    }
}

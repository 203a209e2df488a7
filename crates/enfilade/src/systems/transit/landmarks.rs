//! Where the targets of arrivals still to come were last, so that a ship can arrive though its target is gone.

use crate::base::{Pose, Result, ShipId, clone_reusing};
use crate::state::{Body, find_body};

/// In order of id.
#[derive(Debug, Default)]
pub(crate) struct Landmarks {
    pub poses: Vec<(ShipId, Pose)>,
}
clone_reusing!(Landmarks: poses);

impl Landmarks {
    fn place_of(&self, ship: ShipId) -> Result<usize, usize> {
        self.poses.binary_search_by_key(&ship, |(id, _)| *id)
    }

    pub fn watch(&mut self, target: &Body) {
        if let Err(place) = self.place_of(target.id) {
            self.poses.insert(place, (target.id, target.pose));
        }
    }

    /// Keeps up with those that are alive.
    pub fn follow(&mut self, bodies: &[Body]) {
        for (id, pose) in &mut self.poses {
            *pose = find_body(bodies, *id).filter(|body| body.is_alive()).map_or(*pose, |body| body.pose);
        }
    }

    pub fn clear(&mut self) {
        self.poses.clear();
    }

    /// Where a ship that is gone was last. One that nobody watched is known until its slot is taken.
    pub fn last_pose(&self, ship: ShipId, bodies: &[Body]) -> Option<Pose> {
        let watched = self.place_of(ship).ok().map(|place| self.poses[place].1);
        watched.or_else(|| bodies.get(ship.slot()).filter(|body| body.id == ship).map(|body| body.pose))
    }
}

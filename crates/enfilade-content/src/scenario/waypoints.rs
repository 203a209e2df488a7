//! What `waypoints` come to, in a spawn or a script line.

use std::ops::Range;

use enfilade::limits::{POSITION, WAYPOINTS};
use enfilade::{Command, UnitKind};
use glam::DVec3;

use super::stage::Stage;
use crate::document::Reader;
use crate::limits;

impl Stage<'_> {
    /// A command for each ship. A formation keeps the shape that it spawned in, with its middle on each waypoint.
    pub(super) fn routes(&self, table: &mut Reader, waypoints: &[DVec3], ships: Range<usize>) -> Option<Vec<Command>> {
        let kind = self.kind(ships.start);
        if kind.rot().is_none() {
            table.error("waypoints", format_args!("cannot work: the ship type `{}` has no `unit` or `rot`", kind.key));
        } else if kind.def.max_speed == 0.0 || kind.def.unit == Some(UnitKind::Building) {
            table.error("waypoints", format_args!("cannot work: the ship type `{}` does not move", kind.key));
        } else if waypoints.len() > WAYPOINTS || waypoints.len() * ships.len() > limits::COMMANDS {
            let most = WAYPOINTS.min(limits::COMMANDS / ships.len());
            table.error("waypoints", format_args!("may list at most {most} places"));
        } else {
            for (index, waypoint) in waypoints.iter().enumerate() {
                for (axis, value) in waypoint.to_array().into_iter().enumerate() {
                    table.require_between(&format!("waypoints.{index}.{axis}"), value, -POSITION, POSITION);
                }
            }
        }
        let places = self.plan.spawns[ships.clone()].iter().map(|spawn| spawn.pose.position);
        let middle = places.clone().sum::<DVec3>() / ships.len() as f64;
        let route = |place| Command::Waypoints(waypoints.iter().map(|waypoint| waypoint + (place - middle)).collect());
        (!table.has_errors()).then(|| places.map(route).collect())
    }
}

//! Finds ships that start inside one another.

use std::collections::BTreeSet;

use enfilade::{Command, Pose, ShipType};
use glam::{DVec3, I64Vec3};
use rustc_hash::FxHashMap;

use super::stage::Stage;
use crate::document::Reader;
use crate::limits;

/// Ships that only graze, as those of a tight formation do, are not worth a warning.
const GRAZE: f64 = 0.999;
/// The most ships of a cell that another is tried against. Only long thin hulls can crowd a cell so.
const CROWD: usize = 256;

struct Solid<'a> {
    /// Its index among the placed ships.
    ship: usize,
    kind: &'a ShipType,
    pose: Pose,
}

impl Solid<'_> {
    /// The side of the cells that it is filed in, as a power of two: 4 to 8 of its radii.
    fn level(&self) -> u32 {
        ((4.0 * self.kind.radius).ceil() as u64).next_power_of_two().ilog2()
    }

    fn is_inside(&self, larger: &Self) -> bool {
        // The sphere round a capital ship or a rock is mostly empty, so the one within it stands for it.
        let (centre, radius) = if self.kind.has_components() || self.kind.def.obstacle {
            (self.pose.to_outer(self.kind.bounds.centre()), self.kind.bounds.size().min_element() / 2.0)
        } else {
            (self.pose.position, self.kind.radius)
        };
        (self.kind.is_combatant() || larger.kind.is_combatant())
            && larger.kind.is_touched_by(larger.pose.to_inner(centre), radius * GRAZE)
    }
}

fn cell(point: DVec3, level: u32) -> I64Vec3 {
    (point / (1u64 << level) as f64).floor().as_i64vec3()
}

/// The cells of a level that may hold something that touches a ship of that level or a smaller one.
fn cells_near(ship: &Solid, level: u32) -> impl Iterator<Item = (u32, I64Vec3)> {
    let reach = ship.kind.radius + (1u64 << level) as f64 / 4.0;
    let [low, high] = [-reach, reach].map(|step| cell(ship.pose.position + step, level));
    let rows = (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| (x, y)));
    rows.flat_map(move |(x, y)| (low.z..=high.z).map(move |z| (level, I64Vec3::new(x, y, z))))
}

/// For each ship that overlaps a larger one, both indices.
fn overlaps(mut solids: Vec<Solid>) -> Vec<[usize; 2]> {
    solids.sort_by(|a, b| b.kind.radius.total_cmp(&a.kind.radius));
    let (mut grid, mut levels, mut found) = (FxHashMap::<_, Vec<&Solid>>::default(), BTreeSet::new(), Vec::new());
    for solid in &solids {
        let cells = levels.iter().flat_map(|&level| cells_near(solid, level)).filter_map(|cell| grid.get(&cell));
        let larger = cells.flat_map(|cell| cell.iter().take(CROWD)).find(|larger| solid.is_inside(larger));
        if let Some(larger) = larger {
            found.push([solid.ship, larger.ship]);
        } else {
            levels.insert(solid.level());
            grid.entry((solid.level(), cell(solid.pose.position, solid.level()))).or_default().push(solid);
        }
    }
    found
}

impl Stage<'_> {
    /// Warns once for each spawn that has a ship inside another. `spawns` holds their tables, in order.
    pub(super) fn warn_of_overlaps(&mut self, spawns: &mut [Reader]) {
        let docks = self.plan.script.iter().filter(|(.., command)| matches!(command, Command::Dock(Some(_))));
        let docked: BTreeSet<_> = docks.map(|(_, ship, _)| ship.slot()).collect();
        let solid = |ship: usize| {
            let (kind, status) = (self.kind(ship), self.world.ship(self.placed[ship].id).ok()?);
            let is_there = !kind.def.marker && !status.hidden && !docked.contains(&status.id.slot());
            is_there.then_some(Solid { ship, kind, pose: status.pose })
        };
        let mut warned = BTreeSet::new();
        for pair in overlaps((0..self.placed.len()).filter_map(solid).collect()) {
            let [earlier, later] = [pair[0].min(pair[1]), pair[0].max(pair[1])].map(|ship| &self.placed[ship]);
            if warned.len() < limits::PROBLEMS && warned.insert(later.spawn) {
                let (key, cure) = if earlier.spawn == later.spawn {
                    ("spacing", "widen it")
                } else {
                    ("at", "give one of them another `at`")
                };
                let cause = format!("puts \"{}\" where it overlaps \"{}\"", later.name, earlier.name);
                spawns[later.spawn].warn(key, cause, cure);
                spawns[later.spawn].report(self.problems);
            }
        }
    }
}

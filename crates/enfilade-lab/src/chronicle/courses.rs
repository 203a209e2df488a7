//! Where the ships were. Whenever there are too many moments to keep, every other one goes.

use std::sync::Arc;

use enfilade::{Catalog, EventKind, ShipFrame, ShipId};
use enfilade_content::{Battle, Roster};
use serde_json::{Value, json};

use super::halve;
use super::map::Plane;
use super::strength::Strength;
use crate::recording::Sample;
use crate::{Fate, Report};

/// The most ships on the map. Of a greater number it has the largest and an even sample of the rest.
const SHIPS: usize = 2000;
const LARGEST: usize = 400;
/// The most moments, and the most places of all ships over all moments.
const MOMENTS: usize = 1500;
const PLACES: usize = 160_000;

/// Across, down, bearing, percent of armour (-1 while it is hidden) and team.
type Place = [i64; 5];

pub(super) struct Courses {
    plane: Plane,
    roster: Roster,
    catalog: Arc<Catalog>,
    /// In the roster's order.
    ships: Vec<Option<Course>>,
    times: Vec<f64>,
    strength: Strength,
    samples: usize,
    /// Samples from one moment to the next.
    stride: usize,
    most_moments: usize,
}

#[derive(Default)]
struct Course {
    /// One for each moment until it is lost.
    places: Vec<Place>,
    /// Where it was lost.
    end: Option<[i64; 2]>,
}

impl Courses {
    pub fn new(battle: &Battle, plane: Plane) -> Self {
        let (placed, catalog) = (battle.roster.placed(), battle.world.catalog());
        let mut by_size: Vec<_> = (0..placed.len()).collect();
        by_size.sort_by(|&a, &b| catalog[placed[b].kind].radius.total_cmp(&catalog[placed[a].kind].radius));
        // A type is drawn whole or sampled, so that no side seems the larger for its place in the list.
        let radius = |index: usize| catalog[placed[index].kind].radius;
        let least = by_size.get(LARGEST).filter(|_| placed.len() > SHIPS).map_or(0.0, |&index| radius(index));
        let (large, small) = by_size.split_at(by_size.partition_point(|&index| radius(index) > least));
        let sampled = small.iter().step_by(small.len().div_ceil((SHIPS - large.len()).max(1)).max(1));
        let mut ships: Vec<_> = placed.iter().map(|_| None).collect();
        large.iter().chain(sampled).for_each(|&index| ships[index] = Some(Course::default()));
        Self {
            plane,
            roster: battle.roster.clone(),
            catalog: catalog.clone(),
            most_moments: (PLACES / ships.iter().flatten().count().max(1)).min(MOMENTS),
            ships,
            times: Vec::new(),
            strength: Strength::new(battle),
            samples: 0,
            stride: 1,
        }
    }

    pub fn shown(&self) -> usize {
        self.ships.iter().flatten().count()
    }

    pub fn times(&self) -> &[f64] {
        &self.times
    }

    pub fn strength(&self) -> &Strength {
        &self.strength
    }

    fn course(&mut self, ship: ShipId) -> Option<&mut Course> {
        self.ships[self.roster.index(ship)?].as_mut().filter(|course| course.end.is_none())
    }

    pub fn follow(&mut self, sample: &Sample, is_last: bool) {
        let (frame, plane) = (&sample.frame, self.plane);
        for event in &sample.events {
            let (ship, at) = match event.kind {
                EventKind::Destroyed { ship, .. } => (ship, frame.ship(ship).map(|wreck| wreck.pose.position)),
                EventKind::Removed { ship, pose, .. } => (ship, Some(pose.position)),
                _ => continue,
            };
            self.course(ship).into_iter().for_each(|course| course.end = at.map(|at| plane.place(at)));
        }
        let time = (frame.time * 1000.0).round() / 1000.0;
        let is_due = (is_last || self.samples.is_multiple_of(self.stride)) && self.times.last() < Some(&time);
        self.samples += 1;
        if !is_due {
            return;
        }
        let moments = self.times.len();
        self.times.push(time);
        self.strength.follow(frame, &self.catalog);
        for ship in frame.ships.iter().filter(|ship| ship.wreck.is_none()) {
            if let Some(course) = self.course(ship.id).filter(|course| course.places.len() == moments) {
                course.places.push(place(plane, ship));
            }
        }
        if self.times.len() > self.most_moments && !is_last {
            self.stride *= 2;
            halve(&mut self.times);
            self.strength.halve();
            self.ships.iter_mut().flatten().for_each(|course| halve(&mut course.places));
        }
    }

    /// Each course is a flat list of the changes from one place to the next.
    pub fn to_json(&self, report: &Report) -> Value {
        let ship = |(course, ship): (&Option<Course>, &crate::ShipReport)| {
            let Course { places, end } = course.as_ref()?;
            let steps = places.iter().zip([&[0; 5]].into_iter().chain(places));
            let changes: Vec<_> = steps.flat_map(|(place, last)| (0..5).map(|at| place[at] - last[at])).collect();
            let lost = ship.lost_at.zip(*end).map(|(time, [x, y])| {
                json!({ "time": (time * 1000.0).round() / 1000.0, "x": x, "y": y, "destroyed": ship.fate == Fate::Destroyed })
            });
            Some(json!({ "name": ship.name, "kind": ship.kind, "course": changes, "lost": lost }))
        };
        self.ships.iter().zip(&report.ships).filter_map(ship).collect()
    }
}

fn place(plane: Plane, ship: &ShipFrame) -> Place {
    let [across, down] = plane.place(ship.pose.position);
    let armour = if ship.hidden { -1 } else { (ship.armour.min().clamp(0.0, 1.0) * 100.0).ceil() as i64 };
    [across, down, plane.bearing(ship.pose.forward()), armour, ship.team.0.into()]
}

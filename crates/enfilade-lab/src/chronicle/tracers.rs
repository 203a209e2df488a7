//! Shots, beams and missiles as straight flights. Whenever there are too many to keep, half of the shots go.

use enfilade::glam::DVec3;
use enfilade::limits::SUBMUNITIONS;
use enfilade::{Catalog, EventKind, ShotId, TeamId, WeaponKind};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::map::Plane;
use crate::recording::{Sample, touch};

const MOST: usize = 20_000;
/// Seconds that a beam shows for, and of each straight leg of a missile's flight.
const BEAM: f64 = 0.2;
const LEG: f64 = 0.45;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Shot,
    Beam,
    Missile,
}

#[derive(Clone, Copy)]
struct Tracer {
    shot: ShotId,
    sort: Sort,
    team: TeamId,
    from: (f64, DVec3),
    to: (f64, DVec3),
    struck: bool,
}

pub(super) struct Tracers {
    plane: Plane,
    /// Each shot's are in order of time.
    all: Vec<Tracer>,
    /// Each shot's last.
    latest: FxHashMap<ShotId, usize>,
    halvings: u32,
}

impl Tracers {
    pub fn new(plane: Plane) -> Self {
        Self { plane, all: Vec::new(), latest: FxHashMap::default(), halvings: 0 }
    }

    /// One shot in this many is kept.
    pub fn one_in(&self) -> u64 {
        1 << self.halvings
    }

    pub fn follow(&mut self, sample: &Sample, catalog: &Catalog) {
        for event in &sample.events {
            let time = event.time;
            match event.kind {
                EventKind::Fired { by, weapon, shot, muzzle, velocity, .. } => {
                    let from = (time, muzzle.position);
                    let (sort, to) = match catalog.weapon(weapon).map(|weapon| &weapon.def) {
                        Some(gun) if gun.kind == WeaponKind::Gun => {
                            (Sort::Shot, (time + gun.lifetime, muzzle.position + velocity * gun.lifetime))
                        }
                        _ => (Sort::Missile, from),
                    };
                    self.add(Tracer { shot, sort, team: by.team, from, to, struck: false });
                }
                EventKind::Beam { by, shot, from, to, struck, .. }
                    if self.last_of(shot).is_none_or(|last| last.sort != Sort::Beam || last.to.0 <= time) =>
                {
                    let (from, to) = ((time, from), (time + BEAM, to));
                    self.add(Tracer { shot, sort: Sort::Beam, team: by.team, from, to, struck });
                }
                EventKind::Split { by, shot: first, count, at, .. } => {
                    let children = (0..count.min(SUBMUNITIONS)).map(|child| ShotId(first.0.wrapping_add(child)));
                    for shot in children {
                        let (team, from) = (by.team, (time, at));
                        self.add(Tracer { shot, sort: Sort::Missile, team, from, to: from, struck: false });
                    }
                }
                _ => {}
            }
            // A blast goes on striking after the thing itself has ended.
            if let Some((shot, at)) = touch(&event.kind)
                && let Some(last) = self.last_of(shot).filter(|last| last.sort != Sort::Beam && !last.struck)
            {
                (last.to, last.struck) = ((time, at), true);
            }
        }
        for missile in &sample.frame.missiles {
            let to = (sample.frame.time, missile.pose.position);
            match self.last_of(missile.id) {
                Some(last) if last.to.0 - last.from.0 < LEG => last.to = to,
                Some(&mut last) => self.add(Tracer { from: last.to, to, ..last }),
                None => {}
            }
        }
    }

    fn last_of(&mut self, shot: ShotId) -> Option<&mut Tracer> {
        self.all.get_mut(*self.latest.get(&shot)?)
    }

    fn add(&mut self, tracer: Tracer) {
        if !is_kept(tracer.shot, self.halvings) {
            return;
        }
        self.latest.insert(tracer.shot, self.all.len());
        self.all.push(tracer);
        while self.all.len() > MOST {
            self.halvings += 1;
            self.all.retain(|tracer| is_kept(tracer.shot, self.halvings));
            self.latest = self.all.iter().enumerate().map(|(index, tracer)| (tracer.shot, index)).collect();
        }
    }

    /// Each is its start and length in hundredths of a second, its start and travel, its team, sort and whether it struck.
    pub fn to_json(&self) -> Value {
        let row = |tracer: &Tracer| {
            let [start, end] = [tracer.from.0, tracer.to.0].map(|time| (time.clamp(0.0, 1e9) * 100.0).round() as i64);
            let ([x, y], [to_x, to_y]) = (self.plane.place(tracer.from.1), self.plane.place(tracer.to.1));
            let (team, sort) = (tracer.team.0.into(), tracer.sort as i64);
            Value::from([start, (end - start).max(1), x, y, to_x - x, to_y - y, team, sort, tracer.struck.into()])
        };
        self.all.iter().filter(|tracer| tracer.to != tracer.from).map(row).collect()
    }
}

/// Ids are mixed first, or of two guns that fire in turn only one would be seen.
fn is_kept(shot: ShotId, halvings: u32) -> bool {
    shot.0.wrapping_add(1).wrapping_mul(0x9e37_79b9).leading_zeros() >= halvings
}

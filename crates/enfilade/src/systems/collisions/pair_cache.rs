//! The broad phase of collisions: which ships are near enough to another to be worth a search.
//!
//! Each ship has a fat AABB that holds its next several steps. One whose box overlaps at most one other needs no search
//! until it leaves that box. This errs only toward searching, so its history cannot change a result.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use glam::DVec3;

use crate::base::{Bounds, Path, SHIPS_A_JOB, STOP, for_each};
use crate::query::{HEAP, Sphere, View};

/// Steps that a box is made for, and after which a crowded ship looks again.
const STEPS: u32 = 16;
/// Metres that a box stretches ahead at the most, and that it allows on every side for turning.
const AHEAD: f64 = 32.0;
const ASIDE: f64 = 4.0;
/// No box reaches farther than this from its ship, so a search of the ships' BVH this much wider finds them all.
const REACH: f64 = AHEAD + 3.0 * ASIDE;

const NOBODY: u32 = u32::MAX;
const SEVERAL: u32 = NOBODY - 1;

/// The ships that one may meet in this step.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Neighbours {
    Nobody,
    One(u32),
    Several,
}

#[derive(Debug)]
struct FatAabb {
    bounds: Bounds,
    /// Steps since it was made.
    age: u32,
    /// The slot of the one other box that it overlaps, or `NOBODY` or `SEVERAL`.
    neighbour: AtomicU32,
}

#[derive(Debug, Default)]
pub(crate) struct PairCache {
    aabbs: Vec<FatAabb>,
    /// A search gave up in this step, so no box knows all its neighbours.
    gave_up: AtomicBool,
}

impl FatAabb {
    fn over(bounds: Bounds) -> Self {
        Self { bounds, age: 0, neighbour: AtomicU32::new(NOBODY) }
    }

    fn ahead_of(sphere: &Sphere) -> Self {
        let ahead = (sphere.travel * f64::from(STEPS)).clamp(DVec3::splat(-AHEAD), DVec3::splat(AHEAD));
        let Bounds { min, max } = sphere.swept();
        Self::over(Bounds { min: min + ahead.min(DVec3::ZERO), max: max + ahead.max(DVec3::ZERO) }.widened(ASIDE))
    }

    fn meet(&self, other: u32) {
        let with_other = |known| Some(if known == NOBODY || known == other { other } else { SEVERAL });
        _ = self.neighbour.try_update(Relaxed, Relaxed, |known| with_other(known).filter(|&new| new != known));
    }

    #[inline]
    fn still_serves(&mut self, sphere: &Sphere) -> bool {
        let (swept, is_due) = (sphere.swept(), *self.neighbour.get_mut() != NOBODY && self.age >= STEPS);
        sphere.is_present() && !is_due && self.bounds.holds(&swept) && swept.widened(REACH).holds(&self.bounds)
    }
}

impl PairCache {
    /// A ship that does not collide when its box is due makes none.
    pub fn update(&mut self, view: &View, collides: impl Fn(usize) -> bool + Sync) {
        if std::mem::take(self.gave_up.get_mut()) {
            self.aabbs.clear();
        }
        self.aabbs.resize_with(view.bodies.len(), || FatAabb::over(Bounds::EMPTY));
        for_each(view.threads, SHIPS_A_JOB, &mut self.aabbs, |slot, aabb| {
            let sphere = &view.space.spheres[slot];
            if aabb.still_serves(sphere) {
                aabb.age = aabb.age.saturating_add(1);
            } else if sphere.is_present() && collides(slot) {
                *aabb = FatAabb::ahead_of(sphere);
            } else {
                *aabb = FatAabb::over(Bounds::EMPTY);
            }
        });
        let aabbs = &self.aabbs;
        for_each(view.threads, SHIPS_A_JOB, &mut vec![(); aabbs.len()], |slot, ()| {
            let aabb = &aabbs[slot];
            if aabb.age > 0 || aabb.bounds.is_empty() || self.gave_up.load(Relaxed) {
                return;
            }
            let around = Path::ball(aabb.bounds.centre(), aabb.bounds.size().max_element() / 2.0 + REACH);
            let (radius, mut peers) = (view.space.spheres[slot].radius, 0);
            view.space.ships.bvh.along(view.vectors, around, &mut |other| {
                let theirs = &aabbs[other as usize];
                if other as usize != slot && theirs.bounds.overlaps(&aabb.bounds) {
                    aabb.meet(other);
                    theirs.meet(slot as u32);
                    peers += u32::from(2.0 * view.space.spheres[other as usize].radius >= radius);
                }
                if peers < 4 * HEAP { 1.0 } else { STOP }
            });
            if peers >= 4 * HEAP {
                self.gave_up.store(true, Relaxed);
            }
        });
    }

    #[inline]
    pub fn neighbours(&self, slot: usize) -> Neighbours {
        match self.aabbs[slot].neighbour.load(Relaxed) {
            _ if self.gave_up.load(Relaxed) => Neighbours::Several,
            NOBODY => Neighbours::Nobody,
            // A rollback may have taken its slot away.
            other if (other as usize) < self.aabbs.len() => Neighbours::One(other),
            _ => Neighbours::Several,
        }
    }
}

//! The gun phase, in two passes. Every ship first decides what it fires and pays for it, on any thread. Then those
//! firings enter the world one by one in order of slot, which is what gives them the same ids on any thread count.

mod beams;
mod blind_fire;
pub(crate) mod discharge;
mod line_of_fire;
mod nova;
mod projectiles;
mod racks;
mod rhythm;
mod step;
mod volley;

use std::collections::VecDeque;

use self::discharge::FiringOf;
use super::hits::PendingHit;
use super::projectiles::Projectile;
use super::shots::Shots;
use crate::base::{Due, SHIPS_A_JOB, ShotId, Time, WeaponId, for_each_run, limits, prefetch};
use crate::defs::{Delivery, ShipType};
use crate::query::View;
use crate::state::{Armament, Body, EventQueue, Hull, Missile, Pilot, Wakes};

/// Jobs share out the room in the pools. If a share might not hold one firing, one job takes all the ships and all the
/// room.
const LEAST_SHARE: usize = limits::PELLETS as usize;

/// Where the gun phase puts what it makes.
pub(crate) struct Output<'a> {
    pub shots: &'a mut Shots,
    pub hits: &'a mut Vec<PendingHit>,
    pub events: &'a mut EventQueue,
    pub launched: &'a mut Vec<Missile>,
    pub projectiles: &'a mut Vec<Projectile>,
    /// The slots of the ships that dropped a countermeasure.
    pub dropped: &'a mut Vec<usize>,
    /// When each nova beam that is showing ends.
    pub novas: &'a mut VecDeque<Time>,
    pub next_id: &'a mut ShotId,
    pub missiles_in_flight: usize,
}

/// Something that a ship has decided to do.
#[derive(Debug)]
pub(crate) enum Act {
    Discharge { firing: FiringOf<WeaponId>, heard: bool },
    ReleaseNova { firing: FiringOf<WeaponId>, charge: f64 },
    Sustain { mount: usize },
    EjectCases { part: u16, moment: Time },
    DropCountermeasure,
}

/// The things that the rules allow only so many of at once.
#[derive(Clone, Copy)]
pub(crate) enum Pool {
    Shots,
    Missiles,
    Projectiles,
    Novas,
}

impl Pool {
    pub fn of(delivery: &Delivery) -> Option<Self> {
        match delivery {
            Delivery::Shot(_) => Some(Self::Shots),
            Delivery::Missile => Some(Self::Missiles),
            Delivery::Projectile => Some(Self::Projectiles),
            Delivery::Beam(_) | Delivery::Nova => None,
        }
    }
}

/// What a run of ships has decided, by slot.
#[derive(Debug, Default)]
pub(crate) struct CommandBuffer {
    acts: Vec<(usize, Act)>,
    /// What they may still add to each `Pool`.
    room: [usize; 4],
}

impl CommandBuffer {
    pub fn add(&mut self, slot: usize, act: Act) {
        self.acts.push((slot, act));
    }

    pub fn room(&mut self, pool: Pool) -> &mut usize {
        &mut self.room[pool as usize]
    }
}

pub(crate) fn run(
    view: &View,
    pilots: &mut [Pilot],
    arms: &mut [Armament],
    wakes: &mut [Wakes],
    buffers: &mut Vec<CommandBuffer>,
    out: &mut Output,
) {
    while out.novas.pop_front_if(|end| *end <= view.step.start).is_some() {}
    let room = [
        (view.rules.max_shots, out.shots.len()),
        (view.rules.max_missiles, out.missiles_in_flight),
        (view.rules.max_missiles, out.projectiles.len()),
        (view.rules.max_nova_beams, out.novas.len()),
    ];
    let room = room.map(|(most, held)| (most as usize).saturating_sub(held));
    let jobs = arms.len().div_ceil(SHIPS_A_JOB).max(1);
    let (jobs, a_job) = match room.iter().all(|room| room / jobs >= LEAST_SHARE) {
        true => (jobs, SHIPS_A_JOB),
        false => (1, arms.len().max(1)),
    };
    let columns = (&mut *pilots, (&mut *arms, &mut *wakes));
    for_each_run(view.threads, a_job, columns, buffers, |first, (pilots, (arms, wakes)), buffer| {
        buffer.room = room.map(|room| room / jobs);
        for (start, wakes) in (0..).step_by(SHIPS_A_JOB).zip(wakes.chunks_mut(SHIPS_A_JOB)) {
            let (first, pilots, arms) = (first + start, &mut pilots[start..], &mut arms[start..]);
            for (row, near, far) in Due::among(wakes, |wakes| wakes.guns < view.step.end).iter() {
                if let Some(far) = far {
                    prefetch(&view.bodies[first + far]);
                    prefetch(&pilots[far]);
                    prefetch(&arms[far]);
                }
                near.into_iter().for_each(|near| prefetch(&arms[near].guns[..]));
                wakes[row].guns =
                    FireContext::new(view, first + row, &mut pilots[row], &mut arms[row], buffer).decide();
            }
        }
    });
    for (slot, act) in buffers.iter_mut().flat_map(|buffer| buffer.acts.drain(..)) {
        // A turret that fires plays its recoil.
        wakes[slot].turrets = Time::ZERO;
        let mut context = FireContext::new(view, slot, &mut pilots[slot], &mut arms[slot], out);
        match act {
            Act::Discharge { firing, heard } => context.discharge(&firing.with(&view.catalog[firing.weapon]), heard),
            Act::ReleaseNova { firing, charge } => {
                context.loose_nova(firing.with(&view.catalog[firing.weapon]), charge)
            }
            Act::Sustain { mount } => context.sustain(mount),
            Act::EjectCases { part, moment } => context.eject_cases(part, moment),
            Act::DropCountermeasure => context.out.dropped.push(slot),
        }
    }
}

/// `Out` is an `CommandBuffer` while the ship decides, and an `Output` as its firings enter the world.
pub(crate) struct FireContext<'a, Out> {
    pub view: &'a View<'a>,
    pub slot: usize,
    pub body: &'a Body,
    pub hull: &'a Hull,
    pub kind: &'a ShipType,
    pub pilot: &'a mut Pilot,
    pub arms: &'a mut Armament,
    pub out: &'a mut Out,
    /// The moment up to which the charge has been topped up.
    charged_to: Time,
    /// When the ship must next be run.
    wake: Time,
}

impl<'a, Out> FireContext<'a, Out> {
    #[inline]
    pub fn new(view: &'a View, slot: usize, pilot: &'a mut Pilot, arms: &'a mut Armament, out: &'a mut Out) -> Self {
        let (body, hull) = (&view.bodies[slot], &view.hulls[slot]);
        Self {
            view,
            slot,
            body,
            hull,
            kind: &view.catalog[body.kind],
            pilot,
            arms,
            out,
            charged_to: view.step.start,
            wake: Time::NEVER,
        }
    }
}

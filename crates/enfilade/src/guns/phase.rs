//! The gun phase, in two passes. Every ship first decides what it fires and pays for it, on any thread. Then those
//! firings enter the world one by one in order of slot, which is what gives them the same ids on any thread count.

use std::collections::VecDeque;

use super::Armament;
use super::firing::FiringOf;
use super::step::Gunnery;
use crate::effects::Strike;
use crate::events::Outbox;
use crate::missiles::Missile;
use crate::orders::Pilot;
use crate::projectiles::Projectile;
use crate::shots::Shots;
use crate::time::Time;
use crate::weapons::Delivery;
use crate::world::View;
use crate::world::execution::{SHIPS_A_JOB, for_each_run};
use crate::{ShotId, WeaponId, limits};

/// Jobs share out the room in the pools. If a share might not hold one firing, one job takes all the ships and all the room.
const LEAST_SHARE: usize = limits::PELLETS as usize;

/// Where the gun phase puts what it makes.
pub(crate) struct Output<'a> {
    pub shots: &'a mut Shots,
    pub strikes: &'a mut Vec<Strike>,
    pub outbox: &'a mut Outbox,
    pub launched: &'a mut Vec<Missile>,
    pub projectiles: &'a mut Vec<Projectile>,
    /// The slots of the ships that dropped a countermeasure.
    pub dropped: &'a mut Vec<usize>,
    /// When each nova beam that is showing ends.
    pub novas: &'a mut VecDeque<Time>,
    pub next_id: &'a mut ShotId,
    pub missiles_in_flight: usize,
}

impl ShotId {
    /// Takes `count` ids, and returns the first.
    pub(crate) fn take(&mut self, count: u32) -> Self {
        std::mem::replace(self, Self(self.0.wrapping_add(count)))
    }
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
pub(crate) struct Agenda {
    acts: Vec<(usize, Act)>,
    /// What they may still add to each `Pool`.
    room: [usize; 4],
}

impl Agenda {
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
    agendas: &mut Vec<Agenda>,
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
    agendas.resize_with(agendas.len().max(jobs), Agenda::default);
    for_each_run(view.threads, a_job, (&mut *pilots, &mut *arms), agendas, |first, pilots, arms, agenda| {
        agenda.room = room.map(|room| room / jobs);
        for ((pilot, arms), slot) in pilots.iter_mut().zip(arms).zip(first..) {
            Gunnery::decide(view, slot, pilot, arms, agenda);
        }
    });
    for (slot, act) in agendas.iter_mut().flat_map(|agenda| agenda.acts.drain(..)) {
        let mut gunnery = Gunnery::new(view, slot, &mut pilots[slot], &mut arms[slot], out);
        match act {
            Act::Discharge { firing, heard } => gunnery.discharge(&firing.with(&view.catalog[firing.weapon]), heard),
            Act::ReleaseNova { firing, charge } => {
                gunnery.loose_nova(firing.with(&view.catalog[firing.weapon]), charge)
            }
            Act::Sustain { mount } => gunnery.sustain(mount),
            Act::EjectCases { part, moment } => gunnery.eject_cases(part, moment),
            Act::DropCountermeasure => gunnery.out.dropped.push(slot),
        }
    }
}

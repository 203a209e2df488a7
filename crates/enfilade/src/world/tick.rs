//! The phases of a tick, in order.

use std::sync::atomic::AtomicU32;

use super::World;
use super::execution::{SHIPS_A_JOB, any, for_each, for_each_pair};
use super::view::view;
use crate::effects::release::Releaser;
use crate::effects::{Detonation, Strike};
use crate::guns::phase::{Agenda, Output};
use crate::missiles::{self, Missile, Verdict};
use crate::ships::collisions::{self, Collisions};
use crate::ships::flight::{FlightStep, carry_docked};
use crate::shots::ending::Fallout;
use crate::shots::sweep::Sweeper;
use crate::time::{Span, Time};
use crate::turrets::animation::Animator;
use crate::{Event, EventKind, gates, guns, orders, projectiles, surface, turrets};

/// A part of a tick, for a profiler: see [`World::tick_observed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Scheduled commands that are due are given.
    Script,
    /// Ships and missiles move, and shields recharge.
    Flight,
    /// Gate and warp orders run, and docked ships follow their carriers.
    Gates,
    /// The sphere that each sweeps is noted.
    Index,
    /// The tree over those spheres is brought up to date. Plain shots do not use it.
    Tree,
    /// Ships bounce.
    Collisions,
    /// Turrets choose and turn, and tracks play.
    Turrets,
    /// Weapons recharge and fire.
    Guns,
    /// Missiles strike or steer, and projectiles fly.
    Missiles,
    /// Shots strike or expire, and every strike of the step takes effect.
    Shots,
    /// Orders set the controls for the next step.
    Orders,
    /// Wrecks blow up.
    Wrecks,
    /// The tick's events are put in order.
    Events,
}

impl Phase {
    /// Every phase, in the order that they run.
    pub const ALL: [Self; 13] = [
        Self::Script,
        Self::Flight,
        Self::Gates,
        Self::Index,
        Self::Tree,
        Self::Collisions,
        Self::Turrets,
        Self::Guns,
        Self::Missiles,
        Self::Shots,
        Self::Orders,
        Self::Wrecks,
        Self::Events,
    ];
}

/// Buffers that keep their memory from tick to tick.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    sweeper: Sweeper,
    strikes: Vec<Strike>,
    releases: Vec<Detonation>,
    collisions: Collisions,
    agendas: Vec<Agenda>,
    /// The turrets on each missile.
    claims: Vec<AtomicU32>,
    verdicts: Vec<Verdict>,
    launched: Vec<Missile>,
    dropped: Vec<usize>,
    event_order: Vec<(Time, u32)>,
}

impl World {
    /// Runs one tick, and returns what happened in it.
    pub fn tick(&mut self) -> &[Event] {
        self.run_phases(&mut |_| {})
    }

    /// As [`tick`](Self::tick), calling `after` as each phase ends.
    pub fn tick_observed(&mut self, mut after: impl FnMut(Phase)) -> &[Event] {
        self.run_phases(&mut after)
    }

    fn run_phases(&mut self, after: &mut dyn FnMut(Phase)) -> &[Event] {
        let (tick, step) = self.state.spans(self.state.tick);
        self.last_spans = (tick, step);
        // A step may be several ticks long. It runs in the first, and only turrets move in the rest.
        let is_step = tick.start == step.start;
        for phase in Phase::ALL {
            match phase {
                Phase::Script => self.run_script(&tick),
                Phase::Flight if is_step => self.fly(step),
                Phase::Gates if is_step => self.run_gates(step),
                Phase::Index => self.index(),
                Phase::Tree => self.space.update_trees(&self.state.teams),
                Phase::Collisions if is_step => self.collide(tick, step),
                Phase::Turrets => self.turn_turrets(tick, step),
                Phase::Guns if is_step => self.fire_guns(tick, step),
                Phase::Missiles if is_step => self.guide_missiles(tick, step),
                Phase::Shots if is_step => self.sweep_shots(tick, step),
                Phase::Orders if is_step => self.run_orders(tick, step),
                Phase::Wrecks => self.state.clear_wrecks(tick.end, &self.catalog),
                Phase::Events => self.state.outbox.publish(&tick, &mut self.scratch.event_order, &mut self.events),
                _ => {}
            }
            after(phase);
        }
        self.state.tick += 1;
        &self.events
    }

    fn run_script(&mut self, tick: &Span) {
        while let Some((time, ship, command)) = self.state.script.pop_front_if(|(time, ..)| *time < tick.end) {
            let (now, ships) = (time.max(tick.start), &self.state.ships);
            let comes_back = |&slot: &usize| ships.bodies[slot].withdrawn && command.arrives_at().is_some();
            if let Some(slot) = ships.slot(ship).ok().filter(comes_back) {
                // This may be its only way back, so its target may be gone, and if it cannot take the order it appears.
                if self.apply(slot, command, now).is_err() {
                    self.state.ships.bodies[slot].set_withdrawn(false);
                }
            } else {
                // A line for a ship that is gone, or that refuses it, is skipped.
                let _ = self.check_command(ship, &command).and_then(|slot| self.apply(slot, command, now));
            }
        }
    }

    fn fly(&mut self, step: Span) {
        let flight = FlightStep { catalog: &self.catalog, rules: &self.state.rules, handlings: &self.handlings, step };
        let (ships, threads) = (&mut self.state.ships, self.execution.threads);
        for_each_pair(threads, &mut ships.bodies, &mut ships.hulls, |slot, body, hull| {
            flight.run(body, hull, &ships.pilots[slot])
        });
        self.state.move_over_ground(&self.catalog, &step, threads);
        self.state.missiles.fly(&step, &self.catalog, &self.state.rules, threads);
    }

    fn run_gates(&mut self, step: Span) {
        let threads = self.execution.threads;
        gates::run(&mut self.state, &self.catalog, step, threads);
        if any(threads, &self.state.ships.bodies, |body| body.dock.is_some() || !body.systems.flight || body.on_loan) {
            carry_docked(&mut self.state.ships.bodies);
            self.state.settle_loans(step.end);
        }
    }

    fn index(&mut self) {
        self.space.index(&self.state.ships.bodies, &self.state.missiles.slots, &self.catalog, self.execution.threads);
    }

    fn collide(&mut self, tick: Span, step: Span) {
        let Scratch { collisions, strikes, .. } = &mut self.scratch;
        collisions::detect(&view!(self, tick, step), collisions);
        self.state.bounce(collisions, &step, &self.catalog, strikes);
        collisions.involved().for_each(|slot| self.space.reindex(&self.state.ships.bodies[slot], &self.catalog));
        if collisions.found_a_heap() {
            self.space.ships.wear_out();
        }
    }

    fn turn_turrets(&mut self, tick: Span, step: Span) {
        let (view, pilots) = (view!(self, tick, step), &self.state.ships.pilots);
        let claims = &mut self.scratch.claims;
        claims.resize_with(claims.len().max(view.missiles.len()), AtomicU32::default);
        for_each(view.threads, SHIPS_A_JOB, &mut self.state.ships.arms, |slot, arms| {
            turrets::step(&view, pilots, slot, arms);
            turrets::claim_missiles(&view, arms, claims);
        });
        for (missile, claims) in self.state.missiles.slots.iter_mut().zip(claims) {
            missile.iter_mut().for_each(|missile| missile.claims = std::mem::take(claims.get_mut()));
        }

        let animator = Animator { catalog: &self.catalog, rules: &self.state.rules, tick, step };
        let ships = &mut self.state.ships;
        for_each_pair(self.execution.threads, &mut ships.hulls, &mut ships.arms, |slot, hull, arms| {
            let body = &ships.bodies[slot];
            if !hull.parts.is_empty() && body.life != crate::ships::body::Life::Vacant {
                animator.run(&self.catalog[body.kind], &ships.pilots[slot], hull, arms);
            }
        });
    }

    fn fire_guns(&mut self, tick: Span, step: Span) {
        let view = view!(self, tick, step);
        let mut out = Output {
            missiles_in_flight: self.state.missiles.len(),
            shots: &mut self.state.shots,
            outbox: &mut self.state.outbox,
            projectiles: &mut self.state.projectiles,
            novas: &mut self.state.novas,
            next_id: &mut self.state.next_id,
            strikes: &mut self.scratch.strikes,
            launched: &mut self.scratch.launched,
            dropped: &mut self.scratch.dropped,
        };
        let (pilots, arms) = (&mut self.state.ships.pilots, &mut self.state.ships.arms);
        guns::phase::run(&view, pilots, arms, &mut self.scratch.agendas, &mut out);
    }

    fn guide_missiles(&mut self, tick: Span, step: Span) {
        let Scratch { verdicts, strikes, releases, dropped, .. } = &mut self.scratch;
        missiles::judge(&view!(self, tick, step), &self.state.missiles, verdicts, strikes, releases);
        projectiles::run(&view!(self, tick, step), &mut self.state.projectiles, strikes, &mut self.state.outbox);
        self.state.settle_missiles(verdicts, &step, &self.catalog);
        dropped.drain(..).for_each(|slot| self.state.drop_countermeasure(slot, step.end, &self.catalog));
    }

    fn sweep_shots(&mut self, tick: Span, step: Span) {
        let Scratch { sweeper, strikes, releases, launched, .. } = &mut self.scratch;
        let (view, shots, outbox) = (view!(self, tick, step), &mut self.state.shots, &mut self.state.outbox);
        sweeper.sweep(&view, shots, &mut Fallout { strikes, releases, outbox });
        let (missiles_in_flight, next_id) = (self.state.missiles.len(), &mut self.state.next_id);
        let waves = &mut self.state.missiles.waves;
        let mut releaser = Releaser { shots, launched, missiles_in_flight, waves, next_id, outbox };
        releases.drain(..).for_each(|detonation| releaser.release(&view, &detonation));
        self.state.apply_strikes(strikes, &step, &self.catalog);
        // Only now, so that no new missile takes the slot, and with it the strikes, of one that ended in this step.
        launched.drain(..).for_each(|missile| self.state.missiles.add(missile));
    }

    fn run_orders(&mut self, tick: Span, step: Span) {
        let (view, arms) = (view!(self, tick, step), &self.state.ships.arms);
        for_each(view.threads, SHIPS_A_JOB, &mut self.state.ships.pilots, |slot, pilot| {
            orders::step(&view, slot, &arms[slot], pilot)
        });
        surface::orders::run(&view, &mut self.state.drivers.slots, &mut self.state.ships.pilots, arms);
        if !any(view.threads, &self.state.ships.pilots, |pilot| pilot.ended.is_some()) {
            return;
        }
        for (pilot, body) in self.state.ships.pilots.iter_mut().zip(&self.state.ships.bodies) {
            if let Some(order) = pilot.ended.take() {
                self.state.outbox.post(tick.end, EventKind::OrderEnded { ship: body.id, order });
            }
        }
    }
}

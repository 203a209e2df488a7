//! The phases of a tick, in order.

use std::sync::atomic::AtomicU32;

use super::{World, view};
use crate::ai;
use crate::base::{SHIPS_A_JOB, Span, Time, any, for_each, for_each_pair};
use crate::protocol::{Event, EventKind};
use crate::state::{Life, Missile};
use crate::systems::collisions::{Collisions, bounce};
use crate::systems::effects::apply_hits;
use crate::systems::firing::{CommandBuffer, Output};
use crate::systems::hits::PendingHit;
use crate::systems::hits::detonation::Detonation;
use crate::systems::missiles::contact::{Verdict, judge, settle_missiles};
use crate::systems::missiles::countermeasures::drop_countermeasure;
use crate::systems::motion::carrying::{carry_docked, settle_authority};
use crate::systems::motion::flight::FlightStep;
use crate::systems::motion::ground::move_over_ground;
use crate::systems::release::Releaser;
use crate::systems::shots::ending::ShotOutput;
use crate::systems::shots::sweep::Sweeper;
use crate::systems::turrets::animation::Animator;
use crate::systems::wrecks::clear_wrecks;
use crate::systems::{collisions, firing, missiles, projectiles, transit, turrets};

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
    /// The BVH over those spheres is brought up to date. Plain shots do not use it.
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
    hits: Vec<PendingHit>,
    releases: Vec<Detonation>,
    collisions: Collisions,
    buffers: Vec<CommandBuffer>,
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
        let (tick, step) = self.state.sim.spans(self.state.sim.tick);
        self.last_spans = (tick, step);
        // A step may be several ticks long. It runs in the first, and only turrets move in the rest.
        let is_step = tick.start == step.start;
        for phase in Phase::ALL {
            match phase {
                Phase::Script => self.run_script(&tick),
                Phase::Flight if is_step => self.fly(step),
                Phase::Gates if is_step => self.run_gates(step),
                Phase::Index => self.index(),
                Phase::Tree => self.space.update_bvhs(&self.state.sim.teams),
                Phase::Collisions if is_step => self.collide(tick, step),
                Phase::Turrets => self.turn_turrets(tick, step),
                Phase::Guns if is_step => self.fire_guns(tick, step),
                Phase::Missiles if is_step => self.guide_missiles(tick, step),
                Phase::Shots if is_step => self.sweep_shots(tick, step),
                Phase::Orders if is_step => self.run_orders(tick, step),
                Phase::Wrecks => clear_wrecks(&mut self.state.sim, tick.end, &self.catalog),
                Phase::Events => self.state.sim.events.publish(&tick, &mut self.scratch.event_order, &mut self.events),
                _ => {}
            }
            after(phase);
        }
        self.state.sim.tick += 1;
        &self.events
    }

    fn fly(&mut self, step: Span) {
        let flight =
            FlightStep { catalog: &self.catalog, rules: &self.state.sim.rules, handlings: &self.handlings, step };
        let (ships, threads) = (&mut self.state.sim.ships, self.execution.threads);
        for_each_pair(threads, &mut ships.bodies, &mut ships.hulls, |slot, body, hull| {
            flight.run(body, hull, &ships.pilots[slot])
        });
        move_over_ground(&mut self.state.sim, &self.catalog, &step, threads);
        missiles::flight::fly(&mut self.state.sim.missiles, &step, &self.catalog, &self.state.sim.rules, threads);
    }

    fn run_gates(&mut self, step: Span) {
        let threads = self.execution.threads;
        transit::step::run(&mut self.state.sim, &mut self.state.gates, &self.catalog, step, threads);
        if self.state.script.is_empty() {
            self.state.gates.landmarks.clear();
        }
        if any(threads, &self.state.sim.ships.bodies, |body| {
            body.dock.is_some() || !body.systems.flight || body.has_authority
        }) {
            carry_docked(&mut self.state.sim.ships.bodies);
            settle_authority(&mut self.state.sim, step.end);
        }
    }

    fn index(&mut self) {
        self.space.index(
            &self.state.sim.ships.bodies,
            &self.state.sim.missiles.slots,
            &self.catalog,
            self.execution.threads,
        );
    }

    fn collide(&mut self, tick: Span, step: Span) {
        let Scratch { collisions, hits, .. } = &mut self.scratch;
        collisions::detect(&view!(self, tick, step), collisions);
        bounce(&mut self.state.sim, collisions, &step, &self.catalog, hits);
        collisions.involved().for_each(|slot| self.space.reindex(&self.state.sim.ships.bodies[slot], &self.catalog));
        if collisions.found_a_heap() {
            self.space.ships.wear_out();
        }
    }

    fn turn_turrets(&mut self, tick: Span, step: Span) {
        let (view, pilots) = (view!(self, tick, step), &self.state.sim.ships.pilots);
        let claims = &mut self.scratch.claims;
        claims.resize_with(claims.len().max(view.missiles.len()), AtomicU32::default);
        for_each(view.threads, SHIPS_A_JOB, &mut self.state.sim.ships.arms, |slot, arms| {
            turrets::step(&view, pilots, slot, arms);
            turrets::claim_missiles(&view, arms, claims);
        });
        for (missile, claims) in self.state.sim.missiles.slots.iter_mut().zip(claims) {
            missile.iter_mut().for_each(|missile| missile.claims = std::mem::take(claims.get_mut()));
        }

        let animator = Animator { catalog: &self.catalog, rules: &self.state.sim.rules, tick, step };
        let ships = &mut self.state.sim.ships;
        for_each_pair(self.execution.threads, &mut ships.hulls, &mut ships.arms, |slot, hull, arms| {
            let body = &ships.bodies[slot];
            if !hull.parts.is_empty() && body.life != Life::Vacant {
                animator.run(&self.catalog[body.kind], &ships.pilots[slot], hull, arms);
            }
        });
    }

    fn fire_guns(&mut self, tick: Span, step: Span) {
        let view = view!(self, tick, step);
        let mut out = Output {
            missiles_in_flight: self.state.sim.missiles.len(),
            shots: &mut self.state.shots,
            events: &mut self.state.sim.events,
            projectiles: &mut self.state.projectiles,
            novas: &mut self.state.novas,
            next_id: &mut self.state.sim.next_id,
            hits: &mut self.scratch.hits,
            launched: &mut self.scratch.launched,
            dropped: &mut self.scratch.dropped,
        };
        let (pilots, arms) = (&mut self.state.sim.ships.pilots, &mut self.state.sim.ships.arms);
        firing::run(&view, pilots, arms, &mut self.scratch.buffers, &mut out);
    }

    fn guide_missiles(&mut self, tick: Span, step: Span) {
        let Scratch { verdicts, hits, releases, dropped, .. } = &mut self.scratch;
        judge(&view!(self, tick, step), &self.state.sim.missiles, verdicts, hits, releases);
        projectiles::run(&view!(self, tick, step), &mut self.state.projectiles, hits, &mut self.state.sim.events);
        settle_missiles(&mut self.state.sim, verdicts, &step, &self.catalog);
        dropped.drain(..).for_each(|slot| drop_countermeasure(&mut self.state.sim, slot, step.end, &self.catalog));
    }

    fn sweep_shots(&mut self, tick: Span, step: Span) {
        let Scratch { sweeper, hits, releases, launched, .. } = &mut self.scratch;
        let (view, shots, events) = (view!(self, tick, step), &mut self.state.shots, &mut self.state.sim.events);
        sweeper.sweep(&view, shots, &mut ShotOutput { hits, releases, events });
        let (missiles_in_flight, next_id) = (self.state.sim.missiles.len(), &mut self.state.sim.next_id);
        let waves = &mut self.state.sim.missiles.waves;
        let mut releaser = Releaser { shots, launched, missiles_in_flight, waves, next_id, events };
        releases.drain(..).for_each(|detonation| releaser.release(&view, &detonation));
        apply_hits(&mut self.state.sim, hits, &step, &self.catalog);
        // Only now, so that no new missile takes the slot, and with it the strikes, of one that ended in this step.
        launched.drain(..).for_each(|missile| self.state.sim.missiles.add(missile));
    }

    fn run_orders(&mut self, tick: Span, step: Span) {
        let (view, arms) = (view!(self, tick, step), &self.state.sim.ships.arms);
        let (pilots, drives) = (&mut self.state.sim.ships.pilots, &mut self.state.sim.ships.drives);
        ai::run(&view, arms, pilots, drives, &mut self.state.minds);
        if !any(view.threads, &self.state.sim.ships.pilots, |pilot| pilot.ended.is_some()) {
            return;
        }
        for (pilot, body) in self.state.sim.ships.pilots.iter_mut().zip(&self.state.sim.ships.bodies) {
            if let Some(order) = pilot.ended.take() {
                self.state.sim.events.post(tick.end, EventKind::OrderEnded { ship: body.id, order });
            }
        }
    }
}

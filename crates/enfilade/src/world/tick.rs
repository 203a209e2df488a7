//! The phases of a tick, in order.

use super::state::State;
use super::{World, view};
use crate::ai;
use crate::ai::AiColumns;
use crate::base::{ShipId, Span, Time};
use crate::protocol::{Event, EventKind, Order};
use crate::state::{Missile, Ships, Sim};
use crate::systems::collisions::{Collisions, bounce};
use crate::systems::effects::apply_hits;
use crate::systems::firing::{CommandBuffer, Output};
use crate::systems::hits::PendingHit;
use crate::systems::hits::detonation::Detonation;
use crate::systems::missiles::contact::{Verdict, judge, settle_missiles};
use crate::systems::missiles::countermeasures::drop_countermeasure;
use crate::systems::motion::carrying::{carry_docked, settle_authority};
use crate::systems::motion::{Motion, Rarities};
use crate::systems::release::Releaser;
use crate::systems::shots::ending::ShotOutput;
use crate::systems::shots::sweep::Sweeper;
use crate::systems::turrets::TurretBuffer;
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
    rarities: Rarities,
    rarities_by_job: Vec<Rarities>,
    turrets: Vec<TurretBuffer>,
    ended: Vec<Vec<(ShipId, Order)>>,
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
        self.ray_space.take();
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
        let (Sim { ships, rules, missiles, .. }, threads) = (&mut self.state.sim, self.execution.threads);
        let motion = Motion { catalog: &self.catalog, rules, handlings: &self.handlings, step };
        self.scratch.rarities = motion.run(ships, threads, &mut self.scratch.rarities_by_job);
        missiles::flight::fly(missiles, &step, &self.catalog, rules, threads);
    }

    fn run_gates(&mut self, step: Span) {
        let (State { sim, gates, script, .. }, rarities) = (&mut self.state, self.scratch.rarities);
        transit::step::run(sim, gates, &self.catalog, step, rarities.gate_orders);
        if script.is_empty() {
            gates.landmarks.clear();
        }
        if rarities.carried {
            carry_docked(&mut sim.ships);
            settle_authority(sim, step.end);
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
        let (view, buffers) = (view!(self, tick, step), &mut self.scratch.turrets);
        let columns = (&mut self.state.sim.ships.arms[..], &mut self.state.sim.ships.wakes[..]);
        self.state.sim.ships.disturbed.sort_unstable();
        turrets::run(&view, (&self.state.sim.ships.pilots, &self.state.sim.ships.disturbed), columns, buffers);
        let Sim { ships, rules, missiles, .. } = &mut self.state.sim;
        let animator = Animator { catalog: &self.catalog, rules, tick, step };
        turrets::commit(&animator, ships, missiles, self.execution.threads, buffers);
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
        let Ships { ref mut pilots, ref mut arms, ref mut wakes, .. } = self.state.sim.ships;
        firing::run(&view, pilots, arms, wakes, &mut self.scratch.buffers, &mut out);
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
        // Hits have changed which ships need repair.
        self.space.worn.take();
        let view = view!(self, tick, step);
        let Ships { ref mut pilots, ref mut arms, ref mut drives, ref mut wakes, .. } = self.state.sim.ships;
        ai::run(&view, AiColumns { pilots, arms, drives, wakes }, &mut self.state.minds, &mut self.scratch.ended);
        for (ship, order) in self.scratch.ended.iter_mut().flat_map(|ended| ended.drain(..)) {
            self.state.sim.events.post(tick.end, EventKind::OrderEnded { ship, order });
        }
    }
}

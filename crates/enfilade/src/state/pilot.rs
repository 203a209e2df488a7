//! A ship's controls, target and orders.

use std::ops::Range;

use glam::{DVec3, Vec3};

use super::orders::Stack;
use crate::base::{Span, Target, Time, WeaponId, clone_reusing};
use crate::defs::{ShipType, Skill, Station};
use crate::protocol::{Controls, Spawn};

#[derive(Debug)]
#[repr(C)]
pub(crate) struct Pilot {
    // What is read of every ship in every step comes first, to share cache lines.
    pub controls: Controls,
    pub stack: Stack,
    /// The step in which its order is next run.
    pub thinks_at: u64,
    pub skill: Skill,
    /// When a command holds the trigger.
    pub held: Range<Time>,
    pub wants_launch: bool,
    pub wants_countermeasure: bool,
    pub target: Option<Target>,
    pub armed: Option<WeaponId>,
    /// A missile is homing on the ship until then.
    pub warned_until: Time,
}
clone_reusing!(Pilot: stack, held);

impl Pilot {
    pub fn new(spawn: &Spawn, kind: &ShipType) -> Self {
        Self {
            thinks_at: 0,
            skill: spawn.skill,
            controls: Controls::default(),
            held: Time::ZERO..Time::ZERO,
            wants_launch: false,
            wants_countermeasure: false,
            target: spawn.order.target(),
            armed: kind.mounts.iter().find(|mount| mount.station == Station::Rack).map(|rack| rack.weapon),
            warned_until: Time::ZERO,
            stack: Stack::new(spawn.order),
        }
    }

    pub fn set_controls(&mut self, controls: Controls) {
        self.wants_launch |= controls.launch && !self.controls.launch;
        self.wants_countermeasure |= controls.countermeasure && !self.controls.countermeasure;
        self.controls = controls;
    }

    /// Lets go of the controls and takes up the target of an order that has just come to the top.
    pub fn begin_order(&mut self) {
        (self.controls, self.thinks_at) = (Controls::default(), 0);
        // Where a journey leads is nothing to aim at.
        let order = self.stack.top();
        self.target = order.target().filter(|_| !order.is_for_gates()).or(self.target);
    }

    /// Its pitch, yaw and roll inputs, once it has flown by its top order.
    pub fn steering(&self) -> Option<DVec3> {
        let Controls { pitch, yaw, roll, .. } = self.controls;
        (self.thinks_at > 0).then(|| Vec3::new(pitch, yaw, roll).as_dvec3())
    }

    pub fn hold_trigger(&mut self, from: Time, seconds: f64) {
        let start = if self.held.end >= from { self.held.start.min(from) } else { from };
        self.held = start..from.after(seconds).max(self.held.end);
    }

    /// The part of a span in which the trigger is held.
    pub fn trigger(&self, span: &Span) -> Range<Time> {
        if self.controls.fire {
            span.start..span.end
        } else {
            self.held.start.max(span.start)..self.held.end.min(span.end)
        }
    }

    pub fn wants_to_fire(&self, span: &Span) -> bool {
        !self.trigger(span).is_empty() || self.wants_launch || self.controls.nova
    }
}

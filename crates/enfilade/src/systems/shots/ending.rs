//! What becomes of a shot that strikes something, is set off, or runs out of life.

use super::fuses::Fuse;
use super::{LANES, Shots};
use crate::base::Target;
use crate::protocol::EventKind;
use crate::query::{Hit, View};
use crate::state::EventQueue;
use crate::systems::hits::detonation::Detonation;
use crate::systems::hits::{Payload, PendingHit};

/// Where the shot phase puts what comes of its shots.
pub(crate) struct ShotOutput<'a> {
    pub hits: &'a mut Vec<PendingHit>,
    pub releases: &'a mut Vec<Detonation>,
    pub events: &'a mut EventQueue,
}

impl ShotOutput<'_> {
    /// A shot that flies on keeps its wave and its submunitions.
    fn burst(&mut self, view: &View, detonation: Detonation, is_spent: bool) {
        let Detonation { payload, at, fraction, .. } = detonation;
        if let (Some(shot), Some(weapon)) = (payload.shot, payload.weapon) {
            self.events.post(view.step.moment(fraction), EventKind::ShotBurst { shot, weapon, at });
        }
        if is_spent { detonation.go_off(view, self.hits, self.releases) } else { detonation.list(view, self.hits) }
    }
}

impl Shots {
    pub(super) fn end(&mut self, view: &View, lane: usize, index: usize, spent: bool, out: &mut ShotOutput) {
        let detail = self.lanes[lane].details[index];
        if detail.bursts && !spent {
            let payload = Payload::new(*self.sources.get(detail.source), detail.id);
            out.burst(view, Detonation::on(view, payload, &Self::ray(view, &self.lanes[lane], index), 1.0), true);
        }
        self.notes.remove(&detail.id);
    }

    /// Strikes the thing touched, and any more that the shot pierces in this step. Returns whether it is spent.
    pub(super) fn strike(
        &mut self,
        view: &View,
        lane: usize,
        index: usize,
        mut hit: Hit,
        out: &mut ShotOutput,
    ) -> bool {
        let (ray, detail) = (Self::ray(view, &self.lanes[lane], index), self.lanes[lane].details[index]);
        let source = *self.sources.get(detail.source);
        let (weapon, payload) = (&view.catalog[source.weapon], Payload::new(source, detail.id));
        let pierce = weapon.def.pierce as usize;
        loop {
            let mut is_spent = pierce == 0 || !view.can_be_pierced(hit.object);
            if !is_spent {
                self.lanes[lane].note(index);
                let passed = &mut self.notes.entry(detail.id).or_default().passed;
                passed.push(view.bodies[hit.object as usize].id);
                is_spent = passed.len() > pierce;
            }
            if weapon.has_warhead() {
                let is_contact = lane < LANES || Fuse::of(view, self, &self.lanes[lane], index).is_contact(&hit);
                let body = view.bodies.get(hit.object as usize);
                let target = body.filter(|_| !is_contact).map(|body| Target::from(body.id));
                let direct = is_contact.then_some(hit);
                out.burst(
                    view,
                    Detonation { direct, target, ..Detonation::on(view, payload, &ray, hit.along) },
                    is_spent,
                );
            } else {
                out.hits.push(payload.along(view, &ray, hit));
            }
            if is_spent {
                return true;
            }
            let Some(next) = self.raycast(view, &self.lanes[lane], index) else { return false };
            hit = next;
        }
    }
}

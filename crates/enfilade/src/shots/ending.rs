//! What becomes of a shot that strikes something, is set off, or runs out of life.

use super::fuses::Fuse;
use super::{LANES, Shots};
use crate::effects::{Blow, Detonation, Strike};
use crate::events::Outbox;
use crate::space::ray::Touch;
use crate::world::View;
use crate::{EventKind, Target};

/// Where the shot phase puts what comes of its shots.
pub(crate) struct Fallout<'a> {
    pub strikes: &'a mut Vec<Strike>,
    pub releases: &'a mut Vec<Detonation>,
    pub outbox: &'a mut Outbox,
}

impl Fallout<'_> {
    /// A shot that flies on keeps its wave and its submunitions.
    fn burst(&mut self, view: &View, detonation: Detonation, is_spent: bool) {
        let Detonation { blow, at, share, .. } = detonation;
        if let (Some(shot), Some(weapon)) = (blow.shot, blow.weapon) {
            self.outbox.post(view.step.moment(share), EventKind::ShotBurst { shot, weapon, at });
        }
        if is_spent {
            detonation.go_off(view, self.strikes, self.releases)
        } else {
            detonation.list(view, self.strikes)
        }
    }
}

impl Shots {
    pub(super) fn end(&mut self, view: &View, lane: usize, index: usize, spent: bool, fallout: &mut Fallout) {
        let detail = self.lanes[lane].details[index];
        if detail.bursts && !spent {
            let blow = Blow::new(*self.sources.get(detail.source), detail.id);
            fallout.burst(view, Detonation::on(view, blow, &Self::ray(view, &self.lanes[lane], index), 1.0), true);
        }
        self.notes.remove(&detail.id);
    }

    /// Strikes the thing touched, and any more that the shot pierces in this step. Returns whether it is spent.
    pub(super) fn strike(
        &mut self,
        view: &View,
        lane: usize,
        index: usize,
        mut touch: Touch,
        fallout: &mut Fallout,
    ) -> bool {
        let (ray, detail) = (Self::ray(view, &self.lanes[lane], index), self.lanes[lane].details[index]);
        let source = *self.sources.get(detail.source);
        let (weapon, blow) = (&view.catalog[source.weapon], Blow::new(source, detail.id));
        let pierce = weapon.def.pierce as usize;
        loop {
            let mut is_spent = pierce == 0 || !view.can_be_pierced(touch.object);
            if !is_spent {
                self.lanes[lane].note(index);
                let passed = &mut self.notes.entry(detail.id).or_default().passed;
                passed.push(view.bodies[touch.object as usize].id);
                is_spent = passed.len() > pierce;
            }
            if weapon.has_warhead() {
                let is_contact = lane < LANES || Fuse::of(view, self, &self.lanes[lane], index).is_contact(&touch);
                let body = view.bodies.get(touch.object as usize);
                let target = body.filter(|_| !is_contact).map(|body| Target::from(body.id));
                let direct = is_contact.then_some(touch);
                fallout.burst(
                    view,
                    Detonation { direct, target, ..Detonation::on(view, blow, &ray, touch.along) },
                    is_spent,
                );
            } else {
                fallout.strikes.push(blow.along(view, &ray, touch));
            }
            if is_spent {
                return true;
            }
            let Some(next) = self.trace(view, &self.lanes[lane], index) else { return false };
            touch = next;
        }
    }
}

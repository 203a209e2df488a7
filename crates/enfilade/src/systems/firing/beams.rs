//! Beams are hitscan: cast from the muzzle through a point near the target, to full range or the first thing in the
//! way.

use glam::DVec3;

use super::discharge::Firing;
use super::{FireContext, Output};
use crate::base::{ShotId, math};
use crate::defs::{BeamDelivery, Delivery, Station};
use crate::protocol::EventKind;
use crate::query::Hit;
use crate::state::Burn;
use crate::systems::hits::Payload;
use crate::systems::hits::detonation::Detonation;

impl<Out> FireContext<'_, Out> {
    /// Turns a firing toward a point that is uniform in a sphere round its target.
    pub(crate) fn aim_beam(&self, firing: &mut Firing, beam: &BeamDelivery) {
        let Some(target) = firing.aim_target.and_then(|aim_target| self.view.sight(aim_target, firing.fraction)) else {
            return;
        };
        let offset = target.position - firing.muzzle.position;
        let distance = offset.length();
        let inaccuracy = match self.kind.mounts[firing.mount].station {
            Station::Aimed(turret) if self.arms.turrets[usize::from(turret)].on_target_since.is_some() => {
                self.kind.turrets[usize::from(turret)].def.inaccuracy
            }
            Station::Launcher(turret) => self.kind.turrets[usize::from(turret)].def.inaccuracy,
            _ if offset.dot(firing.muzzle.forward()) >= distance * beam.tolerance_cosine => 0.0,
            _ => return,
        };
        let error = firing.rng.keyed(0).in_ball() * ((inaccuracy + target.evasion) * distance / 1000.0);
        firing.muzzle.rotation = math::facing(offset + error, DVec3::Y);
    }
}

impl FireContext<'_, Output<'_>> {
    pub(crate) fn start_beam(&mut self, firing: &Firing, beam: &BeamDelivery, shot: ShotId) {
        // A mount that has been sped up burns each firing faster, so that none is cut short by the next.
        let until = firing.moment + beam.sustain.min(self.refire(firing.mount));
        if until == firing.moment {
            return self.cast_beam(firing, shot, 1.0);
        }
        let (rng, began) = (firing.rng, firing.moment);
        self.arms.guns[firing.mount].burn = Some(Burn { shot, rng, began, cast_to: began, until });
        self.sustain(firing.mount);
    }

    /// Casts as much of a sustained beam as falls in this step.
    pub(crate) fn sustain(&mut self, mount: usize) {
        let Some(burn) = self.arms.guns[mount].burn.take() else { return };
        let cast_to = burn.until.min(self.view.step.end);
        let firing = self.prepare_with(mount, burn.cast_to, burn.rng);
        if !self.hull.is_shown(self.kind.mounts[mount].part) {
            return;
        }
        if self.blocked_line(&firing).is_none() {
            self.cast_beam(
                &firing,
                burn.shot,
                (cast_to - burn.cast_to).seconds() / (burn.until - burn.began).seconds(),
            );
        }
        if cast_to < burn.until {
            (self.arms.guns[mount].burn, self.arms.has_unfinished) = (Some(Burn { cast_to, ..burn }), true);
        }
    }

    fn cast_beam(&mut self, firing: &Firing, first: ShotId, portion: f64) {
        let Delivery::Beam(beam) = firing.weapon.delivery else { return };
        let (view, by, weapon) = (self.view, self.body.shooter(Some(firing.mount as u16)), firing.weapon.id);
        for pellet in 0..firing.weapon.pattern.pellets {
            let shot = ShotId(first.0.wrapping_add(pellet));
            let (ray, ground) =
                view.ray_to_terrain(firing.muzzle.position, firing.pellet(pellet).0 * beam.range, firing.fraction);
            let length = beam.range * ground.unwrap_or(1.0);
            let (payload, earlier) =
                (Payload { portion, ..Payload::new(self.source(firing), shot) }, self.out.hits.len());
            let mut end: Option<Hit> = None;
            for _ in 0..=firing.weapon.def.pierce {
                let is_further = |object: usize, last: Hit| {
                    view.intersect(object, &view.space.spheres[object], &ray, || true)
                        .is_some_and(|hit| last.is_before(&hit))
                };
                end = view.raycast(&ray, |object| {
                    view.can_strike(Some(&by), weapon, object) && end.is_none_or(|last| is_further(object, last))
                });
                let Some(hit) = end else { break };
                let payload = payload.scaled(beam.strength_at(hit.along * length));
                Detonation { direct: end, ..Detonation::on(view, payload, &ray, hit.along) }.list(view, self.out.hits);
                if !view.can_be_pierced(hit.object) {
                    break;
                }
            }
            if end.is_none() && ground.is_some() {
                Detonation::on(view, payload.scaled(beam.strength_at(length)), &ray, 1.0).list(view, self.out.hits);
            }
            self.out.hits[earlier..].iter_mut().for_each(|strike| strike.moment = firing.moment);
            let (from, to) = (ray.start, ray.start + ray.travel * end.map_or(1.0, |hit| hit.along));
            let event =
                EventKind::Beam { by, weapon, shot, from, to, struck: end.is_some() || ground.is_some(), charge: 1.0 };
            self.out.events.post(firing.moment, event);
        }
    }
}

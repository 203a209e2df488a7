//! Novas: guns that charge while the trigger is held, and strike everything in line when it is let go.

use std::ops::Range;

use glam::DVec3;

use super::discharge::Firing;
use super::{Act, CommandBuffer, FireContext, Output, Pool};
use crate::base::math::{box_crossing, sphere_crossing};
use crate::base::{Path, ShotId, Time};
use crate::defs::{Quadrant, WeaponKind};
use crate::protocol::{EventKind, Hold};
use crate::query::Hit;
use crate::systems::hits::Payload;

/// Seconds that a beam shows, and so counts against the rules' limit.
const LINGER: f64 = 0.8;

impl FireContext<'_, CommandBuffer> {
    pub(super) fn work_nova(&mut self, trigger: Range<Time>) {
        let step = &self.view.step;
        let is_nova = |mount: &u16| self.is_working_nova(usize::from(*mount));
        let mut leaders = self.kind.groups.iter().map(|group| group.leader);
        let (charging, held) = if self.pilot.controls.nova {
            (leaders.find(is_nova), step.start..step.end)
        } else if trigger.is_empty() || self.arms.full_guns {
            (None, step.start..step.start)
        } else {
            (leaders.nth(usize::from(self.arms.group)).filter(is_nova), trigger)
        };
        if let Some(mount) = charging {
            self.recharge_to(held.start);
            let (weapon, gun) = (self.weapon(usize::from(mount)), &mut self.arms.guns[usize::from(mount)]);
            let gain = (held.end - held.start).seconds() * self.body.power.factors().guns * gun.scale.fire_rate
                / weapon.def.charge_time;
            gun.hold = Some(Hold::Charging);
            self.arms.nova = Some((mount, (self.arms.nova_charge() + gain).min(1.0)));
        }
        if charging.is_none() || held.end < step.end {
            self.release_nova(if charging.is_some() { held.end } else { step.start });
        }
    }

    fn is_working_nova(&self, mount: usize) -> bool {
        self.weapon(mount).def.kind == WeaponKind::Nova && self.hull.is_shown(self.kind.mounts[mount].part)
    }

    fn release_nova(&mut self, moment: Time) {
        let Some((mount, charge)) = self.arms.nova.map(|(mount, charge)| (usize::from(mount), charge)) else { return };
        if *self.out.room(Pool::Novas) == 0 {
            self.arms.guns[mount].hold = Some(Hold::NoRoom);
            return;
        }
        self.recharge_to(moment);
        self.arms.nova = None;
        let firing = self.prepare(mount, moment);
        if !self.is_working_nova(mount) || charge < firing.weapon.def.least_charge - 1e-9 {
            return;
        }
        *self.out.room(Pool::Novas) -= 1;
        self.arms.guns[mount].hold = None;
        self.out.add(self.slot, Act::ReleaseNova { firing: firing.with(firing.weapon.id), charge });
    }
}

impl FireContext<'_, Output<'_>> {
    pub(super) fn loose_nova(&mut self, mut firing: Firing, charge: f64) {
        self.out.novas.push_back(firing.moment.after(LINGER));
        let shot = self.announce(&firing, DVec3::ZERO, true);
        // The beam runs along the ship's own line, wherever the muzzle is.
        firing.muzzle.position = self.body.pose_at(firing.fraction).position;
        self.cast_nova(&firing, shot, if charge > 1.0 - 1e-9 { 1.0 } else { charge });
    }

    pub(super) fn cast_nova(&mut self, firing: &Firing, shot: ShotId, charge: f64) {
        let (view, by) = (self.view, self.body.shooter(Some(firing.mount as u16)));
        let (ray, _) = view.ray_to_terrain(
            firing.muzzle.position,
            firing.muzzle.forward() * firing.weapon.range(),
            firing.fraction,
        );
        let payload = Payload::new(self.source(firing), shot).scaled(charge);
        let (condition, hits) = (self.body.stats.gun_condition, &mut *self.out.hits);
        let earlier = hits.len();
        view.space.ships.bvh.along(view.vectors, Path::line(ray.start, ray.travel), &mut |object| {
            let slot = object as usize;
            let (ship, pose) = (view.posed(slot), view.bodies[slot].pose_at(firing.fraction));
            let (start, travel) = (pose.to_inner(ray.start), pose.rotation.conjugate() * ray.travel);
            let Some((enter, _)) =
                sphere_crossing(start, travel, ship.kind.radius).filter(|_| view.is_fair_game(Some(&by), slot))
            else {
                return 1.0;
            };
            let mut strike = |along: f64, normal: Option<DVec3>, part: Option<u16>, payload: Payload| {
                let local = start + travel * along;
                let (quadrant, normal) =
                    (Quadrant::of(local, ship.kind.bounds.size()), normal.unwrap_or(local.normalize_or(DVec3::Y)));
                hits.push(payload.along(view, &ray, Hit { object, along, local, normal, quadrant, part }));
            };
            if ship.kind.is_struck_on_faces() {
                ship.crossed_parts(start, travel, |crossing, leaves| {
                    for _ in 0..if view.rules.nova_strikes_each_leaf { leaves } else { 1 } {
                        strike(crossing.fraction, Some(crossing.normal), Some(crossing.part), payload);
                    }
                });
            } else if ship.kind.is_sphere {
                strike(enter.max(0.0), None, None, payload.scaled(condition));
            } else if let Some((enter, _)) = box_crossing(start, travel, &ship.kind.bounds) {
                strike(enter, None, None, payload.scaled(condition));
            }
            1.0
        });
        let (from, to, struck) = (ray.start, ray.start + ray.travel, hits.len() > earlier);
        self.out
            .events
            .post(firing.moment, EventKind::Beam { by, weapon: firing.weapon.id, shot, from, to, struck, charge });
    }
}

//! What a warhead leaves behind it: a wave, or submunitions. Both start with the next step.

use glam::DVec3;

use super::hits::Source;
use super::missiles::Launcher;
use super::shots::{Departure, Shots};
use crate::base::math::FORWARD;
use crate::base::{Pose, Purpose, Rng, ShotId, Span, WeaponId, limits, math};
use crate::defs::{SplitDef, WeaponKind};
use crate::protocol::{EventKind, Shooter};
use crate::query::View;
use crate::state::{EventQueue, Missile, Wave};
use crate::systems::hits::detonation::Detonation;
use crate::systems::missiles::guidance::seek;

/// Where released things go.
pub(crate) struct Releaser<'a> {
    pub shots: &'a mut Shots,
    pub launched: &'a mut Vec<Missile>,
    pub missiles_in_flight: usize,
    pub waves: &'a mut Vec<Wave>,
    pub next_id: &'a mut ShotId,
    pub events: &'a mut EventQueue,
}

impl Releaser<'_> {
    pub fn release(&mut self, view: &View, detonation: &Detonation) {
        let payload = detonation.payload;
        let (Some(by), Some(weapon), Some(id)) = (payload.by, payload.weapon, payload.shot) else { return };
        let def = &view.catalog[weapon].def;
        if def.wave.is_some() && self.waves.len() < limits::WAVES {
            let (centre, began) = (detonation.at, view.step.end);
            self.waves.push(Wave { id, by, weapon, strength: payload.strength, centre, began });
        }
        if let Some(split) = &def.split {
            self.split(view, detonation, split, by, id);
        }
    }

    /// Those that the world has no room for are lost.
    fn split(&mut self, view: &View, detonation: &Detonation, split: &SplitDef, by: Shooter, parent: ShotId) {
        let (rules, weapon) = (view.rules, &view.catalog[WeaponId::of(&split.weapon)]);
        let Detonation { payload, at, velocity, mut target, .. } = *detonation;
        let is_shot = weapon.def.kind == WeaponKind::Gun;
        let room = match is_shot {
            true => rules.max_shots.saturating_sub(self.shots.len() as u32),
            false => rules.max_missiles.saturating_sub((self.missiles_in_flight + self.launched.len()) as u32),
        };
        let count = split.count.min(room);
        let (first, moment) = (self.next_id.take(count), view.step.moment(detonation.fraction));
        self.events.post(moment, EventKind::Split { by, parent, weapon: weapon.id, shot: first, count, at });

        // A mine was never aimed, so it throws them at what set it off.
        let tripper = target.filter(|_| payload.weapon.is_some_and(|parent| view.catalog[parent].def.mine));
        let tripper = tripper.and_then(|target| view.sight_ship(target, detonation.fraction, true));
        let heading = tripper.map_or(velocity, |tripper| tripper.position - at).normalize_or(FORWARD);
        let muzzle = Pose { position: at, rotation: math::facing(heading, DVec3::Y) };
        let next = View { step: Span::new(view.step.index + 1, rules.ticks_per_step, rules.tick_rate), ..*view };
        let mut rng = Rng::new(view.seed, u64::from(parent.0), moment, Purpose::Split);
        let (cosine, mut hint) = (libm::cos(split.spread.to_radians()), u32::MAX);
        for index in 0..count {
            let (id, direction) = (ShotId(first.0.wrapping_add(index)), muzzle.rotation * rng.in_cone(cosine));
            if is_shot {
                let source = Source { by: Some(by), weapon: weapon.id, strength: payload.strength };
                let velocity = direction * weapon.def.speed + velocity * weapon.inherit_velocity();
                let lifetime = weapon.def.lifetime * rng.between(weapon.def.shortest_life, 1.0);
                self.shots.add(
                    &next,
                    &Departure { id, source, position: at, velocity, birth: 0.0, lifetime },
                    &mut hint,
                );
                continue;
            }
            let launcher = Launcher { by, weapon, strength: payload.strength, muzzle, velocity, moment: view.step.end };
            let mut missile = launcher.launch(id, direction, target, &view.step);
            if index == 0 && target.is_none_or(|target| view.sight_ship(target, 1.0, weapon.def.sees_cloaked).is_none())
            {
                target = seek(&missile, view);
                missile.target = target;
            }
            self.launched.push(missile);
        }
    }
}

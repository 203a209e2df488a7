//! One firing of one mount. Every kind of weapon leaves every kind of mount through here.

use glam::DVec3;

use super::{Act, CommandBuffer, FireContext, Output, Pool};
use crate::base::{Facing, Pose, Purpose, Rng, ShotId, Time, arc_between, math};
use crate::defs::{Delivery, Station, Weapon};
use crate::protocol::{EventKind, Hold};
use crate::query::PosedHull;
use crate::state::AimTarget;
use crate::systems::aiming::{Gunner, WIDE_GATE};
use crate::systems::hits::Source;
use crate::systems::missiles::Launcher;
use crate::systems::shots::Departure;

/// A firing worked out in full, so that it can be judged before it is paid for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FiringOf<W> {
    pub mount: usize,
    pub moment: Time,
    /// The fraction of the step at which it happens.
    pub fraction: f64,
    /// In the world, and already turned by blind fire or a beam's aim.
    pub muzzle: Pose,
    pub weapon: W,
    pub aim_target: Option<AimTarget>,
    pub rng: Rng,
}

pub(crate) type Firing<'a> = FiringOf<&'a Weapon>;

impl<W> FiringOf<W> {
    /// The same firing with its weapon named another way.
    pub fn with<Other>(&self, weapon: Other) -> FiringOf<Other> {
        let Self { mount, moment, fraction, muzzle, aim_target, rng, .. } = *self;
        FiringOf { mount, moment, fraction, muzzle, weapon, aim_target, rng }
    }
}

impl Firing<'_> {
    /// The way that one pellet goes, and the fraction of its weapon's lifetime that it has.
    pub fn pellet(&self, index: u32) -> (DVec3, f64) {
        let (pattern, mut rng) = (&self.weapon.pattern, self.rng.keyed(u64::from(index) + 1));
        let mut direction = self.muzzle.forward();
        if pattern.spread_cosine < 1.0 {
            direction = self.muzzle.rotation * rng.in_cone(pattern.spread_cosine);
        }
        if pattern.scatter > 0.0 {
            direction = math::turn_by(rng.in_cube() * pattern.scatter) * direction;
        }
        (direction, rng.between(self.weapon.def.shortest_life, 1.0))
    }
}

impl<'a, Out> FireContext<'a, Out> {
    pub fn weapon(&self, mount: usize) -> &'a Weapon {
        &self.view.catalog[self.arms.guns[mount].weapon]
    }

    pub fn prepare(&self, mount: usize, moment: Time) -> Firing<'a> {
        self.prepare_with(mount, moment, self.view.rng(self.body.id, moment, Purpose::Shot).keyed(mount as u64))
    }

    pub fn prepare_with(&self, mount: usize, moment: Time, rng: Rng) -> Firing<'a> {
        let fraction = self.view.step.fraction(moment);
        let ship = PosedHull { moment: moment.min(self.view.tick.end), ..self.view.posed(self.slot) };
        let muzzle = self.body.pose_at(fraction).then(&ship.muzzle(mount));
        let aim_target = match self.kind.mounts[mount].station {
            Station::Aimed(turret) | Station::Launcher(turret) => self.arms.turrets[usize::from(turret)].aim_target,
            _ => self.pilot.target.map(AimTarget::Ship),
        };
        let mut firing = Firing { mount, moment, fraction, muzzle, weapon: self.weapon(mount), aim_target, rng };
        if self.body.has_facing && self.kind.mounts[mount].station.obeys_trigger() {
            self.lay_fixed_gun(&mut firing);
        }
        match &firing.weapon.delivery {
            Delivery::Shot(delivery) => {
                if let Some((other, _)) = delivery.mix.filter(|(_, fraction)| rng.keyed(0).chance(*fraction)) {
                    firing.weapon = &self.view.catalog[other];
                }
                self.aim_blind(&mut firing);
            }
            Delivery::Beam(beam) => self.aim_beam(&mut firing, beam),
            Delivery::Missile | Delivery::Nova | Delivery::Projectile => {}
        }
        firing
    }

    pub fn gunner(&self) -> Gunner<'a> {
        Gunner { view: self.view, body: self.body }
    }

    /// A body that turns by a facing cannot pitch, so its fixed guns are laid on any target within the fire gate.
    pub fn lay_fixed_gun(&self, firing: &mut Firing) {
        let Some((aim_target, target)) =
            firing.aim_target.and_then(|aim_target| Some((aim_target, self.view.sight(aim_target, firing.fraction)?)))
        else {
            return;
        };
        if matches!(firing.weapon.delivery, Delivery::Projectile) {
            return;
        }
        let (gun, muzzle) = (&self.arms.guns[firing.mount], firing.muzzle);
        let way = self.gunner().lay(gun, muzzle.position, aim_target, &target, 1.0).point - muzzle.position;
        if arc_between(Facing::direction_of(muzzle.forward()), Facing::direction_of(way)).abs() <= WIDE_GATE {
            firing.muzzle.rotation = math::facing(way, DVec3::Y);
        }
    }

    pub fn is_behind_terrain(&self, firing: &Firing) -> bool {
        let sighting = || firing.aim_target.and_then(|aim_target| self.view.sight(aim_target, firing.fraction));
        let gun = &self.arms.guns[firing.mount];
        self.view.catalog.terrain().is_some()
            && sighting().is_some_and(|target| self.gunner().is_behind_terrain(gun, firing.muzzle.position, &target))
    }

    pub fn shot_velocity(&self, firing: &Firing, direction: DVec3) -> DVec3 {
        let speed = firing.weapon.def.speed * self.arms.guns[firing.mount].scale.speed;
        direction * speed + self.body.velocity * firing.weapon.inherit_velocity()
    }

    pub fn source(&self, firing: &Firing) -> Source {
        let by = Some(self.body.shooter(Some(firing.mount as u16)));
        Source { by, weapon: firing.weapon.id, strength: self.arms.guns[firing.mount].scale.effects }
    }
}

impl FireContext<'_, CommandBuffer> {
    /// What keeps a firing from happening, its cost aside.
    pub fn obstruction(&mut self, firing: &Firing) -> Option<Hold> {
        let Weapon { delivery, pattern, .. } = firing.weapon;
        match delivery {
            _ if Pool::of(delivery).is_some_and(|pool| *self.out.room(pool) < pattern.pellets as usize) => {
                Some(Hold::NoRoom)
            }
            Delivery::Projectile => self.projectile_hold(firing).or_else(|| self.blocked_line(firing)),
            _ => self.blocked_line(firing),
        }
    }

    /// Goes ahead with a firing that nothing obstructs.
    pub fn commit(&mut self, firing: &Firing, heard: bool) {
        if let Some(pool) = Pool::of(&firing.weapon.delivery) {
            *self.out.room(pool) -= firing.weapon.pattern.pellets as usize;
        }
        self.out.add(self.slot, Act::Discharge { firing: firing.with(firing.weapon.id), heard });
    }
}

impl FireContext<'_, Output<'_>> {
    /// Posts the event of a firing, and returns the first of its ids.
    pub fn announce(&mut self, firing: &Firing, velocity: DVec3, heard: bool) -> ShotId {
        let shot = self.out.next_id.take(firing.weapon.pattern.pellets);
        let (by, weapon) = (self.body.shooter(Some(firing.mount as u16)), firing.weapon.id);
        self.out
            .events
            .post(firing.moment, EventKind::Fired { by, weapon, shot, muzzle: firing.muzzle, velocity, heard });
        self.arms.last_fired = self.arms.last_fired.max(firing.moment);
        if let Station::Aimed(turret) = self.kind.mounts[firing.mount].station {
            self.arms.turrets[usize::from(turret)].has_fired = true;
        }
        shot
    }

    pub fn discharge(&mut self, firing: &Firing, heard: bool) {
        if let Delivery::Projectile = firing.weapon.delivery {
            return self.throw(firing, heard);
        }
        let first = self.announce(firing, self.shot_velocity(firing, firing.pellet(0).0), heard);
        let source = self.source(firing);
        let pellets =
            (0..firing.weapon.pattern.pellets).map(|index| (ShotId(first.0.wrapping_add(index)), firing.pellet(index)));
        match firing.weapon.delivery {
            Delivery::Shot(_) => {
                for (id, (direction, life)) in pellets {
                    let (velocity, lifetime) =
                        (self.shot_velocity(firing, direction), life * firing.weapon.def.lifetime);
                    let shot = Departure {
                        id,
                        source,
                        position: firing.muzzle.position,
                        velocity,
                        birth: firing.fraction,
                        lifetime,
                    };
                    self.out.shots.add(self.view, &shot, &mut self.arms.guns[firing.mount].source_hint);
                }
            }
            Delivery::Missile => {
                let by = self.body.shooter(Some(firing.mount as u16));
                let (weapon, muzzle, moment) = (firing.weapon, firing.muzzle, firing.moment);
                let (strength, velocity) = (source.strength, self.body.velocity);
                let launcher = Launcher { by, weapon, strength, muzzle, velocity, moment };
                for (id, (direction, _)) in pellets {
                    let target = firing.aim_target.and_then(AimTarget::ship);
                    self.out.launched.push(launcher.launch(id, direction, target, &self.view.step));
                }
            }
            Delivery::Beam(beam) => self.start_beam(firing, &beam, first),
            Delivery::Nova => self.cast_nova(firing, first, 1.0),
            Delivery::Projectile => {}
        }
    }
}

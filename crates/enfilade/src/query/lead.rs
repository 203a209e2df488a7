//! Where to aim so that a shot meets a moving target.

use glam::DVec3;

use crate::base::math::nearest_fraction;
use crate::defs::{Catalog, Delivery, Rules, Weapon};
use crate::state::Gun;

/// A mine is worth laying this many of its fuse's radii from a target's course, since courses change.
const MINE_MISS: f64 = 1.5;

/// Something to aim at, at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub position: DVec3,
    pub velocity: DVec3,
    pub nose: DVec3,
    /// The radius of the whole ship or missile.
    pub radius: f64,
    /// The radius within which a shot is all but sure to hit what is aimed at.
    pub core: f64,
    pub evasion: f64,
    pub has_ecm: bool,
}

/// A weapon about to be aimed.
#[derive(Clone, Copy)]
pub(crate) struct Aimer<'a> {
    pub weapon: &'a Weapon,
    pub position: DVec3,
    pub velocity: DVec3,
    /// Scales the speed of its shots.
    pub speed_scale: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead {
    /// The point to aim at. If the target cannot be reached it is still the best way to face.
    pub point: DVec3,
    pub in_range: bool,
}

impl<'a> Aimer<'a> {
    pub fn new(gun: &Gun, catalog: &'a Catalog, position: DVec3, velocity: DVec3) -> Self {
        Self { weapon: &catalog[gun.weapon], position, velocity, speed_scale: gun.scale.speed }
    }

    /// `fraction` is how much of the full lead to take.
    #[inline]
    pub fn lead(&self, target: &Sighting, fraction: f64, rules: &Rules) -> Lead {
        let offset = target.position - self.position;
        if !matches!(self.weapon.delivery, Delivery::Shot(_)) {
            return Lead { point: target.position, in_range: offset.length() - target.core <= self.weapon.range() };
        }
        if self.weapon.def.mine {
            return Lead { point: target.position, in_range: self.is_in_the_path_of(target) };
        }
        let (speed, lifetime) = (self.weapon.def.speed * self.speed_scale, self.weapon.def.lifetime);
        let beyond = self.weapon.usage.beyond;
        let is_beside = beyond > 0.0 && offset.length() - target.core <= beyond;
        if !rules.true_lead {
            let time = offset.length() / speed;
            let point = target.position + target.nose * (target.velocity.length() * time * fraction);
            return Lead { point, in_range: time - beyond / speed <= lifetime };
        }
        let inherited = self.velocity * self.weapon.inherit_velocity();
        match intercept(offset, target.velocity - inherited, speed) {
            Some(time) => Lead {
                point: target.position + (target.velocity * fraction - inherited) * time,
                in_range: time - (target.core + beyond) / speed <= lifetime || is_beside,
            },
            None => Lead { point: target.position, in_range: is_beside },
        }
    }

    /// Whether a target that holds its course will soon pass a mine that is laid here.
    fn is_in_the_path_of(&self, target: &Sighting) -> bool {
        let start = target.position - self.position;
        let course = target.velocity.normalize_or_zero() * self.weapon.usage.reach;
        let nearest = start + course * nearest_fraction(start, course);
        nearest.length() <= self.weapon.range() + MINE_MISS * self.weapon.def.proximity + target.radius
    }
}

/// The earliest time at which something of this speed, leaving the origin now, can meet a moving point.
pub(crate) fn intercept(offset: DVec3, velocity: DVec3, speed: f64) -> Option<f64> {
    let (a, b, c) = (velocity.length_squared() - speed * speed, offset.dot(velocity), offset.length_squared());
    // This form of the quadratic's root holds when the two speeds are equal, and is the earlier when there are two.
    let divisor = (b * b - a * c).sqrt() - b;
    if c == 0.0 { Some(0.0) } else { (divisor > 0.0).then(|| c / divisor) }
}

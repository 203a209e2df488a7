//! A turret's quick test of a sphere, which rules out most of those that it cannot reach.

use glam::DVec3;

use super::TurretContext;
use crate::defs::Delivery;
use crate::query::{Aimer, Sighting, Sphere, View};

/// Radians allowed beyond the pitch limits, for a lead that is worked out from the pivot and not the muzzle.
const LEEWAY: f64 = 0.1;

pub(super) struct ReachFilter<'a> {
    view: &'a View<'a>,
    /// `None` where only the full solution can tell.
    aimer: Option<Aimer<'a>>,
    up: DVec3,
    /// The sines of the pitch limits.
    pitch: [f64; 2],
    /// Metres from the pivot to the muzzle.
    barrel: f64,
}

impl<'a> ReachFilter<'a> {
    pub fn new(context: &TurretContext<'a>) -> Self {
        let (def, weapon) = (&context.turret.def, context.weapon());
        let is_plain = def.secondary.is_none() && !matches!(weapon.delivery, Delivery::Projectile);
        let slack = LEEWAY + weapon.def.pitch_slack.to_radians();
        let sine = |angle: f64| libm::sin(angle.clamp(-std::f64::consts::FRAC_PI_2, std::f64::consts::FRAC_PI_2));
        Self {
            view: context.view,
            aimer: is_plain.then(|| {
                Aimer::new(context.gun(), context.view.catalog, context.frame.position, context.body.velocity)
            }),
            up: context.frame.rotation * DVec3::Y,
            pitch: [sine(def.pitch[0].to_radians() - slack), sine(def.pitch[1].to_radians() + slack)],
            barrel: context.turret.level_offset.length(),
        }
    }

    #[inline]
    pub fn may_reach(&self, sphere: &Sphere) -> bool {
        let Some(aimer) = &self.aimer else { return true };
        let (velocity, size) = (sphere.travel / self.view.step.seconds, sphere.radius + 2.0 * self.barrel);
        let target = Sighting {
            position: sphere.centre_at(1.0),
            velocity,
            nose: if self.view.rules.true_lead { DVec3::ZERO } else { velocity.normalize_or_zero() },
            radius: size,
            core: size,
            evasion: 0.0,
            has_ecm: false,
        };
        let lead = aimer.lead(&target, 1.0, self.view.rules);
        let way = lead.point - aimer.position;
        let (height, distance) = (way.dot(self.up), way.length());
        lead.in_range && height + size >= self.pitch[0] * distance && height - size <= self.pitch[1] * distance
    }
}

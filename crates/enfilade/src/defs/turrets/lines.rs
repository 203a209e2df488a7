//! A sample of the lines along which a turret can fire.

use glam::DVec3;

use super::turret::{Aim, Turret};
use crate::base::math::lerp;

/// Steps across each axis: 5° of yaw on a free turret.
const YAWS: u32 = 72;
const PITCHES: u32 = 18;

impl Turret {
    /// Each is a muzzle and a direction, in the ship's frame. The highest come first, as the likeliest to be clear.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        let spaced = |[from, to]: [f64; 2], steps: u32| {
            (0..=steps).map(move |step| lerp(to, from, f64::from(step) / f64::from(steps)).to_radians())
        };
        let yaws = self.def.yaw.filter(|[low, high]| low != high).unwrap_or([-180.0, 180.0]);
        let aims = spaced(self.def.pitch, PITCHES)
            .flat_map(move |pitch| spaced(yaws, YAWS).map(move |yaw| Aim { yaw, pitch }));
        let line =
            |aim: Aim| (self.rest.to_outer(aim.axes() * self.level_offset), self.rest.rotation * aim.direction());
        aims.map(line).filter(|&(_, way)| self.is_open(way))
    }
}

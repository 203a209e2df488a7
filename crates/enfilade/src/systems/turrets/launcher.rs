//! A missile turret's five states. It makes at most one change a tick.

use glam::DVec3;

use super::TurretContext;
use crate::base::{Path, Target};
use crate::defs::Aim;
use crate::protocol::{Hold, LauncherState};
use crate::query::{CAPITALS, FIGHTERS};
use crate::state::AimTarget;

/// Seconds that it spends empty, loading and closing, and waits before it searches again.
const EMPTY: f64 = 1.0;
const LOADING: f64 = 8.0;
const CLOSING: f64 = 3.0;
const SEARCH_AGAIN: f64 = 0.2;
/// As fractions of a target's distance: how far above or below it may be, how far aside before the turret turns, and
/// how far ahead it must be for a launch.
const LEVEL: f64 = 0.7;
const ASIDE: f64 = 0.1;
const AHEAD: f64 = 0.7;

impl TurretContext<'_> {
    /// Returns why it may not launch at its weapon's own rate.
    pub(super) fn work_launcher(&mut self) -> Option<Hold> {
        use LauncherState::*;
        let (now, mount) = (self.view.tick.start, self.turret.mounts.start);
        let is_due = self.state().timer <= now;
        let (launcher, is_ordered) = (self.state().launcher, self.state().ordered.is_some());
        let change = match launcher {
            Searching | Tracking if self.arms.guns[mount].stock == 0 => Some((Empty, EMPTY)),
            Searching if is_due || is_ordered => {
                self.state().aim_target = self.nearest_the_nose().map(AimTarget::Ship);
                self.follow_order();
                if self.state().aim_target.is_some() {
                    self.state().launcher = Tracking;
                }
                (self.state().aim_target.is_none() && self.view.rules.turrets_choose_by_threat)
                    .then_some((Searching, SEARCH_AGAIN))
            }
            Tracking => match self.track_level() {
                Some(hold) => return hold,
                None => Some((Searching, SEARCH_AGAIN)),
            },
            Empty if is_due => Some((Loading, LOADING)),
            Loading if is_due => Some((Closing, CLOSING)),
            Closing if is_due => {
                self.arms.guns[mount].stock = self.turret.def.magazine;
                Some((Searching, 0.0))
            }
            _ => None,
        };
        let state = self.state();
        if let Some((next, wait)) = change {
            (state.launcher, state.timer, state.aim_target) = (next, now.after(wait), None);
        }
        Some(match state.launcher {
            Searching => Hold::NoTarget,
            Tracking => Hold::Turning,
            Empty | Loading | Closing => Hold::Reloading,
        })
    }

    /// A target's direction in the turret's frame, if it is level and within a fraction of the lock range.
    fn bearing(&self, target: Target, fraction_of_range: f64) -> Option<DVec3> {
        let way = self.frame.to_inner(self.view.sight_ship(target, self.fraction, false)?.position);
        let distance = way.length();
        (distance <= self.weapon().usage.reach * fraction_of_range && way.y.abs() <= LEVEL * distance)
            .then(|| way.normalize_or_zero())
    }

    fn nose(&self) -> DVec3 {
        Aim { pitch: 0.0, ..self.swing.to }.direction()
    }

    fn nearest_the_nose(&self) -> Option<Target> {
        let (search, nose) = (self.search(), self.nose());
        let tags = search.tags & if self.weapon().def.siege { CAPITALS } else { FIGHTERS };
        let mut best: Option<(f64, u32)> = None;
        self.view.space.ships.bvh.along(
            self.view.vectors,
            Path { tags, ..Path::ball(search.point, search.range) },
            &mut |slot| {
                let target = Target::from(self.view.bodies[slot as usize].id);
                let rank = self
                    .bearing(target, 1.0)
                    .filter(|_| self.is_fair(AimTarget::Ship(target)))
                    .map(|way| (-way.dot(nose), slot));
                best = rank.filter(|rank| best.is_none_or(|best| *rank < best)).or(best);
                1.0
            },
        );
        best.map(|(_, slot)| self.view.bodies[slot as usize].id.into())
    }

    /// Turns after the target. Returns `None` if that is lost, and otherwise why the turret may not launch.
    fn track_level(&mut self) -> Option<Option<Hold>> {
        let is_ordered = self.follow_order();
        let AimTarget::Ship(target) =
            self.state().aim_target.filter(|&aim_target| is_ordered || self.is_fair(aim_target))?
        else {
            return None;
        };
        let (way, nose, aim) = (self.bearing(target, self.view.rules.missile_turret_hold)?, self.nose(), self.swing.to);
        if nose.cross(way).y.abs() > ASIDE || way.dot(nose) < 0.0 {
            let goal = self.turret.nearest_legal(Aim { pitch: aim.pitch, ..Aim::toward(way) }, aim.yaw, 0.0).0;
            self.swing_to(goal);
        }
        if way.dot(nose) <= AHEAD {
            return Some(Some(Hold::Turning));
        } else if self.view.rules.turrets_use_weapon_rate {
            return Some(None);
        }
        let (now, def) = (self.view.tick.start, &self.turret.def);
        if self.state().timer <= now {
            self.state().timer = now.after(def.launch_wait);
            if self.rng().chance(def.launch_chance) {
                let gun = &mut self.arms.guns[self.turret.mounts.start];
                (gun.stock, gun.cued) = (gun.stock - 1, gun.cued + 1);
                self.arms.has_unfinished = true;
            }
        }
        Some(Some(Hold::Refiring))
    }
}

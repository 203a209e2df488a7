//! The spectator's camera. It picks a ship that is in the thick of things, and films it with its enemy beyond.

use bevy::math::DVec3;
use bevy::platform::collections::HashMap;
use bevy_enfilade::enfilade::{Event, EventKind, Hold, Pose, Quarry, Relation, ShipId, Side};

use super::{above_ground, ease, looking};
use crate::scene::{Scene, Seen};

/// Seconds between cuts.
const TAKE: f64 = 7.0;
/// Seconds before cutting away from a ship that is not firing, if another is.
const DULL_TAKE: f64 = 2.5;
/// Seconds that the camera stays where a ship blew up.
const LINGER: f64 = 1.5;
/// Seconds for which a ship still counts as firing after its last shot.
const AFTERGLOW: f64 = 1.0;
/// The most ships that are weighed in a frame. A larger battle is sampled evenly.
const CANDIDATES: usize = 128;

#[derive(Default)]
pub struct Director {
    take: Option<Take>,
    /// When each candidate last fired.
    fired: HashMap<ShipId, f64>,
}

struct Take {
    subject: ShipId,
    capital: bool,
    foe: Option<ShipId>,
    began: f64,
    /// When the subject was last in the world.
    seen: f64,
    /// The way to the foe, eased.
    axis: DVec3,
    /// 1 to stand on the axis's right, or -1 on its left.
    side: f64,
    pose: Pose,
}

impl Director {
    /// A recording tells who is firing only by its events.
    pub fn hear(&mut self, event: &Event) {
        if let EventKind::Fired { by, .. } = event.kind {
            self.fired.insert(by.ship, event.time);
        }
    }

    /// The ship to film, and the place to film it from.
    pub fn film(&mut self, scene: &Scene, sun: DVec3, seconds: f64) -> Option<(ShipId, Pose)> {
        let now = scene.frame.time;
        self.fired.retain(|_, last| now - *last < AFTERGLOW);
        self.fired.extend(candidates(scene).filter(|ship| is_firing(scene, ship)).map(|ship| (ship.drawn.id, now)));
        if self.is_due_to_cut(scene) {
            self.take = self.cut(scene, sun);
        }
        let take = self.take.as_mut()?;
        if let Some(ship) = scene.ship(take.subject).filter(|ship| !ship.drawn.hidden) {
            let foe = take.foe.and_then(|foe| scene.ship(foe));
            let wanted = foe.map_or(take.axis, |foe| way_between(&ship, &foe));
            take.axis = take.axis.slerp(wanted, ease(seconds, 0.6)).normalize();
            take.seen = now;
            take.pose = take.frame(scene, &ship);
        }
        Some((take.subject, take.pose))
    }

    fn is_due_to_cut(&self, scene: &Scene) -> bool {
        let Some(take) = &self.take else { return true };
        let (now, is_dull) = (scene.frame.time, !self.fired.is_empty() && !self.fired.contains_key(&take.subject));
        match scene.ship(take.subject).filter(|ship| !ship.drawn.hidden) {
            Some(ship) => ship.is_alive() && now - take.began > if is_dull { DULL_TAKE } else { TAKE },
            None => now - take.seen > LINGER,
        }
    }

    fn cut(&self, scene: &Scene, sun: DVec3) -> Option<Take> {
        let scored = candidates(scene).map(|ship| (self.interest(scene, &ship), ship));
        let (_, ship) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let foe = foe_of(scene, &ship).or_else(|| nearest_hostile(scene, &ship));
        let axis = foe.map_or(ship.drawn.pose.forward(), |foe| way_between(&ship, &foe));
        Some(Take {
            subject: ship.drawn.id,
            capital: ship.kind.has_components(),
            foe: foe.map(|foe| foe.drawn.id),
            began: scene.frame.time,
            seen: scene.frame.time,
            axis,
            // The lit side.
            side: axis.cross(DVec3::Y).dot(sun).signum(),
            pose: Pose::IDENTITY,
        })
    }

    fn interest(&self, scene: &Scene, ship: &Seen) -> f64 {
        let weigh = |fact: bool, weight: f64| if fact { weight } else { 0.0 };
        let duel = foe_of(scene, ship).map_or(0.0, |foe| {
            // A foe that looks large, and one that is about to die.
            let size = foe.kind.radius / foe.drawn.pose.position.distance(ship.drawn.pose.position).max(1.0);
            (size * 25.0).min(1.5) + 1.0 - foe.drawn.armour.min()
        });
        let capital = ship.kind.has_components();
        let change = self.take.as_ref().map_or(weigh(capital, 1.5), |last| {
            weigh(last.subject != ship.drawn.id, 1.0) + weigh(last.capital != capital, 1.5)
        });
        weigh(self.fired.contains_key(&ship.drawn.id), 4.0) + duel + change
    }
}

impl Take {
    /// Over the subject's shoulder, drifting outward, with the subject low on one side and its foe on the other.
    fn frame(&self, scene: &Scene, ship: &Seen) -> Pose {
        let drift = ((self.seen - self.began) / TAKE).min(1.5);
        if ship.kind.def.unit.is_some() {
            return self.frame_unit(scene, ship, drift);
        }
        let boom = if self.capital { DVec3::new(0.8, 0.55, 2.0) } else { DVec3::new(1.5, 0.85, 3.6) };
        let boom = boom * DVec3::new(self.side * (1.0 + 0.35 * drift), 1.0, 1.0) * ship.kind.radius;
        let centre = ship.drawn.pose.position;
        let (way, length) = (looking(centre, self.axis).rotation * boom).normalize_and_length();
        let hit = scene.live.as_ref().and_then(|battle| battle.cast_ray(centre, way, length, Some(self.subject)));
        let hull = hit.filter(|hit| hit.part.is_some());
        let length = hull.map_or(length, |hit| (hit.distance * 0.9).max(ship.kind.radius));
        looking(centre + way * length, self.axis - way * 1.2)
    }

    /// From higher and farther back, to take in the ground between the two, and from over any hill that is behind it.
    fn frame_unit(&self, scene: &Scene, ship: &Seen, drift: f64) -> Pose {
        const LEAST_RADIUS: f64 = 4.0;
        let (centre, level) = (ship.drawn.pose.position, self.axis.with_y(0.0).normalize_or(DVec3::NEG_Z));
        let boom = DVec3::new(self.side * (1.9 + 0.7 * drift), 2.1, 5.2) * ship.kind.radius.max(LEAST_RADIUS);
        let boom = looking(centre, level).rotation * boom;
        let rise = |share: f64| (above_ground(scene, centre + boom * share).y - centre.y) / share;
        let boom = boom.with_y([0.5, 0.75, 1.0].map(rise).into_iter().fold(boom.y, f64::max));
        looking(centre + boom, self.axis * boom.length() * 1.1 - boom)
    }
}

fn candidates<'a>(scene: &'a Scene) -> impl Iterator<Item = Seen<'a>> {
    let ships = scene.frame.ships.iter().step_by(scene.frame.ships.len().div_ceil(CANDIDATES).max(1));
    ships
        .filter_map(|ship| scene.ship(ship.id))
        .filter(|ship| ship.is_alive() && !ship.drawn.hidden && ship.kind.is_combatant())
}

fn is_firing(scene: &Scene, ship: &Seen) -> bool {
    let mut mounts = scene.live.iter().flat_map(|battle| battle.holds(ship.drawn.id)).flatten();
    mounts.any(|(_, hold)| matches!(hold, None | Some(Hold::Refiring | Hold::Charging)))
}

/// The largest ship that it or its turrets aim at.
fn foe_of<'a>(scene: &'a Scene, ship: &Seen) -> Option<Seen<'a>> {
    let battle = scene.live.as_ref()?;
    let own = battle.ship(ship.drawn.id).ok()?.target;
    let turrets = battle.turrets(ship.drawn.id).into_iter().flatten();
    let quarries = turrets.filter_map(|turret| match turret.quarry? {
        Quarry::Ship(target) if ship.kind.has_components() || own.is_none() => Some(target),
        _ => None,
    });
    let foes = quarries.chain(own).filter_map(|target| scene.ship(target.ship));
    foes.max_by(|a, b| a.kind.radius.total_cmp(&b.kind.radius))
}

fn nearest_hostile<'a>(scene: &'a Scene, ship: &Seen) -> Option<Seen<'a>> {
    let hostile = |other: &Seen| match (&scene.live, ship.drawn.side, other.drawn.side) {
        (Some(battle), ..) => battle.relation(ship.drawn.team, other.drawn.team) == Relation::Hostile,
        (None, Side::Neutral, _) | (None, _, Side::Neutral) => false,
        (None, own, others) => own != others,
    };
    let distance = |other: &Seen| other.drawn.pose.position.distance_squared(ship.drawn.pose.position);
    candidates(scene).filter(hostile).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The way from a ship to its foe, kept off the vertical, where an upright camera would spin.
fn way_between(ship: &Seen, foe: &Seen) -> DVec3 {
    let way = (foe.drawn.pose.position - ship.drawn.pose.position).normalize_or_zero();
    let level = way.with_y(0.0).normalize_or(DVec3::NEG_Z);
    let rise = way.y.clamp(-0.8, 0.8);
    level * (1.0 - rise * rise).sqrt() + DVec3::Y * rise
}

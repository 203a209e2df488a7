//! The picture between two samples.

use enfilade::glam::{DVec3, FloatExt};
use enfilade::{
    Catalog, EventKind, Frame, MissileFrame, Pose, Quadrant, ShipFrame, ShipId, ShotFrame, ShotId, Side, WeaponKind,
};
use rustc_hash::FxHashMap;

use super::Sample;
use super::codec::flown;

/// What the events between two samples tell, that neither frame does.
#[derive(Default)]
pub(super) struct Between {
    /// When and where each shot or missile last touched something.
    touches: FxHashMap<ShotId, (f64, DVec3)>,
    removals: FxHashMap<ShipId, f64>,
    /// Shots that are in neither frame, as they left their muzzles, with the times of their birth and end.
    brief: Vec<(ShotFrame, f64, f64)>,
}

/// The shot or missile that an event may have ended, and where.
pub(crate) fn touch(event: &EventKind) -> Option<(ShotId, DVec3)> {
    match *event {
        EventKind::Hit { ref contact, .. } | EventKind::Glanced { ref contact, .. } => {
            Some((contact.shot?, contact.at))
        }
        EventKind::ShotBurst { shot, at, .. }
        | EventKind::Split { parent: shot, at, .. }
        | EventKind::MissileHit { shot, at, .. }
        | EventKind::MissileEnded { missile: shot, at, .. }
        | EventKind::CountermeasureEnded { countermeasure: shot, at, .. } => Some((shot, at)),
        _ => None,
    }
}

impl Between {
    pub fn note(&mut self, after: &Sample, catalog: &Catalog) {
        self.touches.clear();
        self.removals.clear();
        self.brief.clear();
        for event in &after.events {
            self.touches.extend(touch(&event.kind).map(|(shot, at)| (shot, (event.time, at))));
            if let EventKind::Removed { ship, .. } = event.kind {
                self.removals.insert(ship, event.time);
            }
        }
        for event in &after.events {
            let EventKind::Fired { by, weapon, shot: first, muzzle, velocity, .. } = event.kind else { continue };
            let gun = catalog.weapon(weapon).map(|gun| &gun.def).filter(|gun| gun.kind == WeaponKind::Gun);
            let Some(gun) = gun else { continue };
            let side = after.frame.ship(by.ship).map_or(Side::Neutral, |ship| ship.side);
            let pellets = (0..gun.pellets).map(|pellet| ShotId(first.0.wrapping_add(pellet)));
            for id in pellets.filter(|id| after.frame.shots.binary_search_by_key(id, |shot| shot.id).is_err()) {
                // The event gives only the first pellet's course.
                let (velocity, end) = match self.touches.get(&id) {
                    Some(&(end, _)) if id == first => (velocity, end),
                    Some(&(end, at)) => ((at - muzzle.position) / (end - event.time).max(1e-6), end),
                    None if id == first => (velocity, event.time + gun.lifetime),
                    None => continue,
                };
                let (position, velocity) = (muzzle.position, velocity.as_vec3());
                let shot = ShotFrame { id, weapon, side, player: by.player, position, velocity, age: 0.0 };
                self.brief.push((shot, event.time, end));
            }
        }
    }

    /// Whatever is not blended here stays as it is in the earlier frame.
    pub fn blend(&self, before: &Frame, after: &Frame, time: f64, frame: &mut Frame) {
        frame.clone_from(before);
        if time <= before.time || after.time <= before.time {
            return;
        }
        let (since, until) = (time - before.time, after.time - time);
        let moment = Moment { since, until, share: since / (since + until) };
        frame.time = time;
        // One that just ran out of time left no event, so it is given half of the interval.
        let is_left = |id| time < self.touches.get(&id).map_or((before.time + after.time) / 2.0, |(end, _)| *end);

        frame.ships.retain_mut(|ship| {
            let Some(next) = after.ship(ship.id) else {
                ship.pose.position += ship.velocity * since;
                return self.removals.get(&ship.id).is_some_and(|&removed| time < removed);
            };
            let parts = &mut frame.parts[ship.parts.start as usize..ship.parts.end as usize];
            for (part, next) in parts.iter_mut().zip(after.parts_of(next)) {
                part.pose = part.pose.blend(&next.pose, moment.share);
            }
            moment.ship(ship, next);
            true
        });

        frame.shots.clear();
        frame.shots.extend(paired(&before.shots, &after.shots, |shot| shot.id).filter_map(|pair| match pair {
            (Some(shot), Some(next)) => Some(moment.shot(shot, next)),
            (Some(shot), None) => is_left(shot.id).then(|| flown(shot, since)),
            (None, next) => Some(flown(next?, -until)).filter(|shot| shot.age >= 0.0),
        }));
        let brief = self.brief.iter().filter(|(_, born, end)| (*born..*end).contains(&time));
        frame.shots.extend(brief.map(|(shot, born, _)| flown(shot, time - born)));

        frame.missiles.clear();
        frame.missiles.extend(paired(&before.missiles, &after.missiles, |missile| missile.id).filter_map(|pair| {
            match pair {
                (Some(missile), Some(next)) => Some(moment.missile(missile, next)),
                (Some(missile), None) => is_left(missile.id).then(|| coasted(missile, since)),
                (None, next) => Some(coasted(next?, -until)).filter(|missile| missile.age >= 0.0),
            }
        }));
        moment.others(frame, after);
    }
}

/// Seconds from the earlier sample and to the later, and the share of the way between them.
struct Moment {
    since: f64,
    until: f64,
    share: f64,
}

impl Moment {
    fn mix(&self, figure: &mut f64, next: f64) {
        *figure = figure.lerp(next, self.share);
    }

    /// A curve that has both ends' velocities, so that a camera on it feels no corner. If the velocities do not
    /// explain the move, as in a tunnel, it is a straight line.
    fn path(&self, (from, start): (DVec3, DVec3), (to, end): (DVec3, DVec3)) -> DVec3 {
        let (seconds, travel, share) = (self.since + self.until, to - from, self.share);
        let (lead, trail) = (start * seconds - travel, end * seconds - travel);
        let is_flown = lead.length().max(trail.length()) < 0.5 * travel.length();
        let bend = if is_flown { (lead * (1.0 - share) - trail * share) * share * (1.0 - share) } else { DVec3::ZERO };
        from + travel * share + bend
    }

    fn ship(&self, ship: &mut ShipFrame, next: &ShipFrame) {
        // A hidden ship may be put anywhere, so there is no way between the two places.
        let position = match ship.hidden || next.hidden {
            true => ship.pose.position + ship.velocity * self.since,
            false => self.path((ship.pose.position, ship.velocity), (next.pose.position, next.velocity)),
        };
        ship.pose = Pose { position, ..ship.pose.blend(&next.pose, self.share) };
        ship.velocity = ship.velocity.lerp(next.velocity, self.share);
        self.mix(&mut ship.throttle, next.throttle);
        self.mix(&mut ship.cloak, next.cloak);
        self.mix(&mut ship.nova_charge, next.nova_charge);
        Quadrant::ALL.into_iter().for_each(|side| self.mix(&mut ship.shields[side], next.shields[side]));
        if let (Some(portal), Some(next)) = (&mut ship.portal, next.portal.filter(|_| ship.wreck.is_some())) {
            portal.point = portal.point.lerp(next.point, self.share);
        }
        if let Some(transit) = &mut ship.transit {
            transit.elapsed += self.since;
            if let Some(next) = next.transit.filter(|next| next.stage == transit.stage) {
                self.mix(&mut transit.progress, next.progress);
                transit.tunnel = transit.tunnel.blend(&next.tunnel, self.share);
            }
        }
    }

    fn shot(&self, shot: &ShotFrame, next: &ShotFrame) -> ShotFrame {
        let mut blended = flown(shot, self.since);
        if shot.velocity != next.velocity {
            let end = |shot: &ShotFrame| (shot.position, shot.velocity.as_dvec3());
            blended.position = self.path(end(shot), end(next));
            blended.velocity = shot.velocity.lerp(next.velocity, self.share as f32);
        }
        blended
    }

    fn missile(&self, missile: &MissileFrame, next: &MissileFrame) -> MissileFrame {
        let position = self.path((missile.pose.position, missile.velocity), (next.pose.position, next.velocity));
        MissileFrame {
            pose: Pose { position, ..missile.pose.blend(&next.pose, self.share) },
            velocity: missile.velocity.lerp(next.velocity, self.share),
            ..coasted(missile, self.since)
        }
    }

    fn others(&self, frame: &mut Frame, after: &Frame) {
        for (decoy, next) in matched(&mut frame.countermeasures, &after.countermeasures, |decoy| decoy.id) {
            (decoy.position, decoy.age) = (decoy.position.lerp(next.position, self.share), decoy.age + self.since);
        }
        for (wave, next) in matched(&mut frame.waves, &after.waves, |wave| wave.id) {
            self.mix(&mut wave.radius, next.radius);
            self.mix(&mut wave.progress, next.progress);
        }
        let key =
            |tunnel: &enfilade::TunnelFrame| (tunnel.owner, tunnel.stage as u8, std::mem::discriminant(&tunnel.kind));
        for (tunnel, next) in matched(&mut frame.tunnels, &after.tunnels, key) {
            tunnel.pose = tunnel.pose.blend(&next.pose, self.share);
            self.mix(&mut tunnel.extra_depth, next.extra_depth);
            self.mix(&mut tunnel.progress, next.progress);
        }
        frame.tunnels.iter_mut().for_each(|tunnel| tunnel.age += self.since);
    }
}

fn coasted(missile: &MissileFrame, seconds: f64) -> MissileFrame {
    let pose = Pose { position: missile.pose.position + missile.velocity * seconds, ..missile.pose };
    MissileFrame { pose, age: missile.age + seconds, ..*missile }
}

/// Goes through two lists that are in order of id, with each item beside its other self.
fn paired<'a, T>(
    before: &'a [T],
    after: &'a [T],
    id: impl Fn(&T) -> ShotId,
) -> impl Iterator<Item = (Option<&'a T>, Option<&'a T>)> {
    let (mut before, mut after) = (before.iter().peekable(), after.iter().peekable());
    std::iter::from_fn(move || {
        let least = before.peek().into_iter().chain(after.peek()).map(|item| id(item)).min()?;
        Some((before.next_if(|item| id(item) == least), after.next_if(|item| id(item) == least)))
    })
}

/// The items of a list in no order that are in a later one too.
fn matched<'a, T, K: std::hash::Hash + Eq>(
    items: &'a mut [T],
    later: &'a [T],
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = (&'a mut T, &'a T)> {
    let later: FxHashMap<_, _> = later.iter().map(|item| (key(item), item)).collect();
    items.iter_mut().filter_map(move |item| later.get(&key(item)).map(|&next| (item, next)))
}

//! Keeps a scene's shots in flight.
//!
//! A shot crosses its zone along a random line and expires as it leaves. One that ends is replaced by another of its
//! speed, so the count, the mix of speeds and the even spread through each zone all hold from tick to tick.

use std::collections::BTreeMap;

use enfilade::glam::DVec3;
use enfilade::{EventKind, LooseShot, ShotId, WeaponId, World};

use crate::Result;
use crate::random::Random;
use crate::recording::Segment;
use crate::scenes::{CENTRE, Ship, Stream, Zone};

pub const WEAPON: &str = "gun";
const WIDE_RADIUS: f64 = 1000.0;

#[derive(Clone, Copy)]
struct Shot {
    zone: Zone,
    from: DVec3,
    velocity: DVec3,
    first_tick: u64,
    /// It expires half way through this tick, where no rounding can move it to another.
    last_tick: u64,
    struck: Option<u32>,
    ended: bool,
}

pub struct Traffic {
    random: Random,
    /// Every shot so far, by id.
    shots: Vec<Shot>,
    /// The ids that expire in each tick.
    expiring: BTreeMap<u64, Vec<u32>>,
    in_flight: usize,
}

impl Traffic {
    pub fn new(streams: &[Stream], ships: &[Ship], world: &mut World) -> Result<Self> {
        let in_flight = streams.iter().map(|stream| stream.count).sum();
        let mut traffic = Self { random: Random::new(2), shots: Vec::new(), expiring: BTreeMap::new(), in_flight };
        for stream in streams {
            for _ in 0..stream.count {
                let speed = traffic.random.log_uniform(stream.speeds);
                traffic.fire(stream.zone, speed, true, ships, world)?;
            }
        }
        Ok(traffic)
    }

    /// Replaces the shots that ended in the last tick, and returns how many of them hit.
    pub fn top_up(&mut self, ships: &[Ship], world: &mut World) -> Result<usize> {
        let mut ended = Vec::new();
        for event in world.events() {
            let (EventKind::Hit { contact, .. } | EventKind::Glanced { contact, .. }) = &event.kind else { continue };
            let Some(ShotId(id)) = contact.shot else { continue };
            self.shots[id as usize].struck = Some(contact.ship.slot() as u32);
            ended.push(id);
        }
        let hits = ended.len();
        ended.extend(self.expiring.remove(&(world.ticks() - 1)).unwrap_or_default());
        for id in ended {
            let shot = self.shots[id as usize];
            if !std::mem::replace(&mut self.shots[id as usize].ended, true) {
                self.fire(shot.zone, shot.velocity.length(), false, ships, world)?;
            }
        }
        if world.shot_count() != self.in_flight {
            return Err(format!("the engine has {} shots, and not {}", world.shot_count(), self.in_flight).into());
        }
        Ok(hits)
    }

    /// Each shot's id, and its flight in the next tick.
    pub fn segments(&self, world: &World) -> impl Iterator<Item = (usize, Segment)> {
        let (tick, seconds) = (world.ticks(), 1.0 / f64::from(world.rules().tick_rate));
        self.shots.iter().enumerate().filter(|(_, shot)| !shot.ended).map(move |(id, shot)| {
            let from = shot.from + shot.velocity * (tick - shot.first_tick) as f64 * seconds;
            let (direction, speed) = shot.velocity.normalize_and_length();
            let length = speed * seconds * if tick == shot.last_tick { 0.5 } else { 1.0 };
            (id, Segment { from: from.as_vec3(), direction: direction.as_vec3(), length: length as f32 })
        })
    }

    /// The ship that a shot has struck.
    pub fn struck(&self, id: usize) -> Option<u32> {
        self.shots[id].struck
    }

    fn fire(&mut self, zone: Zone, speed: f64, under_way: bool, ships: &[Ship], world: &mut World) -> Result<()> {
        let ship = &ships[self.random.index(ships.len())];
        let (from, direction, length) = crossing(zone, ship.half_size(), under_way, &mut self.random);
        let tick_rate = f64::from(world.rules().tick_rate);
        let whole_ticks = (length / speed * tick_rate) as u64;
        let shot = Shot {
            zone,
            from: ship.position + ship.velocity * world.time() + ship.rotation * from,
            velocity: ship.rotation * direction * speed,
            first_tick: world.ticks(),
            last_tick: world.ticks() + whole_ticks,
            struck: None,
            ended: false,
        };
        let ShotId(id) = world.spawn_shot(LooseShot {
            weapon: WeaponId::of(WEAPON),
            owner: None,
            position: CENTRE + shot.from,
            velocity: shot.velocity,
            lifetime: Some((whole_ticks as f64 + 0.5) / tick_rate),
        })?;
        if id as usize != self.shots.len() {
            return Err("the engine no longer numbers its shots from 0".into());
        }
        self.expiring.entry(shot.last_tick).or_default().push(id);
        self.shots.push(shot);
        Ok(())
    }
}

/// The start, direction and length of a random line through a zone, in its ship's frame. One that is `under_way`
/// starts at a point uniform in the zone; any other starts at the edge.
fn crossing(zone: Zone, half_size: DVec3, under_way: bool, random: &mut Random) -> (DVec3, DVec3, f64) {
    let radius = if zone == Zone::Wide { WIDE_RADIUS } else { half_size.length() };
    loop {
        let direction = random.direction();
        let middle = random.in_disc(direction) * radius;
        let (enter, leave) = match zone {
            Zone::Wide => {
                let half = (radius * radius - middle.length_squared()).sqrt();
                (-half, half)
            }
            Zone::Close => {
                let (low, high) = ((-half_size - middle) / direction, (half_size - middle) / direction);
                (low.min(high).max_element(), low.max(high).min_element())
            }
        };
        let start = if under_way { (random.share() * 2.0 - 1.0) * radius } else { enter };
        if (enter..leave).contains(&start) {
            return (middle + direction * start, direction, leave - start);
        }
    }
}

//! The scenes: where the ships are, and what is fired among them.

pub mod capitals;

use clap::ValueEnum;
use enfilade::glam::{DQuat, DVec3};
use enfilade::math::facing;

use crate::random::Random;

/// Far enough from the origin that `f32` could not hold a position.
pub const CENTRE: DVec3 = DVec3::new(6e6, 0.0, 8e6);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SceneName {
    /// 40 ships and 1,000 shots in one ball of radius 1.2 km
    Skirmish,
    /// 2,000 ships and 100,000 shots in 20 such balls
    Fleet,
    /// 2,000 ships and 100,000 shots in one ball of 1.5 km
    Furball,
    /// 20,000 ships and 1,000,000 shots in 200 balls of 1.2 km
    Armada,
    /// 2,000 ships of 3 m to 1 km, and 100,000 shots of 0.1 to 20 km/s, in 20 balls of 3 km
    Mixed,
    /// 20 hulls of 20,000 triangles with 50 turning turrets each, and 50,000 shots
    Siege,
    /// 10,000 casts of 300 km among 2,000 ships
    Beams,
    /// The whole tick of a live fight of 2,000 ships, beside Rapier just moving them and casting their shots
    Battle,
    /// How the cost grows when turrets and targets both double; it has no peers
    Turrets,
    /// The whole tick while 1,000 ships warp at once, beside the same ships flying; it has no peers
    Warps,
    /// Likewise while they queue through 100 open tunnels
    Gates,
    /// The whole tick of 10,000 surface units over hills, with their shells and missiles; it has no peers
    Surface,
    /// A save and a restore of 200 ships and 5,000 shots, beside their tick and a clone of them as Rapier's bodies
    Rollback,
    /// 100,000 shots with proximity fuses, beside as many plain ones, among the ships of four scenes; it has no peers
    Fused,
    /// Likewise 10,000 mines
    Mines,
}

#[derive(Clone, Copy)]
pub enum Hull {
    /// Of this radius.
    Sphere(f64),
    /// One of the capital ships' models.
    Capital(usize),
}

/// A drifting ship, placed from the scene's centre.
#[derive(Clone, Copy)]
pub struct Ship {
    pub hull: Hull,
    pub position: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
}

/// The space about a ship that a shot crosses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zone {
    /// Within 1 km.
    Wide,
    /// The box that holds its hull.
    Close,
}

/// Shots that are kept in flight.
#[derive(Clone, Copy)]
pub struct Stream {
    pub count: usize,
    pub zone: Zone,
    /// Metres a second, log-uniform between these.
    pub speeds: [f64; 2],
}

#[derive(Clone)]
pub enum Fire {
    Shots(Vec<Stream>),
    /// Each tick, this many beams, each from one ship toward another.
    Beams {
        count: usize,
        range: f64,
    },
}

#[derive(Clone)]
pub struct Scene {
    pub name: &'static str,
    pub ships: Vec<Ship>,
    pub fire: Fire,
    /// Neither ships nor turrets move.
    pub still: bool,
    /// How many ticks are timed.
    pub ticks: u32,
}

impl SceneName {
    /// `None` for the one that is not a contest with peers.
    pub fn scene(self) -> Option<Scene> {
        let scene = |name, ships, fire, ticks| Scene { name, ships, fire, still: false, ticks };
        let wide = |count, speeds| Fire::Shots(vec![Stream { count, zone: Zone::Wide, speeds }]);
        let fighter = |_: &mut Random| (Hull::Sphere(10.0), 150.0);
        let plain = |count| wide(count, [1000.0; 2]);
        Some(match self {
            Self::Skirmish => scene("skirmish", balls(1, 40, 1200.0, fighter), plain(1000), 1001),
            Self::Fleet => scene("fleet", balls(20, 100, 1200.0, fighter), plain(100_000), 25),
            Self::Furball => scene("furball", balls(1, 2000, 1500.0, fighter), plain(100_000), 25),
            Self::Armada => scene("armada", balls(200, 100, 1200.0, fighter), plain(1_000_000), 7),
            Self::Mixed => scene("mixed", balls(20, 100, 3000.0, any_size), wide(100_000, [100.0, 20_000.0]), 25),
            Self::Siege => {
                let stream = |zone| Stream { count: 25_000, zone, speeds: [7.0 * 60.0; 2] };
                scene("siege", capitals::fleet(), Fire::Shots(vec![stream(Zone::Wide), stream(Zone::Close)]), 25)
            }
            Self::Beams => {
                let cruiser = |random: &mut Random| (Hull::Sphere(random.log_uniform([50.0, 500.0])), 30.0);
                scene("beams", balls(1, 2000, 150_000.0, cruiser), Fire::Beams { count: 10_000, range: 300_000.0 }, 41)
            }
            Self::Battle
            | Self::Turrets
            | Self::Warps
            | Self::Gates
            | Self::Surface
            | Self::Rollback
            | Self::Fused
            | Self::Mines => {
                return None;
            }
        })
    }
}

impl Scene {
    /// How many shots or beams each tick has.
    pub fn casts(&self) -> usize {
        match &self.fire {
            Fire::Shots(streams) => streams.iter().map(|stream| stream.count).sum(),
            Fire::Beams { count, .. } => *count,
        }
    }

    /// The scene in which hits are compared. Nearly all of a scene's own shots miss, so it has close ones as well.
    pub fn held_still(&self) -> Self {
        let mut still = Self { still: true, ticks: (self.ticks / 8).max(2), ..self.clone() };
        still.ships.iter_mut().for_each(|ship| ship.velocity = DVec3::ZERO);
        if let Fire::Shots(streams) = &mut still.fire {
            streams.push(Stream { count: (self.casts() / 20).max(100), zone: Zone::Close, ..streams[0] });
        }
        still
    }
}

fn any_size(random: &mut Random) -> (Hull, f64) {
    let (radii, speed) = if random.share() < 0.95 { ([3.0, 20.0], 150.0) } else { ([20.0, 1000.0], 30.0) };
    (Hull::Sphere(random.log_uniform(radii)), speed)
}

/// Balls of ships on a cubic lattice, five radii apart. `draw` gives each ship its hull and speed.
fn balls(count: usize, ships_each: usize, radius: f64, draw: impl Fn(&mut Random) -> (Hull, f64)) -> Vec<Ship> {
    let side = (1..).find(|side| side * side * side >= count).unwrap_or(1);
    let mut random = Random::new(1);
    let place = |index: usize| {
        let ball = index / ships_each;
        let cell = DVec3::from([ball % side, ball / side % side, ball / side / side].map(|cell| cell as f64));
        let centre = (cell - (side - 1) as f64 / 2.0) * 5.0 * radius;
        let (hull, speed) = draw(&mut random);
        Ship::drifting(hull, centre + random.in_ball() * radius, speed, &mut random)
    };
    (0..count * ships_each).map(place).collect()
}

impl Ship {
    fn drifting(hull: Hull, position: DVec3, speed: f64, random: &mut Random) -> Self {
        let heading = random.direction();
        Self { hull, position, rotation: facing(heading, random.direction()), velocity: heading * speed }
    }

    /// Half the width, height and length of the box that holds its hull.
    pub fn half_size(&self) -> DVec3 {
        match self.hull {
            Hull::Sphere(radius) => DVec3::splat(radius),
            Hull::Capital(_) => capitals::HALF_SIZE,
        }
    }
}

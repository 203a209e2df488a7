//! The fast sweep finds exactly the hits that trying every shot against every ship does.
//!
//! The arithmetic here is the textbook's, and shares nothing with the engine's.

use std::collections::BTreeMap;

use enfilade::glam::{DVec3, Vec3};
use enfilade::{
    Catalog, Command, EventKind, LooseShot, Mesh, ModelDef, Order, PartDef, Pose, Rules, ShapeDef, ShipDef, ShipId,
    ShotId, Spawn, Systems, WeaponDef, World,
};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A power of two, so that a whole number of metres a second is exact in the engine's fixed point.
const TICK_RATE: u32 = 64;
const TICKS: u32 = 48;

#[derive(Clone, Debug)]
struct Hull {
    radius: f64,
    /// Loose triangles within the unit cube, or none for a sphere.
    triangles: Vec<[DVec3; 3]>,
    at: DVec3,
    velocity: DVec3,
    arrives: u32,
    /// When it is teleported, and where to.
    jump: (u32, DVec3),
    leaves: u32,
}

#[derive(Clone, Debug)]
struct Shot {
    /// The hull that it is aimed near, and how far off its middle in radii.
    aim: (usize, DVec3),
    velocity: DVec3,
    fired: u32,
    ticks: u32,
    reach: bool,
}

fn vector(size: f64) -> impl Strategy<Value = DVec3> {
    proptest::array::uniform3(-size..size).prop_map(DVec3::from)
}

/// Its size is log-uniform, up to two to this power.
fn scaled_vector(octaves: f64) -> impl Strategy<Value = DVec3> {
    (vector(1.0), 0.0..octaves).prop_map(|(way, octave)| (way * libm::exp2(octave)).round())
}

fn hull() -> impl Strategy<Value = Hull> {
    let radius = prop_oneof![20 => -1.0..7.0, 4 => 7.0..11.0, 1 => 11.0..16.0].prop_map(libm::exp2);
    let triangles =
        prop_oneof![3 => Just(Vec::new()), 1 => prop::collection::vec(proptest::array::uniform3(vector(1.0)), 1..40)];
    let life = (prop_oneof![Just(0), 0..TICKS], (0..4 * TICKS, scaled_vector(12.0)), TICKS / 2..4 * TICKS);
    (radius, triangles, scaled_vector(18.0), scaled_vector(13.0), life).prop_map(
        |(radius, triangles, at, velocity, (arrives, jump, leaves))| Hull {
            radius,
            triangles,
            at,
            velocity,
            arrives,
            jump,
            leaves,
        },
    )
}

fn shot() -> impl Strategy<Value = Shot> {
    ((0..1000usize, vector(1.3)), scaled_vector(16.5), 0..TICKS, 1..TICKS, prop::bool::weighted(0.1))
        .prop_map(|(aim, velocity, fired, ticks, reach)| Shot { aim, velocity, fired, ticks, reach })
}

const REACH: f64 = 12.0;

fn sphere_hit(start: DVec3, travel: DVec3, radius: f64) -> Option<f64> {
    let (a, b, c) = (travel.dot(travel), start.dot(travel), start.dot(start) - radius * radius);
    if c <= 0.0 {
        Some(0.0)
    } else {
        Some((-b - (b * b - a * c).sqrt()) / a).filter(|share| (0.0..=1.0).contains(share))
    }
}

fn triangle_hit(start: DVec3, travel: DVec3, [a, b, c]: [DVec3; 3]) -> Option<f64> {
    let normal = (b - a).cross(c - a);
    let share = (a - start).dot(normal) / travel.dot(normal);
    let point = start + travel * share;
    let is_inside =
        [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (*to - *from).cross(point - *from).dot(normal) >= 0.0);
    (is_inside && (0.0..=1.0).contains(&share)).then_some(share)
}

impl Hull {
    fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|corner| (corner * self.radius).as_vec3()))
    }

    fn def(&self) -> ShipDef {
        let vertices: Vec<_> = self.corners().flatten().collect();
        let triangles = (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        let part = |mesh: Mesh| PartDef { armour: Some(1.0), shapes: vec![ShapeDef::mesh(mesh)], ..PartDef::default() };
        match vertices.is_empty() {
            true => ShipDef { radius: Some(self.radius), ..ShipDef::default() },
            false => ShipDef {
                model: Some(ModelDef { parts: vec![part(Mesh { vertices, triangles })] }),
                ..ShipDef::default()
            },
        }
    }

    fn hit(&self, start: DVec3, travel: DVec3, reach: f64) -> Option<f64> {
        if self.triangles.is_empty() {
            return sphere_hit(start, travel, self.radius + reach);
        }
        self.corners()
            .filter_map(|corners| triangle_hit(start, travel, corners.map(|at| at.as_dvec3())))
            .reduce(f64::min)
    }

    /// Whether a point sees only the backs of triangles along all six axes, which the engine takes for being inside.
    fn encloses(&self, point: DVec3) -> bool {
        DVec3::AXES.into_iter().flat_map(|way| [way, -way]).all(|way| {
            let crossings = self.corners().map(|corners| corners.map(|at| at.as_dvec3())).filter_map(|[a, b, c]| {
                Some((triangle_hit(point, way * self.radius * 4.0, [a, b, c])?, (b - a).cross(c - a).dot(way)))
            });
            crossings.min_by(|a, b| a.0.total_cmp(&b.0)).is_some_and(|(_, facing)| facing > 0.0)
        })
    }
}

struct Flying {
    position: DVec3,
    travel: DVec3,
    reach: f64,
    ticks: std::ops::Range<u32>,
}

/// Returns how many hits there were.
fn compare(origin: DVec3, hulls: &[Hull], shots: &[Shot]) -> usize {
    let mut catalog = Catalog::new();
    let gun = WeaponDef { speed: 1.0, lifetime: 1.0, fire_rate: 1.0, damage: 1.0, ..WeaponDef::default() };
    let thin = catalog.add_weapon("thin", gun.clone()).unwrap();
    let wide = catalog.add_weapon("wide", WeaponDef { radius: Some(REACH), ..gun }).unwrap();
    let kinds: Vec<_> =
        hulls.iter().zip(0..).map(|(hull, key)| catalog.add_ship(&key.to_string(), hull.def()).unwrap()).collect();
    let mut world = World::new(catalog, Rules { tick_rate: TICK_RATE, ..Rules::standard() }, 0).unwrap();
    let team = world.team("all").unwrap();
    let (seconds, mut hits) = (1.0 / f64::from(TICK_RATE), 0);
    let mut ships: BTreeMap<ShipId, &Hull> = BTreeMap::new();
    let mut flying: BTreeMap<ShotId, Flying> = BTreeMap::new();
    for tick in 0..TICKS {
        ships.retain(|&id, hull| {
            let jump = Command::Teleport { pose: Pose::at(origin + hull.jump.1), velocity: hull.velocity };
            let command =
                if hull.leaves == tick { Some(Command::Remove) } else { (hull.jump.0 == tick).then_some(jump) };
            command.into_iter().for_each(|command| world.command(id, command).unwrap());
            hull.leaves != tick
        });
        for (hull, &kind) in hulls.iter().zip(&kinds).filter(|(hull, _)| hull.arrives == tick) {
            let spawn = Spawn::new(kind, team, origin + hull.at).moving(hull.velocity).ordered(Order::Drift);
            let systems = Systems { flight: true, collisions: false, damage: false };
            ships.insert(world.spawn(Spawn { systems, ..spawn }).unwrap(), hull);
        }
        for shot in shots.iter().filter(|shot| shot.fired == tick) {
            let hull = &hulls[shot.aim.0 % hulls.len()];
            let flight = f64::from(shot.ticks) * seconds * 0.7;
            let meeting = hull.at + hull.velocity * (f64::from(tick) * seconds + flight) + shot.aim.1 * hull.radius;
            // The odd sixteenth keeps shots off the whole numbers, where ships sit and ties would be common.
            let (position, velocity) = (origin + (meeting - shot.velocity * flight).round() + 0.0625, shot.velocity);
            let (weapon, reach) = if shot.reach { (wide, REACH) } else { (thin, 0.0) };
            let lifetime = Some(f64::from(shot.ticks) * seconds);
            let id = world.spawn_shot(LooseShot { weapon, owner: None, position, velocity, lifetime }).unwrap();
            flying.insert(id, Flying { position, travel: velocity * seconds, reach, ticks: tick..tick + shot.ticks });
        }

        let mut expected = Vec::new();
        let placed: Vec<_> =
            ships.iter().map(|(&id, &hull)| (id, hull, world.ship(id).unwrap().pose.position)).collect();
        flying.retain(|&id, shot| {
            let hit = |&(ship, hull, at): &(ShipId, &Hull, DVec3)| {
                let is_born_inside = tick == shot.ticks.start && hull.encloses(shot.position - at);
                let share = hull.hit(shot.position - at, shot.travel - hull.velocity * seconds, shot.reach);
                Some((if is_born_inside { 0.0 } else { share? }, ship))
            };
            let first = placed.iter().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            expected.extend(first.map(|(_, ship)| (id, ship)));
            shot.position += shot.travel;
            first.is_none() && tick + 1 < shot.ticks.end
        });
        let contact = |event: &enfilade::Event| match event.kind {
            EventKind::Glanced { contact, .. } => Some((contact.shot?, contact.ship)),
            _ => None,
        };
        let mut found: Vec<_> = world.tick().iter().filter_map(contact).collect();
        found.sort();
        assert_eq!(found, expected, "at tick {tick}");
        assert_eq!(world.shot_count(), flying.len(), "at tick {tick}");
        hits += found.len();
    }
    hits
}

#[test]
fn the_sweep_finds_exactly_the_hits_of_brute_force() {
    let origin = prop_oneof![Just(DVec3::ZERO), scaled_vector(30.0)];
    let scene = (origin, prop::collection::vec(hull(), 1..40), prop::collection::vec(shot(), 1..1500));
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() });
    let (mut fired, mut hits) = (0, 0);
    for _ in 0..60 {
        let (origin, hulls, shots) = scene.new_tree(&mut runner).unwrap().current();
        fired += shots.len();
        hits += compare(origin, &hulls, &shots);
    }
    assert!((fired / 10..fired * 9 / 10).contains(&hits), "{hits} of {fired} shots hit, which tests too little");
}

//! A scene in the engine, driven through its public API.

use enfilade::glam::DVec3;
use enfilade::{Catalog, Execution, Order, Phase, Pose, Rules, ShipDef, ShipTypeId, Spawn, Systems, WeaponDef, World};

use crate::Result;
use crate::random::Random;
use crate::recording::{Bodies, Instance, Moment, Place, Recording, Segment};
use crate::scenes::{CENTRE, Fire, Hull, Scene, capitals};
use crate::timing::{Cost, timed, timed_tick};
use crate::traffic::{self, Traffic};

/// Ticks before any is timed or recorded. They grow the engine's buffers, and clear out shots that began in a hull.
const WARM_UP: u32 = 20;

enum Load {
    Shots(Traffic),
    Beams { random: Random, count: usize, range: f64, casts: Vec<(DVec3, DVec3)>, struck: Vec<Option<u32>> },
}

pub struct Battle<'a> {
    scene: &'a Scene,
    world: World,
    load: Load,
}

/// A world under the standard rules that stays on one thread.
pub fn single_threaded(catalog: Catalog) -> Result<World> {
    let mut world = World::new(catalog, Rules::standard(), 1)?;
    world.set_execution(Execution { threads: false, ..Execution::default() });
    Ok(world)
}

/// Makes a ship keep its course through anything in its way.
pub fn ghosting(spawn: Spawn) -> Spawn {
    Spawn { order: Order::Drift, systems: Systems { collisions: false, ..Systems::default() }, ..spawn }
}

/// A world that holds a scene's ships, and no fire.
pub fn populated(scene: &Scene) -> Result<World> {
    let mut world = single_threaded(catalog(scene)?)?;
    let team = world.team("targets")?;
    for ship in &scene.ships {
        let pose = Pose { position: CENTRE + ship.position, rotation: ship.rotation };
        let spawn = Spawn::new(ShipTypeId::of(&key(ship.hull)), team, pose.position).moving(ship.velocity);
        world.spawn(ghosting(Spawn { pose, ..spawn }))?;
    }
    Ok(world)
}

impl<'a> Battle<'a> {
    /// Sets a scene up, and warms it up. Every battle of one scene runs the same ticks.
    pub fn new(scene: &'a Scene) -> Result<Self> {
        let mut world = populated(scene)?;
        let load = match scene.fire {
            Fire::Shots(ref streams) => Load::Shots(Traffic::new(streams, &scene.ships, &mut world)?),
            Fire::Beams { count, range } => {
                Load::Beams { random: Random::new(2), count, range, casts: Vec::new(), struck: Vec::new() }
            }
        };
        let mut battle = Self { scene, world, load };
        (0..WARM_UP).try_for_each(|_| battle.tick().map(drop))?;
        Ok(battle)
    }

    /// Runs a tick, and returns its cost and its hits. Making new shots and aiming beams are not timed.
    pub fn tick(&mut self) -> Result<(Cost, usize)> {
        let Self { scene, world, load } = self;
        match load {
            Load::Shots(traffic) => {
                let cost = timed_tick(world, &[Phase::Index, Phase::Shots]);
                Ok((cost, traffic.top_up(&scene.ships, world)?))
            }
            Load::Beams { random, count, range, casts, struck } => {
                let upkeep = timed_tick(world, &[Phase::Index, Phase::Tree]);
                casts.clear();
                casts.extend((0..*count).map(|_| aim(scene, world.time(), random)));
                struck.clear();
                let casting = timed(|| {
                    let hits = casts.iter().map(|&(from, direction)| world.cast_ray(from, direction, *range, None));
                    struck.extend(hits.map(|hit| hit.map(|hit| hit.ship.slot() as u32)));
                });
                let cost = Cost { measured: upkeep.measured + casting, whole: upkeep.whole + casting };
                Ok((cost, struck.iter().flatten().count()))
            }
        }
    }

    /// Runs the scene's ticks, and keeps what the peers need to run them too.
    pub fn record(mut self) -> Result<Recording> {
        let moments = (0..self.scene.ticks).map(|_| self.record_tick()).collect::<Result<_>>()?;
        Ok(Recording { bodies: bodies(self.scene), moments })
    }

    fn record_tick(&mut self) -> Result<Moment> {
        let (ids, mut segments): (Vec<_>, Vec<_>) = match &self.load {
            Load::Shots(traffic) => traffic.segments(&self.world).unzip(),
            Load::Beams { .. } => Default::default(),
        };
        self.tick()?;
        let struck = match &self.load {
            Load::Shots(traffic) => ids.into_iter().map(|id| traffic.struck(id)).collect(),
            Load::Beams { range, casts, struck, .. } => {
                segments.extend(casts.iter().map(|&(from, direction)| Segment {
                    from: (from - CENTRE).as_vec3(),
                    direction: direction.as_vec3(),
                    length: *range as f32,
                }));
                struck.clone()
            }
        };
        let mut poses = Vec::new();
        for ship in self.world.ships() {
            if self.world.catalog()[ship.kind].is_sphere {
                poses.push(ship.pose);
            }
            poses.extend(self.world.parts(ship.id)?.map(|part| part.pose));
        }
        let place =
            |pose: Pose| Place { position: (pose.position - CENTRE).as_vec3(), rotation: pose.rotation.as_quat() };
        Ok(Moment { places: poses.into_iter().map(place).collect(), segments, struck })
    }
}

/// A beam from just outside one ship, through a point near enough to another that about half of them hit.
fn aim(scene: &Scene, time: f64, random: &mut Random) -> (DVec3, DVec3) {
    let [(shooter, clearance), (target, radius)] = [(); 2].map(|()| {
        let ship = &scene.ships[random.index(scene.ships.len())];
        (CENTRE + ship.position + ship.velocity * time, ship.half_size().x)
    });
    let direction = (target + random.in_ball() * radius * 1.6 - shooter).normalize();
    (shooter + direction * clearance * 1.1, direction)
}

fn key(hull: Hull) -> String {
    match hull {
        Hull::Sphere(radius) => format!("sphere {radius}"),
        Hull::Capital(model) => format!("capital {model}"),
    }
}

fn catalog(scene: &Scene) -> Result<Catalog> {
    let mut catalog = Catalog::new();
    let gun = WeaponDef { speed: 1000.0, lifetime: 2.0, fire_rate: 1.0, damage: 1.0, ..WeaponDef::default() };
    catalog.add_weapon(traffic::WEAPON, gun)?;
    let meshes = capitals::meshes();
    catalog.add_model(capitals::TURRET, capitals::turret_model(meshes[capitals::MODELS].clone(), !scene.still))?;
    for ship in &scene.ships {
        let key = key(ship.hull);
        if catalog.ship(ShipTypeId::of(&key)).is_none() {
            let (radius, model) = match ship.hull {
                Hull::Sphere(radius) => (Some(radius), None),
                Hull::Capital(model) => (None, Some(capitals::hull_model(model, meshes[model].clone()))),
            };
            let max_speed = ship.velocity.length();
            catalog
                .add_ship(&key, ShipDef { radius, model, max_speed, armour: capitals::ARMOUR, ..ShipDef::default() })?;
        }
    }
    Ok(catalog)
}

/// A scene's ships are all spheres or all capital ships.
fn bodies(scene: &Scene) -> Bodies {
    let (mut radii, mut instances) = (Vec::new(), Vec::new());
    for (ship, hull) in (0..).zip(scene.ships.iter().map(|ship| ship.hull)) {
        match hull {
            Hull::Sphere(radius) => radii.push(radius as f32),
            Hull::Capital(mesh) => {
                instances.push(Instance { ship, mesh });
                instances.extend([Instance { ship, mesh: capitals::MODELS }; capitals::TURRETS]);
            }
        }
    }
    Bodies { radii, meshes: if instances.is_empty() { Vec::new() } else { capitals::meshes() }, instances }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::SceneName;

    fn two_ticks_of(name: SceneName) -> Recording {
        Battle::new(&Scene { ticks: 2, ..name.scene().unwrap() }).unwrap().record().unwrap()
    }

    #[test]
    fn the_siege_keeps_half_its_shots_in_a_hulls_box_and_turns_its_turrets() {
        let Recording { moments, .. } = two_ticks_of(SceneName::Siege);
        let Moment { places, segments, .. } = &moments[1];
        assert_eq!((places.len(), segments.len()), (20 * 51, 50_000));
        let in_a_box = |segment: &&Segment| {
            let mut local =
                places.iter().step_by(51).map(|hull| hull.rotation.inverse() * (segment.from - hull.position));
            local.any(|local| local.abs().cmple(capitals::HALF_SIZE.as_vec3() + 2.0).all())
        };
        assert!((24_000..26_000).contains(&segments.iter().filter(in_a_box).count()));
        let turn = moments[0].places[1].rotation.inverse() * places[1].rotation;
        assert!((2.0 * turn.xyz().length().to_degrees() - 1.0).abs() < 0.01, "a lap in 6 s is a degree a tick");
    }

    #[test]
    fn mixed_speeds_stay_log_uniform_though_fast_shots_end_sooner() {
        let Recording { moments, .. } = two_ticks_of(SceneName::Mixed);
        // Half of the shots are slower than the geometric mean, and few that slow are in their short last tick.
        let middle = (100.0_f32 * 20_000.0).sqrt() / 60.0;
        let slow = moments[1].segments.iter().filter(|segment| segment.length < middle).count();
        assert!((49_000..51_500).contains(&slow), "{slow}");
    }
}

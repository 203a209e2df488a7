//! A live fight, cut from the stock `armada`: the engine's whole tick, beside Rapier just moving its ships and casting
//! its shots.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use enfilade::glam::DVec3;
use enfilade::{Frame, Geometry, Mesh, Phase, Pose, ShipId, Spawn, World};
use enfilade_content::{Options, Scenario};

use crate::battle::single_threaded;
use crate::peers::{CONTENDERS, RAPIER};
use crate::recording::{Bodies, Instance, Moment, Place, Recording, Segment};
use crate::report::Report;
use crate::timing::{Cost, median_ns, phase_times};
use crate::{Result, contest};

/// The side of one of the front's sectors in metres, and how many make a row. Each starts with 1,000 ships.
const SECTOR: f64 = 4000.0;
const COLUMNS: f64 = 5.0;
pub const SECTORS: u32 = 20;
/// Metres that no part of a capital ship is farther from another.
const CAPITAL_SIZE: f32 = 700.0;
/// Rapier gets this many ticks in a row from each second of the fight.
const SAMPLE: usize = 5;

/// Times every tick of the fight. Then, unless the engine is to run alone, fights it again for Rapier's sake.
pub fn battle(sectors: u32, ticks: Option<u32>, engine_only: bool) -> Result<Report> {
    let (mut world, length) = front(sectors)?;
    let (mut again, length) = (world.clone(), ticks.map_or(length, u64::from));
    let mut report = whole_ticks("battle", &mut world, length, World::shot_count);
    if !engine_only {
        race_rapier(&mut again, length, &mut report)?;
    }
    Ok(report)
}

/// Times each phase of a fight's next ticks. `in_flight` counts what it calls shots.
pub fn whole_ticks(scene: &'static str, world: &mut World, length: u64, in_flight: fn(&World) -> usize) -> Report {
    let ships = world.ships().count();
    let (mut costs, mut phases, mut shots, mut hits) = (Vec::new(), [Duration::ZERO; Phase::ALL.len()], Vec::new(), 0);
    for _ in 0..length {
        let times = phase_times(world);
        phases.iter_mut().zip(times).for_each(|(sum, time)| *sum += time);
        costs.push(Cost { measured: times.iter().sum(), whole: times.iter().sum() });
        shots.push(in_flight(world));
        hits += world.events().iter().filter(|event| matches!(event.kind, enfilade::EventKind::Hit { .. })).count();
    }
    let mut report = Report::new(scene, ships, ships, &costs, hits);
    let mean = |(phase, sum): (Phase, Duration)| (format!("{phase:?}"), sum.as_nanos() as u64 / length);
    report.fight = Some(crate::report::Fight {
        phase_mean_ns: Phase::ALL.into_iter().zip(phases).map(mean).collect(),
        most_shots: shots.iter().copied().max().unwrap_or(0),
        mean_shots: shots.iter().sum::<usize>() / shots.len(),
        survivors: world.ships().filter(|ship| ship.alive).count(),
        worst_ns: costs.iter().map(|cost| cost.whole.as_nanos() as u64).max().unwrap_or(0),
    });
    report
}

/// The ships of the stock `armada`'s first sectors, and the ticks that it lasts.
fn front(sectors: u32) -> Result<(World, u64)> {
    let whole = Scenario::load("armada", &Options::default())?.start();
    let mut world = single_threaded((**whole.world.catalog()).clone())?;
    for ship in whole.world.ships() {
        let DVec3 { x, y, .. } = ship.pose.position / SECTOR;
        let (column, row) = ((x + COLUMNS / 2.0).floor(), (f64::from(SECTORS) / COLUMNS / 2.0 - y).floor());
        if row * COLUMNS + column < f64::from(sectors) {
            let team = world.team(whole.world.team_name(ship.team).unwrap_or_default())?;
            world.spawn(Spawn { pose: ship.pose, ..Spawn::new(ship.kind, team, DVec3::ZERO).moving(ship.velocity) })?;
        }
    }
    Ok((world, whole.last_tick()))
}

fn race_rapier(world: &mut World, length: u64, report: &mut Report) -> Result<()> {
    let methods: Vec<_> = CONTENDERS.iter().filter(|contender| contender.peer == RAPIER).collect();
    let (mut times, mut meshes) = (vec![Vec::new(); methods.len()], Meshes::default());
    let (mut agreed, mut hits) = (true, 0);
    let second = u64::from(world.rules().tick_rate);
    while world.ticks() + second <= length {
        (0..second - SAMPLE as u64).for_each(|_| _ = world.tick());
        let cast = Cast::of(world, &mut meshes)?;
        let mut moments = Vec::new();
        for _ in 0..SAMPLE {
            world.tick();
            moments.push(cast.moment(world, moments.last())?);
        }
        let mut recording = Recording { bodies: cast.bodies(&meshes), moments };
        for (method, times) in methods.iter().zip(&mut times) {
            times.extend(contest::tick_times(method, &recording));
        }
        recording.moments = vec![cast.judged(world, &recording.moments[SAMPLE - 1])];
        hits += recording.moments[0].struck.iter().flatten().count();
        if let Some(dispute) = contest::dispute(methods[0], &recording) {
            eprintln!("battle: {dispute}");
            agreed = false;
        }
    }
    if let Some((nanoseconds, method)) = times.into_iter().map(median_ns).zip(methods).min_by_key(|(time, _)| *time) {
        report.peers.insert(RAPIER, nanoseconds);
        report.peer_methods.insert(RAPIER, method.method);
    }
    (report.hits_agree, report.hits_compared) = (Some(agreed && hits >= contest::FEWEST_HITS), Some(hits));
    Ok(())
}

/// One mesh for each geometry, so that Rapier shares their trees as the engine does.
#[derive(Default)]
struct Meshes {
    meshes: Vec<Arc<Mesh>>,
    by_address: BTreeMap<*const Geometry, usize>,
}

impl Meshes {
    fn index_of(&mut self, geometry: &Arc<Geometry>) -> usize {
        *self.by_address.entry(Arc::as_ptr(geometry)).or_insert_with(|| {
            let mut whole = Mesh::default();
            for mesh in geometry.surfaces.iter().map(|surface| &surface.mesh) {
                let first = whole.vertices.len() as u32;
                whole.triangles.extend(mesh.triangles.iter().map(|face| face.map(|corner| first + corner)));
                whole.vertices.extend(&mesh.vertices);
            }
            self.meshes.push(Arc::new(whole));
            self.meshes.len() - 1
        })
    }
}

/// The living ships as Rapier's bodies: a ball for each fighter, and then a mesh for each part of a capital ship.
struct Cast {
    fighters: Vec<(ShipId, f32)>,
    capitals: Vec<ShipId>,
    /// With the index of the part that each is.
    parts: Vec<(Instance, usize)>,
}

impl Cast {
    fn of(world: &World, meshes: &mut Meshes) -> Result<Self> {
        let living = world.ships().filter(|ship| ship.alive).map(|ship| (ship.id, &world.catalog()[ship.kind]));
        let (capitals, fighters): (Vec<_>, Vec<_>) = living.partition(|(_, kind)| kind.has_components());
        let mut parts = Vec::new();
        for (&(id, kind), ship) in capitals.iter().zip(fighters.len() as u32..) {
            for (index, (part, status)) in kind.parts.iter().zip(world.parts(id)?).enumerate() {
                if status.shown && !part.geometry.surfaces.is_empty() {
                    parts.push((Instance { ship, mesh: meshes.index_of(&part.geometry) }, index));
                }
            }
        }
        Ok(Self {
            fighters: fighters.into_iter().map(|(id, kind)| (id, kind.radius as f32)).collect(),
            capitals: capitals.into_iter().map(|(id, _)| id).collect(),
            parts,
        })
    }

    fn bodies(&self, meshes: &Meshes) -> Bodies {
        Bodies {
            radii: self.fighters.iter().map(|&(_, radius)| radius).collect(),
            meshes: meshes.meshes.clone(),
            instances: self.parts.iter().map(|&(instance, _)| instance).collect(),
        }
    }

    fn ships(&self) -> impl Iterator<Item = ShipId> {
        self.fighters.iter().map(|&(id, _)| id).chain(self.capitals.iter().copied())
    }

    /// A ship that has gone since the last moment stays where it was.
    fn moment(&self, world: &World, last: Option<&Moment>) -> Result<Moment> {
        let parts_of = |&id: &ShipId| world.parts(id).map(|parts| parts.map(|part| part.pose).collect::<Vec<_>>());
        let capitals: Vec<_> = self.capitals.iter().map(|id| parts_of(id).unwrap_or_default()).collect();
        let part = |&(Instance { ship, .. }, part): &(Instance, usize)| {
            capitals[ship as usize - self.fighters.len()].get(part).copied()
        };
        let fighters = self.fighters.iter().map(|&(id, _)| world.ship(id).ok().map(|ship| ship.pose));
        let place = |(body, pose): (usize, Option<Pose>)| {
            let now = pose.map(|pose| Place { position: pose.position.as_vec3(), rotation: pose.rotation.as_quat() });
            now.or(last.map(|last| last.places[body])).ok_or("a ship left without a wreck")
        };
        let places = fighters.chain(self.parts.iter().map(part)).enumerate().map(place);

        let mut frame = Frame::default();
        world.write_frame(&mut frame, 1.0);
        frame.shots.sort_unstable_by_key(|shot| shot.id);
        let segments = frame.shots.iter().map(|shot| {
            let (direction, length) = (shot.velocity / world.rules().tick_rate as f32).normalize_and_length();
            Segment { from: shot.position.as_vec3(), direction, length }
        });
        Ok(Moment {
            places: places.collect::<std::result::Result<_, _>>()?,
            segments: segments.collect(),
            struck: vec![],
        })
    }

    /// The segments of the present moment on which the two can be compared, with what the engine finds each to strike.
    /// Those near a ship that has just changed, or a fighter whose bubble is open, are left out.
    fn judged(&self, world: &World, now: &Moment) -> Moment {
        let ships: Vec<_> = self.ships().collect();
        let is_plain = |id: ShipId| {
            world.ship(id).is_ok_and(|ship| ship.alive && (self.capitals.contains(&id) || ship.shields.min() > 0.0))
        };
        let balls = self.fighters.iter().zip(&now.places).filter(|((id, _), _)| !is_plain(*id));
        let mut odd: Vec<_> = balls.map(|(&(_, radius), place)| (place.position, radius)).collect();
        for (&(Instance { ship, .. }, part), place) in self.parts.iter().zip(&now.places[self.fighters.len()..]) {
            let id = ships[ship as usize];
            let is_shown = world.parts(id).is_ok_and(|mut parts| parts.nth(part).is_some_and(|part| part.shown));
            odd.extend((!is_plain(id) || !is_shown).then_some((place.position, CAPITAL_SIZE)));
        }
        let is_clear = |segment: &Segment| {
            odd.iter().all(|(centre, radius)| centre.distance(segment.from) > radius + segment.length)
        };
        let segments: Vec<_> = now.segments.iter().copied().filter(is_clear).collect();
        let strike = |&Segment { from, direction, length }: &Segment| {
            let hit = world.cast_ray(from.as_dvec3(), direction.as_dvec3(), f64::from(length), None)?;
            ships.iter().position(|&id| id == hit.ship).map(|ship| ship as u32)
        };
        Moment { places: now.places.clone(), struck: segments.iter().map(strike).collect(), segments }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_sectors_hold_a_tenth_of_each_type_of_capital_ship_and_two_thousand_ships() {
        let capitals = |world: &World| world.ships().filter(|ship| world.catalog()[ship.kind].has_components()).count();
        let (part, whole) = (front(2).unwrap().0, front(SECTORS).unwrap().0);
        assert_eq!((part.ships().count(), whole.ships().count()), (2000, 20_000));
        assert_eq!(capitals(&part) * 10, capitals(&whole));
    }
}

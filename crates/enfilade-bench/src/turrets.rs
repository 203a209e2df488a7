//! How the cost of turrets grows when they and their targets both double, at equal density.

use enfilade::glam::DVec3;
use enfilade::{Catalog, EventKind, Phase, ShipDef, Spawn, TurretDef, WeaponDef, World};

use crate::Result;
use crate::battle::{ghosting, single_threaded};
use crate::random::Random;
use crate::report::{Doubling, Report};
use crate::scenes::{CENTRE, capitals};
use crate::timing::{Cost, mean_ns, timed_tick};

/// In the larger of the two battles.
const GUNSHIPS: usize = 2000;
const TURRETS_EACH: usize = 4;
const TARGETS_EACH: usize = 2;
/// Metres: each gunship has a cube of this side to itself, which puts about 20 targets in its reach.
const SPACING: f64 = 600.0;
/// Long enough for turrets to come to bear, and for their first shots to expire.
const WARM_UP: u32 = 120;
/// The two battles take turns of this many ticks, so that a busy moment of the machine slows both.
const BLOCK: u32 = 20;

pub fn scaling(ticks: Option<u32>) -> Result<Report> {
    let ticks = ticks.unwrap_or(300);
    let (mut smaller, mut larger) = (battle(GUNSHIPS / 2)?, battle(GUNSHIPS)?);
    let (mut half, mut full, mut hits) = (Vec::new(), Vec::new(), 0);
    for done in (0..ticks).step_by(BLOCK as usize) {
        let block = BLOCK.min(ticks - done);
        fight(&mut smaller, block, &mut half);
        hits += fight(&mut larger, block, &mut full);
    }
    let growth = |of: fn(&Cost) -> _| mean_ns(full.iter().map(of)) as f64 / mean_ns(half.iter().map(of)) as f64;
    let doubling = Doubling { turret_phase: growth(|cost| cost.measured), whole_tick: growth(|cost| cost.whole) };
    let report = Report::new("turrets", GUNSHIPS * (1 + TARGETS_EACH), GUNSHIPS * TURRETS_EACH, &full, hits);
    Ok(Report { doubling: Some(doubling), ..report })
}

/// Notes each tick's cost, and returns the hits of them all.
fn fight(world: &mut World, ticks: u32, costs: &mut Vec<Cost>) -> usize {
    let tick = |_| {
        costs.push(timed_tick(world, &[Phase::Turrets]));
        world.events().iter().filter(|event| matches!(event.kind, EventKind::Hit { .. })).count()
    };
    (0..ticks).map(tick).sum()
}

fn battle(gunships: usize) -> Result<World> {
    let mut catalog = Catalog::new();
    let gun = WeaponDef { speed: 1000.0, lifetime: 0.8, fire_rate: 2.0, damage: 1.0, ..WeaponDef::default() };
    catalog.add_weapon("gun", gun)?;
    let hull = |radius| ShipDef { radius: Some(radius), armour: capitals::ARMOUR, ..ShipDef::default() };
    let faces: [_; TURRETS_EACH] = [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y];
    let turrets = faces.map(|up| TurretDef { up, pitch: [-10.0, 90.0], ..TurretDef::new("gun", up * 21.0) });
    let gunship = catalog.add_ship("gunship", ShipDef { turrets: turrets.to_vec(), ..hull(20.0) })?;
    let target = catalog.add_ship("target", hull(6.0))?;

    let mut world = single_threaded(catalog)?;
    let mut random = Random::new(3);
    let radius = SPACING * libm::cbrt(gunships as f64 * 0.75 / std::f64::consts::PI);
    for (team, kind, count, speed) in
        [("red", gunship, gunships, 30.0), ("blue", target, gunships * TARGETS_EACH, 100.0)]
    {
        let team = world.team(team)?;
        for _ in 0..count {
            let spawn = Spawn::new(kind, team, CENTRE + random.in_ball() * radius);
            world.spawn(ghosting(spawn.moving(random.direction() * speed)))?;
        }
    }
    (0..WARM_UP).for_each(|_| _ = world.tick());
    Ok(world)
}

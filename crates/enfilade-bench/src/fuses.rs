//! What fused shots and mines cost, beside as many plain shots among the same ships.
//!
//! Every ship is hostile to the fire, so each can set it off. The time includes the blasts and their damage.

use enfilade::{EventKind, LooseShot, Phase, ShipDef, ShipId, Spawn, WeaponDef, WeaponId, World};

use crate::Result;
use crate::battle::populated;
use crate::random::Random;
use crate::report::Report;
use crate::scenes::{CENTRE, Scene, SceneName};
use crate::timing::{Cost, median_ns, timed_tick};

/// The first is the one whose times are reported.
const SETTINGS: [SceneName; 4] = [SceneName::Fleet, SceneName::Furball, SceneName::Mixed, SceneName::Siege];
/// Metres from some ship within which each shot starts.
const ZONE: f64 = 1000.0;
const WARM_UP: u32 = 30;
const TICKS: u32 = 60;
/// The two worlds take turns of this many ticks, so that a busy moment of the machine slows both.
const BLOCK: u32 = 20;

fn plain() -> WeaponDef {
    WeaponDef { speed: 1000.0, lifetime: 1.0, fire_rate: 1.0, damage: 1.0, ..WeaponDef::default() }
}

/// The fuses and blasts are those of the stock Proximity Flak and Proximity Mine.
pub fn flak(ticks: Option<u32>) -> Result<Report> {
    beside_plain("fused", &WeaponDef { proximity: 12.0, blast_radius: 28.0, ..plain() }, 100_000, ticks)
}

pub fn mines(ticks: Option<u32>) -> Result<Report> {
    let mine = WeaponDef { mine: true, speed: 0.0, lifetime: 60.0, proximity: 30.0, blast_radius: 70.0, ..plain() };
    beside_plain("mines", &mine, 10_000, ticks)
}

fn beside_plain(name: &'static str, weapon: &WeaponDef, count: usize, ticks: Option<u32>) -> Result<Report> {
    let (ticks, mut first) = (ticks.unwrap_or(TICKS), None);
    for scene in SETTINGS.into_iter().filter_map(SceneName::scene) {
        let mut ranges = [Range::new(&scene, plain(), count)?, Range::new(&scene, weapon.clone(), count)?];
        for done in (0..ticks).step_by(BLOCK as usize) {
            ranges.iter_mut().try_for_each(|range| range.run(BLOCK.min(ticks - done)))?;
        }
        let [usual, fused] = ranges.each_ref().map(|range| median_ns(range.costs.iter().map(|cost| cost.measured)));
        let Range { costs, hits, .. } = &ranges[1];
        let report = first.get_or_insert_with(|| Report::new(name, scene.ships.len(), count, costs, *hits));
        report.times_plain.insert(scene.name, fused as f64 / usual as f64);
    }
    first.ok_or_else(|| "there is no scene to time them in".into())
}

/// A scene's ships, among which a number of one weapon's shots are kept.
struct Range<'a> {
    scene: &'a Scene,
    world: World,
    weapon: WeaponId,
    owner: ShipId,
    count: usize,
    random: Random,
    costs: Vec<Cost>,
    hits: usize,
}

impl<'a> Range<'a> {
    fn new(scene: &'a Scene, weapon: WeaponDef, count: usize) -> Result<Self> {
        let mut world = populated(scene)?;
        let weapon = world.add_weapon("timed", weapon)?;
        let (firer, team) =
            (world.add_ship("firer", ShipDef { marker: true, ..ShipDef::default() })?, world.team("firer")?);
        let owner = world.spawn(Spawn::new(firer, team, CENTRE))?;
        let mut range = Self { scene, world, weapon, owner, count, random: Random::new(4), costs: Vec::new(), hits: 0 };
        range.run(WARM_UP)?;
        Ok(Self { costs: Vec::new(), hits: 0, ..range })
    }

    fn run(&mut self, ticks: u32) -> Result<()> {
        for _ in 0..ticks {
            self.top_up()?;
            self.costs.push(timed_tick(&mut self.world, &[Phase::Index, Phase::Shots]));
            self.hits += self.world.events().iter().filter(|event| matches!(event.kind, EventKind::Hit { .. })).count();
        }
        Ok(())
    }

    /// Lives are random, so that as many shots end in one tick as in the next.
    fn top_up(&mut self) -> Result<()> {
        let Self { scene, world, random, weapon, .. } = self;
        let WeaponDef { speed, lifetime, .. } = world.catalog()[*weapon].def;
        while world.shot_count() < self.count {
            let ship = &scene.ships[random.index(scene.ships.len())];
            world.spawn_shot(LooseShot {
                weapon: *weapon,
                owner: Some(self.owner),
                position: CENTRE + ship.position + ship.velocity * world.time() + random.in_ball() * ZONE,
                velocity: random.direction() * speed,
                lifetime: Some(lifetime * (0.01 + 2.0 * random.share())),
            })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A ship of radius 10 m is a target 22 m in radius to the fuse, and so has 4.84 times the area.
    #[test]
    fn the_timed_fuses_go_off_as_often_as_their_size_implies() {
        let scene = SceneName::Furball.scene().unwrap();
        let hits = |weapon| {
            let mut range = Range::new(&scene, weapon, 20_000).unwrap();
            range.run(60).unwrap();
            range.hits as f64
        };
        let ratio = hits(WeaponDef { proximity: 12.0, blast_radius: 12.5, ..plain() }) / hits(plain());
        assert!((4.2..5.7).contains(&ratio), "{ratio}");
    }
}

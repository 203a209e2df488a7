//! What a tick costs through the plugins, beyond Bevy's own empty update, beside the bare library's.
//!
//! `FramePlugin` also writes a frame, so it is set beside a tick and a `write_frame`.
//!
//! `cargo bench -p bevy_enfilade --bench tick`

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_enfilade::enfilade::{self, Spawn};
use bevy_enfilade::prelude::*;

const WARM_UP: usize = 600;
const TICKS: usize = 600;
/// Each runs this many at a time. Taking single turns, one would pay for waking Bevy's threads for the next.
const TURN: usize = 30;

/// Copies of `skirmish`, side by side, until there are this many ships.
fn fight(ships: usize) -> enfilade::World {
    let mut world = Battle::load("skirmish").expect("it is a stock scenario").clone();
    let originals: Vec<_> = world.ships().collect();
    for index in originals.len()..ships {
        let (ship, copy) = (originals[index % originals.len()], (index / originals.len()) as f64);
        let spawn = Spawn::new(ship.kind, ship.team, ship.pose.position + enfilade::glam::DVec3::Y * 8000.0 * copy);
        world.spawn(spawn.facing(ship.pose.forward()).moving(ship.velocity)).expect("there is room");
    }
    for _ in 0..WARM_UP {
        world.tick();
    }
    world
}

fn app(setup: impl FnOnce(&mut App) -> &mut App) -> App {
    let mut app = App::new();
    setup(app.add_plugins(MinimalPlugins).insert_resource(TimeUpdateStrategy::FixedTimesteps(1))).update();
    app
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn main() {
    println!("median microseconds\nships    tick  write_frame  empty update  SimulationPlugin  with FramePlugin");
    for ships in [40, 2000] {
        let mut world = fight(ships);
        let battle = || Battle::new(world.clone());
        let mut apps = [
            app(|app| app),
            app(|app| app.add_plugins(SimulationPlugin).insert_resource(battle())),
            app(|app| app.add_plugins((SimulationPlugin, FramePlugin)).insert_resource(battle())),
        ];
        let mut frame = enfilade::Frame::default();
        let mut times = [const { Vec::new() }; 5];
        for _ in 0..TICKS / TURN {
            for _ in 0..TURN {
                times[0].push(time(|| _ = world.tick()));
                times[1].push(time(|| world.write_frame(&mut frame, 0.5)));
            }
            for (times, app) in times[2..].iter_mut().zip(&mut apps) {
                times.extend((0..TURN).map(|_| time(|| app.update())));
            }
        }
        assert!(apps[1..].iter().all(|app| app.world().resource::<Battle>().hash() == world.hash()));
        let [bare, writing, empty, simulated, framed] =
            times.map(|mut times| times.select_nth_unstable(TICKS / 2).1.as_secs_f64() * 1e6);
        let over = |update: f64, bare: f64| format!("{:.1} ({:.2}x)", update - empty, (update - empty) / bare);
        let (simulated, framed) = (over(simulated, bare), over(framed, bare + writing));
        println!("{ships:5}  {bare:6.1}  {writing:11.1}  {empty:12.1}  {simulated:>16}  {framed:>16}");
    }
}

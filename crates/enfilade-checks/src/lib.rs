//! Hashes that must be the same on every processor, and saves that every release must load.

mod contents;

use std::fmt::Write;

use enfilade::World;
use enfilade_content::{Options, Scenario, stock_scenarios};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use crate::contents::contents;

/// The most of a battle that is run, in seconds and in ticks times ships. The second keeps `armada` short.
const SECONDS: u64 = 90;
const SHIP_TICKS: u64 = 600_000;
/// Seconds of each battle under the original rules, and of a save that has been loaded.
const SHORT: u64 = 20;
/// The golden hashes have this many lines for a battle, which says about when it changed.
pub const MILESTONES: u64 = 4;

/// The battle that the stored saves were taken from, when they were taken, and the first of them.
const SAVED_BATTLE: &str = include_str!("../saves/battle.toml");
const SAVED_AT: u64 = 360;
const FIRST_SAVE: &[u8] = include_bytes!("../saves/0.1.0.save");

/// The scenario of the stored saves.
pub fn saved_scenario(options: &Options) -> Scenario {
    Scenario::parse(SAVED_BATTLE, "battle.toml", options).expect("a scenario loads in every later release")
}

/// That scenario, at the moment when saves are taken.
pub fn saved_moment() -> World {
    let mut world = saved_scenario(&Options::default()).start().world;
    (0..SAVED_AT).for_each(|_| _ = world.tick());
    world
}

/// Every stock scenario under both sets of rules, and a stored save, each with the seconds to run it for.
fn battles() -> impl Iterator<Item = (String, World, u64)> {
    let stock = stock_scenarios().into_iter().flat_map(|stock| {
        [(false, "", SECONDS), (true, "/original", SHORT)].into_iter().map(move |(original, suffix, seconds)| {
            let scenario = Scenario::load(stock.name, &Options { original, ..Options::default() });
            (format!("{}{suffix}", stock.name), scenario.expect("it is a stock scenario").start().world, seconds)
        })
    });
    let saved = World::load(saved_scenario(&Options::default()).content.catalog, FIRST_SAVE);
    stock.chain([("save".to_owned(), saved.expect("a save loads in every later release"), SHORT)])
}

/// Adds what can be observed of a world to a hash: every pose, shield and armour, and the last tick's events.
fn observe(world: &World, so_far: u64) -> u64 {
    let ships: Vec<_> = world.ships().map(|ship| (ship.id, ship.pose, ship.shields, ship.armour)).collect();
    xxh3_64_with_seed(&postcard::to_stdvec(&(ships, world.events())).expect("it is plain data"), so_far)
}

/// Lines of `battle tick hash`: at most this many for each battle, evenly spread and ending with its last tick.
///
/// Each covers all that could be observed up to its tick, so a change that keeps behaviour keeps them. With `states`,
/// a line with the hash of the whole state follows each battle.
pub fn hashes(lines: u64, states: bool) -> String {
    let mut text = String::new();
    let mut line = |name: &str, world: &World, hash: u64| {
        writeln!(text, "{name} {} {hash:016x}", world.ticks()).expect("a string takes any text")
    };
    for (name, mut world, seconds) in battles() {
        let affordable = SHIP_TICKS * seconds / SECONDS / world.ships().count().max(1) as u64;
        let (ticks, mut observed) = (affordable.min(seconds * u64::from(world.rules().tick_rate)), 0);
        for left in (0..ticks).rev() {
            world.tick();
            observed = observe(&world, observed);
            if left.is_multiple_of(ticks.div_ceil(lines)) {
                line(&name, &world, observed);
            }
        }
        if states {
            line(&name, &world, world.hash());
        }
    }
    text
}

/// Every tick's hash as text in the module's memory: its address in the high half, and its length in the low.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "an export needs a fixed name; there is no unsafe operation")]
#[unsafe(no_mangle)]
pub extern "C" fn every_hash() -> u64 {
    let text = hashes(u64::MAX, true).leak();
    (text.as_ptr() as u64) << 32 | text.len() as u64
}

//! Times a sweep of the 4-on-4 example on one thread and on two, beside the same battles with nothing around them.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use enfilade_content::{Options, Scenario, Setting};
use enfilade_lab::sweep::{Axis, Shard, Summary, Sweep};

const VARIED: &str = "weapons.needle.damage=4..8:1";
const SEEDS: u64 = 40;
const ROUNDS: usize = 3;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Result<()> {
    let (file, axis) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/squadrons.toml"), VARIED.parse()?);
    let mut best = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        let times = [battles_alone(&file, &axis)?, sweep(&file, &axis, 1)?, sweep(&file, &axis, 2)?];
        best = std::array::from_fn(|index| best[index].min(times[index]));
    }
    let ([alone, one, two], battles) = (best, axis.values.len() as f64 * SEEDS as f64);
    println!("{battles} battles, the best of {ROUNDS} rounds");
    println!("One thread:  {:.1} battles a second", battles / one);
    println!("Two threads: {:.1} battles a second, {:.2} times as many", battles / two, one / two);
    println!("Outside the battles: {:.1}% of the time on one thread", 100.0 * (1.0 - alone / one));
    Ok(())
}

/// Seconds spent in ticks.
fn battles_alone(file: &Path, axis: &Axis) -> Result<f64> {
    let mut seconds = 0.0;
    for value in &axis.values {
        let sets = vec![Setting { key: axis.key.clone(), value: value.clone() }];
        let mut scenario = Scenario::load(file, &Options { sets, ..Options::default() })?;
        for _ in 0..SEEDS {
            let (mut battle, start) = (scenario.start(), Instant::now());
            while !battle.is_over() {
                battle.world.tick();
            }
            seconds += start.elapsed().as_secs_f64();
            scenario.seed += 1;
        }
    }
    Ok(seconds)
}

/// Seconds for all that the command does: loading, fighting, scoring, saving each row and making the page.
fn sweep(file: &Path, axis: &Axis, threads: usize) -> Result<f64> {
    let (folder, start) = (tempfile::tempdir()?, Instant::now());
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
        let sweep = Sweep::new(file, &Options::default(), vec![axis.clone()], SEEDS)?;
        let results = sweep.run(Shard::WHOLE, Some(&folder.path().join("sweep.csv")), &|_, _| {})?;
        enfilade_lab::write_whole(&folder.path().join("sweep.html"), Summary::of(&results).page().as_bytes())?;
        Ok(start.elapsed().as_secs_f64())
    })
}

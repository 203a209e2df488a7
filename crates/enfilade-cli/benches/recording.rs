//! What `--record` adds to a whole `enfilade run`, from start to exit, with the file safely on the disk.
//!
//! `cargo bench -p enfilade-cli --bench recording -- [SCENARIO…] [--OPTION=VALUE…]`

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Runs with and without take turns for this long, and at least once each.
const EFFORT: Duration = Duration::from_secs(4);

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (options, mut scenarios): (Vec<_>, Vec<_>) = arguments.partition(|argument| argument.starts_with("--"));
    if scenarios.is_empty() {
        scenarios = ["skirmish", "siege", "armada"].map(str::to_owned).into();
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("the target folder can be written");
    let file = folder.path().join("battle.enfr");
    println!("{:12}{:>6}{:>12}{:>14}{:>8}{:>10}", "Scenario", "Runs", "Plain, ms", "Recorded, ms", "Added", "File, MB");
    for scenario in scenarios {
        let time = |is_recorded: bool| {
            std::fs::remove_file(&file).ok();
            let mut run = Command::new(env!("CARGO_BIN_EXE_enfilade"));
            run.args(["run", &scenario]).args(&options).stdout(Stdio::null());
            run.args(["--record".as_ref(), file.as_os_str()].into_iter().filter(|_| is_recorded));
            let start = Instant::now();
            assert!(run.status().is_ok_and(|status| status.success()), "{scenario} did not run");
            start.elapsed().as_secs_f64() * 1e3
        };
        let (start, mut plain, mut recorded) = (Instant::now(), Vec::new(), Vec::new());
        while plain.is_empty() || start.elapsed() < EFFORT {
            plain.push(time(false));
            recorded.push(time(true));
        }
        let (runs, plain, recorded) = (plain.len(), median(plain), median(recorded));
        let (added, size) =
            (100.0 * (recorded / plain - 1.0), file.metadata().map_or(0, |file| file.len()) as f64 / 1e6);
        println!("{scenario:12}{runs:6}{plain:12.1}{recorded:14.1}{added:7.1}%{size:10.2}");
    }
}

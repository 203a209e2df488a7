//! Stopwatches and their summaries.

use std::time::{Duration, Instant};

use enfilade::{Phase, World};

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// What one tick took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// The work being measured.
    pub measured: Duration,
    /// That, and all the rest of the tick.
    pub whole: Duration,
}

/// Runs one tick, and returns the time of each of `Phase::ALL`.
pub fn phase_times(world: &mut World) -> [Duration; Phase::ALL.len()] {
    let (mut times, mut next, mut last) = ([Duration::ZERO; Phase::ALL.len()], 0, Instant::now());
    world.tick_observed(|_| {
        let now = Instant::now();
        (times[next], next, last) = (now - last, next + 1, now);
    });
    times
}

/// Runs one tick, and measures these of its phases.
pub fn timed_tick(world: &mut World, phases: &[Phase]) -> Cost {
    let times = phase_times(world);
    let measured = Phase::ALL.iter().zip(times).filter(|(phase, _)| phases.contains(phase)).map(|(_, time)| time).sum();
    Cost { measured, whole: times.iter().sum() }
}

pub fn median_ns(times: impl IntoIterator<Item = Duration>) -> u64 {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort_unstable();
    times.get(times.len() / 2).map_or(0, |time| time.as_nanos() as u64)
}

pub fn mean_ns(times: impl ExactSizeIterator<Item = Duration>) -> u64 {
    let count = times.len().max(1) as u32;
    (times.sum::<Duration>() / count).as_nanos() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_tick_moves_the_mean_and_not_the_median() {
        let times = [900, 10, 30, 20, 40].map(Duration::from_nanos);
        assert_eq!((median_ns(times), mean_ns(times.into_iter())), (30, 200));
    }
}

//! How a tick's work is spread over the processor. None of it can change a result.
//!
//! Jobs are kept short, since some ships cost a hundred times what others do and a thread cannot give away half a job.

use fearless_simd::Level;
use rayon::prelude::*;

/// Ships that one thread takes at a time. A battle smaller than two of these stays on one thread.
pub(crate) const SHIPS_A_JOB: usize = 256;
/// Likewise, for work of a few nanoseconds each.
pub(crate) const ITEMS_A_LOOK: usize = 2048;

/// What a world may use of the processor. The results are the same, bit for bit, whatever is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Execution {
    /// Large battles use the threads of the current `rayon` pool. Default: yes.
    pub threads: bool,
    /// The widest vectors that the processor has are used, and not just those of the build's target. Default: yes.
    pub vectors: bool,
}

impl Default for Execution {
    fn default() -> Self {
        Self { threads: true, vectors: true }
    }
}

impl Execution {
    pub(crate) fn vector_level(self) -> Level {
        if self.vectors { Level::new() } else { Level::baseline() }
    }
}

/// Asked last, so that a small battle never starts the pool.
fn is_worth_sharing(threads: bool, items: usize, a_job: usize) -> bool {
    threads && items >= 2 * a_job && rayon::current_num_threads() > 1
}

pub(crate) fn for_each<T: Send>(threads: bool, a_job: usize, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    if is_worth_sharing(threads, items.len(), a_job) {
        items
            .par_iter_mut()
            .enumerate()
            .with_min_len(a_job)
            .with_max_len(a_job)
            .for_each(|(index, item)| work(index, item));
    } else {
        items.iter_mut().enumerate().for_each(|(index, item)| work(index, item));
    }
}

/// As `for_each`, over two columns of the ships.
pub(crate) fn for_each_pair<A: Send, B: Send>(
    threads: bool,
    a: &mut [A],
    b: &mut [B],
    work: impl Fn(usize, &mut A, &mut B) + Sync,
) {
    if is_worth_sharing(threads, a.len(), SHIPS_A_JOB) {
        let pairs = a.par_iter_mut().zip(b).enumerate();
        pairs.with_min_len(SHIPS_A_JOB).with_max_len(SHIPS_A_JOB).for_each(|(index, (a, b))| work(index, a, b));
    } else {
        a.iter_mut().zip(b).enumerate().for_each(|(index, (a, b))| work(index, a, b));
    }
}

/// As `for_each_pair`, a run of slots at a time, each with a buffer of its own. `work` is given the first slot.
pub(crate) fn for_each_run<A: Send, B: Send, Buffer: Send>(
    threads: bool,
    a_job: usize,
    (a, b): (&mut [A], &mut [B]),
    buffers: &mut [Buffer],
    work: impl Fn(usize, &mut [A], &mut [B], &mut Buffer) + Sync,
) {
    let run = |(job, ((a, b), buffer))| work(job * a_job, a, b, buffer);
    if is_worth_sharing(threads, a.len(), a_job) {
        a.par_chunks_mut(a_job).zip(b.par_chunks_mut(a_job)).zip(buffers).enumerate().with_max_len(1).for_each(run);
    } else {
        a.chunks_mut(a_job).zip(b.chunks_mut(a_job)).zip(buffers).enumerate().for_each(run);
    }
}

/// Whether any item is one that a phase must deal with by itself. Mostly none is, and the threads share the looking.
pub(crate) fn any<T: Sync>(threads: bool, items: &[T], test: impl Fn(&T) -> bool + Sync) -> bool {
    if is_worth_sharing(threads, items.len(), ITEMS_A_LOOK) {
        items.par_chunks(ITEMS_A_LOOK).any(|items| items.iter().any(&test))
    } else {
        items.iter().any(test)
    }
}

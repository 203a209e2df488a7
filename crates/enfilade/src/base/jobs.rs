//! How a tick's work is spread over the processor. None of it can change a result.
//!
//! Jobs are kept short, since some ships cost a hundred times what others do and a thread cannot give away half a job.

use fearless_simd::Level;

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

/// Slices of one length, which are split among jobs together. Pairs nest.
pub(crate) trait Columns: Send + Sized {
    fn len(&self) -> usize;
    fn split(self, at: usize) -> (Self, Self);
}

impl<T: Send> Columns for &mut [T] {
    fn len(&self) -> usize {
        <[T]>::len(self)
    }

    fn split(self, at: usize) -> (Self, Self) {
        self.split_at_mut(at)
    }
}

impl<A: Columns, B: Columns> Columns for (A, B) {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn split(self, at: usize) -> (Self, Self) {
        let ((a, rest_a), (b, rest_b)) = (self.0.split(at), self.1.split(at));
        ((a, b), (rest_a, rest_b))
    }
}

/// Gives `work` each run of `a_job` rows, with the index of the first and a buffer of its own.
pub(crate) fn for_each_run<C: Columns, Buffer: Send + Default>(
    threads: bool,
    a_job: usize,
    columns: C,
    buffers: &mut Vec<Buffer>,
    work: impl Fn(usize, C, &mut Buffer) + Sync,
) {
    let (jobs, shared) = (columns.len().div_ceil(a_job), is_worth_sharing(threads, columns.len(), a_job));
    buffers.resize_with(buffers.len().max(jobs), Buffer::default);
    divide(shared, a_job, 0, columns, &mut buffers[..jobs], &work);
}

fn divide<C: Columns, Buffer: Send>(
    shared: bool,
    a_job: usize,
    first: usize,
    columns: C,
    buffers: &mut [Buffer],
    work: &(impl Fn(usize, C, &mut Buffer) + Sync),
) {
    if buffers.len() < 2 {
        return buffers.first_mut().map_or((), |buffer| work(first, columns, buffer));
    }
    let (early, late) = buffers.split_at_mut(buffers.len() / 2);
    let middle = early.len() * a_job;
    let (before, after) = columns.split(middle);
    let early = || divide(shared, a_job, first, before, early, work);
    let late = || divide(shared, a_job, first + middle, after, late, work);
    _ = if shared { rayon::join(early, late) } else { (early(), late()) };
}

pub(crate) fn for_each<T: Send>(threads: bool, a_job: usize, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    for_each_run(threads, a_job, items, &mut Vec::new(), |first, items, ()| {
        items.iter_mut().zip(first..).for_each(|(item, index)| work(index, item));
    });
}

/// Starts to bring something into the cache, so that the waits for several things overlap.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    const LINE: usize = 64;
    const MOST: usize = 8 * LINE;
    let start = std::ptr::from_ref(value).cast::<u8>();
    for offset in (0..size_of_val(value).min(MOST)).step_by(LINE) {
        branches::prefetch_read_data::<_, 0>(start.wrapping_add(offset));
    }
}

/// The rows of a job that have something due.
pub(crate) struct Due {
    rows: [u16; SHIPS_A_JOB],
    len: usize,
}

impl Due {
    /// Of no more than `SHIPS_A_JOB` rows.
    #[inline]
    pub fn among<T>(rows: &[T], is_due: impl Fn(&T) -> bool) -> Self {
        let mut due = Self { rows: [0; SHIPS_A_JOB], len: 0 };
        for (row, index) in rows.iter().zip(0..) {
            due.rows[due.len % SHIPS_A_JOB] = index;
            due.len += usize::from(is_due(row));
        }
        due
    }

    /// Each row, and the two to prefetch for: a near one, whose own data has come and can be followed, and a far one.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Option<usize>, Option<usize>)> {
        let rows = &self.rows[..self.len];
        let ahead = move |place: usize| rows.get(place).map(|&row| usize::from(row));
        rows.iter().enumerate().map(move |(place, &row)| (usize::from(row), ahead(place + 1), ahead(place + 3)))
    }
}

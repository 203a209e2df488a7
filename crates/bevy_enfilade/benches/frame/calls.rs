//! Counts draw calls where they reach wgpu, which traces each one, so that both ways are counted alike.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use log::{LevelFilter, Log, Metadata, Record};

struct Counter(AtomicUsize);

static COUNTER: Counter = Counter(AtomicUsize::new(0));

impl Log for Counter {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("wgpu_core::command::render")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let line = record.args().to_string();
            let is_draw = line.starts_with("RenderPass::draw") || line.starts_with("RenderPass::multi_draw");
            self.0.fetch_add(usize::from(is_draw), Relaxed);
        }
    }

    fn flush(&self) {}
}

/// The draw calls of every pass, bloom and shadows included, that `work` makes.
pub fn count(work: impl FnOnce()) -> usize {
    log::set_logger(&COUNTER).ok();
    log::set_max_level(LevelFilter::Trace);
    work();
    log::set_max_level(LevelFilter::Off);
    COUNTER.0.swap(0, Relaxed)
}

//! Writes a recording as its battle runs.
//!
//! The battle's thread only copies samples. They are packed and written a batch at a time, on a thread of their own.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use enfilade::{Command, ShipId, World};
use enfilade_content::Bundle;

use super::blocks::{BlockWriter, kind};
use super::codec::{Encoder, RUN};
use super::column::put_record;
use super::newcomers::Newcomers;
use super::sample::Sampler;
use super::{End, Heading, Ledger, Ordered, Sample, VERSION};

/// How long a sample may wait to be written, which is about what a crash loses.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
/// Ships, parts, shots and events that fill a batch.
const BATCH: usize = 4096;

/// Records a battle. Tell it of each [`tick`](Self::after_tick), give every [`command`](Self::command) through it, and
/// [`finish`](Self::finish) it. If it is dropped instead, what it has written plays as a recording that was cut short.
pub struct Recorder<W> {
    sampler: Sampler,
    batch: Batch,
    begun: Instant,
    /// Samples since the last that needs nothing before it.
    run: usize,
    full: Option<SyncSender<Batch>>,
    // A receiver alone could not be a resource of a Bevy app.
    empty: std::sync::Mutex<Receiver<Batch>>,
    writer: Option<JoinHandle<io::Result<Written<W>>>>,
}

/// What the writing thread hands back, for the end to be written with.
type Written<W> = (BlockWriter<W>, Newcomers);

#[derive(Default)]
struct Batch {
    /// The first `filled` are whole, and the next is under way. Any others only keep their memory.
    samples: Vec<Sample>,
    filled: usize,
    weight: usize,
    is_fresh: bool,
    ledger: Ledger,
}

impl Batch {
    fn under_way(&mut self) -> &mut Sample {
        self.samples.resize_with(self.samples.len().max(self.filled + 1), Sample::default);
        &mut self.samples[self.filled]
    }
}

impl<W: Write + Send + 'static> Recorder<W> {
    /// Starts to record a world that the bundle's scenario has just started.
    pub fn new(out: W, bundle: Bundle, world: &World) -> io::Result<Self> {
        let heading = Heading { version: VERSION.to_owned(), tick_rate: world.rules().tick_rate, bundle };
        let ((full, to_write), (written, empty)) = (sync_channel(1), channel());
        let writer =
            thread::Builder::new().name("recorder".into()).spawn(move || write(out, heading, to_write, written))?;
        let mut recorder = Self {
            sampler: Sampler::default(),
            batch: Batch { is_fresh: true, ..Batch::default() },
            begun: Instant::now(),
            run: 0,
            full: Some(full),
            empty: empty.into(),
            writer: Some(writer),
        };
        recorder.take_sample(world)?;
        Ok(recorder)
    }

    /// Gives a command, as [`World::command`] does, and records it.
    pub fn command(&mut self, world: &mut World, ship: ShipId, command: Command) -> enfilade::Result<()> {
        self.batch.ledger.orders.push(Ordered { tick: world.ticks(), ship, command: command.clone() });
        world.command(ship, command)
    }

    /// Records the tick that has just run. After a failure, it records no more.
    pub fn after_tick(&mut self, world: &World) -> io::Result<()> {
        self.batch.ledger.fingerprints.push(world.fingerprint());
        if self.sampler.note(world, self.batch.under_way()) { self.take_sample(world) } else { Ok(()) }
    }

    /// Records the end, and gives back what it wrote to.
    pub fn finish(mut self, world: &World) -> io::Result<W> {
        // Before the last sample, which may send the batch away.
        let orders: Vec<_> = self.batch.ledger.orders.extract_if(.., |order| order.tick == world.ticks()).collect();
        if self.sampler.is_behind(world) {
            self.take_sample(world)?;
        }
        let (mut blocks, mut newcomers) = self.stop()?;
        newcomers.write(&mut blocks, &orders, &[])?;
        let mut end = Vec::new();
        put_record(&mut end, &End::of(world, orders));
        blocks.write(kind::END, [world.ticks(); 2], &end)?;
        Ok(blocks.out)
    }

    fn take_sample(&mut self, world: &World) -> io::Result<()> {
        let sample = self.batch.under_way();
        self.sampler.take(world, sample);
        let frame = &sample.frame;
        let weight = frame.ships.len() + frame.parts.len() + frame.shots.len() + sample.events.len();
        (self.batch.filled, self.batch.weight) = (self.batch.filled + 1, self.batch.weight + weight);
        self.run = (self.run + 1) % RUN;
        if self.run != 0 && self.batch.weight < BATCH && self.begun.elapsed() < LONGEST_WAIT {
            return Ok(());
        }
        let spare = self.empty.get_mut().ok().and_then(|empty| empty.try_recv().ok()).unwrap_or_default();
        let batch = std::mem::replace(&mut self.batch, Batch { is_fresh: self.run == 0, ..spare });
        self.begun = Instant::now();
        if self.full.as_ref().is_some_and(|full| full.send(batch).is_ok()) { Ok(()) } else { self.stop().map(drop) }
    }
}

impl<W> Recorder<W> {
    /// Waits until every whole sample is written.
    fn stop(&mut self) -> io::Result<Written<W>> {
        if let Some(full) = self.full.take().filter(|_| self.batch.filled > 0) {
            // If the writer has gone, it says why below.
            full.send(std::mem::take(&mut self.batch)).ok();
        }
        let written = self.writer.take().and_then(|writer| writer.join().ok());
        written.unwrap_or_else(|| Err(io::Error::other("the recording has stopped")))
    }
}

impl<W> Drop for Recorder<W> {
    fn drop(&mut self) {
        self.stop().ok();
    }
}

fn write<W: Write>(
    out: W,
    mut heading: Heading,
    full: Receiver<Batch>,
    empty: Sender<Batch>,
) -> io::Result<Written<W>> {
    let mut newcomers = Newcomers::new(heading.bundle.take_spares());
    let (mut blocks, mut encoder, mut bytes) = (BlockWriter::new(out)?, Encoder::default(), Vec::new());
    put_record(&mut bytes, &heading);
    blocks.write(kind::HEADING, [0; 2], &bytes)?;
    drop(heading);
    for mut batch in full {
        if batch.is_fresh {
            encoder = Encoder::default();
        }
        bytes.clear();
        put_record(&mut bytes, &batch.ledger);
        let samples = &mut batch.samples[..batch.filled];
        newcomers.write(&mut blocks, &batch.ledger.orders, samples)?;
        let ticks = [samples[0].tick, samples[batch.filled - 1].tick];
        for sample in samples {
            encoder.write(&mut bytes, sample);
            sample.events.clear();
        }
        blocks.write(if batch.is_fresh { kind::FRESH } else { kind::ONWARD }, ticks, &bytes)?;
        // A few large samples that were once small would each keep their memory.
        batch.samples.truncate(batch.filled);
        empty.send(Batch { samples: batch.samples, ..Batch::default() }).ok();
    }
    Ok((blocks, newcomers))
}

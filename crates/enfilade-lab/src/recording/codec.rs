//! Samples as bytes. Each is stored as changes to the last, back to a fresh encoder's first.

use std::mem::take as take_out;

use enfilade::limits::{MISSILES, PARTS, SHIPS, SHOTS};
use enfilade::{Event, Frame, MissileFrame, PartFrame, ShotFrame, ShotId};
use enfilade_content::Scenario;
use rustc_hash::FxHashMap;

use super::column::{ColumnReader, ColumnWriter, Malformed, put, take};
use super::figures::ShipAndParts;
use super::limits::MEMORY;
use super::{Held, Sample};

/// The most samples that one encoder writes, and so the most that a seek reads.
pub(super) const RUN: usize = 50;

#[derive(Default)]
pub(super) struct Encoder {
    written: u32,
    frame: ColumnWriter<Frame>,
    ships: ColumnWriter<ShipAndParts>,
    shots: ColumnWriter<ShotFrame>,
    missiles: ColumnWriter<MissileFrame>,
    events: ColumnWriter<Event>,
    holds: ColumnWriter<Held>,
    /// Each shot's course when it was last written, and the last sample that it was in.
    flying: FxHashMap<ShotId, (u32, u32)>,
    ended: Vec<u32>,
}

impl Encoder {
    /// Writes a sample, and leaves it spoiled.
    pub fn write(&mut self, out: &mut Vec<u8>, sample: &mut Sample) {
        self.written += 1;
        put(out, sample.tick);
        let frame = &mut sample.frame;
        let (ships, parts) = (take_out(&mut frame.ships), take_out(&mut frame.parts));
        let (mut shots, mut missiles) = (take_out(&mut frame.shots), take_out(&mut frame.missiles));
        frame.time = 0.0;
        self.frame.write_all(out, std::slice::from_mut(frame));
        (frame.ships, frame.parts) = (ships, parts);
        self.write_ships(out, frame);
        self.write_shots(out, &mut shots);
        self.missiles.write_all(out, &mut missiles);
        (frame.shots, frame.missiles) = (shots, missiles);
        self.events.write_all(out, &mut sample.events);
        self.holds.write_all(out, &mut sample.holds);
    }

    fn write_ships(&mut self, out: &mut Vec<u8>, frame: &Frame) {
        put(out, frame.ships.len());
        let mut parts = Vec::new();
        for ship in &frame.ships {
            frame.parts_of(ship).clone_into(&mut parts);
            let mut item = ShipAndParts { ship: ship.clone(), parts };
            item.ship.parts = 0..0;
            self.ships.write(out, &mut item);
            parts = item.parts;
        }
    }

    /// A shot is written when it is born, whenever its velocity has changed, and when it is gone.
    fn write_shots(&mut self, out: &mut Vec<u8>, shots: &mut Vec<ShotFrame>) {
        let now = self.written;
        shots.retain(|shot| {
            let [x, y, z] = shot.velocity.to_array().map(f32::to_bits);
            let course = x ^ y.rotate_left(11) ^ z.rotate_left(22);
            self.flying.insert(shot.id, (course, now)).is_none_or(|(earlier, _)| earlier != course)
        });
        self.shots.write_all(out, shots);

        self.ended.clear();
        self.ended.extend(self.flying.extract_if(|_, (_, seen)| *seen != now).map(|(shot, _)| shot.0));
        self.ended.sort_unstable();
        put(out, self.ended.len());
        let mut last = 0;
        self.ended.iter().for_each(|&shot| put(out, shot - std::mem::replace(&mut last, shot)));
    }
}

#[derive(Default)]
pub(super) struct Decoder {
    read: usize,
    time: f64,
    frame: ColumnReader<Frame>,
    ships: ColumnReader<ShipAndParts>,
    shots: ColumnReader<ShotFrame>,
    missiles: ColumnReader<MissileFrame>,
    events: ColumnReader<Event>,
    holds: ColumnReader<Held>,
    /// In order of id.
    flying: Vec<ShotFrame>,
}

impl Decoder {
    /// Reads a sample. Its shots and missiles are in order of id, and it holds nothing of a type that the scenario lacks.
    pub fn read(
        &mut self,
        input: &mut &[u8],
        scenario: &Scenario,
        tick_rate: u32,
        sample: &mut Sample,
    ) -> Result<(), Malformed> {
        self.read += 1;
        if self.read > RUN {
            return Err(Malformed);
        }
        let catalog = &scenario.content.catalog;
        sample.tick = take(input)?;
        let mut frame = Frame::default();
        self.frame.read_all(input, 1, |rest| {
            frame = rest;
            Ok(())
        })?;
        frame.time = sample.tick as f64 / f64::from(tick_rate);
        let old = &mut sample.frame;
        (frame.ships, frame.parts) = (emptied(&mut old.ships), emptied(&mut old.parts));
        (frame.shots, frame.missiles) = (emptied(&mut old.shots), emptied(&mut old.missiles));
        *old = frame;

        let frame = &mut sample.frame;
        self.read_ships(input, scenario, frame)?;
        self.shots.read_all(input, SHOTS, into(&mut frame.shots))?;
        frame.shots.retain(|shot| catalog.weapon(shot.weapon).is_some());
        self.fly_shots(input, frame)?;
        std::mem::swap(&mut self.flying, &mut frame.shots);
        frame.shots.clone_from(&self.flying);
        self.missiles.read_all(input, MISSILES, into(&mut frame.missiles))?;
        frame.missiles.retain(|missile| catalog.weapon(missile.weapon).is_some());
        frame.missiles.sort_unstable_by_key(|missile| missile.id);
        self.events.read_all(input, MEMORY / size_of::<Event>(), into(&mut sample.events))?;
        self.holds.read_all(input, MEMORY / size_of::<Held>(), into(&mut sample.holds))?;
        let Self { frame, ships, shots, missiles, events, holds, .. } = self;
        let counts = [&mut frame.unknown, &mut ships.unknown, &mut shots.unknown, &mut missiles.unknown];
        sample.unknown = counts.into_iter().chain([&mut events.unknown, &mut holds.unknown]).map(take_out).sum();
        Ok(())
    }

    fn read_ships(&mut self, input: &mut &[u8], scenario: &Scenario, frame: &mut Frame) -> Result<(), Malformed> {
        let mut next_slot = 0;
        self.ships.read_all(input, SHIPS, |ShipAndParts { mut ship, parts }| {
            let is_in_order = (next_slot..SHIPS).contains(&ship.id.slot());
            if !is_in_order || parts.len() > PARTS || size_of_val(&frame.parts[..]) > MEMORY {
                return Err(Malformed);
            }
            next_slot = ship.id.slot() + 1;
            let Some(kind) = scenario.content.catalog.ship(ship.kind) else { return Ok(()) };
            // Whatever draws a frame counts on a ship's having each of its type's parts.
            let first = frame.parts.len() as u32;
            let at_rest = |part: &enfilade::Part| PartFrame { pose: part.rest, shown: !part.damaged };
            let missing = kind.parts.iter().skip(parts.len()).map(at_rest);
            frame.parts.extend(parts.into_iter().chain(missing).take(kind.parts.len()));
            ship.parts = first..frame.parts.len() as u32;
            frame.ships.push(ship);
            Ok(())
        })
    }

    /// Adds the last sample's shots to those just written, but for the ones that have ended.
    fn fly_shots(&mut self, input: &mut &[u8], frame: &mut Frame) -> Result<(), Malformed> {
        let seconds = frame.time - std::mem::replace(&mut self.time, frame.time);
        let (mut flying, mut ended) = (self.flying.iter().peekable(), 0_u32);
        for _ in 0..take::<usize>(input)? {
            ended = ended.wrapping_add(take(input)?);
            let survivors = std::iter::from_fn(|| flying.next_if(|shot| shot.id.0 < ended));
            frame.shots.extend(survivors.map(|shot| flown(shot, seconds)));
            flying.next_if(|shot| shot.id.0 == ended);
        }
        frame.shots.extend(flying.map(|shot| flown(shot, seconds)));
        // The sort is stable, so a shot that has been written anew is kept in place of its old self.
        frame.shots.sort_by_key(|shot| shot.id);
        frame.shots.dedup_by_key(|shot| shot.id);
        if frame.shots.len() > SHOTS { Err(Malformed) } else { Ok(()) }
    }
}

/// A shot as it is after flying straight on, or with negative seconds as it was.
pub(super) fn flown(shot: &ShotFrame, seconds: f64) -> ShotFrame {
    ShotFrame { position: shot.position + shot.velocity.as_dvec3() * seconds, age: shot.age + seconds as f32, ..*shot }
}

fn emptied<T>(list: &mut Vec<T>) -> Vec<T> {
    list.clear();
    take_out(list)
}

/// Empties a list, and fills it again.
fn into<T>(list: &mut Vec<T>) -> impl FnMut(T) -> Result<(), Malformed> {
    list.clear();
    |item| {
        list.push(item);
        Ok(())
    }
}

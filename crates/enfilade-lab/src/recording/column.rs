//! Packs lists of the engine's own types tightly, without fixing their fields.
//!
//! An item is split in two. Its *figures* are the few numbers that always change, such as a position: they are rounded,
//! and stored as differences from those of the last item of its family. The *rest* is stored by field name, and only
//! when it is not the same as that item's. So a field that a later version adds is recorded with no change here, a
//! reader passes over fields that it does not know, and it drops an item of a kind that it does not know.

use integer_encoding::VarInt;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::figures::{Figures, Packed};
use super::limits::{MEMORY, RECORD_SIZE};

/// The bytes are not what any version writes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Malformed;

#[inline]
pub(super) fn put(out: &mut Vec<u8>, number: impl VarInt) {
    let (mut bytes, start) = ([0; 10], out.len());
    let used = number.encode_var(&mut bytes);
    // Copying a fixed length and cutting it back is several times quicker than copying `used` bytes.
    out.extend_from_slice(&bytes);
    out.truncate(start + used);
}

#[inline]
pub(super) fn take<N: VarInt>(input: &mut &[u8]) -> Result<N, Malformed> {
    let (number, used) = N::decode_var(input).ok_or(Malformed)?;
    *input = &input[used..];
    Ok(number)
}

/// Writes a value as MessagePack, with its fields' names.
pub(super) fn put_record(out: &mut Vec<u8>, value: &impl Serialize) {
    let record = rmp_serde::to_vec_named(value).expect("plain data can be written to memory");
    put(out, record.len());
    out.extend(record);
}

/// The bytes of what [`put_record`] wrote.
pub(super) fn take_record<'a>(input: &mut &'a [u8]) -> Result<&'a [u8], Malformed> {
    let length = take(input)?;
    input.split_off(..length).ok_or(Malformed)
}

pub(super) fn decode<T: DeserializeOwned>(record: &[u8]) -> Result<T, Malformed> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(record);
    // A field that is passed over could otherwise nest until the stack ran out.
    reader.set_max_depth(32);
    T::deserialize(&mut reader).map_err(|_| Malformed)
}

/// Takes the figures out of an item, and leaves zeros.
struct Taker<'a>(&'a mut Vec<i64>);

impl Figures for Taker<'_> {
    const RESTORES: bool = false;

    #[inline]
    fn swap(&mut self, figure: i64) -> i64 {
        self.0.push(figure);
        0
    }
}

/// Puts them back. Any that the writer did not know as figures are in the rest, and stay.
struct Giver<'a>(std::slice::Iter<'a, i64>);

impl Figures for Giver<'_> {
    const RESTORES: bool = true;

    #[inline]
    fn swap(&mut self, figure: i64) -> i64 {
        self.0.next().copied().unwrap_or(figure)
    }
}

/// The last item of a family.
struct Last<T> {
    rest: T,
    figures: Vec<i64>,
}

pub(super) struct ColumnWriter<T> {
    places: FxHashMap<u64, usize>,
    families: Vec<Last<T>>,
    place: usize,
    figures: Vec<i64>,
}

impl<T> Default for ColumnWriter<T> {
    fn default() -> Self {
        Self { places: FxHashMap::default(), families: Vec::new(), place: 0, figures: Vec::new() }
    }
}

impl<T: Packed> ColumnWriter<T> {
    /// Writes a list, and leaves its items without their figures.
    pub fn write_all(&mut self, out: &mut Vec<u8>, items: &mut [T]) {
        put(out, items.len());
        items.iter_mut().for_each(|item| self.write(out, item));
    }

    /// Writes one item of a list whose length is already written.
    pub fn write(&mut self, out: &mut Vec<u8>, item: &mut T) {
        let place = *self.places.entry(item.family()).or_insert(self.families.len());
        self.figures.clear();
        item.figures(&mut Taker(&mut self.figures));
        let is_new = self.families.get(place).is_none_or(|last| last.rest != *item);
        put(out, (place as i64 - std::mem::replace(&mut self.place, place) as i64) << 1 | i64::from(is_new));
        if is_new {
            put_record(out, item);
            put(out, self.figures.len());
            settle(&mut self.families, place, Last { rest: item.clone(), figures: vec![0; self.figures.len()] });
        }
        // A change of 0 is followed by how many figures in a row are unchanged.
        let mut unchanged = 0_usize;
        for (&figure, last) in self.figures.iter().zip(&mut self.families[place].figures) {
            let change = figure.wrapping_sub(std::mem::replace(last, figure));
            if change == 0 {
                unchanged += 1;
            } else {
                put_unchanged(out, std::mem::take(&mut unchanged));
                put(out, change);
            }
        }
        put_unchanged(out, unchanged);
    }
}

#[inline]
fn put_unchanged(out: &mut Vec<u8>, count: usize) {
    if count > 0 {
        out.push(0);
        put(out, count);
    }
}

fn settle<T>(families: &mut Vec<T>, place: usize, last: T) {
    match families.get_mut(place) {
        Some(earlier) => *earlier = last,
        None => families.push(last),
    }
}

pub(super) struct ColumnReader<T> {
    /// Each with about how many bytes of memory it takes. A rest that this version cannot read is `None`.
    families: Vec<(Last<Option<T>>, usize)>,
    memory: usize,
    place: usize,
    /// Items that it has dropped.
    pub unknown: usize,
}

impl<T> Default for ColumnReader<T> {
    fn default() -> Self {
        Self { families: Vec::new(), memory: 0, place: 0, unknown: 0 }
    }
}

impl<T: Packed> ColumnReader<T> {
    /// Reads a list of at most `most` items.
    pub fn read_all(
        &mut self,
        input: &mut &[u8],
        most: usize,
        mut keep: impl FnMut(T) -> Result<(), Malformed>,
    ) -> Result<(), Malformed> {
        let count = Some(take::<usize>(input)?).filter(|&count| count <= most).ok_or(Malformed)?;
        (0..count).try_for_each(|_| self.read(input)?.map_or(Ok(()), &mut keep))
    }

    fn read(&mut self, input: &mut &[u8]) -> Result<Option<T>, Malformed> {
        let step: i64 = take(input)?;
        self.place = self.place.wrapping_add_signed((step >> 1) as isize);
        if step & 1 == 1 {
            self.read_rest(input)?;
        }
        let (last, _) = self.families.get_mut(self.place).ok_or(Malformed)?;
        let mut next = 0_usize;
        while let Some(figure) = last.figures.get_mut(next) {
            let change: i64 = take(input)?;
            *figure = figure.wrapping_add(change);
            next = next.saturating_add(if change == 0 { take(input)? } else { 1 });
        }
        self.unknown += usize::from(last.rest.is_none());
        Ok(last.rest.clone().map(|mut item| {
            item.figures(&mut Giver(last.figures.iter()));
            item
        }))
    }

    fn read_rest(&mut self, input: &mut &[u8]) -> Result<(), Malformed> {
        let (record, figures) = (take_record(input)?, take::<usize>(input)?);
        // Every figure has a byte or more in the record, as the zero that it left.
        if self.place > self.families.len() || figures > record.len() || record.len() > RECORD_SIZE {
            return Err(Malformed);
        }
        let memory = size_of::<Last<T>>() + figures * size_of::<i64>() + record.len();
        self.memory = self.memory + memory - self.families.get(self.place).map_or(0, |(_, memory)| *memory);
        if self.memory > MEMORY {
            return Err(Malformed);
        }
        let last = Last { rest: decode(record).ok(), figures: vec![0; figures] };
        settle(&mut self.families, self.place, (last, memory));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    enum Today {
        Flare { at: f64, colour: u8 },
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    enum Later {
        Quake {
            at: f64,
        },
        Flare {
            #[serde(default)]
            heat: f64,
            colour: u8,
            at: f64,
        },
    }

    impl Packed for Today {
        fn figures(&mut self, figures: &mut impl Figures) {
            let Self::Flare { at, .. } = self;
            figures.real(at, 4.0);
        }
    }

    impl Packed for Later {
        fn figures(&mut self, figures: &mut impl Figures) {
            let (Self::Quake { at } | Self::Flare { at, .. }) = self;
            figures.real(at, 4.0);
            if let Self::Flare { heat, .. } = self {
                figures.real(heat, 4.0);
            }
        }
    }

    fn through<A: Packed, B: Packed>(mut items: Vec<A>) -> Vec<B> {
        let (mut bytes, mut read) = (Vec::new(), Vec::new());
        ColumnWriter::default().write_all(&mut bytes, &mut items);
        let keep = |item| {
            read.push(item);
            Ok(())
        };
        ColumnReader::default().read_all(&mut &bytes[..], 10, keep).unwrap();
        read
    }

    #[test]
    fn fields_and_kinds_from_a_later_version_are_passed_over() {
        let flare = |at| Later::Flare { heat: 0.5, colour: 7, at };
        let read: Vec<Today> = through(vec![flare(1.25), Later::Quake { at: 9.0 }, flare(-3.5), flare(-3.5)]);
        assert_eq!(read, [1.25, -3.5, -3.5].map(|at| Today::Flare { at, colour: 7 }));
    }

    #[test]
    fn a_later_version_gives_the_fields_that_it_added_their_defaults() {
        let read: Vec<Later> = through(vec![Today::Flare { at: 2.75, colour: 3 }]);
        assert_eq!(read, [Later::Flare { heat: 0.0, colour: 3, at: 2.75 }]);
    }
}

//! Reads single elements of accessors, whatever their type, stride or sparseness, and bounds the work of doing so.

use std::cell::{Cell, OnceCell};

use super::buffers::Buffers;
use super::document::{self, Document, item};
use crate::limits::MODEL_READS;

/// A file's numbers.
pub(super) struct Data<'a> {
    pub document: &'a Document,
    buffers: &'a Buffers,
    /// A short file can name the same numbers many times over.
    reads: Cell<usize>,
    flaw: OnceCell<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(code: u32) -> Option<Self> {
        use Component::*;
        [(5120, I8), (5121, U8), (5122, I16), (5123, U16), (5125, U32), (5126, F32)]
            .into_iter()
            .find_map(|(known, component)| (known == code).then_some(component))
    }

    fn size(self) -> usize {
        [1, 1, 2, 2, 4, 4][self as usize]
    }

    /// What stands for 1 when it is normalised.
    fn unit(self) -> f64 {
        [127.0, 255.0, 32_767.0, 65_535.0, u32::MAX.into(), 1.0][self as usize]
    }

    fn is_unsigned(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32)
    }
}

/// Elements in a buffer view, all known to lie within it.
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
    count: usize,
}

impl Run<'_> {
    fn number(&self, element: usize, lane: usize) -> f64 {
        let bytes = &self.bytes[element * self.stride + lane * self.component.size()..];
        match self.component {
            Component::I8 => bytes[0].cast_signed().into(),
            Component::U8 => bytes[0].into(),
            Component::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Component::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Component::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Component::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

pub(super) struct Accessor<'a> {
    pub count: usize,
    lanes: usize,
    component: Component,
    is_normalised: bool,
    /// Without one, its elements are zero.
    dense: Option<Run<'a>>,
    /// The elements that are replaced, in rising order, and their values.
    sparse: Option<(Vec<usize>, Run<'a>)>,
}

impl Accessor<'_> {
    /// Bytes in an element.
    pub fn element_size(&self) -> usize {
        self.lanes * self.component.size()
    }

    /// Whether it can hold indices.
    pub fn is_whole(&self) -> bool {
        self.component.is_unsigned() && !self.is_normalised
    }

    /// An element before `count`. The lanes that it lacks are those of `rest`.
    pub fn get<const N: usize>(&self, element: usize, mut rest: [f64; N]) -> [f64; N] {
        let replaced = self.sparse.as_ref().and_then(|(at, values)| Some((values, at.binary_search(&element).ok()?)));
        let source = replaced.or(self.dense.as_ref().map(|dense| (dense, element)));
        for (lane, value) in rest.iter_mut().enumerate().take(self.lanes) {
            let number = source.map_or(0.0, |(run, element)| run.number(element, lane));
            let is_share = self.is_normalised && self.component != Component::F32;
            *value = if is_share { (number / self.component.unit()).max(-1.0) } else { number };
        }
        rest
    }
}

pub(super) fn broken(accessor: usize, why: &str) -> String {
    format!("its accessor {accessor} is broken ({why})")
}

impl<'a> Data<'a> {
    pub fn new(document: &'a Document, buffers: &'a Buffers) -> Self {
        Self { document, buffers, reads: Cell::new(0), flaw: OnceCell::new() }
    }

    /// Counts work before it is done. Once this has failed, it always does.
    pub fn spend(&self, reads: usize) -> Result<(), String> {
        self.reads.set(self.reads.get().saturating_add(reads));
        if self.reads.get() > MODEL_READS {
            return Err(format!("its meshes are past the limit of {MODEL_READS} values for their vertices"));
        }
        Ok(())
    }

    /// For what a mesh can be shown without: the first fault in such a thing is kept for a warning.
    pub fn unless_broken<T>(&self, read: Result<Option<T>, String>) -> Option<T> {
        read.unwrap_or_else(|flaw| {
            self.flaw.get_or_init(|| flaw);
            None
        })
    }

    pub fn into_flaw(self) -> Result<Option<String>, String> {
        self.spend(0).map(|()| self.flaw.into_inner())
    }

    pub fn count(&self, accessor: usize) -> Result<usize, String> {
        Ok(item(&self.document.accessors, accessor, "accessor")?.count)
    }

    /// An accessor whose elements have one of these numbers of lanes, of which `reads` will be read.
    pub fn open(&self, index: usize, lanes: &[usize], reads: usize) -> Result<Accessor<'a>, String> {
        let given = item(&self.document.accessors, index, "accessor")?;
        let shapes = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let shape = shapes.into_iter().find(|(name, count)| *name == given.shape && lanes.contains(count));
        let (Some((_, lanes)), Some(component)) = (shape, Component::of(given.component_type)) else {
            return Err(broken(index, "it is of the wrong type"));
        };
        if given.count == 0 {
            return Err(broken(index, "it is empty"));
        }
        self.spend(reads.saturating_add(1))?;
        let run = |place: &document::Accessor, component: Component, lanes: usize, count: usize| {
            let Some(view) = place.buffer_view else { return Ok(None) };
            let (bytes, stride) = self.buffers.view(self.document, view)?;
            let size = lanes * component.size();
            let stride = stride.unwrap_or(size);
            let length = (count - 1).saturating_mul(stride).saturating_add(size);
            match bytes.get(place.byte_offset..).filter(|bytes| stride >= size && bytes.len() >= length) {
                Some(bytes) => Ok(Some(Run { bytes, stride, component, count })),
                None => Err(broken(index, "it does not fit its buffer view")),
            }
        };
        let patch = |sparse: &document::Sparse| {
            let fault = || broken(index, "its sparse elements are not in order, or not its own");
            let kind = Component::of(sparse.indices.component_type).filter(|kind| kind.is_unsigned());
            let kind = kind.filter(|_| sparse.count > 0).ok_or_else(fault)?;
            let indices = run(&sparse.indices, kind, 1, sparse.count)?.ok_or_else(fault)?;
            let values = run(&sparse.values, component, lanes, sparse.count)?.ok_or_else(fault)?;
            self.spend(sparse.count)?;
            let at: Vec<_> = (0..indices.count).map(|element| indices.number(element, 0) as usize).collect();
            let is_sound = at.is_sorted() && at.last().is_some_and(|&last| last < given.count);
            is_sound.then_some((at, values)).ok_or_else(fault)
        };
        Ok(Accessor {
            count: given.count,
            lanes,
            component,
            is_normalised: given.normalized,
            dense: run(given, component, lanes, given.count)?,
            sparse: given.sparse.as_deref().map(patch).transpose()?,
        })
    }
}

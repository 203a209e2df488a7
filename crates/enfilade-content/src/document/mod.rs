//! A file as a tree of values that each remember where they were written.
//!
//! `extends` and `--set` splice trees together before anything is decoded. Since each value keeps its place, a fault
//! that the engine reports by dotted path is traced to its line, whichever file or option that came from.

mod decode;
mod node;
mod reader;
mod setting;
mod spelling;
mod syntax;
mod write;

pub(crate) use node::{Node, Table, Value};
pub(crate) use reader::Reader;
pub(crate) use setting::{Edit, spawn_name};
pub use setting::{NotASetting, Setting};
pub(crate) use write::write_entry;

pub(crate) use crate::source::{Origin, Place, Source};

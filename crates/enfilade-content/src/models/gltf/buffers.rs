//! Finds the bytes of a file's buffers: in its binary chunk, in its text, or in files beside it.

use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::document::{Buffer, Document, item};
use super::extensions;
use crate::disk::Disk;
use crate::limits::MODEL_SIZE;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// What a buffer's or a picture's URI leads to.
pub(super) enum Uri<'a> {
    /// All that follows `data:`.
    Embedded(&'a str),
    /// A path, as it is on a disk.
    File(String),
}

impl<'a> Uri<'a> {
    pub fn of(uri: &'a str) -> Self {
        match uri.split_once(':') {
            Some((scheme, data)) if scheme.eq_ignore_ascii_case("data") => Self::Embedded(data),
            _ => Self::File(percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")),
        }
    }
}

pub(super) fn embedded(data: &str) -> Option<Vec<u8>> {
    let (kind, text) = data.split_once(',')?;
    let bytes: Vec<u8> = percent_decode_str(text).collect();
    if kind.to_ascii_lowercase().ends_with(";base64") { BASE64.decode(bytes).ok() } else { Some(bytes) }
}

pub(super) fn folder_of(model: &Path) -> &Path {
    model.parent().unwrap_or(model)
}

pub(super) struct Buffers {
    /// One that cannot be read is a fault only if something in it is needed.
    bytes: Vec<Result<Vec<u8>, String>>,
    /// The files that were read.
    pub paths: Vec<PathBuf>,
}

impl Buffers {
    pub fn read(disk: &Disk, model: &Path, document: &Document, mut chunk: Option<Vec<u8>>) -> Result<Self, String> {
        let mut buffers = Self { bytes: Vec::new(), paths: Vec::new() };
        let mut size = 0;
        for buffer in &document.buffers {
            let packing = buffer.extensions.as_object().and_then(|named| named.keys().next());
            let bytes = match buffer.uri.as_deref().map(Uri::of) {
                Some(Uri::Embedded(data)) => embedded(data).ok_or_else(|| "an embedded buffer is broken".to_owned()),
                Some(Uri::File(name)) => buffers.read_file(disk, folder_of(model), &name, buffer),
                None => chunk.take().ok_or_else(|| match packing {
                    Some(name) => extensions::refusal(name),
                    None => "it lacks its binary chunk".to_owned(),
                }),
            };
            size += bytes.as_ref().map_or(0, Vec::len) as u64;
            if size > MODEL_SIZE {
                return Err(format!("its buffers are larger than the limit of {} MiB", MODEL_SIZE >> 20));
            }
            buffers.bytes.push(bytes);
        }
        Ok(buffers)
    }

    fn read_file(&mut self, disk: &Disk, folder: &Path, name: &str, buffer: &Buffer) -> Result<Vec<u8>, String> {
        let stays_inside = |step| matches!(step, Component::Normal(_) | Component::CurDir);
        if name.contains(':') || !Path::new(name).components().all(stays_inside) {
            return Err(format!("its buffer \"{name:.200}\" is not a file within its own folder"));
        }
        let path = disk.locate(folder, name);
        if !disk.is_file(&path).unwrap_or(false) {
            return Err(format!("its buffer \"{name:.200}\" is missing"));
        }
        let bytes = disk.read(&path, MODEL_SIZE).map_err(|error| format!("its buffer \"{name}\": {error}"))?;
        // Any bytes at all can pass for a buffer.
        disk.require_companion(folder, &path, &["bin", "glbin", "glbuf"]);
        if bytes.len() > buffer.byte_length.saturating_add(3) {
            disk.doubt(&path, "it is longer than its model says");
        }
        self.paths.push(path);
        Ok(bytes)
    }

    /// The bytes of a buffer view, and its stride.
    pub fn view(&self, document: &Document, index: usize) -> Result<(&[u8], Option<usize>), String> {
        let view = item(&document.views, index, "buffer view")?;
        let buffer = item(&self.bytes, view.buffer, "buffer")?.as_ref()?;
        let bytes = buffer.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        Ok((bytes.ok_or_else(|| format!("its buffer {} is cut short", view.buffer))?, view.byte_stride))
    }
}

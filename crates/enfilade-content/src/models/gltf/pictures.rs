//! A model's own pictures, without what a camera or a paint program notes in them.

use img_parts::jpeg::{Jpeg, markers};
use img_parts::png::Png;

use super::buffers::{Buffers, Uri, embedded};
use super::document::{Document, Image};

const DRAWN_CHUNKS: [&[u8; 4]; 7] = [b"IHDR", b"PLTE", b"tRNS", b"sRGB", b"gAMA", b"IDAT", b"IEND"];

/// Its media type and bytes, if it is a PNG or a JPEG within the model. A file outside could be any picture at all.
pub(super) fn bare_picture(image: &Image, document: &Document, buffers: &Buffers) -> Option<(&'static str, Vec<u8>)> {
    let bytes = img_parts::Bytes::from(match (image.buffer_view, image.uri.as_deref().map(Uri::of)) {
        (Some(view), _) => buffers.view(document, view).ok()?.0.to_vec(),
        (None, Some(Uri::Embedded(data))) => embedded(data)?,
        _ => return None,
    });
    if let Ok(mut png) = Png::from_bytes(bytes.clone()) {
        png.chunks_mut().retain(|chunk| DRAWN_CHUNKS.contains(&&chunk.kind()));
        return Some(("image/png", png.encoder().bytes().into()));
    }
    let mut jpeg = Jpeg::from_bytes(bytes).ok()?;
    // Adobe's segment says how the colours are stored.
    let is_note = |marker| matches!(marker, markers::APP0..=markers::APP13 | markers::APP15 | markers::COM);
    jpeg.segments_mut().retain(|segment| !is_note(segment.marker()));
    let scans = jpeg.segments().last().map(|last| last.len_with_entropy() - last.len())?;
    let mut bytes: Vec<u8> = jpeg.encoder().bytes().into();
    // Cameras put more after the end.
    let start = bytes.len().saturating_sub(scans);
    let end = bytes[start..].windows(2).position(|pair| pair == [0xff, markers::EOI]);
    bytes.truncate(end.map_or(bytes.len(), |end| start + end + 2));
    Some(("image/jpeg", bytes))
}

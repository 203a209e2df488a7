//! Checksums in the outputs that people go on to edit, by which one that is still as it was written is known.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::escapes::escaped;

/// An imported pack as it is to be written, with its checksum in a comment on the second line.
pub fn import(pack: &str) -> String {
    let pack = escaped(pack);
    let (first, rest) = pack.split_once('\n').unwrap_or((&pack, ""));
    format!("{first}\n{}\n{rest}", comment(pack.lines()))
}

/// Of lines, since an editor or a checkout may change their ends.
fn comment<'a>(mut lines: impl Iterator<Item = &'a str>) -> String {
    let sum = xxh3_64(lines.join("\n").as_bytes());
    format!("# Importing again replaces this file, unless it has been edited. Checksum: {sum:016x}")
}

pub(super) fn is_import(text: &str) -> bool {
    text.lines().nth(1) == Some(&comment(text.lines().take(1).chain(text.lines().skip(2))))
}

/// A PNG or a JPEG as it is to be written, with its checksum in a comment after its header.
pub fn picture(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Some((at, comment)) = picture_comment(&bytes) {
        bytes.splice(at..at, comment);
    }
    bytes
}

/// Where the header ends, and the chunk or segment to put there.
fn picture_comment(bytes: &[u8]) -> Option<(usize, Vec<u8>)> {
    let text = format!("Enfilade {:016x}", xxh3_64(bytes));
    let (at, comment) = match *bytes {
        [0x89, b'P', b'N', b'G', ..] => {
            let chunk = format!("tEXtComment\0{text}").into_bytes();
            let (length, sum) = (chunk.len() as u32 - 4, crc32fast::hash(&chunk));
            // The signature is 8 bytes, and the header's chunk 25.
            (33, [&length.to_be_bytes(), &chunk[..], &sum.to_be_bytes()].concat())
        }
        [0xff, 0xd8, 0xff, _, high, low, ..] => {
            let segment = [&[0xff, 0xfe, 0, text.len() as u8 + 2], text.as_bytes()].concat();
            (4 + usize::from(u16::from_be_bytes([high, low])), segment)
        }
        _ => return None,
    };
    (at <= bytes.len()).then_some((at, comment))
}

pub(super) fn is_picture(mut bytes: Vec<u8>) -> bool {
    picture_comment(&bytes).is_some_and(|(at, like)| {
        let found = bytes.drain(at..bytes.len().min(at + like.len())).collect();
        picture_comment(&bytes) == Some((at, found))
    })
}

//! Tells other games' files from packs.

use std::path::Path;

use crate::bytes::read_bytes;
use crate::{decode_text, limits};

/// The type lists of rules, in the order that the game reads them.
pub(crate) const OBJECT_LISTS: [&str; 4] = ["BuildingTypes", "AircraftTypes", "VehicleTypes", "InfantryTypes"];

/// Whether a file's name is that of a stat table, or of rules or a map of the Tiberian Sun family.
pub(crate) fn is_importable(path: &Path) -> bool {
    has_ending(path, &["ini", "map", "mpr", "yrm", "bin"])
}

/// Whether a file is to be imported, by its name or else by what it holds, as `rules.ini.txt` is.
pub(crate) fn needs_import(path: &Path) -> bool {
    let may_be_rules = || may_hold_rules(path) && path.is_file();
    is_importable(path) || may_be_rules() && read_bytes(path, limits::FILE_SIZE).is_ok_and(|bytes| holds_rules(&bytes))
}

/// A file that is named as a pack is taken at its word.
pub(crate) fn may_hold_rules(path: &Path) -> bool {
    !has_ending(path, &["toml"])
}

/// Whether a line starts one of the type lists, which no pack can have.
pub(crate) fn holds_rules(bytes: &[u8]) -> bool {
    let text = decode_text(bytes);
    let mut headers = text.split(['\n', '\r']).filter_map(|line| line.trim_start().strip_prefix('[')?.split_once(']'));
    headers.any(|(name, _)| OBJECT_LISTS.iter().any(|list| list.eq_ignore_ascii_case(name)))
}

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

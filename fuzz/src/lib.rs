//! What the targets share.

use std::path::Path;

use enfilade_content::{Bundle, ImportOptions, Imported};
use serde_json::json;

/// A scenario and the files beside it, in memory. It has only the stock that is given, since loading all of that would
/// take most of each try.
pub fn bundle(stock: &str, scenario: &str, beside: &[(&str, &[u8])]) -> Bundle {
    let files = [("scenario.toml", scenario.as_bytes())].into_iter().chain(beside.iter().copied());
    let files: Vec<_> = files.map(|(name, bytes)| (format!("0/{name}"), bytes)).collect();
    let stock = [("stock.toml", format!("format = 1\n{stock}"))];
    let bundle = json!({ "options": {}, "stock": stock, "is_stock": false, "files": files, "links": {} });
    serde_json::from_value(bundle).unwrap()
}

/// Whatever is imported must load, and then fight without a panic.
pub fn import_and_fight(stock: &str, files: &[(&Path, &[u8])]) {
    let Ok(Imported { rivals: duel @ Some(_), .. }) = Imported::parse(files, &ImportOptions::default()) else { return };
    let imported = Imported::parse(files, &ImportOptions { duel, ..ImportOptions::default() }).unwrap();
    let scenario = bundle(stock, &imported.pack, &[]).load().unwrap();
    let mut world = scenario.start().world;
    for _ in 0..30 {
        world.tick();
    }
    assert!(world.ships().all(|ship| ship.pose.position.is_finite()));
}

/// Changes bytes of a sound file, so that a try gets past its first checks. Each four bytes of `edits` are one change.
pub fn patch(bytes: &mut [u8], edits: &[u8]) {
    for &[a, b, c, value] in edits.as_chunks().0 {
        bytes[u32::from_le_bytes([a, b, c, 0]) as usize % bytes.len()] = value;
    }
}

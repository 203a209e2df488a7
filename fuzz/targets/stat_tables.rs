//! The input is the names and figures of records, which go into all three tables.
#![no_main]

use std::path::Path;

const STOCK: &str = include_str!("../../crates/enfilade-content/stock/weapons.toml");
const RECORD: usize = 352;
/// A record's place, the start of its name, and its figures.
const GIVEN: usize = 1 + 15 + 60;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let tables = [("gunstats.bin", 15), ("missilestats.bin", 16), ("shipstats.bin", 256)].map(|(name, count)| {
        let mut table = vec![0; count * RECORD];
        for given in bytes.as_chunks::<GIVEN>().0 {
            let record = &mut table[usize::from(given[0]) % count * RECORD..];
            record[..15].copy_from_slice(&given[1..16]);
            record[64..124].copy_from_slice(&given[16..]);
        }
        (Path::new(name), table)
    });
    let files = tables.each_ref().map(|(name, table)| (*name, &table[..]));
    enfilade_fuzz::import_and_fight(&STOCK.replace("format = 1", ""), &files);
    enfilade_fuzz::import_and_fight("", &[(Path::new("shipstats.bin"), bytes)]);
});

//! The input is a `rules.ini`, alone and over the tests' own.
#![no_main]

use std::path::Path;

const RULES: &[u8] = include_bytes!("../../crates/enfilade-content/tests/import/rules.ini");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = [(Path::new("rules.ini"), RULES), (Path::new("mod.ini"), bytes)];
    enfilade_fuzz::import_and_fight("[looks.standard_laser]", &files[bytes.len() % 2..]);
});

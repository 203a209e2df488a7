//! The input is a sweep's CSV, which is merged alone and with a sound one, summed up and drawn.
#![no_main]

use std::path::Path;

use enfilade_lab::sweep::{Summary, merge_bytes};

const SOUND: &[u8] = include_bytes!("../../crates/enfilade-cli/tests/cli/sweep-format-1.csv");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = [(Path::new("sound.csv"), SOUND), (Path::new("saved.csv"), bytes)];
    match merge_bytes(&files[bytes.len() % 2..]) {
        Ok(results) => assert!(Summary::of(&results).page().contains("</html>")),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

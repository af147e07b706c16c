//! A record or a saved game.
#![no_main]

use hexfray_fuzz::{could_leave_folder, mutate_words};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|bytes: &[u8]| {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let record: serde_json::Value = serde_json::from_slice(json).unwrap_or_default();
    if !record["scenario"].as_str().is_some_and(could_leave_folder) {
        hexfray::cli::fuzzing::open_record(bytes);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_words(data, size, most, seed) });

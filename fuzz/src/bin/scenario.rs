//! The text of a scenario.
#![no_main]

use hexfray_fuzz::{could_leave_folder, mutate_words, try_out};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|text: &str| {
    if !could_leave_folder(text) {
        try_out(hexfray::Scenario::parse(text));
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_words(data, size, most, seed) });

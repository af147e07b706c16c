//! One `--set` a line.
#![no_main]

use hexfray_fuzz::{could_leave_folder, mutate_words, try_settings};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|text: &str| {
    if !could_leave_folder(text) {
        try_settings(text.lines());
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_words(data, size, most, seed) });

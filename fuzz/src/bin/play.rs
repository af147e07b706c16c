//! What a person types in `play`.
#![no_main]

use std::sync::LazyLock;

use hexfray::Scenario;
use hexfray_fuzz::{ARSENAL, mutate_words};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

static SCENARIO: LazyLock<Scenario> = LazyLock::new(|| Scenario::parse(ARSENAL).unwrap());

fuzz_target!(|typed: &[u8]| hexfray::cli::fuzzing::play(&SCENARIO, typed));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_words(data, size, most, seed) });

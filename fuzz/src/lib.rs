//! What the fuzz targets share. `fuzz/run` runs them.

use hexfray::{Battle, BattleKey, Blueprint, Event, Faults, Scenario};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// A scenario with some of everything, which names no other file.
pub const ARSENAL: &str = include_str!("../../tests/fixtures/records/arsenal.ron");

/// Whether text could name a file outside the empty folder that `fuzz/run` works in.
pub fn could_leave_folder(text: &str) -> bool {
    text.contains(['/', '\\'])
}

/// A scenario is either refused with a message, or can be fought.
pub fn try_out(scenario: Result<Scenario, Faults>) {
    match scenario {
        Ok(scenario) => fight(&scenario),
        Err(faults) => assert!(!faults.to_string().contains(|letter: char| letter.is_control() && letter != '\n')),
    }
}

/// Lays each line over the arsenal, as `--set` does.
pub fn try_settings<'a>(settings: impl IntoIterator<Item = &'a str>) {
    thread_local!(static BASE: Blueprint = Blueprint::parse(ARSENAL).unwrap());
    let mut blueprint = BASE.with(Blueprint::clone);
    let applied = settings.into_iter().try_for_each(|setting| blueprint.set(setting).map(drop));
    try_out(applied.and_then(|()| blueprint.build()));
}

fn fight(scenario: &Scenario) {
    /// A battle of thousands of turns would hold the fuzzer up. The round limit ends any whose turns all end.
    const MOST_COMMANDS: usize = 400;
    const MOST_IN_A_TURN: usize = 150;
    let (mut battle, mut in_turn) = (Battle::new(scenario, BattleKey { seed: 1, index: 0 }), 0);
    for _ in 0..MOST_COMMANDS {
        battle.step();
        for event in battle.take_events() {
            match event {
                Event::TurnBegan { .. } => in_turn = 0,
                Event::Chose { .. } => in_turn += 1,
                Event::Refused { .. } => panic!("a built-in policy broke the rules: {event:?}"),
                Event::Ended { .. } => return,
                _ => {}
            }
        }
        assert!(in_turn < MOST_IN_A_TURN, "a turn does not end");
    }
}

/// The values at which limits and integer types end.
const EDGES: &str = "0 1 2 3 13 20 25 60 100 127 255 256 1000 10000 32767 65535 100000 1000000 4294967295 -1 -100 0.1";

/// Changes a whole number or word, or else bytes as libFuzzer does: few byte changes leave text that parses.
pub fn mutate_words(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let (mut dice, mut text) = (Pcg32::seed_from_u64(seed.into()), data[..size].to_vec());
    if dice.random_ratio(1, 4) {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    }
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let (numbers, edges) = (dice.random_ratio(2, 3), EDGES.split(' ').map(str::as_bytes).collect::<Vec<_>>());
    let (mut words, mut end) = (Vec::new(), 0);
    for run in text.chunk_by(|a, b| is_letter(a) == is_letter(b)) {
        end += run.len();
        if is_letter(&run[0]) && run[0].is_ascii_digit() == numbers {
            words.push(end - run.len()..end);
        }
    }
    let Some(word) = words.choose(&mut dice) else { return libfuzzer_sys::fuzzer_mutate(data, size, most) };
    // Names are in quotes, fields in lower case and variants in upper case.
    let kind = |start: usize| (text[..start].ends_with(b"\""), text[start].is_ascii_uppercase());
    let alike = words.iter().filter(|other| kind(other.start) == kind(word.start)).map(|other| &text[other.clone()]);
    let choices = if numbers { edges } else { alike.collect() };
    let new = choices.choose(&mut dice).map_or(Vec::new(), |new| new.to_vec());
    text.splice(word.clone(), new);
    text.truncate(most.min(data.len()));
    data[..text.len()].copy_from_slice(&text);
    text.len()
}

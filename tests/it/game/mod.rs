//! `check`, `run`, `play` and `replay`, as their users meet them.

mod check;
mod play;
mod records;
mod run;

use crate::support::hexfray;

const FORD: &str = "scenarios/ford.ron --set sides.*.policy=Brute";

/// The guard acts first, beside an equal who only rests.
const DUEL: &str = r#"(
    name: "Sparring",
    map: Rect(width: 6, height: 3),
    weapons: {"sword": (damage: Medium)},
    species: {"guard": (weapon: "sword", initiative: Fixed(20)), "dummy": (initiative: Fixed(1))},
    sides: [
        (name: "Red", policy: Brute, units: [(species: "guard", at: (1, 1))]),
        (name: "Blue", policy: Idle, units: [(species: "dummy", at: (2, 1))]),
    ],
)"#;

/// What a game prints for these lines of input, where it must end well.
#[track_caller]
fn played(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let ended = hexfray(&format!("play {arguments}")).write_stdin(input).assert().success();
    String::from_utf8(ended.get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn assert_says(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no `{word}` in:\n{text}");
    }
}

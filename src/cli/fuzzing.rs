//! Ways into the program's private readers, for the targets in `fuzz/`. No release has them.
#![allow(clippy::expect_used, reason = "a fuzz target fails by panicking")]

use std::io;

use crate::record::Record;
use crate::render::{self, Detail, Transcript};
use crate::tui::{Game, Plain, Session};
use crate::{Battle, BattleKey, Scenario, SideId};

/// Plays the first side with these lines.
pub fn play(scenario: &Scenario, typed: &[u8]) {
    let battle = Battle::new(scenario, BattleKey { seed: 1, index: 0 });
    type_into(Game::new(battle, Vec::new(), vec![SideId(0)], Detail::Explained), typed);
}

/// Shows a record, verifies it and plays on from it, as far as each accepts it. True if it could be read.
pub fn open_record(bytes: &[u8]) -> bool {
    let Ok(record) = Record::read(bytes) else { return false };
    Transcript::new(record.key()).detail(Detail::Explained).render(record.events());
    if let Ok(Some(difference)) = record.verify() {
        render::difference(&record, &difference);
    }
    if let (Ok(battle), Some(sides)) = (record.resume(), record.manual_sides()) {
        type_into(Game::new(battle, record.events().to_vec(), sides.to_vec(), Detail::Full), b"look\nodds\nai\nai\nai");
    }
    true
}

/// A save writes nothing.
fn type_into(game: Game, input: &[u8]) {
    let mut session = Session::new(game, "unwritten.json".into(), |_, _| Ok(()));
    Plain { input, output: io::sink(), is_typed: false }.play(&mut session).expect("memory can always be read");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fuzzers_seeds_get_past_the_readers() {
        assert!(open_record(include_bytes!("../../tests/fixtures/records/save-1.json")));
        assert!(!open_record(b"{\"kind\""));
        play(&Scenario::load("tests/fixtures/records/arsenal.ron").unwrap(), b"look\nmove 65535,65535\nsave\n\xff");
    }
}

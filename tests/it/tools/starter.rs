//! `hexfray new` and `hexfray completions`.

use std::fs;

use hexfray::Scenario;
use tempfile::tempdir;

use crate::support::{assert_refused, hexfray, output, write};

#[test]
fn the_starter_scenario_loads_as_it_is() {
    let folder = tempdir().unwrap();
    hexfray("new").current_dir(folder.path()).assert().success();
    assert_eq!(Scenario::load(folder.path().join("scenario.ron")).unwrap().sides().len(), 2);
}

#[test]
fn new_never_overwrites_a_file() {
    let folder = tempdir().unwrap();
    assert_refused(&format!("new {}", write(folder.path(), "mine.ron", "mine")), &["mine.ron exists already"]);
    assert_eq!(fs::read_to_string(folder.path().join("mine.ron")).unwrap(), "mine");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = output(&format!("completions {shell}"));
        assert!(script.contains("forge") && script.contains("damage-roll"), "{shell}");
    }
}

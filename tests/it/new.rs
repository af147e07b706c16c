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
fn the_commands_in_the_starters_comments_work() {
    let (folder, text) = (tempdir().unwrap(), output("new -"));
    let file = write(folder.path(), "mine.ron", &text);
    let commands: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("//   hexfray ")).collect();
    assert_eq!(commands.len(), 4);
    for line in commands {
        let command = line.split("   ").next().unwrap().replace("FILE", &file);
        output(&format!("{command} {}", if command.starts_with("run") { "" } else { "-n 2" }));
    }
}

#[test]
fn every_command_has_an_example_and_a_row_in_the_manual() {
    let (help, manual) = (output("--help"), fs::read_to_string("docs/commands.md").unwrap());
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"sim"), "{help}");
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        assert!(output(&format!("{command} --help")).contains(&format!("  hexfray {command}")), "{command}");
        assert!(manual.contains(&format!("| `{command}")), "{command}");
    }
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

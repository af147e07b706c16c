//! The scenarios that the project ships, and those that its manual shows.

use std::fs;
use std::path::{Path, PathBuf};

use hexfray::{Battle, Event, Scenario};

use super::key;

/// The files in a folder, and with `deep` in its folders too, whose names end so.
pub fn files(folder: impl AsRef<Path>, extension: &str, deep: bool) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && deep {
            found.extend(files(path, extension, deep));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found.sort();
    assert!(deep || !found.is_empty());
    found
}

#[test]
fn every_shipped_scenario_loads_and_runs() {
    /// Thousands of units are too many to fight to the end in a debug build.
    const MOST_STEPS_OF_AN_ARMY: usize = 300;
    for path in files("scenarios", "ron", false) {
        let scenario = Scenario::load(&path).unwrap_or_else(|faults| panic!("{faults}"));
        for index in 0..scenario.setups().count().max(1) as u64 {
            let mut battle = Battle::new(&scenario, key(index));
            if battle.scene().units.len() > 500 {
                (0..MOST_STEPS_OF_AN_ARMY).for_each(|_| battle.step());
            } else {
                assert!(battle.run().is_some());
            }
            let refusal = battle.take_events().into_iter().find(|event| matches!(event, Event::Refused { .. }));
            assert_eq!(refusal, None, "{}", path.display());
        }
    }
}

#[test]
fn every_scenario_in_the_manual_loads() {
    let readme = Some(PathBuf::from("README.md")).filter(|path| path.exists());
    let (mut loaded, mut faults) = (0, String::new());
    for page in files("docs", "md", true).into_iter().chain(readme) {
        let text = fs::read_to_string(&page).unwrap();
        let mut lines = (1..).zip(text.lines());
        while let Some((number, _)) = lines.find(|(_, line)| line.trim() == "```ron") {
            let block: Vec<&str> =
                lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```").collect();
            match Scenario::parse(&block.join("\n")) {
                Ok(_) => loaded += 1,
                Err(fault) => faults += &format!("{}:{number}\n{fault}\n", page.display()),
            }
        }
    }
    assert!(faults.is_empty() && loaded > 0, "{faults}");
}

//! The scenarios that the project ships, and those that its manual shows.

use std::convert::identity;
use std::fs;

use hexfray::{Battle, Blueprint, Event, Scenario};

use super::{events, key};
use crate::support::{copy_folder, files_in, files_under, hexfray, json, write};

#[test]
fn every_shipped_scenario_loads_and_runs() {
    /// Thousands of units are too many to fight to the end in a debug build.
    const MOST_STEPS_OF_AN_ARMY: usize = 300;
    for path in files_in("scenarios", ".ron") {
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
fn every_shipped_gauntlet_runs() {
    for path in files_in("scenarios/gauntlets", ".ron") {
        let result = json(&format!("gauntlet {} -n 2", path.display()));
        assert_eq!(result["battles"][0]["reached"], 2, "{}", path.display());
    }
}

/// A block is a whole `Scenario(...)`, a `Gauntlet(...)` as if in scenarios/gauntlets, or fields to lay over ford.ron.
fn load(block: &str) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let code = block.lines().find(|line| !line.starts_with("//")).unwrap_or_default();
    if code.starts_with("Gauntlet(") {
        copy_folder("scenarios/gauntlets", folder.path(), identity);
        let run = hexfray(&format!("gauntlet {} -n 1", write(folder.path(), "block.ron", block))).output().unwrap();
        return if run.status.success() { Ok(()) } else { Err(String::from_utf8(run.stderr).unwrap()) };
    }
    let scenario = if code.starts_with("Scenario(") {
        Scenario::parse(block)
    } else {
        let fields = folder.path().join("block.ron");
        fs::write(&fields, if code.starts_with('(') { block.to_owned() } else { format!("({block}\n)") }).unwrap();
        Scenario::parse(&format!(r#"(include: ["scenarios/ford.ron", {fields:?}])"#))
    };
    scenario.map(drop).map_err(|faults| faults.to_string())
}

#[test]
fn a_faulty_block_of_any_kind_is_caught() {
    assert_eq!(load("// A note.\nrules: (round_limit: 3),"), Ok(()));
    for block in ["Scenario()", "Gauntlet()", "rules: (round_limt: 3),", "(rules: (round_limt: 3))"] {
        assert!(load(block).is_err(), "{block}");
    }
}

#[test]
fn every_ron_block_in_the_manual_loads() {
    let (mut loaded, mut faults) = (0, String::new());
    for page in [files_under("docs", ".md"), files_in(".", ".md")].concat() {
        let text = fs::read_to_string(&page).unwrap();
        let mut lines = (1..).zip(text.lines().map(str::trim));
        while let Some((number, _)) = lines.find(|(_, line)| line.starts_with("```ron")) {
            let block: Vec<&str> = lines.by_ref().map(|(_, line)| line).take_while(|line| *line != "```").collect();
            match load(&block.join("\n")) {
                Ok(()) => loaded += 1,
                Err(fault) => faults += &format!("{}:{number}\n{fault}\n", page.display()),
            }
        }
    }
    assert!(faults.is_empty() && loaded > 0, "{faults}");
}

/// The ford, with a block laid over it, whose units have these traits and abilities and play at random.
fn plays_with(block: &str, traits: &[&str], abilities: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let fields = write(folder.path(), "block.ron", format!("({block}\n)"));
    let mut blueprint = Blueprint::parse(&format!(r#"(include: ["scenarios/ford.ron", {fields:?}])"#)).unwrap();
    let powers = [format!("species.guard.traits={traits:?}"), format!("species.guard.abilities={abilities:?}")];
    for setting in powers.iter().map(String::as_str).chain([
        "sides.Guards.policy=Random",
        "sides.Pack.policy=Brute",
        "rules.round_limit=5",
    ]) {
        blueprint.set(setting).unwrap();
    }
    let events = events(&blueprint.build().unwrap_or_else(|faults| panic!("{faults}")), key(0));
    assert_eq!(events.iter().find(|event| matches!(event, Event::Refused { .. })), None, "{block}");
}

/// The first name that a section of a block defines.
fn first_in<'a>(block: &'a str, section: &str) -> Option<&'a str> {
    block.split_once(&format!("{section}: {{"))?.1.split('"').nth(1)
}

#[test]
fn every_recipe_of_the_cookbook_plays() {
    let page = fs::read_to_string("docs/cookbook.md").unwrap();
    let recipes: Vec<&str> = page.split("```ron").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(recipes.len() >= 20);
    for recipe in recipes {
        plays_with(recipe, first_in(recipe, "traits").as_slice(), first_in(recipe, "abilities").as_slice());
    }
}

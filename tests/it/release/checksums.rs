//! Every released scenario gives the same choices, rolls and results as it did.

use std::collections::BTreeSet;

use serde_json::Value;

use super::listing::{assert_kept, headings, rewrite};
use super::{FIXTURES, Released};
use crate::support::{files_in, output};

/// The fields of each kind of event that go into a checksum. Naming them lets events and fields be added freely.
const EVENT_FIELDS: [(&str, &[&str]); 12] = [
    ("round_began", &["/round", "/order"]),
    ("chose", &["/unit", "/command"]),
    ("moved", &["/unit", "/path"]),
    ("attacked", &["/unit", "/target"]),
    ("harmed", &["/unit", "/source"]),
    ("blasted", &["/at"]),
    ("critical", &["/total"]),
    ("checked", &["/unit", "/check/roll", "/check/needed"]),
    ("opposed", &["/unit", "/check/roll", "/check/against", "/won"]),
    ("joined", &["/unit"]),
    ("fell", &["/unit", "/dying"]),
    ("ended", &["/outcome/verdict", "/outcome/reason", "/outcome/rounds"]),
];
const BLOW_FIELDS: [&str; 7] = [
    "/blow/attack/roll",
    "/blow/attack/needed",
    "/blow/hit",
    "/blow/blocked",
    "/blow/damage/roll",
    "/blow/damage/needed",
    "/blow/harm",
];

/// The 64-bit FNV-1a hash of the choices, rolls and outcome among a battle's events.
pub fn checksum<'a>(events: impl IntoIterator<Item = &'a Value>) -> String {
    let mut text = String::new();
    for event in events {
        let Some((kind, fields)) = EVENT_FIELDS.iter().find(|(kind, _)| event["event"] == *kind) else { continue };
        let own = fields.iter().map(|field| Some(event.pointer(field).unwrap_or_else(|| panic!("{field}: {event}"))));
        let blows = event["blows"].as_array().into_iter().flatten();
        let values: Vec<_> = own.chain(blows.flat_map(|blow| BLOW_FIELDS.map(|field| blow.pointer(field)))).collect();
        text += &format!("{kind}{}", serde_json::to_string(&values).unwrap());
    }
    assert!(text.contains("chose"), "the battle has no command");
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

/// Two battles event by event, and a batch, which has no listener and so takes another way through the engine.
/// `scenario` is a file's name, and overrides, in which `POLICY` stands for the policy.
fn fight(released: &Released, scenario: &str, policy: &str) -> BTreeSet<String> {
    // The first edition of the rules is without their later corrections, so that any difference is in the choices.
    let scenario = format!("{scenario} --set sides.*.policy={policy} --set rules.edition=1").replace("POLICY", policy);
    let json = |command: String| -> Value { serde_json::from_str(&released.output(&command)).unwrap() };
    let battle = |index: u64| {
        let told = json(format!("run {scenario} --battle {index} --format json"));
        format!("battle {index}: {}", checksum(told["events"].as_array().unwrap()))
    };
    let batch = json(format!("sim {scenario} --seed 2 -n 6 --threads 1 --format json"));
    let wins: Vec<_> = batch["sides"].as_array().unwrap().iter().map(|side| side["wins"].to_string()).collect();
    let counts = ["draws", "timeouts", "unit_turns"].map(|key| format!("{key} {}", batch[key])).join(", ");
    [battle(0), battle(1), format!("batch: wins {}, {counts}", wins.join(" to "))].into()
}

#[test]
fn brute_fights_as_it_did() {
    let released = Released::new();
    assert_kept("brute.txt", |scenario| fight(&released, scenario, "Brute"));
}

#[test]
fn the_tactician_fights_as_it_did_when_its_checksums_were_last_written() {
    let released = Released::new();
    let observe = |scenario: &str| fight(&released, scenario, "Tactician");
    if std::env::var_os("REWRITE_TACTICIAN").is_some() {
        rewrite("tactician.txt", observe);
    } else {
        assert_kept("tactician.txt", observe);
    }
}

#[test]
fn every_released_scenario_has_checksums() {
    for table in ["brute.txt", "tactician.txt"] {
        let pinned = headings(table);
        for file in files_in(format!("{FIXTURES}/scenarios"), ".ron") {
            let name = file.file_name().unwrap().to_str().unwrap();
            assert!(pinned.iter().any(|heading| heading.starts_with(name)), "{table} lacks {name}");
        }
    }
}

#[test]
fn every_released_scenario_loads_with_the_libraries_that_are_now_built_in() {
    let folders = ["scenarios", "scenarios/gauntlets"].map(|folder| files_in(format!("{FIXTURES}/{folder}"), ".ron"));
    let files: Vec<_> = folders.iter().flatten().map(|file| file.to_str().unwrap()).collect();
    output(&format!("check {}", shlex::try_join(files).unwrap()));
}

#[test]
fn a_checksum_ignores_what_is_added_and_notices_a_changed_choice_or_roll() {
    let battle = |command: &str, die: u8, more: &str| {
        let events = format!(
            r#"[{{"event": "chose", "unit": 0, "command": "{command}" {more}}},
                {{"event": "attacked", "unit": 0, "target": 1,
                  "blows": [{{"blow": {{"attack": {{"roll": [{die}, 1] {more}}}}}}}]}}]"#
        );
        serde_json::from_str::<Vec<Value>>(&events).unwrap()
    };
    let base = checksum(&battle("rest", 1, ""));
    assert_eq!(checksum(battle("rest", 1, r#", "new": 1"#).iter().chain([&serde_json::json!({"event": "new"})])), base);
    assert_ne!(checksum(&battle("dodge", 1, "")), base);
    assert_ne!(checksum(&battle("rest", 2, "")), base);
}

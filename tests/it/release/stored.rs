//! The release's records, saves and shards open whole, and go on as they did.
//!
//! The battles were fought at random, to reach every kind of command and state, and chosen so that a few show them all.
//! Each save has the record of the same name, which is its battle fought to the end. Its policy is Brute, which never
//! changes.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::read_to_string;
use std::path::Path;

use flate2::read::GzDecoder;
use hexfray::{Battle, BattleKey, Blueprint, Event};
use rayon::prelude::*;
use serde_json::{Value, from_value, json};

use super::FIXTURES;
use super::checksums::checksum;
use super::listing::{assert_kept, headings};
use crate::support::{files_in, hexfray, output, write};

/// Values of a save that a later version may work out otherwise. Their keys must stay.
const DERIVED: [&str; 4] =
    [".version", ".scenario", ".save.snapshot.clock.intricate", ".save.snapshot.clock.opening.digest"];

fn unpack(file: impl AsRef<Path>) -> String {
    read_to_string(GzDecoder::new(File::open(file).unwrap())).unwrap()
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn events(record: &Value) -> &[Value] {
    record["events"].as_array().unwrap()
}

/// Runs `test` on the name and text of each file in a folder of fixtures.
fn for_each_in(folder: &str, test: impl Fn(&str, &str) + Sync) {
    let files = files_in(format!("{FIXTURES}/{folder}"), ".json.gz");
    files.par_iter().for_each(|file| test(file.file_name().unwrap().to_str().unwrap(), &unpack(file)));
}

/// The record that `play` leaves after going on with a save.
fn play(save: &str, input: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let [save, record] = [("save.json", save), ("out.json", "")].map(|(name, text)| write(folder.path(), name, text));
    hexfray(&format!("play {save} --record {record}")).write_stdin(input).assert().success();
    parse(&fs::read_to_string(folder.path().join("out.json")).unwrap())
}

/// Asserts that `now` has all that `then` had. Objects may have gained keys, and the tally of actions new kinds.
fn assert_holds(now: &Value, then: &Value, path: &str, file: &str) {
    match (now, then) {
        _ if DERIVED.contains(&path) => {}
        (Value::Object(now), Value::Object(then)) => then.iter().for_each(|(key, then)| {
            let path = format!("{path}.{key}");
            assert_holds(now.get(key).unwrap_or_else(|| panic!("{file} has lost {path}")), then, &path, file);
        }),
        (Value::Array(now), Value::Array(then)) => {
            let has_grown = path.ends_with(".actions") && now.len() > then.len();
            assert!(now.len() == then.len() || has_grown, "{file}: {path} has {}, not {}", now.len(), then.len());
            for (place, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{path}[{place}]"), file);
            }
        }
        _ => assert_eq!(now, then, "{file}: {path}"),
    }
}

#[test]
fn every_record_opens_whole_and_verifies() {
    for_each_in("records", |name, text| {
        let folder = tempfile::tempdir().unwrap();
        let file = write(folder.path(), "record.json", text);
        let shown: Value = output(&format!("replay {file} --format jsonl")).lines().map(parse).collect();
        assert_holds(&shown, &parse(text)["events"], "events", name);
        assert!(output(&format!("replay {file} --explain")).contains("Round 1"), "{name}");
        assert!(output(&format!("replay {file} --verify")).starts_with("Verified"), "{name}");
    });
}

#[test]
fn a_save_that_is_opened_and_saved_again_loses_no_key_and_no_value() {
    for_each_in("saves", |name, text| assert_holds(&play(text, ""), &parse(text), "", name));
}

/// Where [`a_save_that_is_opened_and_saved_again_loses_no_key_and_no_value`] reads a snapshot, this one makes it.
#[test]
fn the_commands_of_a_save_lead_to_the_same_snapshot() {
    for_each_in("saves", |name, text| {
        let (mut save, mut battle) = begin(text);
        for command in save["commands"].as_array().unwrap() {
            battle.command(from_value(command.clone()).unwrap()).unwrap();
        }
        // Commands that are given draw nothing from the dice of a policy.
        let mut then = save["save"]["snapshot"].take();
        for unit in then["units"].as_array_mut().unwrap() {
            unit["dice"].as_object_mut().unwrap().remove("choices");
        }
        assert_holds(&json!(battle.snapshot()), &then, ".save.snapshot", name);
    });
}

/// A save, and its battle before the first command.
fn begin(text: &str) -> (Value, Battle) {
    let save = parse(text);
    let key = BattleKey { seed: save["seed"].as_u64().unwrap(), index: save["battle"].as_u64().unwrap() };
    let mut blueprint = Blueprint::parse(save["scenario"].as_str().unwrap()).unwrap();
    let battle = Battle::new(&blueprint.set("rules.edition=1").unwrap().build().unwrap(), key);
    (save, battle)
}

#[test]
fn a_save_given_the_rest_of_its_commands_has_the_rest_of_its_events() {
    for_each_in("saves", |name, text| {
        let ((save, mut battle), record) = (begin(text), parse(&unpack(format!("{FIXTURES}/records/{name}"))));
        battle.restore(&from_value(save["save"]["snapshot"].clone()).unwrap()).unwrap();
        battle.take_events();
        let rest = &events(&record)[events(&save).len()..];
        for event in rest {
            if let Event::Chose { command, .. } = from_value(event.clone()).unwrap() {
                battle.command(command).unwrap();
            }
        }
        assert!(battle.outcome().is_some(), "{name}");
        assert_holds(&json!(battle.take_events()), &json!(rest), "rest", name);
    });
}

#[test]
fn brute_finishes_every_save_as_it_did() {
    assert_eq!(headings("resumed.txt").len(), files_in(format!("{FIXTURES}/saves"), ".json.gz").len());
    assert_kept("resumed.txt", |name| {
        [checksum(events(&play(&unpack(format!("{FIXTURES}/saves/{name}")), "auto\n")))].into()
    });
}

/// Counts are pinned, and not the estimates made from them, which a better method may correct.
#[test]
fn shards_merge_to_the_counts_that_they_did() {
    fn counts(value: &Value, path: &str) -> BTreeSet<String> {
        match value {
            Value::Object(fields) => {
                fields.iter().flat_map(|(key, field)| counts(field, &format!("{path}.{key}"))).collect()
            }
            Value::Array(items) => {
                items.iter().enumerate().flat_map(|(place, item)| counts(item, &format!("{path}[{place}]"))).collect()
            }
            Value::Number(count) if count.is_u64() => [format!("{path} {count}")].into(),
            _ => BTreeSet::new(),
        }
    }
    assert_kept("merged.txt", |study| {
        let shards = [1, 2].map(|share| format!("{FIXTURES}/shards/{study}-{share}.json")).join(" ");
        counts(&crate::support::json(&format!("merge {shards}")), "")
    });
}

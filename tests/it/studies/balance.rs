//! `hexfray balance`, on expectations about one battle.

use std::sync::{Arc, Mutex};

use hexfray::Blueprint;
use hexfray::study::{Balance, CancelToken, TestStatus};
use serde_json::{Value, json};

use super::{DUEL, exact_win_rate, list, number};
use crate::support::{assert_printed, assert_refused, assert_says, hexfray, json, output, write};

/// Two idle units, whose energy at the end is what their species start with. Nothing in it is left to chance.
const STILL: &str = r#"(
    map: Rect(width: 4, height: 1), rules: (round_limit: 1),
    species: {"guard": (energy: 20), "wolf": (energy: 40), "unused": (energy: 5)},
    sides: [
        (name: "Town", policy: Idle, units: [(species: "guard", at: (0, 0))]),
        (name: "Pack", policy: Idle, units: [(species: "wolf", at: (3, 0))]),
    ],
)"#;

/// What `balance` prints for [`STILL`] with these expectations, where it must end with `status`.
fn still(expect: &str, flags: &str, status: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "still.ron", STILL);
    let run = hexfray(&format!("balance {file} -n 200 --set 'expect=[{expect}]' {flags}")).assert().code(status);
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_fair_duel_that_was_disturbed_is_mended_and_the_file_of_changes_passes_the_test() {
    let fair = exact_win_rate("");
    let (folder, range) = (tempfile::tempdir().unwrap(), (fair - 0.1)..(fair + 0.1));
    let duel = std::fs::read_to_string(DUEL).unwrap().replace("melee: 5", "melee: 9");
    let expect = format!("Scenario(expect: [(metric: \"Red\", between: ({:.3}, {:.3}))],", range.start, range.end);
    let (file, out) =
        (write(folder.path(), "duel.ron", duel.replace("Scenario(", &expect)), write(folder.path(), "out.ron", ""));
    assert!(!range.contains(&exact_win_rate("--set species.second.skills.melee=9")));

    let vary = "--vary species.second.skills.melee=0..10 --vary species.first.skills.mind=0..10";
    let result = json(&format!("balance {file} -n 800 {vary} --out {out}"));
    let melee = &result["set"]["species.second.skills.melee"];
    assert!(result["status"] == "pass" && list(&result["changes"]).len() == 1 && number(melee) >= 5.0, "{result}");
    assert!(range.contains(&exact_win_rate(&format!("--set species.second.skills.melee={melee}"))));

    let both = write(folder.path(), "both.ron", r#"(include: ["duel.ron", "out.ron"])"#);
    let test = json(&format!("test {both} -n 800 --seed {}", result["confirmation_seed"]));
    assert_eq!(test["expectations"][0]["metric"], result["expectations"][0]["metric"]);
}

#[test]
fn a_star_stands_for_each_species_in_use_and_only_what_must_move_does_so_no_farther_than_it_must() {
    let expect = r#"(metric: Energy("guard"), at_least: 35), (metric: Energy("wolf"), at_most: 55)"#;
    let result = parsed(&still(expect, "--vary 'species.*.energy=10..60:10' --format json", 0));
    assert_eq!((&result["set"], &result["values_varied"]), (&json!({"species.guard.energy": 40}), &json!(2)));
}

#[test]
fn a_scenario_that_meets_its_expectations_is_left_alone() {
    let text = still(r#"(metric: Energy("guard"), at_least: 15)"#, "--vary 'species.*.energy=10..60:10'", 0);
    assert_says(&text, &["met already", "1 setting tried"]);
}

#[test]
fn a_name_is_chosen_from_a_list() {
    let expect = r#"--set 'expect=[(metric: "Red", at_least: 0.55)]'"#;
    assert!(exact_win_rate("") < 0.55 && exact_win_rate("--set species.first.weapon=maul") > 0.65);
    let result = json(&format!("balance {DUEL} -n 400 {expect} --vary 'species.first.weapon=*'"));
    assert_eq!(result["set"], json!({"species.first.weapon": "maul"}));
}

#[test]
fn expectations_that_conflict_are_named_and_so_is_one_out_of_reach() {
    let expect = r#"(name: "fresh", metric: Energy("guard"), at_least: 45), (metric: Rounds, at_most: 5),
        (name: "tired", metric: Energy("guard"), at_most: 25), (name: "vast", metric: Energy("wolf"), at_least: 90)"#;
    let vary = "--vary 'species.*.energy=10..60:10'";
    let result = parsed(&still(expect, &format!("{vary} --format json"), 1));
    assert_eq!(result["conflicts"], json!([{"expectations": [3]}, {"expectations": [0, 2]}]));
    assert_says(&still(expect, vary, 1), &["Out of reach:  vast", "Not together:  fresh", "the end of its range"]);
}

#[test]
fn the_library_gives_what_the_program_prints_on_any_number_of_threads() {
    let (expect, vary) = (r#"expect=[(metric: "Red", at_least: 0.55)]"#, "species.first.skills.melee=0..10");
    let balance = Balance::new(Blueprint::load(DUEL).unwrap().set(expect).unwrap()).vary_text(vary).battles(200);
    let report = balance.threads(1).run().unwrap();
    let arguments = format!("balance {DUEL} -n 200 --set '{expect}' --vary {vary} --threads 3");
    assert_printed(&arguments, &report, &report.to_text(), &report.to_csv());
}

#[test]
fn a_cancelled_search_gives_its_best_so_far_as_unconfirmed() {
    let (token, seen) = (CancelToken::new(), Arc::new(Mutex::new(None)));
    let mut blueprint = Blueprint::parse(STILL).unwrap();
    blueprint.set(r#"expect=[(metric: Energy("guard"), at_least: 35)]"#).unwrap();
    let (stop, best) = (token.clone(), Arc::clone(&seen));
    let balance = Balance::new(&blueprint).vary("species.guard.energy", [30, 40, 50]).battles(200).cancel_with(&token);
    let report =
        balance.on_best(move |own| (*best.lock().unwrap(), _) = (Some(own.set.clone()), stop.cancel())).run().unwrap();
    assert!(report.partial && report.status == TestStatus::Undecided && report.expectations[0].metric.is_none());
    assert_eq!((report.changes.len(), Some(&report.set)), (1, seen.lock().unwrap().as_ref()));
    assert_says(&report.to_text(), &["PARTIAL", "not confirmed", "Forecast"]);
}

#[test]
fn it_takes_policies_practice_and_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let page = write(folder.path(), "page.html", "");
    let flags = format!(
        "--vary species.guard.energy=30,40 --policies Idle,Tactician --practice --practice-battles 8 --report {page}"
    );
    assert_says(&still(r#"(metric: Energy("guard"), at_least: 33)"#, &flags, 0), &["Idle", "Tactician"]);
    assert_says(&std::fs::read_to_string(folder.path().join("page.html")).unwrap(), &["species.guard.energy"]);
}

#[test]
fn a_change_that_a_set_up_would_overrule_is_written_for_that_set_up_too() {
    let folder = tempfile::tempdir().unwrap();
    let more = r#"(expect: [(metric: Energy("guard"), at_least: 35)], setups: {"a": (), "b": (species: {"guard": (energy: 20)})},"#;
    let (file, out) =
        (write(folder.path(), "still.ron", STILL.replacen('(', more, 1)), write(folder.path(), "out.ron", ""));
    output(&format!("balance {file} -n 200 --vary species.guard.energy=30,40 --out {out}"));
    let both = write(folder.path(), "both.ron", r#"(include: ["still.ron", "out.ron"])"#);
    assert_eq!(json(&format!("test {both} -n 200"))["expectations"][0]["metric"]["value"], 40.0);
}

#[test]
fn a_search_that_makes_no_sense_or_is_too_large_is_refused() {
    let expect = "--set 'expect=[(metric: Rounds, at_most: 5)]'";
    assert_refused(&format!("balance {DUEL} --vary species.first.speed=1..5"), &["no expectations"]);
    for (flags, words) in [
        ("--vary species.frist.speed=1..5", &["frist", "first"][..]),
        ("--vary species.first.skills.melee=3", &["no value may move"]),
        ("--vary species.first.skills.melee=0..999", &["melee"]),
        ("--vary expect.0.at_most=1..9", &["cannot be varied"]),
        ("--vary species.first.speed=1..5 --vary species.first.speed=6", &["varied twice"]),
        ("--vary species.first.speed=1..5 --out copy.csv", &["no .csv sheet", ".ron"]),
    ] {
        assert_refused(&format!("balance {DUEL} {expect} {flags}"), words);
    }
    let units = vec![r#"(species: "second", at: (9, 9), count: 0)"#; 70].join(", ");
    let crowd = format!(
        "--set 'map=Rect(width: 12, height: 12)' --set 'sides.Blue.units=[(species: \"second\", at: (5, 5)), {units}]'"
    );
    assert_refused(
        &format!("balance {DUEL} {expect} {crowd} --vary 'sides.Blue.units.*.count=0..2'"),
        &["71 values", "64"],
    );
}

//! `hexfray check`.

use crate::scenarios::SPARRING;
use crate::support::{assert_refused, assert_says, hexfray, output, write};

#[test]
fn every_fault_of_every_file_is_reported_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let slips = SPARRING.replace("weapon: \"sword\"", "weapon: \"swrod\"").replace("at: (2, 1)", "at: (20, 1)");
    let files = [("slips.ron", slips.as_str()), ("good.ron", SPARRING), ("cut.ron", "(name: ")];
    let files = files.map(|(name, text)| write(folder.path(), name, text)).join(" ");
    assert_refused(&format!("check {files}"), &["slips.ron:5", "did you mean `sword`?", "slips.ron:8", "cut.ron:1"]);

    let report = hexfray(&format!("check {files} --format json")).assert().code(2).get_output().stdout.clone();
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    let faults = |file: usize| report["files"][file]["faults"].as_array().unwrap().len();
    assert_eq!([faults(0), faults(1), faults(2)], [2, 0, 1]);
}

#[test]
fn a_file_of_definitions_is_checked_without_a_battle() {
    let folder = tempfile::tempdir().unwrap();
    let good = write(folder.path(), "good.ron", r#"(weapons: {"axe": ()}, species: {"orc": (weapon: "axe")})"#);
    assert_says(&output(&format!("check {good}")), &["ok, as definitions"]);
    let bad = write(folder.path(), "bad.ron", r#"(weapons: {"axe": ()}, species: {"orc": (weapon: "ax")})"#);
    assert_refused(&format!("check {bad}"), &["bad.ron:1", "did you mean `axe`?"]);
}

#[test]
fn a_scenario_with_a_map_and_no_sides_is_not_taken_for_definitions() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "half.ron", "(map: Rect(width: 3, height: 3))");
    assert_refused(&format!("check {file}"), &["sides"]);
}

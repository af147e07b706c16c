//! What `bench` counts. Its times are not judged.

use crate::support::{json, output};

const BATTLES: &str = "scenarios/bench_4v4.ron -n 20";

#[test]
fn it_fights_the_battles_that_sim_does() {
    let (bench, sim) = (json(&format!("bench {BATTLES}")), json(&format!("sim {BATTLES}")));
    assert_eq!((&bench["battles"], &bench["unit_turns"]), (&sim["battles"], &sim["unit_turns"]));
    super::assert_near(&sim["rounds"]["mean"], bench["rounds"].as_f64().unwrap() / 20.0);
    let phases = bench["phases"].as_array().unwrap().iter().map(|phase| phase["name"].as_str().unwrap());
    assert!(phases.eq(["deploy", "open", "turns", "close"]));
}

#[test]
fn the_checksum_follows_the_battles_and_nothing_else() {
    let checksum = |flags: &str| json(&format!("bench {BATTLES} {flags}"))["checksum"].as_str().unwrap().to_owned();
    let usual = checksum("");
    assert!(output(&format!("bench {BATTLES} --set name=Other --format csv")).contains(&usual));
    assert_ne!(checksum("--seed 2"), usual);
}

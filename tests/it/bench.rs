//! What `bench` counts. Its times are not judged.

use hexfray::study::{Bench, CancelToken};

use crate::support::{json, output};

const BATTLES: &str = "scenarios/bench_4v4.ron -n 20";

#[test]
fn it_fights_the_battles_that_sim_does() {
    let (bench, sim) = (json(&format!("bench {BATTLES}")), json(&format!("sim {BATTLES}")));
    assert_eq!((&bench["battles"], &bench["unit_turns"]), (&sim["battles"], &sim["unit_turns"]));
    crate::support::assert_near(&sim["rounds"]["mean"], bench["rounds"].as_f64().unwrap() / 20.0);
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

#[test]
fn the_library_times_the_same_battles_and_can_be_cancelled() {
    let bench = Bench::new(&hexfray::Scenario::load("scenarios/bench_4v4.ron").unwrap());
    let (timing, printed) = (bench.clone().battles(5).run(), json("bench scenarios/bench_4v4.ron -n 5"));
    assert_eq!(printed["checksum"], timing.checksum);

    let token = CancelToken::new();
    let cancelled = bench.battles(1_000_000).cancel_with(&token).on_progress(move |_| token.cancel()).run();
    assert!(
        cancelled.partial && cancelled.battles == 1 && cancelled.phases.iter().all(|phase| phase.mean_ns.is_finite())
    );
}

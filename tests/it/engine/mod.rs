//! What must hold of every battle, tried on generated scenarios; and what must hold of the project's own files.

mod chance;
mod files;
mod findings;
mod generate;
mod ground;
mod import_pairs;
mod invariants;
mod layers;
mod repeatable;

use hexfray::{Battle, BattleKey, Event, Scenario};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

/// `HEXFRAY_EFFORT=20 cargo test engine` tries twenty times as many cases.
fn effort() -> u32 {
    std::env::var("HEXFRAY_EFFORT").map_or(1, |times| times.parse().expect("HEXFRAY_EFFORT is a whole number"))
}

fn runner(seed: u64, cases: u32) -> TestRunner {
    let (cases, rng_seed) = (cases * effort(), RngSeed::Fixed(seed));
    TestRunner::new(Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 1_000,
        max_shrink_time: 3_000,
        ..Config::default()
    })
}

/// Tries a property on seeded cases, and fails with the smallest that breaks it.
#[track_caller]
fn for_all<S: Strategy>(seed: u64, cases: u32, strategy: S, property: impl Fn(S::Value) -> TestCaseResult) {
    if let Err(failure) = runner(seed, cases).run(&strategy, property) {
        panic!("{failure}");
    }
}

/// Seeded cases, for a test that pools what it sees in them.
fn samples<S: Strategy>(seed: u64, cases: u32, strategy: S) -> impl Iterator<Item = S::Value> {
    let mut runner = runner(seed, cases);
    (0..runner.config().cases).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

fn key(index: u64) -> BattleKey {
    BattleKey { seed: 1, index }
}

/// Every event of a battle.
fn events(scenario: &Scenario, key: BattleKey) -> Vec<Event> {
    let mut battle = Battle::new(scenario, key);
    battle.run();
    battle.take_events()
}

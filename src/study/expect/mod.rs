//! Whether a scenario meets the expectations that it states.

mod battles;
mod league;
mod result;

use serde::Serialize;

pub(super) use self::battles::TestJob;
#[cfg(feature = "serve")]
pub(super) use self::battles::stated_expectations;
pub(super) use self::league::{Figure, LeagueFigures, Stall};
pub use self::result::{ExpectationResult, TestStatus};
pub(super) use self::result::{conclusions_of, judge_all, judge_all_at, worst};
use super::builder::{Study, study_methods};
use super::conclusion::{Conclusion, HasConclusions};
use super::error::Error;
use super::options::{Options, shared_setters};
use super::practice::Seeds;
use super::runner::Runner;
use super::sample::SampleBattle;
use crate::stats::Confidence;
use crate::{Blueprint, Fault, Scenario};

/// A check of the balance that a scenario states in its `expect` field; on 10,000 battles by default.
///
/// An expectation is measured over the set-ups that state it.
///
/// ```
/// use hexfray::{Blueprint, study::{Test, TestStatus}};
///
/// let mut blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// blueprint.set(r#"expect=[(metric: "West", between: (0.1, 0.9))]"#)?;
/// assert_eq!(Test::new(&blueprint).battles(100).run()?.status, TestStatus::Pass);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Test {
    blueprint: Blueprint,
    options: Options,
}

shared_setters!(Test);
study_methods!(Test => TestResult);

impl Test {
    /// A test of this blueprint's expectations.
    pub fn new(blueprint: &Blueprint) -> Self {
        Self { blueprint: blueprint.clone(), options: Options::new(10_000) }
    }
}

/// What a [`Test`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TestResult {
    /// The scenario's name.
    pub scenario: String,
    /// The dice that were used.
    pub seed: u64,
    /// How many battles were fought.
    pub battles: u64,
    /// The worst status of any expectation.
    pub status: TestStatus,
    /// In the order that the scenario states them. One that speaks of a league has a result for each of its figures.
    pub expectations: Vec<ExpectationResult>,
}

impl Study for Test {
    type Result = TestResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(TestResult, Vec<SampleBattle>), Error> {
        let (written, &Options { seed, battles, .. }) = (blueprint.build()?, &self.options);
        stated(&written)?;
        let scenario = runner.practised(&written, "", Seeds::Several);
        let (battles, results) = measure(runner, (blueprint, &scenario, ""), seed, battles)?;
        let expectations = judge_all(results);
        let status = worst(&expectations);
        Ok((TestResult { scenario: scenario.name().to_owned(), seed, battles, status, expectations }, Vec::new()))
    }
}

/// Refuses a scenario that expects nothing.
pub(super) fn stated(scenario: &Scenario) -> Result<(), Fault> {
    if scenario.compiled_setups().iter().any(|compiled| !compiled.expectations.is_empty()) {
        return Ok(());
    }
    let side = scenario.sides().next().unwrap_or_default();
    let hint = format!("add some, such as expect: [(metric: {side:?}, between: (0.45, 0.55))]");
    Err(Fault::new(format!("`{}` states no expectations", scenario.name())).hint(hint))
}

/// The battles that were fought, and each expectation judged as if it were the only one. `scenario` is what `blueprint`
/// builds, after any practice; its factions practise as part of `variant`.
pub(super) fn measure(
    runner: &Runner,
    (blueprint, scenario, variant): (&Blueprint, &Scenario, &str),
    seed: u64,
    battles: u64,
) -> Result<(u64, Vec<ExpectationResult>), Error> {
    let league = LeagueFigures::new(blueprint, scenario)?.practised(runner, variant);
    let (own_battles, own_results) = battles::measure(runner, scenario, seed, battles)?;
    let mut found: Vec<_> = own_results.into_iter().chain(league.measure(runner, seed, battles)?).collect();
    let order = scenario.expectations();
    found.sort_by_key(|(expectation, _)| order.iter().position(|&own| own == expectation));
    Ok((own_battles + league.battles(), found.into_iter().map(|(_, result)| result).collect()))
}

impl HasConclusions for TestResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        conclusions_of(&self.expectations, confidence)
    }
}

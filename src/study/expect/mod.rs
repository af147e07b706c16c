//! Whether a scenario meets the expectations that it states.

mod battles;
mod league;

use serde::Serialize;

pub(super) use self::battles::TestJob;
#[cfg(feature = "serve")]
pub(super) use self::battles::stated_expectations;
pub(super) use self::league::{Figure, LeagueFigures, Stall};
use super::armies::ArmyList;
use super::builder::{Study, study_methods};
use super::conclusion::{Conclusion, HasConclusions};
use super::error::Error;
use super::options::{Options, shared_setters};
use super::practice::Seeds;
use super::runner::Runner;
use super::sample::SampleBattle;
use super::score::Measure;
use crate::scenario::Expectation;
use crate::stats::{Confidence, Estimate, Interval, Sample};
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

/// How one expectation came out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExpectationResult {
    /// Its name, if the scenario gives one.
    pub name: Option<String>,
    /// What it measures.
    pub measure: Measure,
    /// The lower end of the expected range.
    pub at_least: Option<f64>,
    /// The upper end of the expected range.
    pub at_most: Option<f64>,
    /// What was measured; none if no battle gave the metric a value.
    pub metric: Option<Estimate>,
    /// The interval that the status rests on. Unless all pass, it allows for the number of expectations.
    pub judged_interval: Option<Interval>,
    /// Whether the measurement is in the range.
    pub status: TestStatus,
    /// The army that was measured, if the expectation speaks of armies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub army: Option<ArmyList>,
    #[serde(skip)]
    pub(super) sample: Sample,
}

/// Whether an expectation was met, ordered from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TestStatus {
    /// The whole interval is in the range.
    #[display("pass")]
    Pass,
    /// The interval straddles an end of the range, or nothing was measured.
    #[display("undecided")]
    Undecided,
    /// The whole interval is outside the range.
    #[display("fail")]
    Fail,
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

/// Each expectation once.
fn distinct(scenario: &Scenario) -> Vec<&Expectation> {
    let mut distinct = Vec::new();
    for own in scenario.compiled_setups().iter().flat_map(|compiled| &compiled.expectations) {
        distinct.extend(Some(own).filter(|own| !distinct.contains(own)));
    }
    distinct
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
    let order = distinct(scenario);
    found.sort_by_key(|(expectation, _)| order.iter().position(|&own| own == expectation));
    Ok((own_battles + league.battles(), found.into_iter().map(|(_, result)| result).collect()))
}

pub(super) fn worst(results: &[ExpectationResult]) -> TestStatus {
    results.iter().map(|result| result.status).max().unwrap_or(TestStatus::Pass)
}

impl ExpectationResult {
    /// Judged as if it were the only one.
    pub(super) fn new(expectation: &Expectation, measure: Measure, sample: Sample) -> Self {
        let (metric, Expectation { name, low, high, .. }) = (sample.estimate(measure.scale), expectation);
        let (judged_interval, status) = (None, TestStatus::Undecided);
        let unjudged = Self {
            name: name.clone(),
            measure,
            at_least: *low,
            at_most: *high,
            metric,
            judged_interval,
            status,
            army: None,
            sample,
        };
        unjudged.judged(Confidence::DEFAULT)
    }

    /// Its name, or else what it measures.
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.measure.name)
    }

    /// The same expectation, before any battle.
    pub(super) fn unmeasured(&self) -> Self {
        Self { metric: None, army: None, sample: Sample::default(), ..self.clone() }.judged(Confidence::DEFAULT)
    }

    fn judged(self, confidence: Confidence) -> Self {
        let judged_interval = self.sample.strict(self.measure.scale, confidence).map(|metric| metric.interval);
        Self { judged_interval, status: self.status_by(judged_interval), ..self }
    }

    /// The status that an interval would give.
    pub(crate) fn status_by(&self, interval: Option<Interval>) -> TestStatus {
        let range =
            Interval { low: self.at_least.unwrap_or(f64::NEG_INFINITY), high: self.at_most.unwrap_or(f64::INFINITY) };
        match interval {
            Some(interval) if interval.against(range).is_ne() => TestStatus::Fail,
            Some(interval) if range.contains(interval.low) && range.contains(interval.high) => TestStatus::Pass,
            _ => TestStatus::Undecided,
        }
    }
}

/// "All pass" is one claim, which is no likelier to be false for there being many. Any other outcome is a claim for
/// each expectation, and those must hold together.
pub(super) fn judge_all(results: Vec<ExpectationResult>) -> Vec<ExpectationResult> {
    judge_all_at(results, Confidence::DEFAULT)
}

/// As [`judge_all`], where the whole must be this sure.
pub(super) fn judge_all_at(results: Vec<ExpectationResult>, confidence: Confidence) -> Vec<ExpectationResult> {
    let results: Vec<_> = results.into_iter().map(|result| result.judged(confidence)).collect();
    if worst(&results) == TestStatus::Pass {
        return results;
    }
    let confidence = confidence.shared_by(results.len());
    results.into_iter().map(|result| result.judged(confidence)).collect()
}

impl HasConclusions for TestResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        conclusions_of(&self.expectations, confidence)
    }
}

pub(super) fn conclusions_of(results: &[ExpectationResult], confidence: Confidence) -> Vec<Conclusion> {
    let conclude = |(result, number): (&ExpectationResult, usize)| {
        let status = result.clone().judged(confidence).status;
        let question = format!("expectation {number}, {}", result.label());
        Conclusion::choice(question, (status != TestStatus::Undecided).then(|| (status.to_string(), status as usize)))
    };
    results.iter().zip(1..).map(conclude).collect()
}

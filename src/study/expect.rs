//! Whether a scenario meets the expectations that it states.

use serde::{Deserialize, Serialize};

use super::builder::{Study, study_methods};
use super::conclusion::{Conclusion, HasConclusions};
use super::error::Error;
use super::job::{Job, Trial};
use super::options::{Options, shared_setters};
use super::runner::Runner;
use super::sample::SampleBattle;
use super::score::Measure;
use crate::scenario::Expectation;
use crate::stats::{Estimate, Interval, Sample, Scale, merge_fields};
use crate::{Blueprint, Fault, Metric, Scenario};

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
    /// In the order that the scenario states them.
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
    /// Whether the measurement is in the range.
    pub status: TestStatus,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
struct TestCounts {
    battles: u64,
    /// By expectation.
    samples: Vec<Sample>,
}

merge_fields!(TestCounts: battles, samples);

struct TestJob<'a> {
    scenario: &'a Scenario,
    metrics: &'a [Metric],
}

impl Job for TestJob<'_> {
    type Counts = TestCounts;

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![self.scenario]
    }

    fn empty(&self) -> TestCounts {
        TestCounts { battles: 0, samples: vec![Sample::default(); self.metrics.len()] }
    }

    fn count(&self, counts: &mut TestCounts, trial: &mut Trial) {
        counts.battles += 1;
        for (sample, metric) in counts.samples.iter_mut().zip(self.metrics) {
            trial.measure(0, metric).into_iter().for_each(|value| sample.add(value));
        }
    }
}

impl Study for Test {
    type Result = TestResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(TestResult, Vec<SampleBattle>), Error> {
        let (scenario, &Options { seed, battles, .. }) = (&blueprint.build()?, &self.options);
        let mut expectations: Vec<&Expectation> = Vec::new();
        for expectation in scenario.compiled_setups().iter().flat_map(|compiled| &compiled.expectations) {
            if !expectations.contains(&expectation) {
                expectations.push(expectation);
            }
        }
        if expectations.is_empty() {
            let side = scenario.sides().next().unwrap_or_default();
            let hint = format!("add some, such as expect: [(metric: {side:?}, between: (0.45, 0.55))]");
            return Err(Fault::new(format!("`{}` states no expectations", scenario.name())).hint(hint).into());
        }
        let metric = |own: &&Expectation| {
            scenario.metric_on("expect", &own.metric, |compiled| compiled.expectations.contains(own))
        };
        let metrics: Vec<_> = expectations.iter().map(metric).collect::<Result<_, _>>()?;

        runner.monitor.expect(battles);
        let TestCounts { battles, samples } = runner.fight(&TestJob { scenario, metrics: &metrics }, seed, 0..battles);

        let results = expectations.iter().zip(&metrics).zip(&samples).map(|((expectation, metric), sample)| {
            let measure = Measure::of(metric);
            let (metric, Expectation { name, low, high, .. }) = (sample.estimate(measure.scale), expectation);
            let range = Interval { low: low.unwrap_or(f64::NEG_INFINITY), high: high.unwrap_or(f64::INFINITY) };
            let status = metric.map_or(TestStatus::Undecided, |metric| judge(metric.interval, range, measure.scale));
            ExpectationResult { name: name.clone(), measure, at_least: *low, at_most: *high, metric, status }
        });
        let expectations: Vec<_> = results.collect();
        let status = expectations.iter().map(|result| result.status).max().unwrap_or(TestStatus::Pass);
        Ok((TestResult { scenario: scenario.name().to_owned(), seed, battles, status, expectations }, Vec::new()))
    }
}

fn judge(interval: Interval, range: Interval, scale: Scale) -> TestStatus {
    // No quantity is negative, though the interval of a small mean may reach below 0.
    let low = if scale == Scale::Mean { interval.low.max(0.0) } else { interval.low };
    match interval.against(range) {
        std::cmp::Ordering::Equal if range.contains(low) && range.contains(interval.high) => TestStatus::Pass,
        std::cmp::Ordering::Equal => TestStatus::Undecided,
        _ => TestStatus::Fail,
    }
}

impl HasConclusions for TestResult {
    fn conclusions(&self) -> Vec<Conclusion> {
        let conclude = |(ExpectationResult { name, measure, status, .. }, number): (&ExpectationResult, usize)| {
            let question = format!("expectation {number}, {}", name.as_ref().unwrap_or(&measure.name));
            Conclusion::choice(
                question,
                (*status != TestStatus::Undecided).then(|| (status.to_string(), *status as usize)),
            )
        };
        self.expectations.iter().zip(1..).map(conclude).collect()
    }
}

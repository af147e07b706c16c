//! Whether a scenario meets the expectations that it states.

use serde::Serialize;

use super::Runner;
use super::policies::{Conclusion, HasConclusions};
use super::score::Measure;
use crate::document::{Fault, Faults};
use crate::scenario::Expectation;
use crate::stats::{Estimate, Interval, Sample, Scale};
use crate::{Battle, BattleKey, Scenario};

#[derive(Debug, Serialize)]
pub(crate) struct TestResult {
    pub scenario: String,
    pub seed: u64,
    pub battles: u64,
    /// The worst of the expectations'.
    pub status: TestStatus,
    pub expectations: Vec<ExpectationResult>,
}

#[derive(Debug, Serialize)]
pub(crate) struct ExpectationResult {
    pub name: Option<String>,
    pub measure: Measure,
    pub at_least: Option<f64>,
    pub at_most: Option<f64>,
    pub metric: Option<Estimate>,
    pub status: TestStatus,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TestStatus {
    /// The whole interval is in the range.
    #[display("pass")]
    Pass,
    #[display("undecided")]
    Undecided,
    /// None of it is.
    #[display("fail")]
    Fail,
}

/// An expectation is measured over the set-ups that state it.
pub(crate) fn audit(runner: &Runner, scenario: &Scenario, seed: u64, battles: u64) -> Result<TestResult, Faults> {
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
    let metric = |own: &&Expectation| scenario.metric_on(&own.metric, |compiled| compiled.expectations.contains(own));
    let metrics: Vec<_> = expectations.iter().map(metric).collect::<Result<_, _>>()?;

    runner.monitor.expect(battles);
    // The last sample counts the battles.
    let empty = vec![Sample::default(); metrics.len() + 1];
    let samples = runner.tally(
        0..battles,
        &empty,
        || Battle::quiet(scenario),
        |battle, samples, index| {
            battle.fight(BattleKey { seed, index });
            battle.inspect(|view, _| {
                let values = metrics.iter().map(|metric| view.measure(metric)).chain([Some(0.0)]);
                samples
                    .iter_mut()
                    .zip(values)
                    .for_each(|(sample, value)| value.into_iter().for_each(|value| sample.add(value)));
            });
        },
    );

    let findings = expectations.iter().zip(&metrics).zip(&samples).map(|((expectation, metric), sample)| {
        let measure = Measure::of(metric);
        let (metric, Expectation { name, low, high, .. }) = (sample.estimate(measure.scale), expectation);
        let range = Interval { low: low.unwrap_or(f64::NEG_INFINITY), high: high.unwrap_or(f64::INFINITY) };
        let status = metric.map_or(TestStatus::Undecided, |metric| rule(metric.interval, range, measure.scale));
        ExpectationResult { name: name.clone(), measure, at_least: *low, at_most: *high, metric, status }
    });
    let expectations: Vec<_> = findings.collect();
    let status = expectations.iter().map(|finding| finding.status).max().unwrap_or(TestStatus::Pass);
    Ok(TestResult {
        scenario: scenario.name().to_owned(),
        seed,
        battles: samples[metrics.len()].count,
        status,
        expectations,
    })
}

fn rule(interval: Interval, range: Interval, scale: Scale) -> TestStatus {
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

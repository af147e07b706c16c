//! How an expectation came out, and how several are judged together.

use serde::Serialize;

use crate::scenario::Expectation;
use crate::stats::{Confidence, Estimate, Interval, Sample};
use crate::study::Measure;
use crate::study::armies::ArmyList;
use crate::study::conclusion::Conclusion;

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
    pub(in crate::study) sample: Sample,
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

pub(in crate::study) fn worst(results: &[ExpectationResult]) -> TestStatus {
    results.iter().map(|result| result.status).max().unwrap_or(TestStatus::Pass)
}

impl ExpectationResult {
    /// Judged as if it were the only one.
    pub(in crate::study) fn new(expectation: &Expectation, measure: Measure, sample: Sample) -> Self {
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
    pub(in crate::study) fn unmeasured(&self) -> Self {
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
pub(in crate::study) fn judge_all(results: Vec<ExpectationResult>) -> Vec<ExpectationResult> {
    judge_all_at(results, Confidence::DEFAULT)
}

/// As [`judge_all`], where the whole must be this sure.
pub(in crate::study) fn judge_all_at(
    results: Vec<ExpectationResult>,
    confidence: Confidence,
) -> Vec<ExpectationResult> {
    let results: Vec<_> = results.into_iter().map(|result| result.judged(confidence)).collect();
    if worst(&results) == TestStatus::Pass {
        return results;
    }
    let confidence = confidence.shared_by(results.len());
    results.into_iter().map(|result| result.judged(confidence)).collect()
}

pub(in crate::study) fn conclusions_of(results: &[ExpectationResult], confidence: Confidence) -> Vec<Conclusion> {
    let conclude = |(result, number): (&ExpectationResult, usize)| {
        let status = result.clone().judged(confidence).status;
        let question = format!("expectation {number}, {}", result.label());
        Conclusion::choice(question, (status != TestStatus::Undecided).then(|| (status.to_string(), status as usize)))
    };
    results.iter().zip(1..).map(conclude).collect()
}

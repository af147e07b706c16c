//! The expectations that speak of a scenario's own battles.

use serde::{Deserialize, Serialize};

use super::result::ExpectationResult;
use crate::scenario::{Expectation, PackedMetric, Subject};
use crate::stats::{Sample, merge_fields};
use crate::study::job::{Assignment, Job, Trial};
use crate::study::{Measure, Runner, limits};
use crate::{Faults, Metric, Scenario};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::study) struct TestCounts {
    battles: u64,
    /// By expectation.
    samples: Vec<Sample>,
}

merge_fields!(TestCounts: battles, samples);

pub(in crate::study) struct TestJob<'a> {
    scenario: &'a Scenario,
    metrics: &'a [Metric],
}

impl Job for TestJob<'_> {
    const NAME: &'static str = "test";
    type Counts = TestCounts;
    type Details = Vec<PackedMetric>;

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![self.scenario]
    }

    fn empty(&self) -> TestCounts {
        TestCounts { battles: 0, samples: self.metrics.iter().map(limits::of_metric).map(Sample::within).collect() }
    }

    fn play(&self, counts: &mut TestCounts, trial: &mut Trial) -> Option<()> {
        trial.fight_all()?;
        counts.battles += 1;
        for (sample, metric) in counts.samples.iter_mut().zip(self.metrics) {
            trial.measure(0, metric).into_iter().for_each(|value| sample.add(value));
        }
        Some(())
    }

    fn details(&self) -> Self::Details {
        self.metrics.iter().map(PackedMetric::of).collect()
    }

    fn resume(scenarios: &[Scenario], metrics: Self::Details, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        let metrics: Vec<_> = metrics.iter().map(|metric| metric.unpack(&scenarios[0])).collect::<Result<_, _>>()?;
        Ok(assignment.fight(&TestJob { scenario: &scenarios[0], metrics: &metrics }))
    }
}

/// Each once, with its metric on the set-ups that state it.
pub(in crate::study) fn stated_expectations(scenario: &Scenario) -> Result<Vec<(Expectation, Metric)>, Faults> {
    let with_metric = |own: &Expectation| {
        let Subject::Battles(metric) = &own.subject else { return None };
        let metric = scenario.metric_on("expect", metric, |compiled| compiled.expectations.contains(own));
        Some(metric.map(|metric| (own.clone(), metric)))
    };
    scenario.expectations().into_iter().filter_map(with_metric).collect()
}

/// The battles that were fought, and how each expectation came out.
pub(super) fn measure(
    runner: &Runner,
    scenario: &Scenario,
    seed: u64,
    battles: u64,
) -> Result<(u64, Vec<(Expectation, ExpectationResult)>), Faults> {
    let (expectations, metrics): (Vec<_>, Vec<_>) = stated_expectations(scenario)?.into_iter().unzip();
    if metrics.is_empty() {
        return Ok((0, Vec::new()));
    }
    runner.monitor.expect(battles);
    let TestCounts { battles, samples } = runner.fight(&TestJob { scenario, metrics: &metrics }, seed, 0..battles);
    let judged = expectations.into_iter().zip(&metrics).zip(samples).map(|((own, metric), sample)| {
        let result = ExpectationResult::new(&own, Measure::of(metric), sample);
        (own, result)
    });
    Ok((battles, judged.collect()))
}

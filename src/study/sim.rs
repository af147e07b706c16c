//! A batch of a blueprint, with all that `hexfray sim` offers.

use super::batch::Batch;
use super::builder::{Study, study_methods};
use super::error::Error;
use super::options::{Options, shared_setters};
use super::runner::Runner;
use super::sample::SampleBattle;
use super::summary::Summary;
use super::why::measure_worth;
use crate::{Blueprint, Metric};

/// Many battles of one scenario; 10,000 by default.
///
/// This is a [`Batch`] that starts from a [`Blueprint`], so it can also swap the sides' places, run across policies
/// and be split into [shards](super::Shard).
///
/// ```
/// use hexfray::{Blueprint, study::Sim};
///
/// let blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// let report = Sim::new(&blueprint).battles(40).metric("Rounds").swap(true).run()?;
/// assert_eq!(report.battles, 40);
/// println!("West's places are worth {:+.2}", report.swap[0].position.value);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sim {
    blueprint: Blueprint,
    options: Options,
    pub(super) metric: Option<String>,
    pub(super) precision: Option<f64>,
    pub(super) swap: bool,
    pub(super) worth: bool,
}

shared_setters!(Sim);
study_methods!(Sim => Summary);

impl Sim {
    /// A batch of this blueprint.
    pub fn new(blueprint: &Blueprint) -> Self {
        let options = Options::new(Batch::DEFAULT_BATTLES);
        Self { blueprint: blueprint.clone(), options, metric: None, precision: None, swap: false, worth: false }
    }

    /// Also measures this, which is text for [`Scenario::metric`](crate::Scenario::metric).
    pub fn metric(self, metric: impl Into<String>) -> Self {
        Self { metric: Some(metric.into()), ..self }
    }

    /// Fights until the metric's interval, or else every side's, reaches at most so far to each side, whatever
    /// [`Self::battles`] says.
    pub fn precision(self, half_width: f64) -> Self {
        Self { precision: Some(half_width), ..self }
    }

    /// Sets whether each battle is fought again with the sides' places exchanged, to tell position from army.
    pub fn swap(self, swap: bool) -> Self {
        Self { swap, ..self }
    }

    /// Sets whether the battles are fought again without each ability and item that a side used, for its
    /// [worth](super::why::AbilityStats::worth). Each takes as long as the batch. [`Self::batch`] leaves this out.
    pub fn worth(self, worth: bool) -> Self {
        Self { worth, ..self }
    }

    /// Checks everything, and gives the batch that [`Self::run`] would fight: for its [rows](Batch::report_with_rows).
    pub fn batch(&self) -> Result<Batch, Error> {
        self.batch_of(&self.blueprint)
    }

    fn batch_of(&self, blueprint: &Blueprint) -> Result<Batch, Error> {
        let scenario = blueprint.build()?;
        let mut batch = Batch::new(&scenario).battles(self.options.battles);
        batch.options = self.options.clone();
        let origin = self.options.origin("metric");
        let metric = self.metric.as_deref().map(|metric| scenario.metric_from(&origin, metric)).transpose()?;
        if let Some(precision) = self.precision {
            if precision.is_nan() || precision <= 0.0 {
                let fault = crate::Fault::new(format!("no number of battles gives a precision of {precision}"));
                return Err(fault.hint("give a number above 0; 0.01 is one percentage point").into());
            }
            if precision >= 0.5 && metric.as_ref().is_none_or(Metric::is_rate) {
                return Err(Error::PrecisionTooWide(precision));
            }
            batch = batch.precision(precision);
        }
        if let Some(metric) = metric {
            batch = batch.metric(metric);
        }
        if self.swap {
            // The scenario has been built unswapped, so any fault comes from the swap.
            batch = batch.swapped(blueprint.build_swapped().map_err(Error::SwapDoesNotFit)?);
        }
        Ok(batch)
    }
}

impl Study for Sim {
    type Result = Summary;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(Summary, Vec<SampleBattle>), Error> {
        let batch = self.batch_of(blueprint)?.practised(runner);
        let mut summary = batch.count::<Error>(runner, None)?.summary();
        if let Some(why) = summary.why.as_mut().filter(|_| self.worth) {
            measure_worth(&mut why.abilities, runner, (blueprint, batch.scenario()), summary.seed, summary.battles)?;
        }
        let sample = batch.sample(&summary);
        Ok((summary, vec![sample]))
    }
}

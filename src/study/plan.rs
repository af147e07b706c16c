//! What a study of one metric is told: which dice, how many battles, and what to measure.

use serde::{Deserialize, Serialize};

use super::options::Options;
use super::score::Measure;
use crate::document::{Fault, Faults};
use crate::{Metric, Scenario};

/// What to measure, before there is a scenario to read it against.
#[derive(Clone, Debug, Default)]
pub(super) struct Measuring {
    /// Whose win rate is of interest; by default the first side's.
    pub side: Option<String>,
    /// What to measure instead of that win rate.
    pub metric: Option<String>,
}

/// Gives a builder with the fields `options` and `measuring` its `side` and `metric` setters.
macro_rules! measure_setters {
    ($builder:ty) => {
        impl $builder {
            /// Measures this side's win rate; by default, the first side's.
            pub fn side(mut self, name: impl Into<String>) -> Self {
                self.measuring.side = Some(name.into());
                self
            }

            /// Measures this instead of a win rate. It is text for [`Scenario::metric`](crate::Scenario::metric),
            /// since each variant of the scenario reads it anew.
            pub fn metric(mut self, metric: impl Into<String>) -> Self {
                self.measuring.metric = Some(metric.into());
                self
            }

            fn plan(&self) -> $crate::study::plan::Plan<'_> {
                $crate::study::plan::Plan { options: &self.options, measuring: &self.measuring }
            }
        }
    };
}
pub(super) use measure_setters;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan<'a> {
    pub options: &'a Options,
    pub measuring: &'a Measuring,
}

/// What a result is of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Heading {
    /// The scenario's name.
    pub scenario: String,
    /// The dice that were used.
    pub seed: u64,
    /// What was measured.
    pub measure: Measure,
    /// How far each interval was to reach, if that decided the battles. A result's `battles` are then the most of any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
}

/// The most combinations that one study may have.
pub(super) const MAX_CELLS: usize = 20_000;

impl Plan<'_> {
    pub(super) fn side(&self, scenario: &Scenario) -> Result<usize, Faults> {
        Ok(self.measuring.side.as_deref().map_or(Ok(0), |name| side_named(scenario, name))?)
    }

    pub(super) fn metric(&self, scenario: &Scenario) -> Result<Metric, Faults> {
        let side = &scenario.compiled(0).sides[self.side(scenario)?].name;
        scenario.metric_from(&self.options.origin("metric"), self.measuring.metric.as_deref().unwrap_or(side))
    }

    pub(super) fn heading(&self, scenario: &Scenario) -> Result<Heading, Faults> {
        Ok(Heading {
            scenario: scenario.name().to_owned(),
            seed: self.options.seed,
            precision: self.options.precision,
            measure: Measure::of(&self.metric(scenario)?),
        })
    }
}

/// The index of the side of this name.
pub(super) fn side_named(scenario: &Scenario, name: &str) -> Result<usize, Fault> {
    let unknown =
        || Fault::new(format!("unknown side `{name}`")).hint(crate::document::suggestion(name, scenario.sides()));
    Ok(scenario.side(name).ok_or_else(unknown)?.index())
}

/// Refuses a study of too many cells, given the lengths of its axes.
pub(super) fn count_cells(lengths: impl IntoIterator<Item = usize>) -> Result<usize, Fault> {
    let cells = lengths.into_iter().fold(1, usize::saturating_mul);
    let too_many = || {
        Fault::new(format!("this study has {cells} cells, and the limit is {MAX_CELLS}"))
            .hint("take fewer values, or longer steps, such as 0..100:10")
    };
    if cells <= MAX_CELLS { Ok(cells) } else { Err(too_many()) }
}

/// Refuses a change after which results could not be set side by side.
pub(crate) fn check_comparable(base: &Scenario, variant: &Scenario) -> Result<(), Fault> {
    if base.sides().eq(variant.sides()) && base.setups().eq(variant.setups()) {
        return Ok(());
    }
    Err(Fault::new("this change leaves the scenario with other sides or set-ups, so its battles cannot be compared")
        .hint("keep their names and their order; `count: 0` empties an entry"))
}

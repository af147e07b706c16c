//! What every study is told: which dice, how many battles, and what to measure.

use serde::{Deserialize, Serialize};

use super::score::Measure;
use crate::document::{Fault, Faults};
use crate::{Metric, Scenario};

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub seed: u64,
    /// For each result.
    pub battles: u64,
    /// Whose win rate is of interest; by default the first side's.
    pub side: Option<String>,
    /// What to measure in its place.
    pub metric: Option<String>,
}

/// What a result is of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Heading {
    pub scenario: String,
    pub seed: u64,
    pub measure: Measure,
}

impl Plan {
    /// The most combinations that one study may have.
    pub(crate) const MAX_CELLS: usize = 20_000;

    pub(super) fn side(&self, scenario: &Scenario) -> Result<usize, Faults> {
        let Some(name) = &self.side else { return Ok(0) };
        let unknown =
            || Fault::new(format!("unknown side `{name}`")).hint(crate::document::suggestion(name, scenario.sides()));
        Ok(scenario.side(name).ok_or_else(unknown)?.index())
    }

    pub(super) fn metric(&self, scenario: &Scenario) -> Result<Metric, Faults> {
        let side = &scenario.compiled(0).sides[self.side(scenario)?].name;
        scenario.metric(self.metric.as_deref().unwrap_or(side))
    }

    pub(super) fn heading(&self, scenario: &Scenario) -> Result<Heading, Faults> {
        Ok(Heading {
            scenario: scenario.name().to_owned(),
            seed: self.seed,
            measure: Measure::of(&self.metric(scenario)?),
        })
    }
}

/// Refuses a study of too many cells, given the lengths of its axes.
pub(super) fn count_cells(lengths: impl IntoIterator<Item = usize>) -> Result<usize, Fault> {
    let cells = lengths.into_iter().fold(1, usize::saturating_mul);
    let too_many = || {
        Fault::new(format!("this study has {cells} cells, and the limit is {}", Plan::MAX_CELLS))
            .hint("take fewer values, or longer steps, such as 0..100:10")
    };
    if cells <= Plan::MAX_CELLS { Ok(cells) } else { Err(too_many()) }
}

/// Refuses a change after which results could not be set side by side.
pub(super) fn check_comparable(base: &Scenario, variant: &Scenario) -> Result<(), Fault> {
    if base.sides().eq(variant.sides()) && base.setups().eq(variant.setups()) {
        return Ok(());
    }
    Err(Fault::new("this change leaves the scenario with other sides or set-ups, so its battles cannot be compared")
        .hint("keep their names and their order; `count: 0` empties an entry"))
}

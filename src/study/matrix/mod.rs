//! Candidates against a baseline, and those that are too strong or too weak.

#[cfg(test)]
mod calibration;
mod paths;
mod result;
mod species;

use self::result::Standard;
pub use self::result::{Candidate, Grid, MatrixResult};
use self::species::Tournament;
use super::axis::{AxisSpec, Choice};
use super::builder::{Study, study_methods};
use super::error::Error;
use super::options::{Options, shared_setters};
use super::plan::{Measuring, measure_setters};
use super::runner::Runner;
use super::sample::SampleBattle;
use crate::{Blueprint, Fault};

/// A table of candidates against a baseline, with its outliers; 1,000 battles in each cell by default.
///
/// Without an axis, every species meets every other on open ground: the row's species as the first side, and the
/// column's as the second. With [axes](Self::vary), the cells are variants of the scenario. The limit is 20,000 cells.
///
/// ```
/// use hexfray::{Blueprint, study::Matrix};
///
/// let blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// let matrix = Matrix::new(&blueprint).vary("sides.West.policy", ["Idle", "Brute"]).baseline(["Brute"]);
/// let report = matrix.battles(40).run()?;
/// assert_eq!(report.too_weak[0].name, "Idle");
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Matrix {
    blueprint: Blueprint,
    options: Options,
    measuring: Measuring,
    standard: Standard,
    axes: Vec<AxisSpec>,
    tournament: Tournament,
}

shared_setters!(Matrix);
measure_setters!(Matrix);
super::precision::precision_setter!(Matrix);
study_methods!(Matrix => MatrixResult);

impl Matrix {
    /// A matrix of this blueprint.
    pub fn new(blueprint: &Blueprint) -> Self {
        let (blueprint, options) = (blueprint.clone(), Options::new(1_000));
        Self {
            blueprint,
            options,
            measuring: Measuring::default(),
            standard: Standard::default(),
            axes: Vec::new(),
            tournament: Tournament::default(),
        }
    }

    /// Gives a path each of these values in turn, such as `1..=6` or `["spear", "club"]`.
    ///
    /// The first axis is the rows and the second the columns. Any more are situations, each with a table of its own.
    pub fn vary(mut self, path: &str, values: impl IntoIterator<Item = impl Into<Choice>>) -> Self {
        self.axes.push(AxisSpec::new(path, values));
        self
    }

    /// As [`Self::vary`], from text: `PATH=1..6`, `PATH=10..50:5`, `PATH=spear,club`, or `PATH=*` for every name
    /// that the scenario defines.
    pub fn vary_text(mut self, axis: impl Into<String>) -> Self {
        self.axes.push(AxisSpec::Text(axis.into()));
        self
    }

    /// Judges by this row, this row and column, or this species. The default is the scenario as it is written, or
    /// the mean of all species.
    pub fn baseline(mut self, values: impl IntoIterator<Item = impl Into<Choice>>) -> Self {
        self.standard.baseline = values.into_iter().map(Into::into).collect();
        self
    }

    /// Judges by a plain value of the metric, such as 0.5 for an even win rate, in place of a
    /// [baseline](Self::baseline) that is fought.
    pub fn level(mut self, level: f64) -> Self {
        self.standard.level = Some(level);
        self
    }

    /// Sets how far from the baseline is too far. The default is 0.05 for a rate, and 0 for a mean.
    pub fn margin(mut self, margin: f64) -> Self {
        self.standard.margin = Some(margin);
        self
    }

    /// Has only these species meet.
    pub fn species(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.tournament.species.extend(names.into_iter().map(Into::into));
        self
    }

    /// Sets how many of the row's species meet how many of the column's, from 1 to 500 each, with a table for
    /// each pair. The default is one against one.
    pub fn counts(mut self, counts: impl IntoIterator<Item = [usize; 2]>) -> Self {
        self.tournament.counts = counts.into_iter().collect();
        self
    }

    /// Sets how many hexes apart the species start, from 1 to 500. The default is 6.
    pub fn gap(mut self, hexes: u32) -> Self {
        self.tournament.gap = hexes;
        self
    }
}

impl Study for Matrix {
    type Result = MatrixResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(MatrixResult, Vec<SampleBattle>), Error> {
        if self.standard.margin.is_some_and(|margin| !margin.is_finite() || margin < 0.0) {
            return Err(Fault::new("a margin is a number from 0 up").hint("0.05 is five percentage points").into());
        }
        if self.axes.is_empty() {
            return species::run(runner, blueprint, &self.plan(), &self.standard, &self.tournament);
        }
        if self.tournament != Tournament::default() {
            let fault = Fault::new("species, counts and a gap are for a matrix of species, which has no axes");
            return Err(fault.hint("leave them out, or vary no path").into());
        }
        paths::run(runner, blueprint, &self.plan(), &self.standard, &self.axes)
    }
}

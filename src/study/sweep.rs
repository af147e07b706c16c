//! Every combination of some paths' values, each on the same dice.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Runner;
use super::axis::{Axis, Setting};
use super::contrast::{check_all, prepare};
use super::plan::{Heading, Plan};
use super::policies::{Conclusion, HasConclusions};
use super::score::{Score, ScoreLabels, WinRates};
use crate::Blueprint;
use crate::document::Faults;
use crate::stats::{Confidence, Estimate, Interval, pooled, share};

/// A sweep's counts, with the names to read them by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SweepCounts {
    pub heading: Heading,
    pub axes: Vec<Axis>,
    /// By cell, since a change may make or break an alliance.
    #[serde(rename = "billings")]
    pub labels: Vec<ScoreLabels>,
    pub scores: Vec<Score>,
}

#[derive(Debug, Serialize)]
pub(crate) struct SweepResult {
    #[serde(flatten)]
    pub heading: Heading,
    #[serde(skip)]
    pub axes: Vec<Axis>,
    /// The last axis changes fastest.
    pub cells: Vec<Cell>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Cell {
    pub set: Setting,
    #[serde(flatten)]
    pub win_rates: WinRates,
}

/// Fights these `battles` of each cell's batch.
pub(crate) fn sweep(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    vary: &[String],
    battles: Range<u64>,
) -> Result<SweepCounts, Faults> {
    let base = blueprint.build()?;
    let (heading, axes) = (plan.heading(&base)?, Axis::parse_all(vary, &base)?);
    let settings = Setting::combinations(&axes);
    check_all(runner, blueprint, plan, &base, &settings)?;

    runner.monitor.expect((battles.end - battles.start).saturating_mul(settings.len() as u64));
    let cells = runner.each(&settings, |runner, setting| {
        if runner.monitor.is_stopped() {
            return Ok((ScoreLabels::of(&base, None), Score::default()));
        }
        let (scenario, metric) = prepare(blueprint, plan, &base, setting)?;
        Ok((
            ScoreLabels::of(&scenario, Some(&metric)),
            Score::of(runner, &scenario, &metric, plan.seed, battles.clone()),
        ))
    });
    let (labels, scores) = cells.into_iter().collect::<Result<_, Faults>>()?;
    Ok(SweepCounts { heading, axes, labels, scores })
}

impl SweepCounts {
    pub(crate) fn results(&self) -> SweepResult {
        let win_rates = self.scores.iter().zip(&self.labels).map(|(score, labels)| score.win_rates(labels));
        let cells = Setting::combinations(&self.axes)
            .into_iter()
            .zip(win_rates)
            .map(|(set, win_rates)| Cell { set, win_rates });
        SweepResult { heading: self.heading.clone(), axes: self.axes.clone(), cells: cells.collect() }
    }
}

impl SweepResult {
    /// The cells with the lowest metric and the highest.
    pub(crate) fn extremes(&self) -> Option<[(&Setting, Estimate); 2]> {
        let known = || self.cells.iter().filter_map(|cell| Some((&cell.set, cell.win_rates.metric?)));
        let by_value = |a: &(_, Estimate), b: &(_, Estimate)| a.1.value.total_cmp(&b.1.value);
        Some([known().min_by(by_value)?, known().max_by(by_value)?])
    }

    /// Whether the extremes differ by more than the luck of so many cells would give.
    pub(crate) fn clearly_varies(&self) -> bool {
        self.extremes().is_some_and(|[(_, low), (_, high)]| high.is_above(low, Confidence::of_pairs(self.cells.len())))
    }

    /// The cell in which the fewest battles went to the leader or to nobody.
    pub(crate) fn most_even(&self) -> Option<&Cell> {
        let unevenness = |Cell { win_rates, .. }: &Cell| {
            let wins = win_rates.alliances.iter().map(|alliance| alliance.wins).max().unwrap_or(0);
            share(pooled(&[wins, win_rates.draws, win_rates.timeouts]), win_rates.battles)
        };
        let fought = self.cells.iter().filter(|cell| cell.win_rates.battles > 0);
        fought.min_by(|a, b| unevenness(a).total_cmp(&unevenness(b)))
    }

    /// The mean change from an axis' first value to its last. Cells on the same dice move together, so
    /// the interval is that of one pair of cells and not of their mean.
    fn trend(&self, axis: usize) -> Option<Estimate> {
        let (values, at) = (&self.axes[axis].values, |cell: &Cell| cell.set.0[axis].1.clone());
        let mean = |value| {
            let cells = self.cells.iter().filter(|cell| Some(&at(cell)) == value);
            let estimates: Vec<_> = cells.map(|cell| cell.win_rates.metric).collect::<Option<_>>()?;
            let mean = |part: fn(&Estimate) -> f64| estimates.iter().map(part).sum::<f64>() / estimates.len() as f64;
            let interval = Interval { low: mean(|own| own.interval.low), high: mean(|own| own.interval.high) };
            Some(Estimate { value: mean(|own| own.value), interval })
        };
        Some(Estimate::weighted_sum([(-1.0, mean(values.first())?), (1.0, mean(values.last())?)], Confidence::DEFAULT))
    }
}

impl HasConclusions for SweepResult {
    fn conclusions(&self) -> Vec<Conclusion> {
        let trends = self.axes.iter().enumerate().map(|(place, axis)| {
            Conclusion::direction(format!("the {} along {}", self.heading.measure.name, axis.path), self.trend(place))
        });
        let favourite =
            |cell: &Cell| Conclusion::favourite(format!("who is ahead at {}", cell.set), &cell.win_rates.alliances);
        trends.chain(self.cells.iter().map(favourite)).collect()
    }
}

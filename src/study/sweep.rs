//! Every combination of some paths' values, each on the same dice.

use std::cmp::Ordering;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::axis::{Axis, AxisSpec, Choice, Setting};
use super::builder::{Study, study_methods};
use super::conclusion::{Conclusion, HasConclusions};
use super::contrast::{check_all, practised};
use super::error::Error;
use super::options::{Options, shared_setters};
use super::plan::{Heading, Measuring, measure_setters};
use super::practice::Seeds;
use super::runner::Runner;
use super::sample::SampleBattle;
use super::score::{Score, ScoreJob, ScoreLabels, WinRates};
use super::upgrade::{HarmfulUpgrade, UpgradeLine, harmful_along, is_optional, upgraded_side};
use crate::stats::{Confidence, Estimate, Interval, pooled, share};
use crate::{Blueprint, Fault, Faults};

/// Every combination of some values, each on the same dice; 2,000 battles in each cell by default.
///
/// The limit is 20,000 cells.
///
/// ```
/// use hexfray::{Blueprint, study::Sweep};
///
/// let blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// let report = Sweep::new(&blueprint).vary("sides.West.policy", ["Idle", "Brute"]).battles(20).run()?;
/// for cell in &report.cells {
///     println!("{}: {:.2}", cell.set, cell.win_rates.sides[0].win_rate);
/// }
/// assert_eq!(report.cells[0].win_rates.sides[0].wins, 0);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    blueprint: Blueprint,
    options: Options,
    measuring: Measuring,
    axes: Vec<AxisSpec>,
}

shared_setters!(Sweep);
measure_setters!(Sweep);
study_methods!(Sweep => SweepResult);

impl Sweep {
    /// A sweep of this blueprint.
    pub fn new(blueprint: &Blueprint) -> Self {
        let (blueprint, options) = (blueprint.clone(), Options::new(2_000));
        Self { blueprint, options, measuring: Measuring::default(), axes: Vec::new() }
    }

    /// Gives a path each of these values in turn, such as `1..=6` or `["spear", "club"]`. Each call adds an axis.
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

    /// Fights these `battles` of each cell.
    pub(super) fn count(
        &self,
        runner: &Runner,
        blueprint: &Blueprint,
        battles: Range<u64>,
    ) -> Result<SweepCounts, Error> {
        if self.axes.is_empty() {
            return Err(Fault::new("a sweep needs a path to vary").hint("give a path and its values").into());
        }
        let (plan, base) = (&self.plan(), blueprint.build()?);
        let (heading, axes) =
            (plan.heading(&base)?, AxisSpec::read_all(&self.axes, &base, &plan.options.origin("vary"))?);
        let settings = Setting::combinations(&axes);
        check_all(runner, blueprint, plan, &base, &settings)?;

        runner.monitor.expect((battles.end - battles.start).saturating_mul(settings.len() as u64));
        runner.practice.plan(settings.len());
        let cells = runner.each(&settings.iter().enumerate().collect::<Vec<_>>(), |runner, &(cell, setting)| {
            if runner.monitor.is_stopped() {
                return Ok((ScoreLabels::of(&base, None), Score::default()));
            }
            let (scenario, metric) =
                &practised(runner, blueprint, plan, &base, setting, Seeds::of_variant(cell, settings.len()))?;
            let score = runner.fight(&ScoreJob { scenario, metric }, self.options.seed, battles.clone());
            Ok((ScoreLabels::of(scenario, Some(metric)), score))
        });
        let (labels, scores) = cells.into_iter().collect::<Result<_, Faults>>()?;
        let upgrades = upgrade_lines(runner, blueprint, &axes, &settings);
        Ok(SweepCounts { heading, axes, labels, scores, upgrades, practised: self.options.practice.is_on })
    }
}

/// Each line of cells along which one side has more and more of something that it is free not to use.
fn upgrade_lines(runner: &Runner, blueprint: &Blueprint, axes: &[Axis], cells: &[Setting]) -> Vec<UpgradeLine> {
    let mut lines: Vec<Vec<usize>> = Vec::new();
    for (place, axis) in axes.iter().enumerate().filter(|(_, axis)| is_optional(&axis.path)) {
        let stride: usize = axes[place + 1..].iter().map(|later| later.values.len()).product();
        let mut rising: Vec<_> =
            axis.values.iter().zip(0..).filter_map(|(value, step)| Some((value.number()?, step))).collect();
        rising.sort_by(|a, b| a.0.total_cmp(&b.0));
        let firsts = (0..cells.len()).filter(|cell| (cell / stride).is_multiple_of(axis.values.len()));
        lines.extend(firsts.map(|first| rising.iter().map(|(_, step)| first + step * stride).collect()));
    }
    let owned = runner.each(&lines, |runner, line| {
        let build =
            |cell: Option<&usize>| cells[*cell.filter(|_| !runner.monitor.is_stopped())?].build(blueprint, "").ok();
        Some(UpgradeLine { side: upgraded_side(&build(line.first())?, &build(line.last())?)?, cells: line.clone() })
    });
    owned.into_iter().flatten().collect()
}

impl Study for Sweep {
    type Result = SweepResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(SweepResult, Vec<SampleBattle>), Error> {
        let result = self.count(runner, blueprint, 0..self.options.battles)?.results();
        let mut samples = Vec::new();
        if let Some(Cell { set, win_rates }) = result.most_even() {
            let scenario =
                runner.practised(&set.build(blueprint, &self.options.origin("vary"))?, &set.to_string(), Seeds::One);
            let sample = SampleBattle::new(&self.options, scenario, 0, win_rates.battles);
            samples.push(sample.labelled(format!("the most even cell, {}", set.brief())));
        }
        Ok((result, samples))
    }
}

/// A sweep's counts, with the names to read them by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SweepCounts {
    pub heading: Heading,
    pub axes: Vec<Axis>,
    /// By cell, since a change may make or break an alliance.
    #[serde(rename = "billings")]
    pub labels: Vec<ScoreLabels>,
    pub scores: Vec<Score>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub upgrades: Vec<UpgradeLine>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practised: bool,
}

/// What a [`Sweep`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SweepResult {
    /// The scenario, the dice and the metric.
    #[serde(flatten)]
    pub heading: Heading,
    #[serde(skip)]
    pub(crate) axes: Vec<Axis>,
    /// One for each combination. The last axis changes fastest.
    pub cells: Vec<Cell>,
    /// Upgrades that a player is free not to use, and that clearly lowered their own side's win rate.
    pub harmful_upgrades: Vec<HarmfulUpgrade>,
}

/// The battles of one combination of values.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// The values.
    pub set: Setting,
    /// Who won. A cancelled sweep has cells with no battles.
    #[serde(flatten)]
    pub win_rates: WinRates,
}

impl SweepCounts {
    pub(crate) fn results(&self) -> SweepResult {
        let win_rates = self.scores.iter().zip(&self.labels).map(|(score, labels)| score.win_rates(labels));
        let cells: Vec<_> = Setting::combinations(&self.axes)
            .into_iter()
            .zip(win_rates)
            .map(|(set, win_rates)| Cell { set, win_rates })
            .collect();
        let harmful_upgrades = harmful_along(&self.upgrades, self.practised, |cell, side| {
            let Cell { set, win_rates } = cells.get(cell).filter(|cell| cell.win_rates.battles > 0)?;
            win_rates.sides.get(side).map(|side| (set, side.name.as_str(), side.estimate()))
        });
        SweepResult { heading: self.heading.clone(), axes: self.axes.clone(), cells, harmful_upgrades }
    }
}

impl SweepResult {
    /// The cells with the lowest metric and the highest.
    pub(crate) fn extremes(&self) -> Option<[(&Setting, Estimate); 2]> {
        let [low, high] = self.extreme_cells()?.map(|cell| Some((&cell.set, cell.win_rates.metric?)));
        Some([low?, high?])
    }

    fn extreme_cells(&self) -> Option<[&Cell; 2]> {
        let known = || self.cells.iter().filter(|cell| cell.win_rates.metric.is_some());
        let by_value = |a: &&Cell, b: &&Cell| a.win_rates.sample.mean().total_cmp(&b.win_rates.sample.mean());
        Some([known().min_by(by_value)?, known().max_by(by_value)?])
    }

    fn metric_of(&self, cell: &Cell, confidence: Confidence) -> Option<Estimate> {
        cell.win_rates.sample.strict(self.heading.measure.scale, confidence)
    }

    /// Whether the extremes differ by more than the luck of so many cells would give.
    pub(crate) fn clearly_varies(&self) -> bool {
        let confidence = Confidence::of_pairs(self.cells.len());
        let ends = self.extreme_cells().map(|cells| cells.map(|cell| self.metric_of(cell, confidence)));
        matches!(ends, Some([Some(low), Some(high)]) if high.is_above(low))
    }

    /// The most even cell: that with the smallest share of battles won by the leader or by nobody.
    pub fn most_even(&self) -> Option<&Cell> {
        let unevenness = |Cell { win_rates, .. }: &Cell| {
            let wins = win_rates.alliances.iter().map(|alliance| alliance.wins).max().unwrap_or(0);
            share(pooled(&[wins, win_rates.draws, win_rates.timeouts]), win_rates.battles)
        };
        let fought = self.cells.iter().filter(|cell| cell.win_rates.battles > 0);
        fought.min_by(|a, b| unevenness(a).total_cmp(&unevenness(b)))
    }

    /// The mean change from an axis' first value to its last. Cells on the same dice move together, so
    /// the interval is that of one pair of cells and not of their mean.
    fn trend(&self, axis: usize, confidence: Confidence) -> Option<Estimate> {
        let (values, at) = (&self.axes[axis].values, |cell: &Cell| cell.set.0[axis].1.clone());
        let mean = |value| {
            let cells = self.cells.iter().filter(|cell| Some(&at(cell)) == value);
            let estimates: Vec<_> = cells.map(|cell| self.metric_of(cell, confidence)).collect::<Option<_>>()?;
            let mean = |part: fn(&Estimate) -> f64| estimates.iter().map(part).sum::<f64>() / estimates.len() as f64;
            let interval = Interval { low: mean(|own| own.interval.low), high: mean(|own| own.interval.high) };
            Some(Estimate { value: mean(|own| own.value), interval })
        };
        Some(Estimate::weighted_sum([(-1.0, mean(values.first())?), (1.0, mean(values.last())?)]))
    }
}

impl HasConclusions for SweepResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let trends = self.axes.iter().enumerate().map(|(index, axis)| {
            Conclusion::direction(
                format!("the {} along {}", self.heading.measure.name, axis.path),
                self.trend(index, confidence).map_or(Ordering::Equal, Estimate::sign),
            )
        });
        let favourite = |cell: &Cell| {
            Conclusion::favourite(format!("who is ahead at {}", cell.set), &cell.win_rates.alliances, confidence)
        };
        trends.chain(self.cells.iter().map(favourite)).collect()
    }
}

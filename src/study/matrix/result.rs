//! A matrix's tables, and the candidates that are too strong or too weak.

use std::cmp::Ordering;

use serde::Serialize;

use crate::Fault;
use crate::stats::{Confidence, Estimate, Interval, Sample, Scale};
use crate::study::axis::Choice;
use crate::study::conclusion::{Conclusion, HasConclusions};
use crate::study::plan::{Heading, Plan};

/// What a [`Matrix`](super::Matrix) found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatrixResult {
    /// The scenario, the dice and the metric.
    #[serde(flatten)]
    pub heading: Heading,
    /// The battles for each cell.
    pub battles: u64,
    /// What the rows and the columns are: paths, or `species` and `opponent`.
    pub axes: [String; 2],
    /// The names of the rows.
    pub rows: Vec<String>,
    /// The names of the columns.
    pub columns: Vec<String>,
    /// What the candidates are judged by, in words.
    pub baseline: String,
    /// The plain value that they are judged by, if they are not judged by a baseline that was fought.
    pub level: Option<f64>,
    /// Whether they are judged by the scenario as it is written, and by a side's win rate.
    #[serde(skip)]
    pub(crate) is_by_own_win_rate: bool,
    /// How far from the baseline a candidate may be.
    pub margin: f64,
    /// One for each situation.
    pub tables: Vec<Grid>,
    /// Every candidate. The intervals of their differences all hold together, 95 times in 100.
    pub candidates: Vec<Candidate>,
    /// The candidates that are clearly above the margin, the furthest first.
    pub too_strong: Vec<Candidate>,
    /// The candidates that are clearly below the margin, the furthest first.
    pub too_weak: Vec<Candidate>,
}

/// The metric for each row and column, in one situation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grid {
    /// The values of the further axes, or how many meet how many.
    pub situation: String,
    /// The situation in fewer words.
    #[serde(skip)]
    pub(crate) label: String,
    /// The baseline's metric, by column.
    pub baselines: Vec<Option<f64>>,
    /// By row, and then by column; none where no battle gave the metric a value.
    pub cells: Vec<Vec<Option<Estimate>>>,
    /// By column, the row with the highest value.
    pub best: Vec<Option<String>>,
    /// The rows that no other clearly beats in any column, and so may be the best in all.
    pub unbeaten: Vec<String>,
    /// The values behind each cell.
    #[serde(skip)]
    pub(super) samples: Vec<Vec<Sample>>,
}

impl Grid {
    pub(super) fn new(situation: String, samples: Vec<Vec<Sample>>, scale: Scale) -> Self {
        Self {
            label: situation.clone(),
            situation,
            baselines: Vec::new(),
            cells: samples.iter().map(|line| line.iter().map(|cell| cell.estimate(scale)).collect()).collect(),
            samples,
            best: Vec::new(),
            unbeaten: Vec::new(),
        }
    }

    fn find_leaders(&mut self, rows: &[String], columns: usize, scale: Scale, confidence: Confidence) {
        // Any row could have been the leader, so every pair of rows in every column counts as a comparison.
        let confidence = confidence.shared_by(columns * rows.len() * rows.len().saturating_sub(1) / 2);
        let leader = |column: usize| {
            let known = rows.iter().zip(&self.samples).map(|(name, line)| (name, line[column]));
            let (name, best) =
                known.filter(|(_, cell)| cell.count > 0).rev().max_by(|a, b| a.1.mean().total_cmp(&b.1.mean()))?;
            Some((name, best.strict(scale, confidence)?))
        };
        let leaders: Vec<_> = (0..columns).map(leader).collect();
        let is_beaten = |(own, leader): (&Sample, &Option<(&String, Estimate)>)| {
            own.strict(scale, confidence).zip(*leader).is_some_and(|(own, (_, best))| best.is_above(own))
        };
        let unbeaten = rows.iter().zip(&self.samples).filter(|(_, line)| !line.iter().zip(&leaders).any(is_beaten));
        self.unbeaten = unbeaten.map(|(name, _)| name.clone()).collect();
        self.best = leaders.iter().map(|leader| leader.map(|(name, _)| name.clone())).collect();
    }
}

/// A cell, or a species, set against the baseline.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Its row and column, or its species.
    pub name: String,
    /// The situation of its table.
    pub situation: String,
    /// Its metric; for a species, the mean of its row.
    pub value: f64,
    /// Its value less the baseline's.
    pub difference: Estimate,
    /// The indices of the candidate's table, row and column; no column for the mean of a row.
    #[serde(skip)]
    pub(crate) place: (usize, usize, Option<usize>),
}

/// What the candidates are judged by, whatever the rows and columns are.
#[derive(Clone, Debug, Default)]
pub(super) struct Standard {
    /// A row, a row and a column, or a species; empty for the default.
    pub baseline: Vec<Choice>,
    /// A plain value, in place of those.
    pub level: Option<f64>,
    /// How far from the baseline a candidate may be. By default, 5 points of a rate.
    pub margin: Option<f64>,
}

impl Standard {
    /// Refuses a level that is out of the metric's range, or that comes with a baseline.
    pub(super) fn check_level(&self, scale: Scale) -> Result<(), Fault> {
        match self.level {
            Some(_) if !self.baseline.is_empty() => {
                Err(Fault::new("a matrix is judged by a level or by a baseline").hint("leave one of them out"))
            }
            Some(level) if scale == Scale::Rate && !(0.0..=1.0).contains(&level) => {
                Err(Fault::new("the level of a rate is from 0 to 1").hint("0.5 is 50%"))
            }
            Some(level) if !level.is_finite() => Err(Fault::new("a level is a finite number")),
            _ => Ok(()),
        }
    }
}

impl MatrixResult {
    /// Notes the most battles of any cell, if a precision decided them.
    pub(super) fn count_battles(&mut self) {
        let counts = self.tables.iter().flat_map(|table| table.samples.iter().flatten()).map(|sample| sample.count);
        self.battles = self.heading.precision.and(counts.max()).unwrap_or(self.battles);
    }

    pub(super) fn new(
        heading: Heading,
        plan: &Plan,
        standard: &Standard,
        axes: [String; 2],
        [rows, columns]: [Vec<String>; 2],
        baseline: String,
    ) -> Self {
        let margin = standard.margin.unwrap_or(if heading.measure.scale == Scale::Rate { 0.05 } else { 0.0 });
        let (tables, candidates, too_strong, too_weak) = Default::default();
        Self {
            heading,
            battles: plan.options.battles,
            axes,
            rows,
            columns,
            baseline: standard.level.map_or(baseline, |level| format!("a level of {level}")),
            level: standard.level,
            is_by_own_win_rate: false,
            margin,
            tables,
            candidates,
            too_strong,
            too_weak,
        }
    }

    /// An estimate less the level. None without one.
    pub(super) fn above_level(&self, estimate: Estimate) -> Option<Estimate> {
        let level = self.level.map(|value| Estimate { value, interval: Interval::point(value) })?;
        Some(Estimate::weighted_sum([(1.0, estimate), (-1.0, level)]))
    }

    /// Whether a candidate is clearly beyond the margin, above the baseline or below it.
    pub(crate) fn judge(&self, candidate: &Candidate) -> Ordering {
        candidate.difference.interval.against(Interval::around(0.0, self.margin))
    }

    pub(super) fn judged(mut self) -> Self {
        let (scale, confidence) = (self.heading.measure.scale, Confidence::joint(self.tables.len()));
        self.tables.iter_mut().for_each(|grid| grid.find_leaders(&self.rows, self.columns.len(), scale, confidence));
        let [too_strong, too_weak] = [Ordering::Greater, Ordering::Less].map(|side| {
            let mut outliers: Vec<_> = self.candidates.iter().filter(|own| self.judge(own) == side).cloned().collect();
            outliers.sort_by(|a, b| b.difference.value.abs().total_cmp(&a.difference.value.abs()));
            outliers
        });
        Self { too_strong, too_weak, ..self }
    }
}

impl HasConclusions for MatrixResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let own = Confidence::joint(self.candidates.len());
        let band = |difference: f64| if difference.abs() > self.margin { difference.signum() } else { 0.0 };
        let conclude = |candidate: &Candidate| {
            let interval @ Interval { low, high } = candidate.difference.widened(own, confidence).interval;
            let answer = match interval.against(Interval::around(0.0, self.margin)) {
                Ordering::Greater => Some("too strong"),
                Ordering::Less => Some("too weak"),
                Ordering::Equal => (band(low) == band(high)).then_some("within the margin"),
            };
            let question = format!(
                "{}{}{}",
                candidate.name,
                if candidate.situation.is_empty() { "" } else { ", " },
                candidate.situation
            );
            Conclusion {
                question,
                answer: answer.map(str::to_owned),
                allowed: Interval { low: band(low), high: band(high) },
            }
        };
        self.candidates.iter().map(conclude).collect()
    }
}

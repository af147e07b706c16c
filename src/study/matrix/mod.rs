//! Candidates against a baseline, and those that are too strong or too weak.

mod paths;
mod species;

use std::cmp::Ordering;

use serde::Serialize;

pub(crate) use self::paths::of_paths;
pub(crate) use self::species::{Tournament, of_species};
use super::plan::{Heading, Plan};
use super::policies::{Conclusion, HasConclusions};
use crate::Scenario;
use crate::stats::{Confidence, Estimate, Interval, Scale};

#[derive(Debug, Serialize)]
pub(crate) struct MatrixResult {
    #[serde(flatten)]
    pub heading: Heading,
    /// For each cell.
    pub battles: u64,
    /// What the rows and the columns are.
    pub axes: [String; 2],
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// In words.
    pub baseline: String,
    pub margin: f64,
    pub tables: Vec<Grid>,
    /// Each interval of a difference is wide enough for all of them to hold together, 95 times in 100.
    pub candidates: Vec<Candidate>,
    pub too_strong: Vec<Candidate>,
    pub too_weak: Vec<Candidate>,
    /// A cell worth a look, with its name.
    #[serde(skip)]
    pub sample: Option<(String, Scenario)>,
}

/// The metric for each row and column, in one situation.
#[derive(Debug, Serialize)]
pub(crate) struct Grid {
    pub situation: String,
    /// The situation in fewer words.
    #[serde(skip)]
    pub label: String,
    /// By column.
    pub baselines: Vec<Option<f64>>,
    pub cells: Vec<Vec<Option<Estimate>>>,
    /// By column, the row with the highest value.
    pub best: Vec<Option<String>>,
    /// The rows that no other clearly events in any column, and so may be the best in all.
    pub unbeaten: Vec<String>,
}

impl Grid {
    fn new(situation: String, cells: Vec<Vec<Option<Estimate>>>) -> Self {
        Self {
            label: situation.clone(),
            situation,
            baselines: Vec::new(),
            cells,
            best: Vec::new(),
            unbeaten: Vec::new(),
        }
    }

    fn find_leaders(&mut self, rows: &[String], columns: usize) {
        let leader = |column: usize| {
            let known = rows.iter().zip(&self.cells).filter_map(|(name, line)| Some((name, line[column]?)));
            known.rev().max_by(|a, b| a.1.value.total_cmp(&b.1.value))
        };
        let leaders: Vec<_> = (0..columns).map(leader).collect();
        // Any row could have been the leader, so every pair of rows in every column counts as a comparison.
        let confidence = Confidence::joint(columns * rows.len() * rows.len().saturating_sub(1) / 2);
        let is_beaten = |(own, leader): (&Option<Estimate>, &Option<(&String, Estimate)>)| {
            own.zip(*leader).is_some_and(|(own, (_, best))| best.is_above(own, confidence))
        };
        let unbeaten = rows.iter().zip(&self.cells).filter(|(_, line)| !line.iter().zip(&leaders).any(is_beaten));
        self.unbeaten = unbeaten.map(|(name, _)| name.clone()).collect();
        self.best = leaders.iter().map(|leader| leader.map(|(name, _)| name.clone())).collect();
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Candidate {
    pub name: String,
    pub situation: String,
    pub value: f64,
    /// From the baseline.
    pub difference: Estimate,
    /// Its table, its row, and its column unless it is the mean of the row.
    #[serde(skip)]
    pub place: (usize, usize, Option<usize>),
}

/// What a matrix is asked, whatever its rows and columns are.
#[derive(Clone, Debug)]
pub(crate) struct Standard {
    pub baseline: Option<String>,
    /// How far from the baseline a candidate may be. By default, 5 points of a rate.
    pub margin: Option<f64>,
}

impl MatrixResult {
    fn new(
        heading: Heading,
        plan: &Plan,
        standard: &Standard,
        axes: [String; 2],
        [rows, columns]: [Vec<String>; 2],
        baseline: String,
    ) -> Self {
        let margin = standard.margin.unwrap_or(if heading.measure.scale == Scale::Rate { 0.05 } else { 0.0 });
        let (tables, candidates, too_strong, too_weak, sample) = Default::default();
        Self {
            heading,
            battles: plan.battles,
            axes,
            rows,
            columns,
            baseline,
            margin,
            tables,
            candidates,
            too_strong,
            too_weak,
            sample,
        }
    }

    /// Whether a candidate is clearly beyond the margin, above the baseline or below it.
    pub(crate) fn judge(&self, candidate: &Candidate) -> Ordering {
        candidate.difference.interval.against(Interval::around(0.0, self.margin))
    }

    fn judged(mut self) -> Self {
        self.tables.iter_mut().for_each(|grid| grid.find_leaders(&self.rows, self.columns.len()));
        let [too_strong, too_weak] = [Ordering::Greater, Ordering::Less].map(|side| {
            let mut outliers: Vec<_> = self.candidates.iter().filter(|own| self.judge(own) == side).cloned().collect();
            outliers.sort_by(|a, b| b.difference.value.abs().total_cmp(&a.difference.value.abs()));
            outliers
        });
        Self { too_strong, too_weak, ..self }
    }
}

impl HasConclusions for MatrixResult {
    fn conclusions(&self) -> Vec<Conclusion> {
        let band = |difference: f64| if difference.abs() > self.margin { difference.signum() } else { 0.0 };
        let conclude = |candidate: &Candidate| {
            let Interval { low, high } = candidate.difference.interval;
            let answer = match self.judge(candidate) {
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

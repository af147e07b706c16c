//! Candidates against a baseline, and those that are too strong or too weak.

use std::cmp::Ordering;

use serde::Serialize;

use super::Runner;
use super::axis::{Axis, Choice, Setting, split_list};
use super::contrast::{check_all, contrast, trials};
use super::plan::{Heading, Plan, count_cells};
use super::policies::{Conclusion, Conclusive};
use super::score::Score;
use super::weights::named_species;
use crate::document::{Fault, Faults};
use crate::stats::{Confidence, Estimate, Interval, Scale};
use crate::{Blueprint, Scenario};

#[derive(Debug, Serialize)]
pub(crate) struct Matrix {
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
    pub specimen: Option<(String, Scenario)>,
}

/// The metric for each row and column, in one situation.
#[derive(Debug, Serialize)]
pub(crate) struct Grid {
    pub situation: String,
    pub baseline: Option<f64>,
    pub cells: Vec<Vec<Option<Estimate>>>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Candidate {
    pub name: String,
    pub situation: String,
    pub value: f64,
    /// From the baseline.
    pub difference: Estimate,
}

/// What a matrix is asked, whatever its rows and columns are.
#[derive(Clone, Debug)]
pub(crate) struct Standard {
    pub baseline: Option<String>,
    /// How far from the baseline a candidate may be. By default, 5 points of a rate.
    pub margin: Option<f64>,
}

/// Species against species, on open ground.
#[derive(Clone, Debug)]
pub(crate) struct Tournament {
    /// Comma-separated lists; none for every species.
    pub species: Vec<String>,
    /// How many of the row's species meet how many of the column's.
    pub counts: Vec<[usize; 2]>,
    pub gap: u32,
}

/// The first path's values by the second's, in each combination of the other paths' values. Each cell
/// is paired with the baseline in the same situation.
pub(crate) fn of_paths(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    standard: &Standard,
    vary: &[String],
) -> Result<Matrix, Faults> {
    let base = blueprint.build()?;
    let (heading, axes) = (plan.heading(&base)?, Axis::parse_all(vary, &base)?);
    let (own, others) = axes.split_at(axes.len().min(2));
    let (cells, situations, reference) =
        (Setting::combinations(own), Setting::combinations(others), baseline(standard, own)?);
    let within = |situation: &Setting, cell: &Setting| Setting([situation.0.as_slice(), &cell.0].concat());
    let variants: Vec<Vec<_>> =
        situations.iter().map(|situation| cells.iter().map(|cell| within(situation, cell)).collect()).collect();
    situations
        .iter()
        .try_for_each(|situation| within(situation, &reference).build(blueprint, "--baseline").map(drop))?;
    check_all(runner, blueprint, plan, &base, &variants.concat())?;

    let labels = |axis: Option<&Axis>| {
        axis.map_or(vec![String::new()], |axis| axis.values.iter().map(Choice::to_string).collect())
    };
    let paths = [0, 1].map(|place| own.get(place).map(|axis| axis.path.clone()).unwrap_or_default());
    let words = if reference.0.is_empty() { "the scenario as written".to_owned() } else { name_of(&reference) };
    let mut matrix = Matrix::new(heading, plan, standard, paths, [labels(own.first()), labels(own.get(1))], words);
    let (scale, confidence) = (matrix.heading.measure.scale, Confidence::joint(cells.len() * situations.len()));
    runner.monitor.expect(trials(plan, cells.len()).saturating_mul(situations.len() as u64));
    let mut gaps = Vec::new();
    for (situation, variants) in situations.iter().zip(&variants) {
        let pairs = contrast(
            runner,
            blueprint,
            plan,
            &within(situation, &reference).build(blueprint, "--baseline")?,
            variants,
        )?;
        let (situation, estimates) =
            (situation.to_string(), pairs.iter().map(|pair| pair.variant.estimate(scale)).collect::<Vec<_>>());
        matrix.candidates.extend(cells.iter().zip(&pairs).filter_map(|(cell, pair)| {
            let difference = pair.difference(scale, confidence)?;
            Some(Candidate {
                name: name_of(cell),
                situation: situation.clone(),
                value: pair.variant.mean(),
                difference,
            })
        }));
        gaps.extend(pairs.iter().map(|pair| (pair.variant.mean() - pair.base.mean()).abs()).zip(variants));
        let baseline = pairs.first().and_then(|pair| pair.base.estimate(scale)).map(|base| base.value);
        matrix.tables.push(Grid {
            situation,
            baseline,
            cells: estimates.chunks(matrix.columns.len()).map(<[_]>::to_vec).collect(),
        });
    }
    if let Some((_, farthest)) = gaps.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        matrix.specimen =
            Some((format!("the cell farthest from the baseline, {farthest}"), farthest.build(blueprint, "--vary")?));
    }
    Ok(matrix.judged())
}

fn name_of(cell: &Setting) -> String {
    cell.0.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(" with ")
}

fn baseline(standard: &Standard, axes: &[Axis]) -> Result<Setting, Fault> {
    let values = standard.baseline.as_deref().map(split_list).unwrap_or_default();
    let paths: Vec<_> = axes.iter().map(|axis| axis.path.clone()).collect();
    if !values.is_empty() && values.len() != paths.len() {
        let fault = Fault::new(format!("--baseline needs one value for each of: {}", paths.join(", ")));
        return Err(fault.hint("separate them with a comma, such as --baseline sword,mail"));
    }
    Ok(Setting(paths.into_iter().zip(values).collect()))
}

/// Every species against every other. A species is judged by the mean of its row.
pub(crate) fn of_species(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    standard: &Standard,
    tournament: &Tournament,
) -> Result<Matrix, Faults> {
    let base = blueprint.build()?;
    let stage = base.stage(0);
    let species = if tournament.species.is_empty() {
        stage.species.iter().collect()
    } else {
        named_species(stage, &tournament.species)?
    };
    let mut names: Vec<_> = species.iter().map(|profile| profile.kind.clone()).collect();
    let reference = named_species(stage, standard.baseline.as_slice())?.first().map(|profile| {
        if !names.contains(&profile.kind) {
            names.push(profile.kind.clone());
        }
        names.iter().position(|name| *name == profile.kind).unwrap_or(0)
    });
    let size = names.len();
    let cells: Vec<usize> = (0..count_cells([size, size, tournament.counts.len()])?).collect();
    let arena = |cell: usize| {
        let [own, other] = tournament.counts[cell / size / size];
        let scenario = base.arena([(&names[cell / size % size], own), (&names[cell % size], other)], tournament.gap)?;
        Ok::<_, Faults>((plan.metric(&scenario)?, scenario))
    };
    runner.each(&cells, |_, &cell| arena(cell).map(drop)).into_iter().collect::<Result<(), _>>()?;

    let mut heading = plan.heading(&base)?;
    if plan.metric.is_none() {
        heading.measure.name = format!("win rate of the {}", if plan.side(&base)? == 1 { "column" } else { "row" });
    }
    let scale = heading.measure.scale;
    runner.monitor.expect(plan.battles.saturating_mul(cells.len() as u64));
    let estimates = runner.each(&cells, |runner, &cell| {
        let (metric, scenario) = arena(cell)?;
        // Each cell has battles of its own, so that a row's errors are independent.
        let first = cell as u64 * plan.battles;
        Ok(Score::of(runner, &scenario, &metric, plan.seed, first..first + plan.battles).metric.estimate(scale))
    });
    let estimates: Vec<_> = estimates.into_iter().collect::<Result<_, Faults>>()?;

    let words = reference.map_or_else(|| "the mean of all species".to_owned(), |row| names[row].clone());
    let axes = ["species", "opponent"].map(str::to_owned);
    let mut matrix = Matrix::new(heading, plan, standard, axes, [names.clone(), names.clone()], words);
    // The most even meeting of two different species.
    let unevenness =
        |cell: usize| (cell / size % size == cell % size, estimates[cell].map_or(1.0, |own| (own.value - 0.5).abs()));
    if let Some(cell) = cells.iter().copied().min_by_key(|&cell| (unevenness(cell).0, unevenness(cell).1.to_bits())) {
        let (_, scenario) = arena(cell)?;
        matrix.specimen = Some((scenario.name().to_owned(), scenario));
    }
    let confidence = Confidence::joint(size * tournament.counts.len());
    for ([own, other], table) in tournament.counts.iter().zip(estimates.chunks((size * size).max(1))) {
        let cells = table.chunks(size).map(<[_]>::to_vec).collect();
        matrix.add_round_robin(
            Grid { situation: format!("{own} against {other}"), baseline: None, cells },
            reference,
            confidence,
        );
    }
    Ok(matrix.judged())
}

impl Matrix {
    fn new(
        heading: Heading,
        plan: &Plan,
        standard: &Standard,
        axes: [String; 2],
        [rows, columns]: [Vec<String>; 2],
        baseline: String,
    ) -> Self {
        let margin = standard.margin.unwrap_or(if heading.measure.scale == Scale::Rate { 0.05 } else { 0.0 });
        let (tables, candidates, too_strong, too_weak, specimen) = Default::default();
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
            specimen,
        }
    }

    /// Sets each row's mean against the `reference` row's, or against the mean of all rows.
    fn add_round_robin(&mut self, mut grid: Grid, reference: Option<usize>, confidence: Confidence) {
        let mean = |row: &Vec<Option<Estimate>>| {
            let known = row.iter().flatten().count();
            (known > 0).then(|| {
                Estimate::weighted_sum(row.iter().flatten().map(|cell| (1.0 / known as f64, *cell)), Confidence::USUAL)
            })
        };
        let means: Vec<_> =
            grid.cells.iter().enumerate().filter_map(|(row, cells)| Some((row, mean(cells)?))).collect();
        let weight = |row| reference.map_or(1.0 / means.len() as f64, |reference| u8::from(row == reference).into());
        if means.iter().any(|(row, _)| weight(*row) > 0.0) {
            grid.baseline = Some(means.iter().map(|(row, mean)| weight(*row) * mean.value).sum());
            self.candidates.extend(means.iter().map(|(own, mean)| {
                let terms = means.iter().map(|(row, mean)| (f64::from(u8::from(row == own)) - weight(*row), *mean));
                let difference = Estimate::weighted_sum(terms, confidence);
                Candidate {
                    name: self.rows[*own].clone(),
                    situation: grid.situation.clone(),
                    value: mean.value,
                    difference,
                }
            }));
        }
        self.tables.push(grid);
    }

    /// Whether a candidate is clearly beyond the margin, above the baseline or below it.
    pub(crate) fn judge(&self, candidate: &Candidate) -> Ordering {
        candidate.difference.interval.against(Interval::around(0.0, self.margin))
    }

    fn judged(self) -> Self {
        let [too_strong, too_weak] = [Ordering::Greater, Ordering::Less].map(|side| {
            let mut outliers: Vec<_> = self.candidates.iter().filter(|own| self.judge(own) == side).cloned().collect();
            outliers.sort_by(|a, b| b.difference.value.abs().total_cmp(&a.difference.value.abs()));
            outliers
        });
        Self { too_strong, too_weak, ..self }
    }
}

impl Conclusive for Matrix {
    fn conclusions(&self) -> Vec<Conclusion> {
        let band = |difference: f64| if difference.abs() > self.margin { difference.signum() } else { 0.0 };
        let conclude = |candidate: &Candidate| {
            let Interval { low, high } = candidate.difference.interval;
            let answer = match self.judge(candidate) {
                Ordering::Greater => "too strong",
                Ordering::Less => "too weak",
                Ordering::Equal if band(low) == band(high) => "within the margin",
                Ordering::Equal => "unclear",
            };
            let question = format!(
                "{}{}{}",
                candidate.name,
                if candidate.situation.is_empty() { "" } else { ", " },
                candidate.situation
            );
            Conclusion { question, answer: answer.to_owned(), allowed: Interval { low: band(low), high: band(high) } }
        };
        self.candidates.iter().map(conclude).collect()
    }
}

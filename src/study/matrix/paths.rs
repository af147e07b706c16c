//! A matrix of one path's values by another's.

use super::result::{Candidate, Grid, MatrixResult, Standard};
use crate::Blueprint;
use crate::document::Faults;
use crate::stats::{Confidence, Estimate, Paired, Sample};
use crate::study::axis::{Axis, AxisSpec, Choice, Setting};
use crate::study::contrast::{check_all, contrast, practised, trials};
use crate::study::error::Error;
use crate::study::plan::Plan;
use crate::study::practice::Seeds;
use crate::study::runner::Runner;
use crate::study::sample::SampleBattle;
use crate::study::score::ScoreJob;

/// What the cells are judged by.
struct Baseline {
    words: String,
    /// One for all the cells, or one for each column.
    settings: Vec<Setting>,
}

/// The first path's values by the second's, in each combination of the other paths' values. Each cell
/// is paired with its baseline in the same situation.
pub(super) fn run(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    standard: &Standard,
    axes: &[AxisSpec],
) -> Result<(MatrixResult, Vec<SampleBattle>), Error> {
    let base = blueprint.build()?;
    let (heading, axes) = (plan.heading(&base)?, AxisSpec::read_all(axes, &base, &plan.options.origin("vary"))?);
    standard.check_level(heading.measure.scale)?;
    let (own, others) = axes.split_at(axes.len().min(2));
    let (cells, situations) = (Setting::combinations(own), Setting::combinations(others));
    let Baseline { words, settings: references } = Baseline::read(standard, own)?;
    let variants: Vec<Vec<_>> =
        situations.iter().map(|situation| cells.iter().map(|cell| situation.and(cell)).collect()).collect();
    check_all(runner, blueprint, plan, &base, &variants.concat())?;
    for situation in &situations {
        references.iter().try_for_each(|reference| {
            situation.and(reference).build(blueprint, &plan.options.origin("baseline")).map(drop)
        })?;
    }

    let labels = |axis: Option<&Axis>| {
        axis.map_or(vec![String::new()], |axis| axis.values.iter().map(Choice::to_string).collect())
    };
    let paths = [0, 1].map(|place| own.get(place).map(|axis| axis.path.clone()).unwrap_or_default());
    let mut matrix =
        MatrixResult::new(heading, plan, standard, paths, [labels(own.first()), labels(own.get(1))], words);
    let (groups, confidence) = (references.len(), Confidence::joint(cells.len() * situations.len()));
    let (each, fought) = match standard.level {
        Some(_) => (plan.options.planned().saturating_mul(cells.len() as u64), cells.len()),
        None => (trials(plan, cells.len() / groups).saturating_mul(groups as u64), cells.len() + groups),
    };
    runner.monitor.expect(each.saturating_mul(situations.len() as u64));
    runner.practice.plan(fought * situations.len());
    matrix.is_by_own_win_rate =
        standard.baseline.is_empty() && standard.level.is_none() && plan.measuring.metric.is_none();
    let mut gaps = Vec::new();
    for (situation, variants) in situations.iter().zip(&variants) {
        if let Some(level) = standard.level {
            let samples = runner.each(variants, |runner, setting| {
                let is_first = gaps.is_empty() && std::ptr::eq(setting, &variants[0]);
                let seeds = if is_first { Seeds::Several } else { Seeds::One };
                let (scenario, metric) = practised(runner, blueprint, plan, &base, setting, seeds)?;
                let job = ScoreJob { scenario: &scenario, metric: &metric };
                Ok(job.settle(runner, plan.options, 0))
            });
            let samples: Vec<Sample> = samples.into_iter().collect::<Result<_, Faults>>()?;
            gaps.extend(samples.iter().map(|sample| (sample.mean() - level).abs()).zip(variants));
            matrix.add_table_at_level(situation, &cells, &samples, confidence);
            continue;
        }
        let mut by_reference = Vec::new();
        for (place, reference) in references.iter().enumerate() {
            let judged: Vec<_> = variants.iter().skip(place).step_by(groups).cloned().collect();
            let (setting, seeds) =
                (situation.and(reference), if gaps.is_empty() && place == 0 { Seeds::Several } else { Seeds::One });
            let reference = runner.practised(
                &setting.build(blueprint, &plan.options.origin("baseline"))?,
                &setting.to_string(),
                seeds,
            );
            by_reference.push(contrast(runner, blueprint, plan, &reference, &judged)?);
        }
        let pairs: Vec<_> = (0..cells.len()).map(|cell| by_reference[cell % groups][cell / groups].metric).collect();
        gaps.extend(pairs.iter().map(|pair| (pair.variant.mean() - pair.base.mean()).abs()).zip(variants));
        matrix.add_table(situation, &cells, &pairs, confidence);
    }
    matrix.count_battles();
    let mut samples = Vec::new();
    if let Some((_, farthest)) = gaps.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        let scenario = farthest.build(blueprint, &plan.options.origin("vary"))?;
        let scenario = runner.practised(&scenario, &farthest.to_string(), Seeds::One);
        let sample = SampleBattle::new(plan.options, scenario, 0, matrix.battles);
        samples.push(sample.labelled(format!("the cell farthest from the baseline, {}", farthest.brief())));
    }
    Ok((matrix.judged(), samples))
}

impl MatrixResult {
    pub(super) fn add_table(&mut self, situation: &Setting, cells: &[Setting], pairs: &[Paired], joint: Confidence) {
        let scale = self.heading.measure.scale;
        let judged: Vec<_> = pairs.iter().map(|pair| (pair.variant, pair.difference(scale, joint))).collect();
        let baselines = pairs[..self.columns.len()].iter().map(|pair| (pair.base.count > 0).then(|| pair.base.mean()));
        self.add_cells(situation, cells, &judged, baselines.collect());
    }

    fn add_table_at_level(&mut self, situation: &Setting, cells: &[Setting], samples: &[Sample], joint: Confidence) {
        let difference = |sample: &Sample| self.above_level(sample.strict(self.heading.measure.scale, joint)?);
        let judged: Vec<_> = samples.iter().map(|sample| (*sample, difference(sample))).collect();
        self.add_cells(situation, cells, &judged, vec![self.level; self.columns.len()]);
    }

    /// `judged` has each cell's metric, and its difference from the baseline.
    fn add_cells(
        &mut self,
        situation: &Setting,
        cells: &[Setting],
        judged: &[(Sample, Option<Estimate>)],
        baselines: Vec<Option<f64>>,
    ) {
        let (label, situation, scale) =
            (situation.brief().to_string(), situation.to_string(), self.heading.measure.scale);
        let (table, width) = (self.tables.len(), self.columns.len());
        self.candidates.extend(cells.iter().zip(judged).enumerate().filter_map(|(index, (cell, own))| {
            let (value, difference) = (own.0.mean(), own.1?);
            let place = (table, index / width, Some(index % width));
            Some(Candidate { name: name_of(cell), situation: situation.clone(), value, difference, place })
        }));
        let lines = judged.chunks(width).map(|line| line.iter().map(|(sample, _)| *sample).collect());
        self.tables.push(Grid { label, baselines, ..Grid::new(situation, lines.collect(), scale) });
    }
}

fn name_of(cell: &Setting) -> String {
    cell.0.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(" / ")
}

impl Baseline {
    fn read(standard: &Standard, axes: &[Axis]) -> Result<Self, Error> {
        let values = &standard.baseline;
        let paths = axes.iter().map(|axis| axis.path.clone());
        let named = Setting(paths.clone().zip(values.iter().cloned()).collect());
        match (&values[..], axes) {
            ([], _) => Ok(Self { words: "the scenario as written".to_owned(), settings: vec![named] }),
            ([row], [_, columns]) => Ok(Self {
                words: format!("{row} in the same column"),
                settings: columns.values.iter().map(|column| named.with(&columns.path, column)).collect(),
            }),
            _ if values.len() == axes.len() => Ok(Self { words: name_of(&named), settings: vec![named] }),
            _ => Err(Error::BaselineTooLong(paths.collect())),
        }
    }
}

//! A matrix of one path's values by another's.

use super::result::{Candidate, Grid, MatrixResult, Standard};
use crate::Blueprint;
use crate::stats::{Confidence, Paired};
use crate::study::axis::{Axis, AxisSpec, Choice, Setting};
use crate::study::contrast::{check_all, contrast, trials};
use crate::study::error::Error;
use crate::study::plan::Plan;
use crate::study::practice::Seeds;
use crate::study::runner::Runner;
use crate::study::sample::SampleBattle;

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
    runner.monitor.expect(trials(plan, cells.len() / groups).saturating_mul((groups * situations.len()) as u64));
    runner.practice.plan((cells.len() + groups) * situations.len());
    let mut gaps = Vec::new();
    for (situation, variants) in situations.iter().zip(&variants) {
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
        let (label, situation, scale) =
            (situation.brief().to_string(), situation.to_string(), self.heading.measure.scale);
        let (table, width) = (self.tables.len(), self.columns.len());
        self.candidates.extend(cells.iter().zip(pairs).enumerate().filter_map(|(index, (cell, pair))| {
            let (value, difference) = (pair.variant.mean(), pair.difference(scale, joint)?);
            let place = (table, index / width, Some(index % width));
            Some(Candidate { name: name_of(cell), situation: situation.clone(), value, difference, place })
        }));
        let line = |pairs: &[Paired]| pairs.iter().map(|pair| pair.variant).collect();
        let baselines = pairs[..width].iter().map(|pair| (pair.base.count > 0).then(|| pair.base.mean())).collect();
        self.tables.push(Grid {
            label,
            baselines,
            ..Grid::new(situation, pairs.chunks(width).map(line).collect(), scale)
        });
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

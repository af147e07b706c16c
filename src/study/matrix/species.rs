//! A matrix of every species against every other.

use super::result::{Candidate, Grid, MatrixResult, Standard};
use crate::Blueprint;
use crate::document::{Fault, Faults};
use crate::stats::{Confidence, Estimate, Sample};
use crate::study::error::Error;
use crate::study::plan::{Plan, count_cells};
use crate::study::practice::Seeds;
use crate::study::runner::Runner;
use crate::study::sample::SampleBattle;
use crate::study::score::ScoreJob;
use crate::study::species::named_species;

/// Species against species, on open ground.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tournament {
    /// Empty for every species.
    pub species: Vec<String>,
    /// How many of the row's species meet how many of the column's.
    pub counts: Vec<[usize; 2]>,
    pub gap: u32,
}

impl Default for Tournament {
    fn default() -> Self {
        Self { species: Vec::new(), counts: vec![[1, 1]], gap: 6 }
    }
}

impl Tournament {
    fn check(&self) -> Result<(), Fault> {
        if self.counts.is_empty() || self.counts.iter().flatten().any(|count| !(1..=500).contains(count)) {
            return Err(Fault::new("species meet in counts from 1 to 500").hint("give one such pair or more"));
        }
        if !(1..=500).contains(&self.gap) {
            return Err(Fault::new("species start from 1 to 500 hexes apart").hint("give a gap in that range"));
        }
        Ok(())
    }
}

/// Every species against every other. A species is judged by the mean of its row.
pub(super) fn run(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    standard: &Standard,
    tournament: &Tournament,
) -> Result<(MatrixResult, Vec<SampleBattle>), Error> {
    if plan.measuring.side.is_some() {
        return Err(Error::SideWithoutAxes);
    }
    tournament.check()?;
    let base = blueprint.build()?;
    standard.check_level(plan.heading(&base)?.measure.scale)?;
    let compiled = base.compiled(0);
    let species = if tournament.species.is_empty() {
        compiled.species.iter().collect()
    } else {
        named_species(compiled, &tournament.species)?
    };
    let mut names: Vec<_> = species.iter().map(|def| def.kind.clone()).collect();
    let baseline: Vec<_> = standard.baseline.iter().map(ToString::to_string).collect();
    let reference = named_species(compiled, &baseline)?.first().map(|def| {
        if !names.contains(&def.kind) {
            names.push(def.kind.clone());
        }
        names.iter().position(|name| *name == def.kind).unwrap_or(0)
    });
    let size = names.len();
    let cells: Vec<usize> = (0..count_cells([size, size, tournament.counts.len()])?).collect();
    let arena = |cell: usize| {
        let [own, other] = tournament.counts[cell / size / size];
        let scenario = base.arena([(&names[cell / size % size], own), (&names[cell % size], other)], tournament.gap)?;
        Ok::<_, Faults>((plan.metric(&scenario)?, scenario))
    };
    runner.each(&cells, |_, &cell| arena(cell).map(drop)).into_iter().collect::<Result<(), _>>()?;

    let practised = |runner: &Runner, cell: usize| {
        let ([own, other], (_, scenario)) = (tournament.counts[cell / size / size], arena(cell)?);
        let variant = format!("{own} {} against {other} {}", names[cell / size % size], names[cell % size]);
        let scenario = runner.practised(&scenario, &variant, Seeds::of_variant(cell, cells.len()));
        Ok::<_, Faults>((plan.metric(&scenario)?, scenario))
    };
    runner.practice.plan(cells.len());

    let mut heading = plan.heading(&base)?;
    if plan.measuring.metric.is_none() {
        heading.measure.name = "win rate of the row".to_owned();
    }
    let scale = heading.measure.scale;
    runner.monitor.expect(plan.options.planned().saturating_mul(cells.len() as u64));
    let counts = runner.each(&cells, |runner, &cell| {
        let (metric, scenario) = practised(runner, cell)?;
        // Each cell has battles of its own, so that a row's errors are independent.
        let first = cell as u64 * plan.options.most_battles();
        let job = ScoreJob { scenario: &scenario, metric: &metric };
        Ok(job.settle(runner, plan.options, first))
    });
    let counts: Vec<_> = counts.into_iter().collect::<Result<_, Faults>>()?;

    let words = reference.map_or_else(|| "the mean of all species".to_owned(), |row| names[row].clone());
    let axes = ["species", "opponent"].map(str::to_owned);
    let mut matrix = MatrixResult::new(heading, plan, standard, axes, [names.clone(), names.clone()], words);
    // The most even meeting of two different species.
    let unevenness = |cell: usize| {
        (cell / size % size == cell % size, counts[cell].estimate(scale).map_or(1.0, |own| (own.value - 0.5).abs()))
    };
    let mut samples = Vec::new();
    if let Some(cell) = cells.iter().copied().min_by_key(|&cell| (unevenness(cell).0, unevenness(cell).1.to_bits())) {
        let (_, scenario) = practised(runner, cell)?;
        let label = scenario.name().to_owned();
        samples.push(SampleBattle::new(plan.options, scenario, 0, matrix.battles).labelled(label));
    }
    let confidence = Confidence::joint(size * tournament.counts.len());
    for ([own, other], table) in tournament.counts.iter().zip(counts.chunks((size * size).max(1))) {
        let cells = table.chunks(size).map(<[_]>::to_vec).collect();
        matrix.add_round_robin(Grid::new(format!("{own} against {other}"), cells, scale), reference, confidence);
    }
    matrix.count_battles();
    Ok((matrix.judged(), samples))
}

impl MatrixResult {
    /// Sets each row's mean against the level, the `reference` row's, or the mean of all rows.
    pub(super) fn add_round_robin(&mut self, mut grid: Grid, reference: Option<usize>, confidence: Confidence) {
        let mean = |row: &Vec<Sample>| {
            let known: Vec<_> =
                row.iter().filter_map(|cell| cell.strict(self.heading.measure.scale, confidence)).collect();
            (!known.is_empty())
                .then(|| Estimate::weighted_sum(known.iter().map(|cell| (1.0 / known.len() as f64, *cell))))
        };
        let means: Vec<_> =
            grid.samples.iter().enumerate().filter_map(|(row, cells)| Some((row, mean(cells)?))).collect();
        let weight = |row| reference.map_or(1.0 / means.len() as f64, |reference| u8::from(row == reference).into());
        if means.iter().any(|(row, _)| weight(*row) > 0.0) {
            let baseline =
                self.level.unwrap_or_else(|| means.iter().map(|(row, mean)| weight(*row) * mean.value).sum());
            grid.baselines = vec![Some(baseline); self.columns.len()];
            let candidates = means.iter().map(|(own, mean)| {
                let terms = means.iter().map(|(row, mean)| (f64::from(u8::from(row == own)) - weight(*row), *mean));
                let difference = self.above_level(*mean).unwrap_or_else(|| Estimate::weighted_sum(terms));
                Candidate {
                    name: self.rows[*own].clone(),
                    situation: grid.situation.clone(),
                    value: mean.value,
                    difference,
                    place: (self.tables.len(), *own, None),
                }
            });
            self.candidates.extend(candidates.collect::<Vec<_>>());
        }
        self.tables.push(grid);
    }
}

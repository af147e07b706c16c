//! Many battles of one scenario.

use std::convert::Infallible;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::job::{Assignment, Job, Trial};
use super::labels::{Layout, TallyLabels};
use super::options::{Options, shared_setters};
use super::practice::Seeds;
use super::report::Report;
use super::runner::Runner;
use super::sample::SampleBattle;
use super::score::Score;
use super::summary::Summary;
use super::tally::{BatchCounts, BattleRow, Tally};
use super::why::{WhyLabels, WhyLayout};
use crate::scenario::PackedMetric;
use crate::stats::{Merge, Paired, pooled};
use crate::{Faults, Metric, Outcome, Scenario, Verdict};

/// A batch to simulate: by default 10,000 battles with seed 1, on every core.
///
/// Its battle `index` is the one that [`Battle::new`](crate::Battle::new) gives for the same seed and index.
/// [`Sim`](super::Sim) is a batch of a [`Blueprint`](crate::Blueprint), and adds swapped places and shards.
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    scenario: Scenario,
    /// The same, with the sides' places exchanged.
    swapped: Option<Scenario>,
    metric: Option<Metric>,
    battles: Range<u64>,
    precision: Option<f64>,
    pub(super) options: Options,
}

/// Takes a batch's battles in order.
pub(super) type RowSink<'a, E> = &'a mut dyn FnMut(&BattleRow) -> Result<(), E>;

/// The counts of a range of battles, and their rows if those are wanted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chunk {
    tallies: Vec<Tally>,
    rows: Vec<BattleRow>,
}

impl Merge for Chunk {
    fn merge(&mut self, other: &Self) {
        self.tallies.merge(&other.tallies);
        self.rows.extend(&other.rows);
    }
}

shared_setters!(Batch, without battles);

impl Batch {
    pub(crate) const DEFAULT_BATTLES: u64 = 10_000;
    pub(crate) const MAX_BATTLES: u64 = Options::MAX_BATTLES;

    /// A batch of this scenario.
    pub fn new(scenario: &Scenario) -> Self {
        let (scenario, battles) = (scenario.clone(), 0..Self::DEFAULT_BATTLES);
        Self {
            scenario,
            swapped: None,
            metric: None,
            battles,
            precision: None,
            options: Options::new(Self::DEFAULT_BATTLES),
        }
    }

    /// Fights so many battles.
    pub fn battles(self, battles: u64) -> Self {
        self.only(0..battles.min(Self::MAX_BATTLES))
    }

    /// Fights until the metric's interval, or else every side's, reaches at most so far to each side.
    /// Anything but a positive number is ignored.
    pub fn precision(self, half_width: f64) -> Self {
        if half_width > 0.0 {
            Self { battles: 0..Self::MAX_BATTLES, precision: Some(half_width), ..self }
        } else {
            self
        }
    }

    /// Also measures this, which must come from [`Scenario::metric`] on the same scenario.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
    }

    /// Fights the battles.
    pub fn run(&self) -> Summary {
        self.report().result
    }

    /// As [`Self::run`], with the version, whether the batch was cancelled, and a sample battle.
    pub fn report(&self) -> Report<Summary> {
        let Ok(report) = self.report_to::<Infallible>(None);
        report
    }

    /// As [`Self::report`], and hands each battle to `sink`, in order. An error from `sink` ends the batch.
    pub fn report_with_rows<E>(&self, mut sink: impl FnMut(&BattleRow) -> Result<(), E>) -> Result<Report<Summary>, E> {
        self.report_to(Some(&mut sink))
    }

    /// The scenario that is fought, before any practice.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    fn report_to<E>(&self, sink: Option<RowSink<E>>) -> Result<Report<Summary>, E> {
        let runner = self.options.runner();
        let batch = self.practised(&runner);
        let summary = batch.count(&runner, sink)?.summary();
        let (samples, practice) = (vec![batch.sample(&summary)], runner.practice.results());
        Ok(Report { samples, practice, ..Report::new(summary, runner.monitor.is_stopped()) })
    }

    /// The batch to count: this one, once its sides have had any practice that was asked for.
    pub(super) fn practised(&self, runner: &Runner) -> Self {
        if !self.options.practice.is_on {
            return self.clone();
        }
        let scenario = runner.practised(&self.scenario, "", Seeds::Several);
        let swapped = self.swapped.as_ref().map(|swapped| runner.practised(swapped, "places swapped", Seeds::One));
        // A metric belongs to one scenario, so it is read again.
        let metric = self.metric.as_ref().and_then(|metric| scenario.metric(metric.text()).ok());
        Self { scenario, swapped, metric, ..self.clone() }
    }

    /// The closest battle, or the first if nobody won any.
    pub(super) fn sample(&self, summary: &Summary) -> SampleBattle {
        let index = summary.notable.iter().find(|pick| pick.kind == "closest").map_or(0, |pick| pick.battle);
        SampleBattle::new(&self.options, self.scenario.clone(), index, summary.battles)
    }

    /// Fights these battles of the batch, and no others.
    pub(super) fn only(self, battles: Range<u64>) -> Self {
        Self { battles, precision: None, ..self }
    }

    /// Fights each battle again on this scenario, in which the sides' places are exchanged.
    pub(super) fn swapped(self, swapped: Scenario) -> Self {
        Self { swapped: Some(swapped), ..self }
    }

    pub(super) fn count<E>(&self, runner: &Runner, mut sink: Option<RowSink<E>>) -> Result<BatchCounts, E> {
        const MAX_ROWS_HELD: u64 = 16_384;
        let (mut start, keeps_rows) = (self.battles.start, sink.is_some());
        let (mut counts, job) = BatchJob::new(self, keeps_rows);
        while start < self.battles.end && !runner.monitor.is_stopped() && !self.is_precise(&counts) {
            let end = self.next_check(start);
            runner.monitor.expect(end - start);
            while start < end && !runner.monitor.is_stopped() {
                let stop = if keeps_rows { end.min(start + MAX_ROWS_HELD) } else { end };
                let mut chunk = runner.fight(&job, self.options.seed, start..stop);
                counts.tallies.merge(&chunk.tallies);
                chunk.rows.sort_unstable_by_key(|row| row.index);
                sink.as_mut().map_or(Ok(()), |sink| chunk.rows.iter().try_for_each(sink))?;
                start = stop;
            }
        }
        Ok(counts)
    }

    /// The number of battles at which the precision is next checked. Every set-up gets the same share of a step.
    fn next_check(&self, done: u64) -> u64 {
        let step =
            (done / 20).max(500).next_multiple_of(500).next_multiple_of(self.scenario.compiled_setups().len() as u64);
        if self.precision.is_some() { self.battles.end.min(done + step) } else { self.battles.end }
    }

    /// Whether the intervals are narrow enough. Only their width decides: stopping once a difference
    /// shows would find one in fair fights.
    fn is_precise(&self, counts: &BatchCounts) -> bool {
        let Some(precision) = self.precision else { return false };
        let score: Score = pooled(counts.tallies.iter().map(|tally| &tally.score));
        let win_rates = score.win_rates(&counts.labels.score);
        score.battles > 0
            && match win_rates.metric {
                Some(metric) => metric.interval.half_width() <= precision,
                None => win_rates.sides.iter().all(|side| side.interval.half_width() <= precision),
            }
    }
}

pub(super) struct BatchJob<'a> {
    batch: &'a Batch,
    /// By set-up.
    layouts: Vec<(Layout, WhyLayout)>,
    empty: Chunk,
    keeps_rows: bool,
}

impl<'a> BatchJob<'a> {
    /// With the counts of no battles, which have the names to read them by.
    fn new(batch: &'a Batch, keeps_rows: bool) -> (BatchCounts, Self) {
        let (labels, layouts) = TallyLabels::of(&batch.scenario, batch.metric.as_ref());
        let mut tally = Tally::new(&batch.scenario, batch.metric.as_ref(), &labels);
        tally.swapped = vec![Paired::default(); batch.swapped.as_ref().map_or(0, |swapped| swapped.sides().len())];
        let empty = Chunk { tallies: vec![tally; layouts.len()], rows: Vec::new() };
        let (why_labels, why_layouts) = WhyLabels::of(&batch.scenario, &layouts);
        let counts = BatchCounts { seed: batch.options.seed, labels, why_labels, tallies: empty.tallies.clone() };
        (counts, Self { batch, layouts: layouts.into_iter().zip(why_layouts).collect(), empty, keeps_rows })
    }
}

impl Job for BatchJob<'_> {
    const NAME: &'static str = "batch";
    type Counts = Chunk;
    /// The metric, and whether rows are kept.
    type Details = (Option<PackedMetric>, bool);

    fn scenarios(&self) -> Vec<&Scenario> {
        std::iter::once(&self.batch.scenario).chain(&self.batch.swapped).collect()
    }

    fn empty(&self) -> Chunk {
        self.empty.clone()
    }

    fn play(&self, chunk: &mut Chunk, trial: &mut Trial) -> Option<()> {
        trial.fight_all()?;
        let (Batch { scenario, metric, .. }, index, outcome) = (self.batch, trial.index, trial.outcomes[0]);
        let (setup, metric) =
            (scenario.setup_index(index), metric.as_ref().and_then(|metric| trial.measure(0, metric)));
        let (tally, (layout, why_layout)) = (&mut chunk.tallies[setup], &self.layouts[setup]);
        let row = trial.battles[0].inspect(|view, chronicle| {
            tally.why.add((layout, why_layout), view, chronicle, outcome, index / self.layouts.len() as u64);
            tally.add(layout, view, &chronicle.lines, outcome, metric)
        });
        if self.keeps_rows {
            chunk.rows.push(row);
        }
        if let Some(&swapped) = trial.outcomes.get(1) {
            for (pair, side) in tally.swapped.iter_mut().zip(&scenario.compiled(index).sides) {
                pair.add(Some(win(swapped, side.alliance.index())), Some(win(outcome, side.alliance.index())));
            }
        }
        Some(())
    }

    fn details(&self) -> Self::Details {
        (self.batch.metric.as_ref().map(PackedMetric::of), self.keeps_rows)
    }

    fn resume(scenarios: &[Scenario], details: Self::Details, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        let (metric, keeps_rows) = details;
        let metric = metric.map(|metric| metric.unpack(&scenarios[0])).transpose()?;
        let batch = Batch { swapped: scenarios.get(1).cloned(), metric, ..Batch::new(&scenarios[0]) };
        Ok(assignment.fight(&BatchJob::new(&batch, keeps_rows).1))
    }
}

/// 1 if the alliance won, and otherwise 0.
#[inline]
pub(super) fn win(outcome: Outcome, alliance: usize) -> f64 {
    u8::from(outcome.verdict == Verdict::Won(alliance as u8)).into()
}

// A run never changes its batch, so a panic cannot leave one half changed. The callbacks would hide that.
impl std::panic::UnwindSafe for Batch {}
impl std::panic::RefUnwindSafe for Batch {}

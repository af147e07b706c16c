//! Many battles of one scenario.

use std::convert::Infallible;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::labels::{Layout, TallyLabels};
use super::score::Score;
use super::tally::{Row, Tally};
use super::{Options, Report, Runner, Summary, shared_setters};
use crate::stats::{Merge, Paired, pooled};
use crate::{Battle, BattleKey, Metric, Outcome, Scenario, Verdict};

/// A batch to simulate: by default 10,000 battles with seed 1, on every core.
///
/// Its battle `index` is the one that [`Battle::new`] gives for the same seed and index.
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    scenario: Scenario,
    /// The same, with the sides' places exchanged.
    swapped: Option<Scenario>,
    metric: Option<Metric>,
    battles: Range<u64>,
    precision: Option<f64>,
    options: Options,
}

/// A batch's counts, with the names to read them by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BatchCounts {
    pub seed: u64,
    #[serde(rename = "legend")]
    pub labels: TallyLabels,
    /// By set-up.
    pub tallies: Vec<Tally>,
}

/// Takes a batch's battles in order, some at a time.
pub(crate) type RowSink<'a, E> = &'a mut dyn FnMut(&[Row]) -> Result<(), E>;

/// What a stretch of battles gave.
#[derive(Clone, Debug)]
struct Wave {
    tallies: Vec<Tally>,
    rows: Vec<Row>,
}

impl Merge for Wave {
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
        let Ok(counted) = self.count::<Infallible>(&self.options.runner(), None);
        counted.summary()
    }

    /// As [`Self::run`], with the version, and whether the batch was cancelled.
    pub fn report(&self) -> Report<Summary> {
        Report::new(self.run(), self.options.cancel.is_cancelled())
    }

    /// Fights these battles of the batch, and no others.
    pub(crate) fn only(self, battles: Range<u64>) -> Self {
        Self { battles, precision: None, ..self }
    }

    /// Fights each battle again on this scenario, in which the sides' places are exchanged.
    pub(crate) fn swapped(self, swapped: Scenario) -> Self {
        Self { swapped: Some(swapped), ..self }
    }

    pub(crate) fn count<E>(&self, runner: &Runner, mut sink: Option<RowSink<E>>) -> Result<BatchCounts, E> {
        const MAX_ROWS_HELD: u64 = 16_384;
        let (labels, layouts) = TallyLabels::of(&self.scenario, self.metric.as_ref());
        let mut tally = Tally::new(&self.scenario, &labels);
        tally.swapped = vec![Paired::default(); self.swapped.as_ref().map_or(0, |swapped| swapped.sides().len())];
        let empty = Wave { tallies: vec![tally; layouts.len()], rows: Vec::new() };
        let mut counted = BatchCounts { seed: self.options.seed, labels, tallies: empty.tallies.clone() };

        let (mut start, keeps_rows) = (self.battles.start, sink.is_some());
        while start < self.battles.end && !runner.monitor.is_stopped() && !self.is_precise(&counted) {
            let end = self.next_look(start);
            runner.monitor.expect(end - start);
            while start < end && !runner.monitor.is_stopped() {
                let stop = if keeps_rows { end.min(start + MAX_ROWS_HELD) } else { end };
                let mut wave = self.fight(runner, start..stop, &layouts, &empty, keeps_rows);
                counted.tallies.merge(&wave.tallies);
                wave.rows.sort_unstable_by_key(|row| row.index);
                sink.as_mut().map_or(Ok(()), |sink| sink(&wave.rows))?;
                start = stop;
            }
        }
        Ok(counted)
    }

    /// Where the precision is next looked at: after a step that gives each set-up as many battles.
    fn next_look(&self, done: u64) -> u64 {
        let step =
            (done / 20).max(500).next_multiple_of(500).next_multiple_of(self.scenario.compiled_setups().len() as u64);
        if self.precision.is_some() { self.battles.end.min(done + step) } else { self.battles.end }
    }

    /// Only the width decides. Stopping once a difference shows would find one in fair fights.
    fn is_precise(&self, counted: &BatchCounts) -> bool {
        let Some(precision) = self.precision else { return false };
        let score: Score = pooled(counted.tallies.iter().map(|tally| &tally.score));
        let win_rates = score.win_rates(&counted.labels.score);
        score.battles > 0
            && match win_rates.metric {
                Some(metric) => metric.interval.half_width() <= precision,
                None => win_rates.sides.iter().all(|side| side.interval.half_width() <= precision),
            }
    }

    fn fight(&self, runner: &Runner, battles: Range<u64>, layouts: &[Layout], empty: &Wave, keeps_rows: bool) -> Wave {
        let worlds = || (Battle::quiet(&self.scenario), self.swapped.as_ref().map(Battle::quiet));
        runner.tally(battles, empty, worlds, |(battle, swapped), wave, index| {
            let (key, setup) = (BattleKey { seed: self.options.seed, index }, self.scenario.setup_index(index));
            std::iter::once(&mut *battle).chain(&mut *swapped).for_each(|battle| runner.own_policies.install(battle));
            let Some(outcome) = battle.fight(key) else { return };
            let tally = &mut wave.tallies[setup];
            let row = battle.inspect(|view, lines| {
                tally.add(
                    &layouts[setup],
                    view,
                    lines,
                    outcome,
                    self.metric.as_ref().and_then(|metric| view.measure(metric)),
                )
            });
            if keeps_rows {
                wave.rows.push(row);
            }
            if let Some(other) = swapped.as_mut().and_then(|battle| battle.fight(key)) {
                for (pair, side) in tally.swapped.iter_mut().zip(&self.scenario.compiled(index).sides) {
                    pair.add(Some(win(other, side.alliance.index())), Some(win(outcome, side.alliance.index())));
                }
            }
        })
    }
}

/// 1 if the alliance won, and otherwise 0.
#[inline]
pub(super) fn win(outcome: Outcome, alliance: usize) -> f64 {
    u8::from(outcome.verdict == Verdict::Won(alliance as u8)).into()
}

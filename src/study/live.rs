//! A batch that is fought a few battles at a time, beside a baseline on the same dice, for figures that narrow as they
//! are watched. Once whole, its figures are those of `sim`, `compare` and `test`.

use std::sync::{Arc, OnceLock};

use super::axis::Setting;
use super::expect::{ExpectationResult, judge_all, stated_expectations};
use super::labels::{Layout, TallyLabels};
use super::limits;
use super::options::Options;
use super::plan::check_comparable;
use super::runner::Runner;
use super::score::Measure;
use super::summary::Summary;
use super::tally::{BatchCounts, Least, Tally};
use super::upgrade::{HarmfulUpgrade, Upgrade, harmful_among, is_optional, upgraded_side};
use super::wins::{WinShift, has_won};
use crate::scenario::Expectation;
use crate::stats::{Confidence, Estimate, Merge, Paired, Sample, Scale, merge_fields, pooled};
use crate::{Battle, BattleKey, Faults, Metric, Scenario, Verdict};

/// The scenario that changes are measured against. Its battles are fought once, however many changes are tried.
#[derive(Debug)]
pub(crate) struct Baseline {
    pub scenario: Scenario,
    /// By battle, on one seed.
    verdicts: Box<[OnceLock<Verdict>]>,
}

impl Baseline {
    const MAX_KEPT: usize = 100_000;

    pub(crate) fn new(scenario: Scenario) -> Self {
        Self { scenario, verdicts: vec![OnceLock::new(); Self::MAX_KEPT].into() }
    }

    /// The verdict of a battle, which `fight` gives unless it is known.
    fn verdict(&self, index: u64, fight: impl FnOnce() -> Option<Verdict>) -> Option<Verdict> {
        let kept = usize::try_from(index).ok().and_then(|index| self.verdicts.get(index));
        let verdict = kept.and_then(OnceLock::get).copied().or_else(fight)?;
        Some(kept.map_or(verdict, |kept| *kept.get_or_init(|| verdict)))
    }
}

/// A batch under way.
pub(crate) struct Live {
    options: Options,
    runner: Runner,
    baseline: Arc<Baseline>,
    scenario: Scenario,
    /// How the scenario differs from the baseline, each as `PATH=VALUE`.
    changes: Vec<String>,
    labels: TallyLabels,
    /// By set-up.
    layouts: Vec<Layout>,
    expectations: Vec<(Expectation, Metric)>,
    empty: Counts,
    counts: Counts,
}

#[derive(Clone, Debug)]
struct Counts {
    battles: u64,
    /// By set-up.
    tallies: Vec<Tally>,
    /// By set-up; and then by side, with battles that nobody won last.
    endings: Vec<Vec<EndingCounts>>,
    /// By expectation.
    readings: Vec<Readings>,
}

merge_fields!(Counts: battles, tallies, endings, readings);

#[derive(Clone, Copy, Debug, Default)]
struct EndingCounts {
    rate: Paired,
    first: Least,
    first_changed: Least,
}

merge_fields!(EndingCounts: rate, first, first_changed);

#[derive(Clone, Copy, Debug)]
struct Readings {
    sample: Sample,
    lowest: Least,
    highest: Least,
}

merge_fields!(Readings: sample, lowest, highest);

/// What a [`Live`] has found so far.
pub(crate) struct LiveResult {
    pub summary: Summary,
    /// Over all set-ups: each side's wins, and last the battles that nobody won.
    pub endings: Vec<Ending>,
    /// The same for each set-up.
    pub by_setup: Vec<Vec<Ending>>,
    /// Each with the battle that went farthest in the way that the expectation fails, or else the highest.
    pub expectations: Vec<(ExpectationResult, Option<u64>)>,
    /// Judged only once the batch is whole, since a test at every look would raise false alarms.
    pub harmful_upgrades: Vec<HarmfulUpgrade>,
}

/// How often battles end in one way.
pub(crate) struct Ending {
    pub rate: Option<Estimate>,
    /// The rate less the baseline's; none without changes.
    pub difference: Option<Estimate>,
    /// The first battle that ended so.
    pub battle: Option<u64>,
    /// The first battle that ended so with the changes or without them, but not both.
    pub changed_battle: Option<u64>,
}

impl Live {
    /// Every batch on one baseline must have the same seed.
    pub(crate) fn new(
        baseline: &Arc<Baseline>,
        scenario: &Scenario,
        changes: &[String],
        options: Options,
    ) -> Result<Self, Faults> {
        check_comparable(&baseline.scenario, scenario)?;
        let (labels, layouts) = TallyLabels::of(scenario, None);
        let expectations = stated_expectations(scenario)?;
        let readings = expectations.iter().map(|(_, metric)| Readings {
            sample: Sample::within(limits::of_metric(metric)),
            lowest: Least::default(),
            highest: Least::default(),
        });
        let empty = Counts {
            battles: 0,
            tallies: vec![Tally::new(scenario, None, &labels); layouts.len()],
            endings: vec![vec![EndingCounts::default(); scenario.sides().len() + 1]; layouts.len()],
            readings: readings.collect(),
        };
        let (runner, baseline, scenario, changes) =
            (options.runner(), Arc::clone(baseline), scenario.clone(), changes.to_vec());
        Ok(Self {
            options,
            runner,
            baseline,
            scenario,
            changes,
            labels,
            layouts,
            expectations,
            counts: empty.clone(),
            empty,
        })
    }

    pub(crate) fn battles(&self) -> u64 {
        self.counts.battles
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.counts.battles >= self.options.battles
    }

    /// Fights about so many more battles: as many on every set-up, and none past the batch's end.
    pub(crate) fn fight(&mut self, battles: u64) {
        let (start, seed) = (self.counts.battles, self.options.seed);
        let end = (start + battles.next_multiple_of(self.layouts.len() as u64)).min(self.options.battles);
        let worlds = || (self.runner.battle(&self.scenario), None::<Battle>);
        let more = self.runner.tally(start..end, &self.empty, worlds, |(battle, base), counts, index| {
            let key = BattleKey { seed, index };
            let outcome = battle.fight(key)?;
            let before = self.baseline.verdict(index, || match self.changes.is_empty() {
                true => Some(outcome.verdict),
                false => {
                    Some(base.get_or_insert_with(|| self.runner.battle(&self.baseline.scenario)).fight(key)?.verdict)
                }
            })?;
            let setup = self.scenario.setup_index(index);
            counts.battles += 1;
            battle.inspect(|view, chronicle| {
                counts.tallies[setup].add(&self.layouts[setup], view, &chronicle.lines, outcome, None)
            });
            for (ending, own) in counts.endings[setup].iter_mut().enumerate() {
                own.add(
                    index,
                    ends_so(&self.baseline.scenario, ending, before),
                    ends_so(&self.scenario, ending, outcome.verdict),
                );
            }
            for (readings, (_, metric)) in counts.readings.iter_mut().zip(&self.expectations) {
                battle.measure(metric).into_iter().for_each(|value| readings.add(index, value));
            }
            Some(())
        });
        self.counts.merge(&more);
    }

    pub(crate) fn result(&self) -> LiveResult {
        let Counts { tallies, endings, readings, .. } = &self.counts;
        let all: Vec<EndingCounts> = pooled(endings);
        let estimated =
            |counts: &Vec<EndingCounts>| counts.iter().map(|own| own.estimated(!self.changes.is_empty())).collect();
        let judged = self.expectations.iter().zip(readings).map(|((expectation, metric), readings)| {
            ExpectationResult::new(expectation, Measure::of(metric), readings.sample)
        });
        let expectations = judge_all(judged.collect()).into_iter().zip(readings).map(|(result, readings)| {
            let is_low = result.metric.zip(result.at_least).is_some_and(|(found, least)| found.value < least);
            (result, battle_of(if is_low { readings.lowest } else { readings.highest }))
        });
        LiveResult {
            summary: BatchCounts {
                seed: self.options.seed,
                labels: self.labels.clone(),
                why_labels: Default::default(),
                tallies: tallies.clone(),
            }
            .summary(),
            endings: estimated(&all),
            by_setup: endings.iter().map(estimated).collect(),
            expectations: expectations.collect(),
            harmful_upgrades: harmful_among(self.upgrade(&all).as_slice()),
        }
    }

    /// The changes with their side's wins, if they are an upgrade and the batch is whole.
    fn upgrade(&self, endings: &[EndingCounts]) -> Option<(Upgrade, WinShift)> {
        let with = Setting::of_changes(&self.changes);
        (self.is_whole() && with.iter().all(|(path, _)| is_optional(path))).then_some(())?;
        let side = upgraded_side(&self.baseline.scenario, &self.scenario)?;
        let (name, without) = (self.scenario.sides().nth(side)?.to_owned(), Setting::default());
        let shift = WinShift { wins: endings[side].rate, ..WinShift::default() };
        Some((Upgrade { side: name, without, with, practised: false }, shift))
    }
}

/// Whether side number `ending` won; or, one past the last side, whether nobody did.
fn ends_so(scenario: &Scenario, ending: usize, verdict: Verdict) -> bool {
    if ending < scenario.sides().len() {
        has_won(scenario, ending, verdict)
    } else {
        !matches!(verdict, Verdict::Won(_))
    }
}

fn battle_of(least: Least) -> Option<u64> {
    least.0.map(|(_, battle)| battle)
}

impl EndingCounts {
    fn add(&mut self, battle: u64, before: bool, after: bool) {
        self.rate.add(Some(before.into()), Some(after.into()));
        if after {
            self.first.offer(0, battle);
        }
        if before != after {
            self.first_changed.offer(0, battle);
        }
    }

    fn estimated(&self, has_changes: bool) -> Ending {
        Ending {
            rate: self.rate.variant.estimate(Scale::Rate),
            difference: self.rate.difference(Scale::Rate, Confidence::DEFAULT).filter(|_| has_changes),
            battle: battle_of(self.first),
            changed_battle: battle_of(self.first_changed),
        }
    }
}

impl Readings {
    fn add(&mut self, battle: u64, value: f64) {
        let thousandths = (1000.0 * value) as i64;
        self.sample.add(value);
        self.lowest.offer(thousandths, battle);
        self.highest.offer(thousandths.saturating_neg(), battle);
    }
}

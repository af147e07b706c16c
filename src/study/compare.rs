//! A scenario and a variant of it, on the same dice.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::axis::{Choice, Setting};

use super::builder::{Study, study_methods};
use super::conclusion::{Conclusion, HasConclusions};
use super::divergence::Divergence;
use super::error::Error;
use super::job::{Assignment, Job, Trial};
use super::limits;
use super::options::{Options, shared_setters};
use super::plan::{Heading, Measuring, check_comparable, measure_setters};
use super::practice::Seeds;
use super::runner::Runner;
use super::sample::SampleBattle;
use super::tally::Least;
use super::upgrade::{HarmfulUpgrade, Upgrade, harmful_among, is_optional, upgraded_side};
use super::wins::{WinShift, has_won};
use crate::scenario::PackedMetric;
use crate::stats::{Confidence, Estimate, Interval, Paired, Scale, merge_fields, pooled};
use crate::{Blueprint, Fault, Faults, Metric, Scenario, Verdict};

/// The difference that a change makes, measured on the same dice; 10,000 battles each way by default.
///
/// ```
/// use hexfray::{Blueprint, study::Compare};
///
/// let blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// let report = Compare::new(&blueprint).with("rules.round_limit", 1).battles(40).run()?;
/// // Nobody wins in one round.
/// assert!(report.pooled.sides[0].interval.high < 0.0);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Compare {
    blueprint: Blueprint,
    options: Options,
    measuring: Measuring,
    /// Each is `PATH=VALUE`.
    changes: Vec<String>,
}

shared_setters!(Compare);
measure_setters!(Compare);
study_methods!(Compare => Comparison);

impl Compare {
    /// A comparison with this blueprint as its base.
    pub fn new(blueprint: &Blueprint) -> Self {
        let (blueprint, options) = (blueprint.clone(), Options::new(10_000));
        Self { blueprint, options, measuring: Measuring::default(), changes: Vec::new() }
    }

    /// Changes the value at a path. Several changes make one variant together.
    pub fn with(self, path: &str, value: impl Into<Choice>) -> Self {
        self.with_text(format!("{path}={}", value.into().as_written()))
    }

    /// As [`Self::with`], from text of the form `PATH=VALUE`.
    pub fn with_text(mut self, change: impl Into<String>) -> Self {
        self.changes.push(change.into());
        self
    }

    /// The change with its side's wins, if it is an upgrade.
    fn upgrade(&self, base: &Scenario, variant: &Scenario, pairs: &Pairs) -> Option<(Upgrade, WinShift)> {
        let (with, practised) = (Setting::of_changes(&self.changes), self.options.practice.is_on);
        let side = upgraded_side(base, variant).filter(|_| with.iter().all(|(path, _)| is_optional(path)))?;
        let upgrade =
            Upgrade { side: base.sides().nth(side)?.to_owned(), without: Setting::default(), with, practised };
        Some((upgrade, *pairs.sides.get(side)?))
    }

    fn variant(&self, blueprint: &Blueprint) -> Result<Scenario, Error> {
        if self.changes.is_empty() {
            return Err(Fault::new("a comparison needs a change").hint("give a path and its new value").into());
        }
        let (mut blueprint, origin) = (blueprint.clone(), self.options.origin("with"));
        self.changes.iter().try_for_each(|change| blueprint.set_from(&origin, change).map(drop))?;
        Ok(blueprint.build()?)
    }
}

/// What a [`Compare`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The scenario, the dice and the metric.
    #[serde(flatten)]
    pub heading: Heading,
    /// The changes, each as `PATH=VALUE`.
    pub with: Vec<String>,
    /// The differences over all set-ups.
    #[serde(flatten)]
    pub pooled: Differences,
    /// The differences on each set-up, if the scenario has set-ups.
    pub setups: Vec<SetupDifferences>,
    /// How many times as many battles two independent runs would need for as narrow an interval.
    pub pairing_gain: Option<f64>,
    /// The number of battles whose winner changed.
    pub winners_changed: u64,
    /// The first battle whose winner changed.
    pub example: Option<Divergence>,
    /// The change, if it is an upgrade that a player is free not to use and it clearly lowered its own side's win rate.
    pub harmful_upgrades: Vec<HarmfulUpgrade>,
}

/// What a change does on one set-up.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SetupDifferences {
    /// The set-up's name.
    pub name: String,
    /// The differences in its battles.
    #[serde(flatten)]
    pub differences: Differences,
}

/// What a change does to some battles. A figure is absent if no battle gave it a value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Differences {
    /// How many were fought each way.
    pub battles: u64,
    /// Each side's win rate.
    pub sides: Vec<Shift>,
    /// The rate of draws and timeouts.
    pub no_winner: Option<Shift>,
    /// The mean length of a battle.
    pub rounds: Option<Shift>,
    /// The study's metric.
    pub metric: Option<Shift>,
}

/// One figure, before and after a change.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shift {
    /// What the figure is of.
    pub name: String,
    /// The figure without the change.
    pub base: Estimate,
    /// The figure with the change.
    pub variant: Estimate,
    /// The variant less the base.
    pub difference: f64,
    /// The paired interval of the difference.
    pub interval: Interval,
    #[serde(skip)]
    pairs: Paired,
}

impl Shift {
    fn new(name: &str, pairs: &Paired, scale: Scale) -> Option<Self> {
        let Estimate { value: difference, interval } = pairs.difference(scale, Confidence::DEFAULT)?;
        let (base, variant) = (pairs.base.estimate(scale)?, pairs.variant.estimate(scale)?);
        Some(Self { name: name.to_owned(), base, variant, difference, interval, pairs: *pairs })
    }

    pub(crate) fn change(&self) -> Estimate {
        Estimate { value: self.difference, interval: self.interval }
    }

    fn pairing_gain(&self) -> Option<f64> {
        let [base, variant, paired] =
            [self.base.interval, self.variant.interval, self.interval].map(Interval::half_width);
        Some((base * base + variant * variant) / (paired * paired)).filter(|gain| gain.is_finite())
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Pairs {
    sides: Vec<WinShift>,
    no_winner: Paired,
    rounds: Paired,
    metric: Paired,
    changed: u64,
    first_changed: Least,
}

merge_fields!(Pairs: sides, no_winner, rounds, metric, changed, first_changed);

/// The base and the variant, each with the metric as it reads there.
pub(super) struct CompareJob {
    scenarios: [Scenario; 2],
    metrics: [Metric; 2],
}

impl Job for CompareJob {
    const NAME: &'static str = "compare";
    /// By set-up.
    type Counts = Vec<Pairs>;
    type Details = [PackedMetric; 2];

    fn scenarios(&self) -> Vec<&Scenario> {
        self.scenarios.iter().collect()
    }

    fn empty(&self) -> Vec<Pairs> {
        let base = &self.scenarios[0];
        let [rounds, metric] =
            [self.scenarios.each_ref().map(limits::of_rounds), self.metrics.each_ref().map(limits::of_metric)]
                .map(|[base, variant]| Paired::within(base, variant));
        let pairs = Pairs { sides: vec![WinShift::default(); base.sides().len()], rounds, metric, ..Pairs::default() };
        vec![pairs; base.compiled_setups().len()]
    }

    fn play(&self, by_setup: &mut Vec<Pairs>, trial: &mut Trial) -> Option<()> {
        trial.fight_all()?;
        let ([base, variant], index) = (&self.scenarios, trial.index);
        let (before, after) = (trial.outcomes[0], trial.outcomes[1]);
        let (pairs, mut is_changed) = (&mut by_setup[base.setup_index(index)], false);
        pairs.metric.add(trial.measure(0, &self.metrics[0]), trial.measure(1, &self.metrics[1]));
        let [old, new] = [before, after].map(|outcome| u8::from(!matches!(outcome.verdict, Verdict::Won(_))));
        pairs.no_winner.add(Some(old.into()), Some(new.into()));
        pairs.rounds.add(Some(before.rounds.into()), Some(after.rounds.into()));
        for (side, pair) in pairs.sides.iter_mut().enumerate() {
            let (old, new) = (has_won(base, side, before.verdict), has_won(variant, side, after.verdict));
            pair.add(index, old, new);
            is_changed |= old != new;
        }
        if is_changed {
            pairs.changed += 1;
            pairs.first_changed.offer(0, index);
        }
        Some(())
    }

    fn details(&self) -> Self::Details {
        self.metrics.each_ref().map(PackedMetric::of)
    }

    fn resume(scenarios: &[Scenario], metrics: Self::Details, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        let metrics = [metrics[0].unpack(&scenarios[0])?, metrics[1].unpack(&scenarios[1])?];
        Ok(assignment.fight(&Self { scenarios: [0, 1].map(|index| scenarios[index].clone()), metrics }))
    }
}

impl Study for Compare {
    type Result = Comparison;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(Comparison, Vec<SampleBattle>), Error> {
        let (plan, base, variant) = (self.plan(), &blueprint.build()?, &self.variant(blueprint)?);
        check_comparable(base, variant)?;
        let (heading, _) = (plan.heading(base)?, plan.metric(variant)?);
        let with: Vec<_> = self.changes.iter().map(|change| change.replace(char::is_control, " ")).collect();
        let base = &runner.practised(base, "", Seeds::Several);
        let variant = &runner.practised(variant, &with.join(", "), Seeds::Several);
        let metrics = [plan.metric(base)?, plan.metric(variant)?];

        runner.monitor.expect(self.options.battles);
        let job = CompareJob { scenarios: [base.clone(), variant.clone()], metrics };
        let by_setup = runner.fight(&job, self.options.seed, 0..self.options.battles);

        let differences = |pairs: &Pairs| Differences {
            battles: pairs.rounds.base.count,
            sides: base
                .sides()
                .zip(&pairs.sides)
                .filter_map(|(name, pairs)| Shift::new(name, &pairs.wins, Scale::Rate))
                .collect(),
            no_winner: Shift::new("No winner", &pairs.no_winner, Scale::Rate),
            rounds: Shift::new("rounds", &pairs.rounds, Scale::Mean),
            metric: Shift::new(&heading.measure.name, &pairs.metric, heading.measure.scale),
        };
        let all: Pairs = pooled(&by_setup);
        let setups = base
            .setups()
            .zip(&by_setup)
            .map(|(name, pairs)| SetupDifferences { name: name.to_owned(), differences: differences(pairs) });
        let (pooled, setups) = (differences(&all), setups.collect());
        let first_changed = all.first_changed.0.map(|(_, index)| index);
        let samples = [("the base", base), ("the variant", variant)].map(|(label, scenario)| {
            SampleBattle::new(&self.options, scenario.clone(), first_changed.unwrap_or(0), pooled.battles)
                .labelled(label)
        });
        let comparison = Comparison {
            with,
            harmful_upgrades: harmful_among(self.upgrade(base, variant, &all).as_slice()),
            pairing_gain: pooled.metric.as_ref().and_then(Shift::pairing_gain),
            winners_changed: all.changed,
            example: first_changed.map(|_| Divergence::find(&samples)).filter(|_| !runner.monitor.stop().is_due()),
            heading,
            pooled,
            setups,
        };
        Ok((comparison, samples.into()))
    }
}

impl HasConclusions for Comparison {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let question = format!("what the change does to the {}", self.heading.measure.name);
        let direction = |shift: &Shift| shift.pairs.direction(self.heading.measure.scale, confidence);
        vec![Conclusion::direction(question, self.pooled.metric.as_ref().map_or(Ordering::Equal, direction))]
    }
}

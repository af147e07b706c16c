//! A scenario and a variant of it, on the same dice.

use serde::Serialize;

use super::Runner;
use super::batch::win;
use super::divergence::{Divergence, Narrate};
use super::plan::{Heading, Plan, check_comparable};
use super::policies::{Conclusion, HasConclusions};
use super::tally::Least;
use crate::document::Faults;
use crate::stats::{Confidence, Estimate, Interval, Paired, Scale, merge_fields, pooled};
use crate::{Battle, BattleKey, Blueprint, Scenario, Verdict};

#[derive(Debug, Serialize)]
pub(crate) struct Comparison {
    #[serde(flatten)]
    pub heading: Heading,
    pub with: Vec<String>,
    #[serde(flatten)]
    pub pooled: Differences,
    pub setups: Vec<SetupDifferences>,
    /// How many times as many battles two independent runs would need for as narrow an interval.
    pub pairing_gain: Option<f64>,
    pub winners_changed: u64,
    /// The first battle whose winner changed.
    pub example: Option<Divergence>,
}

#[derive(Debug, Serialize)]
pub(crate) struct SetupDifferences {
    pub name: String,
    #[serde(flatten)]
    pub differences: Differences,
}

#[derive(Debug, Serialize)]
pub(crate) struct Differences {
    pub battles: u64,
    pub sides: Vec<Shift>,
    /// Draws and timeouts.
    pub no_winner: Option<Shift>,
    pub rounds: Option<Shift>,
    pub metric: Option<Shift>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Shift {
    pub name: String,
    pub base: Estimate,
    pub variant: Estimate,
    /// The variant less the base.
    pub difference: f64,
    pub interval: Interval,
}

impl Shift {
    fn new(name: &str, pairs: &Paired, scale: Scale) -> Option<Self> {
        let Estimate { value: difference, interval } = pairs.difference(scale, Confidence::DEFAULT)?;
        let (base, variant) = (pairs.base.estimate(scale)?, pairs.variant.estimate(scale)?);
        Some(Self { name: name.to_owned(), base, variant, difference, interval })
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

#[derive(Clone, Debug, Default)]
struct Pairs {
    sides: Vec<Paired>,
    no_winner: Paired,
    rounds: Paired,
    metric: Paired,
    changed: u64,
    first_changed: Least,
}

merge_fields!(Pairs: sides, no_winner, rounds, metric, changed, first_changed);

/// The scenario with each `PATH=VALUE` of `changes`.
pub(crate) fn variant(blueprint: &Blueprint, changes: &[String]) -> Result<Scenario, Faults> {
    let mut blueprint = blueprint.clone();
    changes.iter().try_for_each(|change| blueprint.set_from("--with", change).map(drop))?;
    blueprint.build()
}

pub(crate) fn compare(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    changes: &[String],
    narrate: Narrate,
) -> Result<Comparison, Faults> {
    let scenarios = [blueprint.build()?, variant(blueprint, changes)?];
    let [base, variant] = &scenarios;
    check_comparable(base, variant)?;
    let (heading, metrics) = (plan.heading(base)?, [plan.metric(base)?, plan.metric(variant)?]);

    runner.monitor.expect(plan.battles);
    let empty = vec![
        Pairs { sides: vec![Paired::default(); base.sides().len()], ..Pairs::default() };
        base.compiled_setups().len()
    ];
    let by_setup = runner.tally(
        0..plan.battles,
        &empty,
        || scenarios.each_ref().map(Battle::quiet),
        |battles, tally, index| {
            let [Some(before), Some(after)] =
                battles.each_mut().map(|battle| battle.fight(BattleKey { seed: plan.seed, index }))
            else {
                return;
            };
            let [old, new] = [0, 1].map(|arm| battles[arm].inspect(|view, _| view.measure(&metrics[arm])));
            let (pairs, mut is_changed) = (&mut tally[base.setup_index(index)], false);
            pairs.metric.add(old, new);
            let [old, new] = [before, after].map(|outcome| u8::from(!matches!(outcome.verdict, Verdict::Won(_))));
            pairs.no_winner.add(Some(old.into()), Some(new.into()));
            pairs.rounds.add(Some(before.rounds.into()), Some(after.rounds.into()));
            for (side, pair) in pairs.sides.iter_mut().enumerate() {
                let [old, new] = [(base, before), (variant, after)]
                    .map(|(scenario, outcome)| win(outcome, scenario.compiled(index).sides[side].alliance.index()));
                pair.add(Some(old), Some(new));
                is_changed |= old != new;
            }
            if is_changed {
                pairs.changed += 1;
                pairs.first_changed.offer(0, index);
            }
        },
    );

    let differences = |pairs: &Pairs| Differences {
        battles: pairs.rounds.base.count,
        sides: base
            .sides()
            .zip(&pairs.sides)
            .filter_map(|(name, pairs)| Shift::new(name, pairs, Scale::Rate))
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
    Ok(Comparison {
        with: changes.iter().map(|change| change.replace(char::is_control, " ")).collect(),
        pairing_gain: pooled.metric.as_ref().and_then(Shift::pairing_gain),
        winners_changed: all.changed,
        example: all
            .first_changed
            .0
            .map(|(_, index)| Divergence::find(&scenarios, BattleKey { seed: plan.seed, index }, narrate)),
        heading,
        pooled,
        setups,
    })
}

impl HasConclusions for Comparison {
    fn conclusions(&self) -> Vec<Conclusion> {
        let question = format!("what the change does to the {}", self.heading.measure.name);
        vec![Conclusion::direction(question, self.pooled.metric.as_ref().map(Shift::change))]
    }
}

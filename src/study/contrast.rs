//! Many variants of one scenario, each paired with it.

use super::Runner;
use super::axis::Setting;
use super::plan::{Plan, check_comparable};
use crate::document::Faults;
use crate::stats::Paired;
use crate::{Battle, BattleKey, Blueprint, Metric, Scenario};

/// So many variants share each battle of the base, and are in memory at once on a thread.
const GROUP: usize = 16;

/// The trials that [`contrast`] will run.
pub(super) fn trials(plan: &Plan, variants: usize) -> u64 {
    plan.battles.saturating_mul(variants.div_ceil(GROUP) as u64)
}

/// A setting's scenario, with the plan's metric.
pub(super) fn prepare(
    blueprint: &Blueprint,
    plan: &Plan,
    base: &Scenario,
    setting: &Setting,
) -> Result<(Scenario, Metric), Faults> {
    let scenario = setting.build(blueprint, "--vary")?;
    check_comparable(base, &scenario)?;
    let metric = plan.metric(&scenario)?;
    Ok((scenario, metric))
}

/// Builds every setting and keeps none, so that a fault in the last is found before any work.
pub(super) fn check_all(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    base: &Scenario,
    settings: &[Setting],
) -> Result<(), Faults> {
    let check = |setting: &Setting| {
        if runner.monitor.is_stopped() { Ok(()) } else { prepare(blueprint, plan, base, setting).map(drop) }
    };
    // A slip in a path spoils them all.
    settings.first().map_or(Ok(()), check)?;
    runner.each(settings, |_, setting| check(setting)).into_iter().collect()
}

/// For each variant, the metric in the base and in it.
pub(super) fn contrast(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    base: &Scenario,
    variants: &[Setting],
) -> Result<Vec<Paired>, Faults> {
    let metric = plan.metric(base)?;
    let groups = runner.each(&variants.chunks(GROUP).collect::<Vec<_>>(), |runner, group| {
        let empty = vec![Paired::default(); group.len()];
        if runner.monitor.is_stopped() {
            return Ok(empty);
        }
        let weapons: Vec<_> =
            group.iter().map(|setting| prepare(blueprint, plan, base, setting)).collect::<Result<_, Faults>>()?;
        let worlds =
            || (Battle::quiet(base), weapons.iter().map(|(scenario, _)| Battle::quiet(scenario)).collect::<Vec<_>>());
        Ok(runner.tally(0..plan.battles, &empty, worlds, |(base, variants), pairs, index| {
            let measure = |battle: &mut Battle, metric| {
                battle.fight(BattleKey { seed: plan.seed, index });
                battle.inspect(|view, _| view.measure(metric))
            };
            let before = measure(base, &metric);
            for ((battle, (_, metric)), pair) in variants.iter_mut().zip(&weapons).zip(pairs) {
                pair.add(before, measure(battle, metric));
            }
        }))
    });
    Ok(groups.into_iter().collect::<Result<Vec<_>, Faults>>()?.concat())
}

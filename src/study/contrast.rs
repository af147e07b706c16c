//! Many variants of one scenario, each paired with it.

use super::axis::Setting;
use super::job::{Job, Trial};
use super::limits;
use super::plan::{Plan, check_comparable};
use super::practice::Seeds;
use super::runner::Runner;
use crate::document::Faults;
use crate::stats::Paired;
use crate::{Blueprint, Metric, Scenario};

/// So many variants share each battle of the base, and are in memory at once on a thread.
const GROUP: usize = 16;

/// The trials that [`contrast`] will run.
pub(super) fn trials(plan: &Plan, variants: usize) -> u64 {
    plan.options.battles.saturating_mul(variants.div_ceil(GROUP) as u64)
}

/// A setting's scenario, with the plan's metric.
fn prepare(
    blueprint: &Blueprint,
    plan: &Plan,
    base: &Scenario,
    setting: &Setting,
) -> Result<(Scenario, Metric), Faults> {
    let scenario = setting.build(blueprint, &plan.options.origin("vary"))?;
    check_comparable(base, &scenario)?;
    let metric = plan.metric(&scenario)?;
    Ok((scenario, metric))
}

/// As [`prepare`], once the sides have had any practice that was asked for.
pub(super) fn practised(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    base: &Scenario,
    setting: &Setting,
    seeds: Seeds,
) -> Result<(Scenario, Metric), Faults> {
    let scenario = runner.practised(&prepare(blueprint, plan, base, setting)?.0, &setting.to_string(), seeds);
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
    // A mistake in a path spoils every setting, so the first is tried alone.
    settings.first().map_or(Ok(()), check)?;
    runner.each(settings, |_, setting| check(setting)).into_iter().collect()
}

/// For each variant, the metric in the base and in it. The base has had its practice, and the variants have theirs here.
pub(super) fn contrast(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    base: &Scenario,
    variants: &[Setting],
) -> Result<Vec<Paired>, Faults> {
    let metric = plan.metric(base)?;
    let groups = runner.each(&variants.chunks(GROUP).collect::<Vec<_>>(), |runner, group| {
        if runner.monitor.is_stopped() {
            return Ok(vec![Paired::default(); group.len()]);
        }
        let variants = group
            .iter()
            .map(|setting| practised(runner, blueprint, plan, base, setting, Seeds::One))
            .collect::<Result<_, Faults>>()?;
        Ok(runner.fight(&ContrastJob { base, metric: &metric, variants }, plan.options.seed, 0..plan.options.battles))
    });
    Ok(groups.into_iter().collect::<Result<Vec<_>, Faults>>()?.concat())
}

struct ContrastJob<'a> {
    base: &'a Scenario,
    metric: &'a Metric,
    variants: Vec<(Scenario, Metric)>,
}

impl Job for ContrastJob<'_> {
    /// By variant.
    type Counts = Vec<Paired>;

    fn scenarios(&self) -> Vec<&Scenario> {
        std::iter::once(self.base).chain(self.variants.iter().map(|(scenario, _)| scenario)).collect()
    }

    fn empty(&self) -> Vec<Paired> {
        let base = limits::of_metric(self.metric);
        self.variants.iter().map(|(_, metric)| Paired::within(base, limits::of_metric(metric))).collect()
    }

    fn count(&self, pairs: &mut Vec<Paired>, trial: &mut Trial) {
        let before = trial.measure(0, self.metric);
        for ((pair, (_, metric)), variant) in pairs.iter_mut().zip(&self.variants).zip(1..) {
            pair.add(before, trial.measure(variant, metric));
        }
    }
}

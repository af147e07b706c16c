//! Many variants of one scenario, each paired with it.

use serde::{Deserialize, Serialize};

use super::axis::Setting;
use super::job::{Assignment, Job, Trial};
use super::limits;
use super::options::Options;
use super::plan::{Plan, check_comparable};
use super::practice::Seeds;
use super::runner::Runner;
use super::score::Measure;
use super::upgrade::{is_optional, upgraded_side};
use super::wins::{WinShift, has_won};
use crate::document::Faults;
use crate::scenario::PackedMetric;
use crate::stats::{Confidence, Merge, Paired, merge_fields};
use crate::{Blueprint, Metric, Scenario};

/// So many variants share each battle of the base, and are in memory at once on a thread.
const GROUP: usize = 16;

/// What one variant does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contrast {
    /// In the base, and in the variant.
    pub metric: Paired,
    /// If one of the two is an upgrade of the other: its side's wins without the upgrade, and with it.
    pub upgrade: Option<(Upgraded, WinShift)>,
}

/// Who has an upgrade, and where.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Upgraded {
    pub side: usize,
    /// Whether the base has it, and the variant lacks it.
    pub in_base: bool,
}

impl Upgraded {
    fn between(base: &Scenario, variant: &Scenario, setting: &Setting) -> Option<Self> {
        setting.iter().all(|(path, _)| is_optional(path)).then_some(())?;
        let in_variant = upgraded_side(base, variant).map(|side| Self { side, in_base: false });
        in_variant.or_else(|| upgraded_side(variant, base).map(|side| Self { side, in_base: true }))
    }
}

/// The trials that [`contrast`] will run. In search of a precision, it announces them as it goes.
pub(super) fn trials(plan: &Plan, variants: usize) -> u64 {
    plan.options.planned().saturating_mul(variants.div_ceil(GROUP) as u64)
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

/// What each variant does. The base has had its practice, and the variants have theirs here.
pub(super) fn contrast(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    base: &Scenario,
    variants: &[Setting],
) -> Result<Vec<Contrast>, Faults> {
    let metric = plan.metric(base)?;
    let groups = runner.each(&variants.chunks(GROUP).collect::<Vec<_>>(), |runner, group| {
        if runner.monitor.is_stopped() {
            return Ok(vec![Contrast::default(); group.len()]);
        }
        let variants: Vec<_> = group
            .iter()
            .map(|setting| practised(runner, blueprint, plan, base, setting, Seeds::One))
            .collect::<Result<_, Faults>>()?;
        let upgrades = variants
            .iter()
            .zip(*group)
            .map(|((variant, _), setting)| Upgraded::between(base, variant, setting))
            .collect();
        let job = ContrastJob { base, metric: &metric, variants, upgrades };
        let counts = job.settle(runner, plan.options).into_iter().zip(job.upgrades);
        Ok(counts
            .map(|(Counts { metric, wins }, upgraded)| Contrast { metric, upgrade: upgraded.zip(Some(wins)) })
            .collect())
    });
    Ok(groups.into_iter().collect::<Result<Vec<_>, Faults>>()?.concat())
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Counts {
    metric: Paired,
    wins: WinShift,
}

merge_fields!(Counts: metric, wins);

pub(super) struct ContrastJob<'a> {
    base: &'a Scenario,
    metric: &'a Metric,
    variants: Vec<(Scenario, Metric)>,
    /// By variant.
    upgrades: Vec<Option<Upgraded>>,
}

impl ContrastJob<'_> {
    /// Fights stage by stage, without the variants that are settled.
    fn settle(&self, runner: &Runner, options: &Options) -> Vec<Counts> {
        let (mut counts, mut open): (_, Vec<_>) = (self.empty(), (0..self.variants.len()).collect());
        let scale = Measure::of(self.metric).scale;
        for stage in options.stages(self.base).take_while(|_| !runner.monitor.is_stopped()) {
            let (variants, upgrades) = open.iter().map(|&own| (self.variants[own].clone(), self.upgrades[own])).unzip();
            runner.monitor.expect(options.precision.map_or(0, |_| stage.end - stage.start));
            let more = runner.fight(&Self { variants, upgrades, ..*self }, options.seed, stage.clone());
            open.iter().zip(&more).for_each(|(&own, more)| counts[own].merge(more));
            open.retain(|&own| {
                !options.is_settled(counts[own].metric.difference(scale, Confidence::DEFAULT), stage.end)
            });
            if open.is_empty() {
                break;
            }
        }
        counts
    }
}

impl Job for ContrastJob<'_> {
    const NAME: &'static str = "contrast";
    /// By variant.
    type Counts = Vec<Counts>;
    /// The metric, and the upgrades.
    type Details = (PackedMetric, Vec<Option<Upgraded>>);

    fn scenarios(&self) -> Vec<&Scenario> {
        std::iter::once(self.base).chain(self.variants.iter().map(|(scenario, _)| scenario)).collect()
    }

    fn empty(&self) -> Vec<Counts> {
        let (base, wins) = (limits::of_metric(self.metric), WinShift::default());
        self.variants
            .iter()
            .map(|(_, metric)| Counts { metric: Paired::within(base, limits::of_metric(metric)), wins })
            .collect()
    }

    fn play(&self, all: &mut Vec<Counts>, trial: &mut Trial) -> Option<()> {
        trial.fight_all()?;
        let before = trial.measure(0, self.metric);
        for (variant, (counts, (_, metric))) in all.iter_mut().zip(&self.variants).enumerate() {
            counts.metric.add(before, trial.measure(variant + 1, metric));
            if let Some(Upgraded { side, in_base }) = self.upgrades[variant] {
                let order = if in_base { [variant + 1, 0] } else { [0, variant + 1] };
                let [without, with] = order.map(|battle| has_won(self.base, side, trial.outcomes[battle].verdict));
                counts.wins.add(trial.index, without, with);
            }
        }
        Some(())
    }

    fn details(&self) -> Self::Details {
        (PackedMetric::of(self.metric), self.upgrades.clone())
    }

    fn resume(scenarios: &[Scenario], details: Self::Details, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        let ((metric, upgrades), base) = (details, &scenarios[0]);
        let variant = |scenario: &Scenario| Ok((scenario.clone(), metric.unpack(scenario)?));
        let variants = scenarios[1..].iter().map(variant).collect::<Result<_, Faults>>()?;
        Ok(assignment.fight(&ContrastJob { base, metric: &metric.unpack(base)?, variants, upgrades }))
    }
}

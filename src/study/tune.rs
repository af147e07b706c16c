//! The value of one path that brings a metric nearest to a target.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;

use super::axis::{Axis, AxisSpec, Choice, Setting};
use super::builder::{Study, study_methods};
use super::conclusion::{Conclusion, HasConclusions};
use super::contrast::{check_all, practised};
use super::error::Error;
use super::options::{Options, shared_setters};
use super::plan::{Heading, Measuring, Plan, measure_setters};
use super::practice::Seeds;
use super::runner::Runner;
use super::sample::SampleBattle;
use super::score::{ScoreJob, ScoreLabels, SideResult, WinRates};
use super::upgrade::{HarmfulUpgrade, UpgradeLine, harmful_along, is_optional, upgraded_side};
use crate::stats::{Confidence, Estimate, Interval, Sample, Scale};
use crate::{Blueprint, Fault, Faults, Scenario};

/// So many values are tried across the range first, to see the curve's shape. The rest is bisection.
const SCAN: usize = 11;
/// Far from the seeds that someone would try next by hand.
const FRESH_SEED_STEP: u64 = 1_000_000;

/// A search for the number that gives a target win rate, or any other metric; 4,000 battles a value by default.
///
/// It scans the range, bisects where the target is crossed, and measures the nearest value again on fresh dice.
///
/// ```
/// use hexfray::{Blueprint, study::Tune};
///
/// let blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// let tune = Tune::new(&blueprint).vary("rules.round_limit", 1..=4).metric("Rounds").target(2.0);
/// let report = tune.battles(10).run()?;
/// assert_eq!(report.best.as_ref().map(|best| best.value), Some(2.0));
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tune {
    blueprint: Blueprint,
    options: Options,
    measuring: Measuring,
    axis: Option<AxisSpec>,
    target: Option<f64>,
}

shared_setters!(Tune);
measure_setters!(Tune);
study_methods!(Tune => Tuning);

impl Tune {
    /// A search on this blueprint.
    pub fn new(blueprint: &Blueprint) -> Self {
        let (blueprint, options) = (blueprint.clone(), Options::new(4_000));
        Self { blueprint, options, measuring: Measuring::default(), axis: None, target: None }
    }

    /// Searches among these numbers for a path, such as `0..=10`. A later call replaces an earlier one.
    pub fn vary(self, path: &str, values: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        Self { axis: Some(AxisSpec::new(path, values.into_iter().map(Into::<f64>::into))), ..self }
    }

    /// As [`Self::vary`], from text: `PATH=0..10`, `PATH=0.5..2.0` or `PATH=10..200:5`.
    pub fn vary_text(self, axis: impl Into<String>) -> Self {
        Self { axis: Some(AxisSpec::Text(axis.into())), ..self }
    }

    /// Sets what the metric should come to. For a rate the default is 0.5; a mean has no default.
    pub fn target(self, target: f64) -> Self {
        Self { target: Some(target), ..self }
    }
}

/// What a [`Tune`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The scenario, the dice and the metric.
    #[serde(flatten)]
    pub heading: Heading,
    /// The path that was varied.
    pub path: String,
    /// What the metric should come to.
    pub target: f64,
    /// The battles for each value.
    pub battles: u64,
    /// The value that came nearest, measured on fresh dice. None if the search was cut short.
    #[serde(flatten)]
    pub best: Option<Probe>,
    /// The seed of the fresh dice.
    pub confirmation_seed: u64,
    /// Whether the target lies within what the values give.
    pub reached: bool,
    /// False if the metric clearly both rises and falls along the values.
    pub monotone: bool,
    /// Whether no value clearly gives more than another.
    pub flat: bool,
    /// Neighbouring values with the target between them; the first such, if there are several.
    pub bracket: Option<[Probe; 2]>,
    /// Every value that was tried, in rising order.
    pub probes: Vec<Probe>,
    /// Upgrades that a player is free not to use, and that clearly lowered their own side's win rate.
    pub harmful_upgrades: Vec<HarmfulUpgrade>,
}

/// One value that was tried.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Probe {
    /// The number that the path was given.
    #[serde(skip)]
    pub value: f64,
    /// The value as it is printed: a whole number has no fraction.
    #[serde(rename = "value")]
    pub(crate) written: serde_json::Value,
    /// The win rate of the measured side.
    pub win_rate: f64,
    /// The interval of that win rate.
    pub interval: Interval,
    /// The study's metric, which is that win rate unless another was chosen.
    pub metric: Estimate,
    #[serde(skip)]
    sample: Sample,
    #[serde(skip)]
    sides: Vec<SideResult>,
}

struct Search<'a> {
    runner: &'a Runner,
    blueprint: &'a Blueprint,
    plan: &'a Plan<'a>,
    base: Scenario,
    path: String,
    /// In rising order.
    values: Vec<f64>,
}

impl Study for Tune {
    type Result = Tuning;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(Tuning, Vec<SampleBattle>), Error> {
        let (plan, base) = (&self.plan(), blueprint.build()?);
        let no_axis = || Fault::new("tune needs a path to vary").hint("give a path and the numbers that it may take");
        let (heading, axis) = (plan.heading(&base)?, self.axis.as_ref().ok_or_else(no_axis)?);
        let Axis { path, values } = axis.read(&base, &plan.options.origin("vary"))?;
        let target = check_target(self.target, heading.measure.scale)?;
        let not_numbers = || Fault::new("tune needs numbers, such as PATH=0..10").hint("to try names, use sweep");
        let mut values: Vec<f64> = values.iter().map(Choice::number).collect::<Option<_>>().ok_or_else(not_numbers)?;
        values.sort_by(f64::total_cmp);
        values.dedup();

        let search = Search { runner, blueprint, plan, base, path, values };
        let found = search.explore(target)?;
        let probes: Vec<Probe> = found.values().cloned().collect();
        let bracket = straddle(&found, target).map(|indices| indices.map(|index| found[&index].clone()));
        let miss = |probe: &&Probe| (probe.metric.value - target).abs();
        let nearest =
            bracket.as_ref().map_or(&probes[..], |pair| pair).iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
        // The nearest was picked for its luck as well as its merit, so it is measured again.
        let confirmation_seed = plan.options.seed.wrapping_add(FRESH_SEED_STEP);
        let best =
            nearest.map(|probe| search.probe(probe.value, confirmation_seed, Seeds::Several)).transpose()?.flatten();
        let [rises, falls] =
            slopes(&probes.iter().map(|probe| probe.sample).collect::<Vec<_>>(), heading.measure.scale);
        let reached =
            bracket.is_some() || probes.iter().chain(&best).any(|probe| probe.metric.interval.contains(target));
        let sample = best.as_ref().map(|best| search.sample(best.value)).transpose()?;
        let tuning = Tuning {
            harmful_upgrades: search.harmful_upgrades(&probes),
            heading,
            path: search.path,
            target,
            battles: plan.options.battles,
            best,
            confirmation_seed,
            reached,
            monotone: !(rises && falls),
            flat: !rises && !falls,
            bracket,
            probes,
        };
        Ok((tuning, sample.into_iter().collect()))
    }
}

/// Whether a curve clearly rises anywhere, and whether it clearly falls anywhere.
pub(super) fn slopes(curve: &[Sample], scale: Scale) -> [bool; 2] {
    let confidence = Confidence::of_pairs(curve.len());
    let points: Vec<_> = curve.iter().filter_map(|sample| sample.strict(scale, confidence)).collect();
    let pairs = || points.iter().enumerate().flat_map(|(index, &a)| points[index..].iter().map(move |&b| (a, b)));
    [pairs().any(|(earlier, later)| later.is_above(earlier)), pairs().any(|(earlier, later)| earlier.is_above(later))]
}

fn check_target(target: Option<f64>, scale: Scale) -> Result<f64, Error> {
    match (target, scale) {
        (None, Scale::Rate) => Ok(0.5),
        (Some(target), Scale::Rate) if (0.0..=1.0).contains(&target) => Ok(target),
        (Some(target), Scale::Mean) if target.is_finite() => Ok(target),
        (_, Scale::Rate) => Err(Error::TargetNotARate),
        (_, Scale::Mean) => Err(Error::TargetNeeded),
    }
}

/// The indices of the first two neighbouring probes that have the target between them.
fn straddle(probes: &BTreeMap<usize, Probe>, target: f64) -> Option<[usize; 2]> {
    let mut neighbours = probes.iter().zip(probes.iter().skip(1));
    let pair = neighbours.find(|((_, a), (_, b))| (a.metric.value - target) * (b.metric.value - target) <= 0.0);
    pair.map(|((&low, _), (&high, _))| [low, high])
}

impl Search<'_> {
    fn setting(&self, value: f64) -> Setting {
        Setting::default().with(&self.path, &value.into())
    }

    /// The probes, by the index of their values.
    fn explore(&self, target: f64) -> Result<BTreeMap<usize, Probe>, Faults> {
        let mut indices: Vec<_> = (0..SCAN).map(|step| step * (self.values.len() - 1) / (SCAN - 1)).collect();
        indices.dedup();
        let settings: Vec<_> = indices.iter().map(|&index| self.setting(self.values[index])).collect();
        check_all(self.runner, self.blueprint, self.plan, &self.base, &settings)?;
        let bisections = (self.values.len() / indices.len()).ilog2() as usize;
        self.runner.monitor.expect(self.plan.options.battles * (indices.len() + bisections + 1) as u64);

        self.runner.practice.plan(indices.len() + bisections);
        let mut probes = BTreeMap::new();
        for index in indices {
            probes.extend(
                self.probe(self.values[index], self.plan.options.seed, Seeds::One)?.map(|probe| (index, probe)),
            );
        }
        while let Some([low, high]) = straddle(&probes, target).filter(|[low, high]| high - low > 1) {
            let middle = low.midpoint(high);
            let Some(probe) = self.probe(self.values[middle], self.plan.options.seed, Seeds::One)? else { break };
            probes.insert(middle, probe);
        }
        Ok(probes)
    }

    /// `probes` are in rising order.
    fn harmful_upgrades(&self, probes: &[Probe]) -> Vec<HarmfulUpgrade> {
        let settings: Vec<_> = probes.iter().map(|probe| self.setting(probe.value)).collect();
        let build =
            |setting: Option<&Setting>| setting.filter(|_| is_optional(&self.path))?.build(self.blueprint, "").ok();
        let side =
            build(settings.first()).zip(build(settings.last())).and_then(|(least, most)| upgraded_side(&least, &most));
        let line = side.map(|side| UpgradeLine { side, cells: (0..probes.len()).collect() });
        harmful_along(line.as_slice(), self.plan.options.practice.is_on, |probe, side| {
            probes[probe].sides.get(side).map(|side| (&settings[probe], side.name.as_str(), side.estimate()))
        })
    }

    /// The first battle at a value that has been tried.
    fn sample(&self, number: f64) -> Result<SampleBattle, Faults> {
        let (setting, options) = (self.setting(number), self.plan.options);
        let (scenario, _) = practised(self.runner, self.blueprint, self.plan, &self.base, &setting, Seeds::One)?;
        Ok(SampleBattle::new(options, scenario, 0, options.battles).labelled(setting.to_string()))
    }

    /// None if no battle gave the metric a value.
    fn probe(&self, number: f64, seed: u64, seeds: Seeds) -> Result<Option<Probe>, Faults> {
        let (scenario, metric) =
            practised(self.runner, self.blueprint, self.plan, &self.base, &self.setting(number), seeds)?;
        let score =
            self.runner.fight(&ScoreJob { scenario: &scenario, metric: &metric }, seed, 0..self.plan.options.battles);
        let WinRates { sides, metric, sample, .. } = score.win_rates(&ScoreLabels::of(&scenario, Some(&metric)));
        let (side, written) = (&sides[self.plan.side(&scenario)?], Choice::from(number).to_json());
        Ok(metric.map(|metric| Probe {
            value: number,
            written,
            win_rate: side.win_rate,
            interval: side.interval,
            metric,
            sample,
            sides: sides.clone(),
        }))
    }
}

impl HasConclusions for Tuning {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let Some(best) = &self.best else { return Vec::new() };
        let (scale, confidence) = (self.heading.measure.scale, confidence.shared_by(self.probes.len()));
        let side = |probe: &Probe| {
            let metric = probe.sample.strict(scale, confidence);
            metric.map_or(Ordering::Equal, |metric| metric.interval.against(Interval::point(self.target)))
        };
        let sides: Vec<_> = self.probes.iter().map(side).collect();
        // The target may be met at any value that is not clearly off it, or between that value and the next.
        let is_near = |index: usize| {
            let around = &sides[index.saturating_sub(1)..sides.len().min(index + 2)];
            around.iter().any(|side| side.is_eq() || *side != sides[index])
        };
        let near = self.probes.iter().enumerate().filter(|(index, _)| is_near(*index));
        let near = near.map(|(_, probe)| Interval::point(probe.value)).reduce(Interval::hull);
        let (beyond, is_crossed) =
            (Interval::point(f64::INFINITY), sides.contains(&Ordering::Less) && sides.contains(&Ordering::Greater));
        let (answer, allowed) = match near {
            None => (Some("out of reach".to_owned()), beyond),
            Some(near) => {
                (self.reached.then(|| best.written.to_string()), if is_crossed { near } else { near.hull(beyond) })
            }
        };
        let question = format!("the value of {} that meets the target", self.path);
        vec![Conclusion { question, answer, allowed }]
    }
}

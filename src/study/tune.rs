//! The value of one path that brings a metric nearest to a target.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Runner;
use super::axis::{Axis, Choice, Setting};
use super::contrast::{check_all, prepare};
use super::plan::{Heading, Plan};
use super::policies::{Conclusion, HasConclusions};
use super::score::{Score, ScoreLabels, WinRates};
use crate::document::{Fault, Faults};
use crate::stats::{Confidence, Estimate, Interval, Scale};
use crate::{Blueprint, Scenario};

/// So many values are tried across the range first, to see the curve's shape. The rest is bisection.
const SCAN: usize = 11;
/// Far from the seeds that someone would try next by hand.
const FRESH_SEED_STEP: u64 = 1_000_000;

#[derive(Debug, Serialize)]
pub(crate) struct Tuning {
    #[serde(flatten)]
    pub heading: Heading,
    pub path: String,
    pub target: f64,
    /// For each value.
    pub battles: u64,
    /// The value that came nearest, on fresh dice. None if the search was cut short.
    #[serde(flatten)]
    pub best: Option<Probe>,
    pub confirmation_seed: u64,
    /// Whether the target lies within what the values give.
    pub reached: bool,
    pub monotone: bool,
    /// Whether no value clearly gives more than another.
    pub flat: bool,
    /// Neighbouring values with the target between them; the first such, if there are several.
    pub bracket: Option<[Probe; 2]>,
    pub probes: Vec<Probe>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Probe {
    #[serde(skip)]
    pub number: f64,
    pub value: serde_json::Value,
    /// Of the plan's side.
    pub win_rate: f64,
    pub interval: Interval,
    pub metric: Estimate,
}

struct Search<'a> {
    runner: &'a Runner,
    blueprint: &'a Blueprint,
    plan: &'a Plan,
    base: Scenario,
    path: String,
    /// Rising.
    values: Vec<f64>,
}

pub(crate) fn tune(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    vary: &str,
    target: Option<f64>,
) -> Result<Tuning, Faults> {
    let base = blueprint.build()?;
    let (heading, Axis { path, values }) = (plan.heading(&base)?, Axis::parse(vary, &base)?);
    let target = check_target(target, heading.measure.scale)?;
    let not_numbers = || Fault::new("tune needs numbers, such as PATH=0..10").hint("to try names, use sweep");
    let mut values: Vec<f64> = values.iter().map(Choice::number).collect::<Option<_>>().ok_or_else(not_numbers)?;
    values.sort_by(f64::total_cmp);
    values.dedup();

    let search = Search { runner, blueprint, plan, base, path, values };
    let found = search.explore(target)?;
    let probes: Vec<Probe> = found.values().cloned().collect();
    let bracket = straddle(&found, target).map(|places| places.map(|place| found[&place].clone()));
    let miss = |probe: &&Probe| (probe.metric.value - target).abs();
    let nearest = bracket.as_ref().map_or(&probes[..], |pair| pair).iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
    // The nearest was picked for its luck as well as its merit, so it is measured again.
    let confirmation_seed = plan.seed.wrapping_add(FRESH_SEED_STEP);
    let best = nearest.map(|probe| search.probe(probe.number, confirmation_seed)).transpose()?.flatten();
    let confidence = Confidence::of_pairs(probes.len());
    let pairs =
        || probes.iter().enumerate().flat_map(|(place, a)| probes[place..].iter().map(|b| (a.metric, b.metric)));
    let rises = pairs().any(|(earlier, later)| later.is_above(earlier, confidence));
    let falls = pairs().any(|(earlier, later)| earlier.is_above(later, confidence));
    let reached = bracket.is_some() || probes.iter().chain(&best).any(|probe| probe.metric.interval.contains(target));
    Ok(Tuning {
        heading,
        path: search.path,
        target,
        battles: plan.battles,
        best,
        confirmation_seed,
        reached,
        monotone: !(rises && falls),
        flat: !rises && !falls,
        bracket,
        probes,
    })
}

fn check_target(target: Option<f64>, scale: Scale) -> Result<f64, Fault> {
    match (target, scale) {
        (None, Scale::Rate) => Ok(0.5),
        (Some(target), Scale::Rate) if (0.0..=1.0).contains(&target) => Ok(target),
        (Some(target), Scale::Mean) if target.is_finite() => Ok(target),
        (_, Scale::Rate) => Err(Fault::new("the target of a rate is from 0 to 1").hint("for 60%, write --target 0.6")),
        (_, Scale::Mean) => {
            Err(Fault::new("this metric needs a number as its target").hint("add one, such as --target 8"))
        }
    }
}

/// The places of the first two neighbouring probes that have the target between them.
fn straddle(probes: &BTreeMap<usize, Probe>, target: f64) -> Option<[usize; 2]> {
    let mut neighbours = probes.iter().zip(probes.iter().skip(1));
    let pair = neighbours.find(|((_, a), (_, b))| (a.metric.value - target) * (b.metric.value - target) <= 0.0);
    pair.map(|((&low, _), (&high, _))| [low, high])
}

impl Search<'_> {
    fn setting(&self, value: f64) -> Setting {
        Setting::default().with(&self.path, &value.into())
    }

    /// By place among the values.
    fn explore(&self, target: f64) -> Result<BTreeMap<usize, Probe>, Faults> {
        let mut places: Vec<_> = (0..SCAN).map(|step| step * (self.values.len() - 1) / (SCAN - 1)).collect();
        places.dedup();
        let settings: Vec<_> = places.iter().map(|&place| self.setting(self.values[place])).collect();
        check_all(self.runner, self.blueprint, self.plan, &self.base, &settings)?;
        let bisections = (self.values.len() / places.len()).ilog2() as usize;
        self.runner.monitor.expect(self.plan.battles * (places.len() + bisections + 1) as u64);

        let mut probes = BTreeMap::new();
        for place in places {
            probes.extend(self.probe(self.values[place], self.plan.seed)?.map(|probe| (place, probe)));
        }
        while let Some([low, high]) = straddle(&probes, target).filter(|[low, high]| high - low > 1) {
            let middle = low.midpoint(high);
            let Some(probe) = self.probe(self.values[middle], self.plan.seed)? else { break };
            probes.insert(middle, probe);
        }
        Ok(probes)
    }

    /// None if no battle gave the metric a value.
    fn probe(&self, number: f64, seed: u64) -> Result<Option<Probe>, Faults> {
        let (scenario, metric) = prepare(self.blueprint, self.plan, &self.base, &self.setting(number))?;
        let score = Score::of(self.runner, &scenario, &metric, seed, 0..self.plan.battles);
        let WinRates { sides, metric, .. } = score.win_rates(&ScoreLabels::of(&scenario, Some(&metric)));
        let (side, value) = (&sides[self.plan.side(&scenario)?], Choice::from(number).to_json());
        Ok(metric.map(|metric| Probe { number, value, win_rate: side.win_rate, interval: side.interval, metric }))
    }
}

impl HasConclusions for Tuning {
    fn conclusions(&self) -> Vec<Conclusion> {
        let Some(best) = &self.best else { return Vec::new() };
        let near = self.probes.iter().filter(|probe| probe.metric.interval.contains(self.target));
        let plausible: Vec<_> = near.chain(self.bracket.iter().flatten()).map(|probe| probe.number).collect();
        let ends = [f64::min, f64::max].map(|end| plausible.iter().copied().fold(best.number, end));
        let (answer, allowed) = match self.reached {
            true => (best.value.to_string(), Interval { low: ends[0], high: ends[1] }),
            false => ("out of reach".to_owned(), Interval::point(f64::INFINITY)),
        };
        let question = format!("the value of {} that meets the target", self.path);
        vec![Conclusion { question, answer: Some(answer), allowed }]
    }
}

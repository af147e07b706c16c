//! What one point more, and one less, of each stat is worth.

use std::cmp::Ordering;

use serde::Serialize;

use super::axis::{Choice, Setting, path_key};
use super::builder::{Study, study_methods};
use super::conclusion::{Conclusion, HasConclusions};
use super::contrast::{Contrast, contrast, trials};
use super::error::Error;
use super::options::{Options, shared_setters};
use super::plan::{Heading, Measuring, count_cells, measure_setters};
use super::practice::Seeds;
use super::runner::Runner;
use super::sample::SampleBattle;
use super::species::named_species;
use super::upgrade::{HarmfulUpgrade, Upgrade, harmful_among};
use crate::document::{Node, Path, Source, Value};
use crate::rules::{Health, Skill};
use crate::scenario::{CompiledScenario, UnitDef, value_at};
use crate::stats::{Confidence, Estimate, Interval, Paired, Scale};
use crate::{Blueprint, Scenario};

/// What one point more, and one less, of each stat is worth; 1,000 battles for each step by default.
///
/// Unless it is given species or stats, it weighs the usual stats of every species that fights.
///
/// ```
/// use hexfray::{Blueprint, study::Weights};
///
/// let blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// let report = Weights::new(&blueprint).stat("rules.round_limit").metric("Rounds").battles(10).run()?;
/// for stat in &report.stats {
///     println!("{} is {}, and a point of it is worth {:+.2}", stat.path, stat.value, stat.worth());
/// }
/// assert_eq!(report.stats.len(), 1);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Weights {
    blueprint: Blueprint,
    options: Options,
    measuring: Measuring,
    species: Vec<String>,
    paths: Vec<String>,
}

shared_setters!(Weights);
measure_setters!(Weights);
super::precision::precision_setter!(Weights);
study_methods!(Weights => WeightsResult);

impl Weights {
    /// A study of this blueprint's stats.
    pub fn new(blueprint: &Blueprint) -> Self {
        let (blueprint, options) = (blueprint.clone(), Options::new(1_000));
        Self { blueprint, options, measuring: Measuring::default(), species: Vec::new(), paths: Vec::new() }
    }

    /// Weighs the usual stats of these species: their skills, health, speed and so on.
    pub fn species(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.species.extend(names.into_iter().map(Into::into));
        self
    }

    /// Weighs the number at this path. Each call adds one.
    pub fn stat(mut self, path: impl Into<String>) -> Self {
        self.paths.push(path.into());
        self
    }
}

/// What a [`Weights`] study found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WeightsResult {
    /// The scenario, the dice and the metric.
    #[serde(flatten)]
    pub heading: Heading,
    /// The battles for each step.
    pub battles: u64,
    /// The metric of the scenario as it is.
    pub base: Option<Estimate>,
    /// The stats, the weightiest first.
    pub stats: Vec<Weight>,
    /// Upgrades that a player is free not to use, and that clearly lowered their own side's win rate.
    pub harmful_upgrades: Vec<HarmfulUpgrade>,
}

/// What one stat is worth.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Weight {
    /// The stat's path.
    pub path: String,
    /// Its value in the scenario.
    #[serde(skip)]
    pub value: f64,
    /// The value as it is printed: a whole number has no fraction.
    #[serde(rename = "value")]
    pub(crate) written: serde_json::Value,
    /// The change in the metric with one point more; none where the stat can go no higher.
    pub more: Option<Estimate>,
    /// The change in the metric with one point less; none where the stat can go no lower.
    pub less: Option<Estimate>,
    /// Whether a step still moves the metric once the number of steps is allowed for.
    pub clear: bool,
    /// The battles of the step up and of the step down.
    #[serde(skip)]
    steps: [Option<Paired>; 2],
}

impl Weight {
    /// `joint` allows for every step of the study.
    pub(super) fn new(path: String, value: f64, steps: [Option<Paired>; 2], scale: Scale, joint: Confidence) -> Self {
        let [more, less] = steps.map(|pairs| pairs?.difference(scale, Confidence::DEFAULT));
        let clear = steps.iter().flatten().any(|pairs| pairs.direction(scale, joint).is_ne());
        Self { path, value, written: Choice::from(value).to_json(), more, less, clear, steps }
    }

    /// The least and the most that the size of [`Self::worth`] can be.
    fn size(&self, scale: Scale, confidence: Confidence) -> Interval {
        let [more, less] = self.steps.map(|pairs| Some(pairs?.difference(scale, confidence)?.interval));
        let slopes: Vec<_> =
            more.into_iter().chain(less.map(|less| Interval { low: -less.high, high: -less.low })).collect();
        let mean = |end: fn(&Interval) -> f64| slopes.iter().map(end).sum::<f64>() / slopes.len().max(1) as f64;
        let (low, high) = (mean(|slope| slope.low), mean(|slope| slope.high));
        Interval { low: low.max(-high).max(0.0), high: high.max(-low) }
    }

    /// The slope of the metric, from both steps if there are two.
    pub fn worth(&self) -> f64 {
        match (self.more, self.less) {
            (Some(more), Some(less)) => (more.value - less.value) / 2.0,
            (more, less) => more.map(|more| more.value).or(less.map(|less| -less.value)).unwrap_or(0.0),
        }
    }
}

/// A number in a scenario.
struct Stat {
    path: String,
    value: f64,
}

impl Study for Weights {
    type Result = WeightsResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(WeightsResult, Vec<SampleBattle>), Error> {
        let (plan, Self { species, paths, .. }) = (&self.plan(), self);
        let origin = plan.options.origin("stat");
        let base = blueprint.build()?;
        let (heading, compiled) = (plan.heading(&base)?, base.compiled(0));
        let chosen =
            if species.is_empty() && paths.is_empty() { fighting(&base) } else { named_species(compiled, species)? };
        let mut stats: Vec<_> = chosen.iter().flat_map(|def| usual_stats(def, compiled)).collect();
        for path in paths {
            stats.push(stat_at(path, blueprint, &base, &origin)?);
        }
        count_cells([stats.len(), 2])?;

        let step = |stat: &Stat, by: f64| {
            // Rounded, so that 0.1 + 1 is written 1.1.
            let setting = Setting::default().with(&stat.path, &(((stat.value + by) * 1e6).round() / 1e6).into());
            setting.build(blueprint, &origin).is_ok().then_some(setting)
        };
        let steps = runner.each(&stats, |_, stat| [step(stat, 1.0), step(stat, -1.0)]);
        let variants: Vec<_> = steps.iter().flatten().flatten().cloned().collect();
        runner.monitor.expect(trials(plan, variants.len()));
        runner.practice.plan(variants.len() + 1);
        let contrasts = contrast(runner, blueprint, plan, &runner.practised(&base, "", Seeds::Several), &variants)?;

        let pairs: Vec<_> = contrasts.iter().map(|contrast| contrast.metric).collect();
        let upgrade = |(contrast, step): (&Contrast, &Setting)| {
            let (upgraded, wins) = contrast.upgrade?;
            let (without, with) = if upgraded.in_base {
                let stat = stats.iter().find(|stat| step.get(&stat.path).is_some())?;
                (step.clone(), Setting::default().with(&stat.path, &stat.value.into()))
            } else {
                (Setting::default(), step.clone())
            };
            let (side, practised) = (compiled.sides[upgraded.side].name.clone(), self.options.practice.is_on);
            Some((Upgrade { side, without, with, practised }, wins))
        };
        let harmful_upgrades = harmful_among(&contrasts.iter().zip(&variants).filter_map(upgrade).collect::<Vec<_>>());

        let (scale, joint, mut results) = (heading.measure.scale, Confidence::joint(pairs.len()), pairs.iter());
        let weigh = |(stat, steps): (Stat, [Option<Setting>; 2])| {
            Weight::new(
                stat.path,
                stat.value,
                steps.map(|step| step.and_then(|_| results.next().copied())),
                scale,
                joint,
            )
        };
        let mut stats: Vec<_> = stats.into_iter().zip(steps).map(weigh).collect();
        stats.sort_by(|a, b| b.worth().abs().total_cmp(&a.worth().abs()));
        let fullest = pairs.iter().map(|pair| pair.base).max_by_key(|base| base.count).unwrap_or_default();
        let (base, battles) =
            (fullest.estimate(scale), heading.precision.map_or(self.options.battles, |_| fullest.count));
        Ok((WeightsResult { heading, battles, base, stats, harmful_upgrades }, Vec::new()))
    }
}

/// The species that some set-up fields.
fn fighting(scenario: &Scenario) -> Vec<&UnitDef> {
    let roster = || scenario.compiled_setups().iter().flat_map(|compiled| &compiled.roster);
    let is_fielded = |def: &&UnitDef| roster().any(|entry| entry.side.is_some() && entry.variants[0].kind == def.kind);
    scenario.compiled(0).species.iter().filter(is_fielded).collect()
}

fn usual_stats(def: &UnitDef, compiled: &CompiledScenario) -> Vec<Stat> {
    let shoots = def
        .weapons
        .iter()
        .flat_map(|weapon| &compiled.defs.weapons[weapon.index()].modes)
        .any(|mode| mode.weapon.is_ranged());
    let matters = |skill| match skill {
        Skill::Melee | Skill::Strength | Skill::Agility | Skill::Endurance => true,
        other => def.skills.level(other) > 0 || (other == Skill::Perception && shoots),
    };
    let skills = Skill::ALL.iter().filter(|(_, skill)| matters(*skill));
    let mut fields: Vec<_> =
        skills.map(|(key, skill)| (format!("skills.{key}"), f64::from(def.skills.level(*skill)))).collect();
    let others = [
        ("health.0", if let Health::Points(pool) = def.vitals.health { Some(pool.each.into()) } else { None }),
        ("speed", def.mount.is_none().then_some(def.speed.into())),
        ("energy", Some(def.energy.0.into())),
        ("mana", (def.mana > 0).then_some(def.mana.into())),
        ("riposte", (def.riposte > 0).then_some(def.riposte.into())),
        ("hero_points", def.is_hero().then_some(def.vitals.hero_points.into())),
    ];
    fields.extend(others.into_iter().filter_map(|(field, value)| Some((field.to_owned(), value?))));
    let key = path_key(&def.kind);
    fields.into_iter().map(|(field, value)| Stat { path: format!("species.{key}.{field}"), value }).collect()
}

/// The number at a path, written or not, in the first set-up that has one there.
fn stat_at(path: &str, blueprint: &Blueprint, scenario: &Scenario, origin: &str) -> Result<Stat, Error> {
    let parsed = Path::parse(&Source::new(origin, path))?;
    let keys = parsed.keys().collect::<Option<Vec<_>>>();
    // A rider's own speed does nothing, and so would seem to be worth nothing.
    if let Some([owner @ .., "speed"]) = keys.as_deref()
        && let tree = &scenario.compiled(0).tree
        && let Some(mount) = value_at(tree, &[owner, &["mount"]].concat())
        && let Some(mount) = mount.as_text()
        && let Some(Value::Number(value)) = value_at(tree, &["species", mount, "speed"]).map(|speed| speed.value)
    {
        return Ok(Stat { path: format!("species.{}.speed", path_key(mount)), value });
    }
    let number = |tree: &Node, keys: &[&str]| match value_at(tree, keys)?.value {
        Value::Number(value) => Some(value),
        _ => None,
    };
    let setups = scenario.compiled_setups();
    let value = match keys.as_deref() {
        // A set-up's tree has the set-up laid over it already.
        Some(["setups", name, rest @ ..]) => setups
            .iter()
            .find(|compiled| compiled.setup.as_deref() == Some(name))
            .and_then(|own| number(&own.tree, rest)),
        Some(keys) => setups.iter().find_map(|compiled| number(&compiled.tree, keys)),
        None => parsed.find(&setups[0].tree).and_then(|node| number(node, &[])),
    };
    if let Some(value) = value {
        return Ok(Stat { path: path.to_owned(), value });
    }
    // Setting a value finds any mistake in the path, which is the better thing to report.
    Setting::default().with(path, &1.0_f64.into()).build(blueprint, origin)?;
    Err(Error::NoNumberAt(path.to_owned()))
}

impl HasConclusions for WeightsResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let conclude = |(step, stat, pairs): (&str, &Weight, Option<Paired>)| {
            let direction =
                pairs.map_or(Ordering::Equal, |pairs| pairs.direction(self.heading.measure.scale, confidence));
            Conclusion::direction(format!("one {step} of {}", stat.path), direction)
        };
        let steps = self.stats.iter().flat_map(|stat| [("more", stat, stat.steps[0]), ("less", stat, stat.steps[1])]);
        let leader = self.leader(confidence).map(|first| {
            // Its rank by path, which no policy changes.
            (&first.path, self.stats.iter().filter(|stat| stat.path < first.path).count())
        });
        steps.map(conclude).chain([Conclusion::choice("the stat that matters most".to_owned(), leader)]).collect()
    }
}

impl WeightsResult {
    /// The first stat, if a point of it is clearly worth more than a point of any other.
    pub(crate) fn leader(&self, confidence: Confidence) -> Option<&Weight> {
        let confidence = confidence.shared_by(self.stats.iter().flat_map(|stat| stat.steps.iter().flatten()).count());
        let size = |stat: &Weight| stat.size(self.heading.measure.scale, confidence);
        let (first, rest) = self.stats.split_first().filter(|(first, _)| first.clear)?;
        let least = size(first).low;
        rest.iter().all(|other| size(other).high < least).then_some(first)
    }
}

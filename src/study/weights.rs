//! What one point more, and one less, of each stat is worth.

use serde::Serialize;

use super::Runner;
use super::axis::{Choice, Setting, split_list};
use super::contrast::{contrast, trials};
use super::plan::{Heading, Plan, count_cells};
use super::policies::{Conclusion, HasConclusions};
use crate::document::{Fault, Faults, Path, Source, Value, suggestion};
use crate::effect::SpeciesId;
use crate::rules::{Health, Skill};
use crate::scenario::{CompiledScenario, UnitDef, value_at};
use crate::stats::{Confidence, Estimate};
use crate::{Blueprint, Scenario};

#[derive(Debug, Serialize)]
pub(crate) struct WeightsResult {
    #[serde(flatten)]
    pub heading: Heading,
    pub battles: u64,
    pub base: Option<Estimate>,
    /// The weightiest first.
    pub stats: Vec<Weight>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Weight {
    pub path: String,
    pub value: serde_json::Value,
    /// The change in the metric; none where the stat can go no further.
    pub more: Option<Estimate>,
    pub less: Option<Estimate>,
    /// Whether a step still moves the metric once the number of steps is allowed for.
    pub clear: bool,
}

impl Weight {
    /// The slope of the metric, from both steps if there are two.
    pub(crate) fn worth(&self) -> f64 {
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

/// Weighs the usual stats of `species`, and the numbers at `paths`. With neither, those of every species that fights.
pub(crate) fn weights(
    runner: &Runner,
    blueprint: &Blueprint,
    plan: &Plan,
    species: &[String],
    paths: &[String],
) -> Result<WeightsResult, Faults> {
    let base = blueprint.build()?;
    let (heading, compiled) = (plan.heading(&base)?, base.compiled(0));
    let chosen =
        if species.is_empty() && paths.is_empty() { fighting(&base) } else { named_species(compiled, species)? };
    let mut stats: Vec<_> = chosen.iter().flat_map(|def| usual_stats(def, compiled)).collect();
    for path in paths {
        stats.push(stat_at(path, blueprint, compiled)?);
    }
    count_cells([stats.len(), 2])?;

    let step = |stat: &Stat, by: f64| {
        // Rounded, so that 0.1 + 1 is written 1.1.
        let setting = Setting::default().with(&stat.path, &(((stat.value + by) * 1e6).round() / 1e6).into());
        setting.build(blueprint, "--stat").is_ok().then_some(setting)
    };
    let steps = runner.each(&stats, |_, stat| [step(stat, 1.0), step(stat, -1.0)]);
    let variants: Vec<_> = steps.iter().flatten().flatten().cloned().collect();
    runner.monitor.expect(trials(plan, variants.len()));
    let pairs = contrast(runner, blueprint, plan, &base, &variants)?;

    let (scale, joint, mut results) = (heading.measure.scale, Confidence::joint(pairs.len()), pairs.iter());
    let weigh = |(stat, steps): (Stat, [Option<Setting>; 2])| {
        let steps = steps.map(|step| step.and_then(|_| results.next()));
        let changes = |confidence| steps.map(|pair| pair?.difference(scale, confidence));
        let [more, less] = changes(Confidence::DEFAULT);
        let clear = changes(joint).iter().flatten().any(|change| change.sign().is_ne());
        Weight { path: stat.path, value: Choice::from(stat.value).to_json(), more, less, clear }
    };
    let mut stats: Vec<_> = stats.into_iter().zip(steps).map(weigh).collect();
    stats.sort_by(|a, b| b.worth().abs().total_cmp(&a.worth().abs()));
    Ok(WeightsResult {
        heading,
        battles: plan.battles,
        base: pairs.first().and_then(|pair| pair.base.estimate(scale)),
        stats,
    })
}

/// The species that some set-up fields.
fn fighting(scenario: &Scenario) -> Vec<&UnitDef> {
    let roster = || scenario.compiled_setups().iter().flat_map(|compiled| &compiled.roster);
    let is_fielded = |def: &&UnitDef| roster().any(|entry| entry.side.is_some() && entry.variants[0].kind == def.kind);
    scenario.compiled(0).species.iter().filter(is_fielded).collect()
}

/// The species in some comma-separated lists.
pub(super) fn named_species<'a>(compiled: &'a CompiledScenario, lists: &[String]) -> Result<Vec<&'a UnitDef>, Fault> {
    let find = |name: Choice| {
        let (name, known) = (name.to_string(), compiled.names.names::<SpeciesId>().iter().map(String::as_str));
        let unknown = || Fault::new(format!("unknown species `{name}`")).hint(suggestion(&name, known));
        compiled.names.find::<SpeciesId>(&name).map(|id| &compiled.species[id.index()]).ok_or_else(unknown)
    };
    let mut species: Vec<&UnitDef> = Vec::new();
    for def in lists.iter().flat_map(|list| split_list(list)).map(find) {
        let def = def?;
        if species.iter().all(|known| known.kind != def.kind) {
            species.push(def);
        }
    }
    Ok(species)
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
    let name = &def.kind;
    let key =
        if name.contains(['.', ',', '=', '*']) || name.trim() != name { format!("\"{name}\"") } else { name.clone() };
    fields.into_iter().map(|(field, value)| Stat { path: format!("species.{key}.{field}"), value }).collect()
}

fn stat_at(path: &str, blueprint: &Blueprint, compiled: &CompiledScenario) -> Result<Stat, Faults> {
    if let Some(stat) =
        compiled.species.iter().flat_map(|def| usual_stats(def, compiled)).find(|stat| stat.path == path)
    {
        return Ok(stat);
    }
    let parsed = Path::parse(&Source::new("--stat", path))?;
    let implied = || value_at(&compiled.tree, &parsed.keys().collect::<Option<Vec<_>>>()?);
    if let Some(Value::Number(value)) = parsed.find(&compiled.tree).cloned().or_else(implied).map(|node| node.value) {
        return Ok(Stat { path: path.to_owned(), value });
    }
    // Setting it shows up a slip in the path.
    Setting::default().with(path, &1.0.into()).build(blueprint, "--stat")?;
    Err(Fault::new(format!("the scenario gives no number at `{path}`"))
        .hint(format!("say which number to start from: --set {path}=NUMBER"))
        .into())
}

impl HasConclusions for WeightsResult {
    fn conclusions(&self) -> Vec<Conclusion> {
        let steps = self.stats.iter().flat_map(|stat| [("more", stat, stat.more), ("less", stat, stat.less)]);
        let mut conclusions: Vec<_> = steps
            .map(|(step, stat, change)| Conclusion::direction(format!("one {step} of {}", stat.path), change))
            .collect();
        let leader = self.leader().map(|first| {
            // Its place in an order that no policy changes.
            (&first.path, self.stats.iter().filter(|stat| stat.path < first.path).count())
        });
        conclusions.push(Conclusion::choice("the stat that matters most".to_owned(), leader));
        conclusions
    }
}

impl WeightsResult {
    /// The first stat, if a point more of it clearly does more than a point more of any other.
    fn leader(&self) -> Option<&Weight> {
        let sizes =
            |stat: &Weight| stat.more.or(stat.less).map(|step| [step.interval.low, step.interval.high].map(f64::abs));
        let (first, rest) = self.stats.split_first().filter(|(first, _)| first.clear)?;
        let least = sizes(first).map(|[a, b]| a.min(b))?;
        rest.iter().filter_map(sizes).all(|[a, b]| a.max(b) < least).then_some(first)
    }
}

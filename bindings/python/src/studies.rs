//! From a study's name and parameters to its builder. A new study is a variant here, and a method in `scenario.py`.

use std::num::NonZero;

use hexfray::Blueprint;
use hexfray::study::{
    Armies, Audit, Balance, Compare, Error, Gauntlet, League, Matrix, Practice, Pricing, Sim, Sweep, Test, Tune,
    Weights,
};
use serde::Deserialize;

use crate::convert::Fold;
use crate::finding::{Finding, finding};
use crate::link::Link;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Study {
    Sim { metric: Option<String>, precision: Option<f64>, swap: bool, worth: bool },
    Compare { changes: Vec<String>, measure: Measure },
    Sweep { vary: Vec<Axis>, measure: Measure },
    Tune { path: String, values: Values<f64>, target: Option<f64>, measure: Measure },
    Weights { species: Vec<String>, stats: Vec<String>, precision: Option<f64>, measure: Measure },
    Matrix(MatrixParameters),
    Test {},
    Audit {},
    Practice { sides: Vec<String> },
    Price { factions: Vec<String>, search_battles: Option<u64> },
    League { factions: Vec<String>, best: bool, margin: f64, effort: Effort },
    Armies { side: Option<String>, factions: Option<[String; 2]>, effort: Effort },
    Balance { vary: Vec<Axis> },
}

#[derive(Deserialize)]
pub struct MatrixParameters {
    vary: Vec<Axis>,
    baseline: Option<Vec<String>>,
    level: Option<f64>,
    margin: Option<f64>,
    species: Vec<String>,
    counts: Option<Vec<[usize; 2]>>,
    gap: Option<u32>,
    precision: Option<f64>,
    measure: Measure,
}

#[derive(Deserialize)]
pub struct Effort {
    search_battles: Option<u64>,
    rounds: Option<u32>,
}

/// A path, and its values as RON.
type Axis = (String, Values<String>);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Values<T> {
    /// Such as `1..6` or `*`.
    Text(String),
    List(Vec<T>),
}

#[derive(Deserialize)]
pub struct Measure {
    side: Option<String>,
    metric: Option<String>,
}

/// What every study takes.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    n: Option<NonZero<u64>>,
    seed: Option<u64>,
    threads: Option<usize>,
    practice: bool,
    practice_battles: Option<u64>,
    practice_seed: Option<u64>,
    practice_runs: Option<u32>,
    policies: Option<Vec<String>>,
}

macro_rules! varied {
    ($builder:expr, $axes:expr) => {
        $builder.given($axes, |builder, (path, values)| match values {
            Values::Text(text) => builder.vary_text(format!("{path}={text}")),
            Values::List(values) => builder.vary(&path, values),
        })
    };
}

macro_rules! measured {
    ($builder:expr, $measure:expr) => {
        $builder.given($measure.side, |own, side| own.side(side)).given($measure.metric, |own, text| own.metric(text))
    };
}

/// Gives a builder all the options but its number of battles, and ties it to its run.
macro_rules! linked {
    ($builder:expr, $options:expr, $link:expr) => {
        $builder
            .given($options.seed, |own, seed| own.seed(seed))
            .given($options.threads, |own, threads| own.threads(threads))
            .given($options.practice.then_some(()), |own, ()| own.practice())
            .given($options.practice_battles, |own, battles| own.practice_battles(battles))
            .given($options.practice_seed, |own, seed| own.practice_seed(seed))
            .given($options.practice_runs, |own, runs| own.practice_runs(runs))
            .given($link.executor(), |own, executor| own.executor(executor))
            .on_progress($link.on_progress())
            .cancel_with(&$link.cancel)
    };
}

/// Runs a builder once, or under each of the policies.
macro_rules! found {
    ($study:expr, $policies:expr $(, $ron:expr)?) => {
        match $policies {
            None => finding!($study.run()?, to_html_with_battles $(, $ron)?),
            Some(policies) => finding!($study.run_across(policies)?, to_html_with_battles),
        }
    };
}

impl Study {
    pub fn run(self, blueprint: &Blueprint, options: Options, link: &Link) -> Result<Finding, Error> {
        macro_rules! run {
            ($builder:expr $(, $ron:expr)?) => {{
                let study = linked!($builder, options, link).given(options.n, |own, battles| own.battles(battles.get()));
                found!(study, options.policies $(, $ron)?)
            }};
        }
        Ok(match self {
            Self::Sim { metric, precision, swap, worth } => {
                run!(
                    Sim::new(blueprint)
                        .swap(swap)
                        .worth(worth)
                        .given(metric, Sim::metric)
                        .given(precision, Sim::precision)
                )
            }
            Self::Compare { changes, measure } => {
                run!(measured!(Compare::new(blueprint).given(changes, Compare::with_text), measure))
            }
            Self::Sweep { vary, measure } => run!(measured!(varied!(Sweep::new(blueprint), vary), measure)),
            Self::Tune { path, values, target, measure } => {
                run!(measured!(varied!(Tune::new(blueprint), [(path, values)]), measure).given(target, Tune::target))
            }
            Self::Weights { species, stats, precision, measure } => {
                let weights = Weights::new(blueprint).species(species).given(stats, Weights::stat);
                run!(measured!(weights.given(precision, Weights::precision), measure))
            }
            Self::Matrix(own) => {
                let matrix =
                    varied!(Matrix::new(blueprint), own.vary).species(own.species).given(own.counts, Matrix::counts);
                let matrix = matrix.given(own.baseline, Matrix::baseline).given(own.level, Matrix::level);
                let matrix = matrix.given(own.margin, Matrix::margin).given(own.precision, Matrix::precision);
                run!(measured!(matrix.given(own.gap, Matrix::gap), own.measure))
            }
            Self::Test {} => run!(Test::new(blueprint)),
            Self::Audit {} => run!(Audit::new(blueprint)),
            Self::Practice { sides } => {
                run!(Practice::new(blueprint).given(sides, Practice::side), |report, include| report.to_ron(include))
            }
            Self::Price { factions, search_battles } => {
                let pricing = Pricing::new(blueprint).factions(factions).given(search_battles, Pricing::search_battles);
                run!(pricing, |report, _| report.to_ron())
            }
            Self::League { factions, best, margin, effort } => {
                let league = League::new(blueprint).factions(factions).margin(margin);
                let league = if best { league.best() } else { league };
                run!(league.given(effort.search_battles, League::search_battles).given(effort.rounds, League::rounds))
            }
            Self::Armies { side, factions, effort } => {
                let armies = Armies::new(blueprint).given(side, Armies::side);
                let armies = armies.given(factions, |own, [first, second]| own.factions(first, second));
                run!(armies.given(effort.search_battles, Armies::search_battles).given(effort.rounds, Armies::rounds))
            }
            Self::Balance { vary } => run!(varied!(Balance::new(blueprint), vary), |report, _| report.to_ron()),
        })
    }
}

pub fn run_gauntlet(
    base: Gauntlet,
    variant: Option<Gauntlet>,
    options: Options,
    link: &Link,
) -> Result<Finding, Error> {
    let base = linked!(base, options, link).given(options.n.map(NonZero::get), Gauntlet::runs);
    Ok(match variant {
        None => found!(base, options.policies),
        Some(variant) => found!(base.against(variant), options.policies),
    })
}

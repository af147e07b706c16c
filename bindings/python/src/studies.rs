//! From a study's name and parameters to its builder. A new study is a variant here, and a method in `scenario.py`.

use hexfray::Blueprint;
use hexfray::study::{Audit, Compare, Error, Gauntlet, Matrix, Practice, Pricing, Sim, Sweep, Test, Tune, Weights};
use serde::Deserialize;

use crate::convert::Fold;
use crate::finding::{Finding, finding};
use crate::link::Link;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Study {
    Sim {
        metric: Option<String>,
        precision: Option<f64>,
        swap: bool,
    },
    Compare {
        changes: Vec<String>,
        measure: Measure,
    },
    Sweep {
        vary: Vec<Axis>,
        measure: Measure,
    },
    Tune {
        path: String,
        values: Values<f64>,
        target: Option<f64>,
        measure: Measure,
    },
    Weights {
        species: Vec<String>,
        stats: Vec<String>,
        measure: Measure,
    },
    Matrix {
        vary: Vec<Axis>,
        baseline: Option<Vec<String>>,
        margin: Option<f64>,
        species: Vec<String>,
        counts: Option<Vec<[usize; 2]>>,
        gap: Option<u32>,
        measure: Measure,
    },
    Test {},
    Audit {},
    Practice {
        sides: Vec<String>,
    },
    Price {},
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
    n: Option<u64>,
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

impl Study {
    pub fn run(self, blueprint: &Blueprint, options: Options, link: &Link) -> Result<Finding, Error> {
        macro_rules! run {
            ($builder:expr $(, $ron:expr)?) => {{
                let study = linked!($builder, options, link).given(options.n, |own, battles| own.battles(battles));
                match options.policies {
                    None => finding!(study.run()?, to_html_with_battles $(, $ron)?),
                    Some(policies) => finding!(study.run_across(policies)?, to_html_with_battles),
                }
            }};
        }
        Ok(match self {
            Self::Sim { metric, precision, swap } => {
                run!(Sim::new(blueprint).swap(swap).given(metric, Sim::metric).given(precision, Sim::precision))
            }
            Self::Compare { changes, measure } => {
                run!(measured!(Compare::new(blueprint).given(changes, Compare::with_text), measure))
            }
            Self::Sweep { vary, measure } => run!(measured!(varied!(Sweep::new(blueprint), vary), measure)),
            Self::Tune { path, values, target, measure } => {
                run!(measured!(varied!(Tune::new(blueprint), [(path, values)]), measure).given(target, Tune::target))
            }
            Self::Weights { species, stats, measure } => {
                run!(measured!(Weights::new(blueprint).species(species).given(stats, Weights::stat), measure))
            }
            Self::Matrix { vary, baseline, margin, species, counts, gap, measure } => {
                let matrix = varied!(Matrix::new(blueprint), vary).species(species).given(counts, Matrix::counts);
                let matrix = matrix.given(baseline, Matrix::baseline).given(margin, Matrix::margin);
                run!(measured!(matrix.given(gap, Matrix::gap), measure))
            }
            Self::Test {} => run!(Test::new(blueprint)),
            Self::Audit {} => run!(Audit::new(blueprint)),
            Self::Practice { sides } => {
                run!(Practice::new(blueprint).given(sides, Practice::side), |report, include| report.to_ron(include))
            }
            Self::Price {} => run!(Pricing::new(blueprint), |report, _| report.to_ron()),
        })
    }
}

pub fn run_gauntlet(gauntlet: Gauntlet, options: Options, link: &Link) -> Result<Finding, Error> {
    Ok(finding!(linked!(gauntlet, options, link).given(options.n, Gauntlet::runs).run()?, to_html_with_battles))
}

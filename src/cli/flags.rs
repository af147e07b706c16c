//! Arguments that the studies share.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, value_parser};

use crate::cli::options::{Format, ScenarioFile};
use crate::study::Options;
use crate::study::Share;
use crate::study::axis::split_list;

#[derive(Clone, Debug, Args)]
pub(super) struct Common {
    #[command(flatten)]
    pub scenario: ScenarioFile,
    /// How many battles to fight for each result
    #[arg(short = 'n', long, value_name = "N", value_parser = battles)]
    pub battles: Option<u64>,
    /// Which dice to use
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

fn battles(text: &str) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| (1..=Options::MAX_BATTLES).contains(number));
    number.ok_or_else(|| format!("give a whole number of at least 1 and at most {}", Options::MAX_BATTLES))
}

impl Common {
    pub(super) fn apply(&self, options: &mut Options) {
        options.seed = self.seed;
        options.battles = self.battles.unwrap_or(options.battles);
        options.threads = self.threads.and_then(|threads| NonZero::new(threads.into()));
        options.parameter_prefix = "--";
    }
}

/// What a study measures.
#[derive(Clone, Debug, Args)]
pub(super) struct Measuring {
    /// Measure this side's win rate [default: the first side's]
    #[arg(long, value_name = "NAME")]
    pub side: Option<String>,
    /// Measure this instead: Decided("side"), a quantity such as Rounds, or a condition
    #[arg(long)]
    pub metric: Option<String>,
}

/// Gives a builder what [`Measuring`] holds.
macro_rules! measured {
    ($study:expr, $measuring:expr) => {{
        let (study, flags) = ($study, &$measuring);
        let study = flags.side.iter().fold(study, |study, side| study.side(side));
        flags.metric.iter().fold(study, |study, metric| study.metric(metric))
    }};
}
pub(super) use measured;

/// The names in some comma-separated lists.
pub(super) fn names(lists: &[String]) -> impl Iterator<Item = String> {
    lists.iter().flat_map(|list| split_list(list)).map(|name| name.to_string())
}

#[derive(Clone, Debug, Args)]
pub(super) struct Policies {
    /// Repeat the study with every side played by each of these, and flag conclusions that flip
    #[arg(long, value_name = "A,B")]
    pub policies: Option<String>,
}

#[derive(Clone, Debug, Args)]
pub(super) struct Reporting {
    /// Also write the result as one HTML page, with charts and a battle to step through
    #[arg(long, value_name = "OUT.html")]
    pub report: Option<PathBuf>,
}

#[derive(Clone, Debug, Args)]
pub(super) struct Sharding {
    /// Do only share I of N, and print it for `hexfray merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = ["policies", "report"])]
    pub shard: Option<Share>,
}

//! Arguments that the studies share.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, value_parser};

use crate::cli::options::{Format, ScenarioFile};
use crate::study::plan::Plan;
use crate::study::shard::Share;
use crate::study::{Batch, Options};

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
    let number = text.parse().ok().filter(|number| (1..=Batch::MAX_BATTLES).contains(number));
    number.ok_or_else(|| format!("give a whole number of at least 1 and at most {}", Batch::MAX_BATTLES))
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
    side: Option<String>,
    /// Measure this instead: Decided("side"), a quantity such as Rounds, or a condition
    #[arg(long)]
    metric: Option<String>,
}

impl Measuring {
    pub(super) fn plan(&self, common: &Common, usual_battles: u64) -> Plan {
        let (side, metric) = (self.side.clone(), self.metric.clone());
        Plan { seed: common.seed, battles: common.battles.unwrap_or(usual_battles), side, metric }
    }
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

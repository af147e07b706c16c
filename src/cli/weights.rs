//! `hexfray weights`.

use clap::Args;

use super::flags::{Common, Measuring, Policies};
use super::run_study::run_study;
use crate::cli::{Failure, Status};
use crate::study::weights::weights;

/// Rank stats by what one point more, and one less, is worth
#[derive(Debug, Args)]
#[command(after_help = "Without -n, it fights 1,000 battles for each step.\n\nExample:
  hexfray weights scenarios/ford.ron --species guard --stat armours.mail.hardness")]
pub(super) struct Arguments {
    /// Weigh the stats of these species [default: all that fight, unless there is a --stat]
    #[arg(long, value_name = "A,B")]
    species: Vec<String>,
    /// Weigh the number at this path
    #[arg(long, value_name = "PATH")]
    stat: Vec<String>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    policies: Policies,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let plan = self.measuring.plan(&self.common, 1_000);
        run_study(&self.common, &self.policies, |runner, blueprint| {
            weights(runner, blueprint, &plan, &self.species, &self.stat)
        })?
        .present()
    }
}

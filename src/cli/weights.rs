//! `hexfray weights`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Measuring, Policies, Reporting, measured, names, precision};
use super::run_study::run_study;
use crate::study::Weights;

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
    /// Fight each step only until its interval reaches at most this far to each side, such as 0.04
    #[arg(long, value_name = "P", conflicts_with = "battles", value_parser = precision)]
    precision: Option<f64>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    report: Reporting,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (page, blueprint) = self.report.open(&self.common)?;
        let weights = Weights::new(&blueprint).species(names(&self.species));
        let weights = self.stat.iter().fold(weights, Weights::stat);
        let weights = self.precision.into_iter().fold(weights, Weights::precision);
        run_study(measured!(weights, self.measuring), &self.common, &self.policies)?.publish(&self.common, page)
    }
}

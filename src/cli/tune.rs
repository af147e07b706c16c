//! `hexfray tune`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Measuring, Policies, Reporting, measured};
use super::run_study::run_study;
use crate::study::Tune;

/// Find the value that gives a target win rate, or any other metric
#[derive(Debug, Args)]
#[command(after_help = "Without -n, it fights 4,000 battles for each value that it tries.\n\nExample:
  hexfray tune scenarios/ford.ron --vary species.wolf.skills.melee=0..10 --side Guards --target 0.6")]
pub(super) struct Arguments {
    /// A path and the numbers that it may take: 0..10, 0.5..2.0 or 10..200:5
    #[arg(long, value_name = "PATH=RANGE")]
    vary: String,
    /// What the metric should come to [default for a rate: 0.5]
    #[arg(long, allow_negative_numbers = true)]
    target: Option<f64>,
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
        let tune = Tune::new(&blueprint).vary_text(self.vary);
        let tune = self.target.into_iter().fold(tune, Tune::target);
        run_study(measured!(tune, self.measuring), &self.common, &self.policies)?.publish(&self.common, page)
    }
}

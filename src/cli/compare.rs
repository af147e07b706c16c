//! `hexfray compare`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Measuring, Policies, Reporting, measured};
use super::gauntlet;
use super::run_study::run_study;
use crate::Fault;
use crate::study::Compare;
use crate::study::gauntlet::is_gauntlet;

/// Measure the difference that a change makes, on the same dice
#[derive(Debug, Args)]
#[command(override_usage = "hexfray compare <FILE> --with <PATH=VALUE>... [OPTIONS]")]
#[command(after_help = "Without -n, it fights 10,000 battles each way.\n\nExample:
  hexfray compare scenarios/ford.ron --with species.guard.skills.melee=5")]
pub(super) struct Arguments {
    /// The change; several make one variant together
    #[arg(long, value_name = "PATH=VALUE", required = true, num_args = 1..)]
    with: Vec<String>,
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
        if is_gauntlet(&self.common.scenario.file) {
            let Self { with, common, measuring, policies, report } = self;
            if measuring.side.is_some() || measuring.metric.is_some() {
                let fault = Fault::new("gauntlets are compared by how often the party comes through");
                return Err(fault.hint("leave out --side and --metric").into());
            }
            return gauntlet::Arguments { with, against: None, common, policies, report }.run();
        }
        let (page, blueprint) = self.report.open(&self.common)?;
        let compare = self.with.iter().fold(Compare::new(&blueprint), Compare::with_text);
        run_study(measured!(compare, self.measuring), &self.common, &self.policies)?.publish(&self.common, page)
    }
}

//! `hexfray audit`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Policies, Reporting, practising_anyway};
use super::run_study::run_study;
use super::session;
use crate::study::Audit;

/// Find how far a scenario's result depends on the AI
#[derive(Debug, Args)]
#[command(
    after_help = "Each side tries other ways to play, and each species upgrades that it is free not to use.\n\nExample:
  hexfray audit scenarios/ford.ron"
)]
#[command(mut_arg("battles", |battles| battles.help("How many battles to fight for each figure [default: 2000]")))]
#[command(mut_arg("practice", |flag| flag.help("Audit the scenario after practice, which each upgrade has too")))]
#[command(mut_args(practising_anyway))]
pub(super) struct Arguments {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    report: Reporting,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (page, blueprint) = self.report.open(&self.common)?;
        let findings = run_study(Audit::new(&blueprint), &self.common, &self.policies);
        if session::is_interrupted() {
            session::tell("Interrupted: half an audit could seem to clear the scenario, so none was printed.");
            return Ok(Status::Interrupted);
        }
        findings?.publish(&self.common, page)
    }
}

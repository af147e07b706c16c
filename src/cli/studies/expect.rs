//! `hexfray test`.

use clap::Args;

use super::conduct::conduct;
use super::flags::{Common, Policies};
use crate::cli::{Failure, Status};
use crate::study::Batch;
use crate::study::expect::{Ruling, audit};

/// Check the balance that a scenario says it expects
#[derive(Debug, Args)]
#[command(
    after_help = "Without -n, it fights 10,000 battles. The exit status is 0 if every expectation passes, 1 if any fails, and otherwise 3.\n\nExample:
  hexfray test scenarios/ford.ron --set 'expect=[(metric: \"Guards\", between: (0.3, 0.9))]'"
)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    policies: Policies,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let battles = self.common.battles.unwrap_or(Batch::DEFAULT_BATTLES);
        let findings = conduct(&self.common, &self.policies, |runner, blueprint| {
            audit(runner, &blueprint.build()?, self.common.seed, battles)
        })?;
        let status = match findings.each().iter().map(|audit| audit.status).max() {
            Some(Ruling::Fail) => Status::Failed,
            Some(Ruling::Undecided) => Status::Undecided,
            _ => Status::Done,
        };
        match findings.present() {
            // A reader that has gone away does not turn a failure into a pass.
            Err(Failure::Io(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(status),
            Ok(Status::Done) => Ok(status),
            other => other,
        }
    }
}

//! `hexfray test`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Policies, Reporting};
use super::run_study::run_study;
use crate::study::{Test, TestStatus};

/// Check the balance that a scenario says it expects
#[derive(Debug, Args)]
#[command(
    after_help = "Without -n, it fights 10,000 battles. The exit status is 0 if every expectation passes, 1 if any fails, and otherwise 3.\n\nExample:
  hexfray test scenarios/ford.ron --set 'expect=[(metric: \"Guards\", between: (0.3, 0.9))]'"
)]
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
        let findings = run_study(Test::new(&blueprint), &self.common, &self.policies)?;
        let worst = findings.results().iter().map(|result| result.status).max();
        with_verdict(findings.publish(&self.common, page), worst)
    }
}

/// The exit status of a result that has been printed, and whose worst expectation came out so.
pub(super) fn with_verdict(printed: Result<Status, Failure>, worst: Option<TestStatus>) -> Result<Status, Failure> {
    let status = match worst {
        Some(TestStatus::Fail) => Status::Failed,
        Some(TestStatus::Undecided) => Status::Undecided,
        _ => Status::Done,
    };
    match printed {
        // A reader that has gone away does not turn a failure into a pass.
        Err(Failure::Io(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(status),
        Ok(Status::Done) => Ok(status),
        other => other,
    }
}

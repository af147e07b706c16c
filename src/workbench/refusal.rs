//! Why a command changed nothing.

use crate::{Fault, Faults, study};

/// What is wrong and what to do, short enough to stand beside a field.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Refusal(pub String);

impl From<Faults> for Refusal {
    fn from(faults: Faults) -> Self {
        const MAX_TOLD: usize = 3;
        let mut lines: Vec<_> = faults.all().iter().map(in_a_line).collect();
        lines.dedup();
        lines.truncate(MAX_TOLD);
        Self(lines.join("\n"))
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self(in_a_line(&fault))
    }
}

impl From<study::Error> for Refusal {
    fn from(error: study::Error) -> Self {
        error.faults().into()
    }
}

fn in_a_line(fault: &Fault) -> String {
    fault.help().map_or_else(|| fault.message().to_owned(), |help| format!("{}; {help}", fault.message()))
}

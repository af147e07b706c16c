//! How a command ends: its exit status, or why it stopped.

use std::io::{self, Write};

use super::hints;
use crate::Faults;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Done = 0,
    /// An expectation or a verification failed.
    Failed = 1,
    /// Some of the input was bad, and the command has said so.
    BadInput = 2,
    Undecided = 3,
    /// Ctrl-C cut it short.
    Interrupted = 130,
}

/// Why a command stopped. Each but a closed pipe has exit status 2.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Input(#[from] Faults),
    /// Says what is wrong, and what to do.
    #[error("{0}")]
    Message(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<crate::Fault> for Failure {
    fn from(fault: crate::Fault) -> Self {
        Self::Input(fault.into())
    }
}

impl From<crate::study::Error> for Failure {
    fn from(error: crate::study::Error) -> Self {
        Self::Input(hints::with_flags(error))
    }
}

impl Failure {
    /// Tells the user, on standard error.
    pub(super) fn report(&self) -> Status {
        let message = match self {
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => return Status::Done,
            Self::Input(faults) => faults.coloured(),
            other => format!(
                "error: {}",
                other.to_string().replace(|letter: char| letter.is_control() && letter != '\n', "?")
            ),
        };
        // With standard error closed too, there is nobody left to tell.
        let _ = writeln!(anstream::stderr(), "{message}");
        Status::BadInput
    }
}

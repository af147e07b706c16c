//! Why a study could not be run.

use std::fmt;

use crate::{Fault, Faults};

/// Why a study could not be run. It displays as what is wrong, and what to do about it.
///
/// A message never names a flag of the program. A mistake whose remedy depends on how the study was called has a
/// variant of its own, so that a front end can give advice in its own terms. All others are [`Self::Input`].
#[derive(Clone)]
#[non_exhaustive]
pub enum Error {
    /// The scenario, or a value that was given for it, is wrong.
    Input(Faults),
    /// A study was to be repeated under fewer than two policies.
    TooFewPolicies,
}

impl Error {
    /// What is wrong, as messages with their places and hints.
    pub fn faults(&self) -> Faults {
        let fault = match self {
            Self::Input(faults) => return faults.clone(),
            Self::TooFewPolicies => {
                Fault::new("a study across policies needs two or more, such as Brute and Tactician")
                    .hint("for one, set `sides.*.policy`")
            }
        };
        fault.into()
    }
}

impl From<Faults> for Error {
    fn from(faults: Faults) -> Self {
        Self::Input(faults)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Input(fault.into())
    }
}

impl From<Error> for Faults {
    fn from(error: Error) -> Self {
        error.faults()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.faults(), f)
    }
}

// `main` and `unwrap` print with Debug, and the message is what their readers want.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

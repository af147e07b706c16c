//! Why a study could not be run.

use std::fmt;

use crate::battle::Refusal;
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
    /// Of two species on open ground, the attacker cannot reach or see the target.
    #[non_exhaustive]
    OutOfReach {
        /// The attacker's species.
        attacker: String,
        /// What stands in the way.
        refusal: Refusal,
    },
    /// A distance was given for units that stand on the scenario's map.
    DistanceOnMap,
    /// The unit of this name was given no position, and is not on the map when the battle starts.
    NotOnMap(String),
    /// A blast was given a situation, a parry, movement or energy.
    SituationOfBlast,
    /// A duel has a feature, which the text names, that the exact solution does not cover.
    DuelNotExact(String),
    /// The battles do not show that a larger army wins more, so no prices can be fitted.
    NoPriceSignal,
    /// A study was to be repeated under fewer than two policies.
    TooFewPolicies,
}

impl Error {
    /// What is wrong, as messages with their places and hints.
    pub fn faults(&self) -> Faults {
        let fault = match self {
            Self::Input(faults) => return faults.clone(),
            Self::OutOfReach { attacker, refusal } => {
                Fault::new(format!("{attacker} cannot make that attack: {refusal}"))
                    .hint("give a smaller distance, or the attacker more reach or `sight`")
            }
            Self::DistanceOnMap => Fault::new("a distance is for two species on open ground")
                .hint("on the map, give the attacker or the target a position"),
            Self::NotOnMap(name) => {
                Fault::new(format!("{name} is not on the map when the battle starts")).hint("give it a position")
            }
            Self::SituationOfBlast => Fault::new("a blast is aimed at a hex, and takes its situations from the map")
                .hint("leave out the situations, the parry, the hexes moved and the energy"),
            Self::DuelNotExact(reason) => Fault::new(format!("this duel cannot be worked out exactly: {reason}"))
                .hint("estimate it with a batch or a matrix, or take that out of the scenario"),
            Self::NoPriceSignal => Fault::new("the battles do not show that a larger army wins more")
                .hint("fight more battles, and see in a batch that the drafted units decide them"),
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

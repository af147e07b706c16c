//! Why a study could not be run.

use std::fmt;

use crate::battle::Refusal;
use crate::document::{Fault, Faults, Report};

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
    /// Two axes have this path.
    VariedTwice(String),
    /// The target of a rate is not from 0 to 1.
    TargetNotARate,
    /// The metric is a mean, which has no default target, and no finite target was given.
    TargetNeeded,
    /// A stat was to be weighed at this path, where the scenario gives no number.
    NoNumberAt(String),
    /// A matrix's baseline has more values than these paths, which are those of its rows and columns.
    BaselineTooLong(Vec<String>),
    /// A matrix of species was told whose win rate to measure.
    SideWithoutAxes,
    /// A rate was to be measured to this precision, which needs no battles.
    PrecisionTooWide(f64),
    /// The sides cannot start in each other's places, for these reasons.
    SwapDoesNotFit(Faults),
    /// The input of this name is no shard.
    NotAShard(String),
    /// Shards of different studies were to be merged.
    #[non_exhaustive]
    ForeignShard {
        /// The name of the shard that differs.
        name: String,
        /// The name of the first shard.
        first: String,
        /// What differs, in words.
        difference: &'static str,
    },
    /// The work was cancelled, and a part of it would be of no use.
    Cancelled,
    /// An [`Executor`](super::Executor) could not have a job done, for this reason.
    Executor(String),
    /// A study and one of its workers have these two versions of hexfray.
    OtherVersion([String; 2]),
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
            Self::VariedTwice(path) => {
                Fault::new(format!("`{path}` is varied twice")).hint("list all its values at once")
            }
            Self::TargetNotARate => Fault::new("the target of a rate is from 0 to 1").hint("for 60%, give 0.6"),
            Self::TargetNeeded => Fault::new("this metric needs a number as its target").hint("give one, such as 8"),
            Self::NoNumberAt(path) => Fault::new(format!("the scenario gives no number at `{path}`"))
                .hint("set it to the number to start from"),
            Self::BaselineTooLong(paths) => {
                Fault::new(format!("the baseline has more values than {}", paths.join(" and ")))
                    .hint("name a row, or a row and a column")
            }
            Self::SideWithoutAxes => Fault::new("species are judged by their own win rates, and not by a side's")
                .hint("name no side, or vary a path"),
            Self::PrecisionTooWide(precision) => {
                Fault::new(format!("every rate is known to within {precision} before any battle"))
                    .hint("a precision of 0.01 is one percentage point")
            }
            Self::SwapDoesNotFit(causes) => {
                return with_causes(Fault::new("a swap needs each side to fit in the next side's places"), causes);
            }
            Self::NotAShard(name) => Fault::new(format!("{name} is not a shard, or not the whole of one"))
                .hint("a shard is the JSON of one share of a sim or a sweep; one to a file"),
            Self::ForeignShard { name, first, difference } => {
                Fault::new(format!("{name} is a foreign shard: its {difference} is not that of {first}"))
                    .hint("every shard must come from the same study, apart from its share")
            }
            Self::Cancelled => Fault::new("the work was cancelled before its end"),
            Self::Executor(reason) => Fault::new(format!("a job failed on the executor: {reason}")),
            Self::OtherVersion([one, other]) => {
                Fault::new(format!("the study and a worker have different versions of hexfray, {one} and {other}"))
                    .hint("install the same version on every machine")
            }
        };
        fault.into()
    }
}

/// A fault, followed by the faults that led to it.
pub(crate) fn with_causes(fault: Fault, causes: &Faults) -> Faults {
    let report = Report::default();
    report.add(fault);
    report.keep::<()>(Err(causes.clone()));
    report.finish(Some(())).err().unwrap_or_else(|| causes.clone())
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

//! Why a record cannot be made, read or played again.

use std::io;

use crate::Faults;

/// The newest format, which is the one written.
pub(super) const FORMAT: u32 = 1;
pub(super) const MAX_BYTES: u64 = 1 << 30;

/// Why a record cannot be made, read or played again.
#[derive(Debug, thiserror::Error)]
#[error("{} {}", if matches!(self, Self::NotRecord) { "the input" } else { "the record" }, self.predicate())]
#[non_exhaustive]
pub enum RecordError {
    /// Reading failed.
    Io(#[from] io::Error),
    /// The input is some other kind of file.
    NotRecord,
    /// The input is larger than 1 GB.
    TooLarge,
    /// The input is neither UTF-8 nor UTF-16.
    Encoding,
    /// The input stops before the record ends.
    CutOff,
    /// The record has this format, which only a newer hexfray reads.
    Newer(u64),
    /// The record contradicts itself, in the way that the text says.
    Damaged(String),
    /// The record's scenario does not load. Its events can still be shown.
    Scenario(Faults),
    /// The battle has ended, so there is nothing to resume.
    Finished,
    /// [`Record::new`](super::Record::new) was given parts that make no record, for the reason that the text gives.
    Incomplete(String),
}

impl RecordError {
    /// The message without its subject, so that a file's name can stand before it.
    pub(crate) fn predicate(&self) -> String {
        match self {
            Self::Io(error) => format!("cannot be read: {error}"),
            Self::NotRecord => "is not a record".to_owned(),
            Self::TooLarge => format!("is larger than the limit of {} MB for a record", MAX_BYTES >> 20),
            Self::Encoding => {
                "is not UTF-8: it is cut off, or was saved in a legacy encoding such as Windows-1252".to_owned()
            }
            Self::CutOff => "is cut off; copy it again, or record the battle anew".to_owned(),
            Self::Newer(format) => {
                format!("has record format {format}, and this hexfray reads up to {FORMAT}; install a newer hexfray")
            }
            Self::Damaged(reason) => format!("is damaged: {reason}"),
            Self::Scenario(faults) => format!("holds a scenario that does not load\n{faults}"),
            Self::Finished => "is of a finished battle, and cannot be resumed".to_owned(),
            Self::Incomplete(reason) => format!("cannot be made: {reason}"),
        }
    }
}

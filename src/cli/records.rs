//! Records as files.

use std::path::Path;

use super::destination::Destination;
use super::exit::Failure;
use super::output_file::{OutputFile, cannot_write};
use crate::record::{Record, RecordError};

pub(super) fn load(file: &Path) -> Result<Record, Failure> {
    Record::load(file).map_err(|why| unreadable(file, &why))
}

/// The error under the file's name, with the command that would help.
pub(super) fn unreadable(file: &Path, why: &RecordError) -> Failure {
    let predicate = match why {
        RecordError::NotRecord => "is not a record; `hexfray run FILE --record OUT` makes one".to_owned(),
        RecordError::Scenario(faults) => {
            format!("holds a scenario that does not load; `hexfray replay` can still show it\n{faults}")
        }
        RecordError::Finished => "is the record of a finished battle; `hexfray replay` shows it".to_owned(),
        other => other.predicate(),
    };
    Failure::Message(format!("{} {predicate}", file.display()))
}

/// Writes a record. An earlier file is replaced only once the new one is complete.
pub(super) fn store(file: &Path, record: &Record) -> Result<(), Failure> {
    check_writable(file)?;
    let mut json = Vec::new();
    record.write(&mut json)?;
    OutputFile::create(file)?.save(json)
}

/// Fails now, and not after a long game, if a record could not be stored.
///
/// Only a record is replaced by a record, so that a mistyped name cannot destroy other work.
pub(super) fn check_writable(file: &Path) -> Result<(), Failure> {
    let destination = Destination::of(file);
    let is_stream = destination.as_ref().is_ok_and(|destination| !matches!(destination, Destination::File(_)));
    let holds_something = file.metadata().is_ok_and(|known| known.is_file() && known.len() > 0);
    if !is_stream && holds_something && !Record::is_labelled(file) {
        return Err(Failure::Message(format!("{} exists and is not a record; give another name", file.display())));
    }
    destination.map_err(|error| cannot_write(file, &error))?;
    // Opening a pipe to try it would end its reader.
    if is_stream { Ok(()) } else { OutputFile::create(file).map(drop) }
}

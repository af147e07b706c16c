//! Records as files.

use std::path::Path;

use super::exit::Failure;
use super::output::AtomicFile;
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
    refuse_other_work(file)?;
    let mut json = Vec::new();
    record.write(&mut json)?;
    AtomicFile::save(file, json)
}

/// Fails now, and not after a long game, if a record could not be stored.
pub(super) fn check_writable(file: &Path) -> Result<(), Failure> {
    refuse_other_work(file)?;
    // Opening a pipe to try it would end its reader.
    if file.exists() && !file.is_file() && !file.is_dir() { Ok(()) } else { AtomicFile::create(file).map(drop) }
}

/// Refuses to replace a file that is not a record, so that a mistyped name cannot destroy a scenario.
fn refuse_other_work(file: &Path) -> Result<(), Failure> {
    let holds_something = file.metadata().is_ok_and(|known| known.is_file() && known.len() > 0);
    if holds_something && !Record::is_labelled(file) {
        return Err(Failure::Message(format!("{} exists and is not a record; give another name", file.display())));
    }
    Ok(())
}

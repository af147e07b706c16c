//! Records as files.

use std::path::Path;

use crate::cli::Failure;
use crate::cli::output::WholeFile;
use crate::record::{Record, Unreadable};

pub(super) fn load(file: &Path) -> Result<Record, Failure> {
    Record::load(file).map_err(|why| unreadable(file, &why))
}

pub(super) fn unreadable(file: &Path, why: &Unreadable) -> Failure {
    Failure::Message(format!("{} {why}", file.display()))
}

/// Leaves any earlier file whole unless the new one is.
pub(super) fn store(file: &Path, record: &Record) -> Result<(), Failure> {
    refuse_other_work(file)?;
    WholeFile::save(file, &record.to_json().map_err(std::io::Error::from)?)
}

/// Fails now, and not after a long game, if a record could not be stored.
pub(super) fn check_writable(file: &Path) -> Result<(), Failure> {
    refuse_other_work(file)?;
    // Opening a pipe to try it would end its reader.
    if file.exists() && !file.is_file() && !file.is_dir() { Ok(()) } else { WholeFile::create(file).map(drop) }
}

/// A slip of the hand must not write over the scenario.
fn refuse_other_work(file: &Path) -> Result<(), Failure> {
    let holds_something = file.metadata().is_ok_and(|known| known.is_file() && known.len() > 0);
    if holds_something && !Record::is_labelled(file) {
        return Err(Failure::Message(format!("{} exists and is not a record; give another name", file.display())));
    }
    Ok(())
}

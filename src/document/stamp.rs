//! Telling whether a file has been written, without reading it.

use std::path::PathBuf;
use std::time::SystemTime;

/// When a file was last written, and its size; none if it is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    pub(crate) fn of_each(files: &[PathBuf]) -> Vec<Self> {
        let stamp = |file: &PathBuf| Self(file.metadata().and_then(|known| Ok((known.modified()?, known.len()))).ok());
        files.iter().map(stamp).collect()
    }
}

//! Naming what the files hold to no effect, so that it does not vanish without a word.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

/// The notes that [`name_skipped`] has printed. A command may load its scenario more than once.
static NAMED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Lists, on standard error, what the files hold to no effect.
pub(super) fn name_unused(notes: &[String]) -> io::Result<()> {
    notes.iter().try_for_each(|note| writeln!(anstream::stderr(), "not used: {note}"))
}

/// Lists what loading passed over, each thing once. A closed standard error does not stop the command.
pub(super) fn name_skipped(mut notes: Vec<String>) {
    let mut named = NAMED.lock().unwrap_or_else(PoisonError::into_inner);
    notes.retain(|note| named.insert(note.clone()));
    let _ = name_unused(&notes);
}

/// Has [`name_skipped`] list everything again, for a command that starts afresh.
pub(super) fn forget_named() {
    NAMED.lock().unwrap_or_else(PoisonError::into_inner).clear();
}

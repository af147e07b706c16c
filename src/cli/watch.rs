//! `--watch`: a command, again each time that one of its files is saved.

use std::io::{ErrorKind, IsTerminal};
use std::path::Path;
use std::time::Duration;

use super::exit::{Failure, Status};
use super::session::{catch_interrupts, is_interrupted, tell};
use crate::Blueprint;
use crate::cli::output::print;
use crate::cli::unused::forget_named;
use crate::document::Stamp;

const POLL: Duration = Duration::from_millis(150);

/// Goes on until Ctrl-C. A fault in the files is shown, and waits for the next save too.
pub(super) fn repeat(file: &Path, command: impl Fn() -> Result<Status, Failure>) -> Result<Status, Failure> {
    catch_interrupts();
    loop {
        // Taken before the run, so that a save during it is not missed.
        let files = Blueprint::files(file);
        let before = Stamp::of_each(&files);
        if std::io::stdout().is_terminal() {
            print("\x1b[H\x1b[2J")?;
        }
        forget_named();
        match command() {
            Err(Failure::Io(error)) if error.kind() == ErrorKind::BrokenPipe => return Err(error.into()),
            Err(failure) => drop(failure.report()),
            Ok(Status::Interrupted) => return Ok(Status::Interrupted),
            Ok(_) => {}
        }
        tell("Watching for changes. Ctrl-C stops.");
        let mut last = before.clone();
        loop {
            std::thread::sleep(POLL);
            let now = Stamp::of_each(&files);
            if is_interrupted() {
                return Ok(Status::Done);
            }
            // An editor may save in several steps, so the files must have come to rest.
            if now != before && now == last {
                break;
            }
            last = now;
        }
    }
}

//! What goes on around a study: the progress bar, Ctrl-C, and printing the result.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::sync::{LazyLock, Mutex, Once, OnceLock, PoisonError};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::exit::{Failure, Status};
use super::flags::Common;
use super::options::Format;
use super::output::{print, print_json};
use crate::render::text::ToText;
use crate::study::{CancelToken, HasOptions, Options, Progress, Report};

/// What was typed, the program's name first.
pub(super) static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();
static INTERRUPT: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
/// There is a bar from the first battle of some work to the end of that work.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Whether Ctrl-C has been pressed.
pub(super) fn is_interrupted() -> bool {
    INTERRUPT.is_cancelled()
}

/// From now on, Ctrl-C stops the work and leaves what is done. A second one ends the program.
pub(super) fn catch_interrupts() {
    static ONCE: Once = Once::new();
    let stop = || {
        if is_interrupted() {
            std::process::exit(Status::Interrupted as i32);
        }
        INTERRUPT.cancel();
    };
    // Without a handler, Ctrl-C simply ends the program.
    ONCE.call_once(|| drop(ctrlc::set_handler(stop)));
}

/// Gives a study the common flags, Ctrl-C and, on a terminal, a progress bar, and has `job` run it.
pub(super) fn run<S: HasOptions, T>(mut study: S, common: &Common, job: impl FnOnce(S) -> T) -> T {
    catch_interrupts();
    let options = study.options_mut();
    common.apply(options);
    options.cancel = INTERRUPT.clone();
    follow(options);
    with_progress_bar(|| job(study))
}

/// Shows a study's progress, if standard error is a terminal.
pub(super) fn follow(options: &mut Options) {
    if std::io::stderr().is_terminal() {
        options.set_progress(show_progress);
    }
}

/// Does work during which a study that [`run`] has set up may fight battles.
pub(super) fn with_progress_bar<T>(job: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = job();
    if let Some(bar) = BAR.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
        tell(&format!("Took {:.2} s.", start.elapsed().as_secs_f64()));
    }
    result
}

fn show_progress(progress: Progress) {
    let new_bar = || {
        let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left{wide_msg}");
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
    };
    let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    let bar = bar.get_or_insert_with(new_bar);
    bar.set_length(progress.expected);
    bar.set_position(progress.done);
}

/// Shows a few words beside the progress bar, if there is one.
pub(super) fn show_beside_bar(words: &str) {
    BAR.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(|bar| bar.set_message(format!(". {words}")));
}

/// Says something on standard error, if anyone is listening.
pub(super) fn tell(message: &str) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// Prints a study's result.
pub(super) fn present(report: &Report<impl ToText + Serialize>, format: Format) -> Result<Status, Failure> {
    match format {
        Format::Text => print(&report.to_coloured_text())?,
        Format::Json => print_json(report)?,
        Format::Csv => print(&report.to_csv())?,
    }
    Ok(if is_interrupted() { Status::Interrupted } else { Status::Done })
}

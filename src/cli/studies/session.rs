//! What goes on around a study: threads, the progress bar, Ctrl-C, and printing the result.

use std::io::{IsTerminal, Write};
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError, Weak, mpsc};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::cli::options::Format;
use crate::cli::output::{print, print_json};
use crate::cli::{Failure, Status};
use crate::render::text::csv_line;
use crate::render::text::studies::Account;
use crate::study::{Monitor, Runner};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WORKING: Mutex<Weak<Monitor>> = Mutex::new(Weak::new());

/// Whether Ctrl-C has been pressed.
pub(in crate::cli) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// From now on, Ctrl-C stops the work and leaves what is done. A second one ends the program.
pub(super) fn catch_interrupts() {
    static ONCE: Once = Once::new();
    let stop = || {
        if INTERRUPTED.swap(true, Ordering::SeqCst) {
            std::process::exit(Status::Interrupted as i32);
        }
        WORKING.lock().unwrap_or_else(PoisonError::into_inner).upgrade().inspect(|monitor| monitor.stop());
    };
    // Without a handler, Ctrl-C simply ends the program.
    ONCE.call_once(|| drop(ctrlc::set_handler(stop)));
}

/// Does long work, with a progress bar if standard error is a terminal.
pub(in crate::cli) fn work<T>(threads: Option<NonZero<usize>>, job: impl FnOnce(&Runner) -> T) -> T {
    let runner = Runner::new(threads, Arc::default());
    *WORKING.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&runner.monitor);
    catch_interrupts();
    if is_interrupted() {
        runner.monitor.stop();
    }
    if !std::io::stderr().is_terminal() {
        return job(&runner);
    }
    let (monitor, (working, finished)) = (&runner.monitor, mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || show_progress(monitor, &finished));
        let result = job(&runner);
        drop(working);
        result
    })
}

fn show_progress(monitor: &Monitor, finished: &mpsc::Receiver<()>) {
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let (bar, start) = (ProgressBar::no_length().with_style(style), Instant::now());
    while finished.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout) {
        let (done, expected) = monitor.progress();
        bar.set_length(expected);
        bar.set_position(done);
    }
    bar.finish_and_clear();
    if monitor.progress().0 > 0 {
        tell(&format!("Took {:.2} s.", start.elapsed().as_secs_f64()));
    }
}

/// Says something on standard error, if anyone is listening.
pub(super) fn tell(message: &str) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    format: u32,
    version: &'a str,
    partial: bool,
    #[serde(flatten)]
    result: &'a T,
}

/// Prints a result, marked as partial if Ctrl-C cut it short.
pub(in crate::cli) fn present(result: &(impl Account + Serialize), format: Format) -> Result<Status, Failure> {
    present_from(env!("CARGO_PKG_VERSION"), result, format)
}

/// As [`present`], for a result that this `version` of the program came to.
pub(super) fn present_from(
    version: &str,
    result: &(impl Account + Serialize),
    format: Format,
) -> Result<Status, Failure> {
    let partial = is_interrupted();
    match format {
        Format::Text => {
            const MARK: &str =
                "PARTIAL: interrupted. These are the results so far, from fewer battles than were asked for.\n\n";
            let mark = if partial { MARK } else { "" };
            print(&format!("{mark}{}\nIntervals are 95%. hexfray {version}\n", result.text()))?;
        }
        Format::Json => print_json(&Envelope { format: 1, version, partial, result })?,
        Format::Csv => {
            let marks = std::iter::once("partial").chain(std::iter::repeat("true"));
            let line = |(row, mark): (&Vec<String>, _)| {
                csv_line(row.iter().map(String::as_str).chain(partial.then_some(mark)))
            };
            print(&result.sheet().iter().zip(marks).map(line).collect::<String>())?;
        }
    }
    Ok(if partial { Status::Interrupted } else { Status::Done })
}

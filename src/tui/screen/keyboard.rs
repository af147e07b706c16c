//! Keys and resizes from the terminal, until a signal asks the program to end.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event};

const SIGNAL_LATENCY: Duration = Duration::from_millis(200);
static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);

/// Reads on a thread of its own, since crossterm never returns from a terminal that has been closed. It
/// reads only when asked, so that it takes nothing that is typed after the screen is left.
pub(super) struct Keyboard {
    requests: Sender<()>,
    events: Receiver<io::Result<Event>>,
}

impl Keyboard {
    pub(super) fn new() -> io::Result<Self> {
        ctrlc::set_handler(|| IS_SIGNALLED.store(true, Ordering::Relaxed)).map_err(io::Error::other)?;
        let ((requests, asked), (answers, events)) = (channel(), channel());
        std::thread::Builder::new()
            .spawn(move || while asked.recv().is_ok() && answers.send(event::read()).is_ok() {})?;
        Ok(Self { requests, events })
    }

    /// The next key or resize; None once a signal has come.
    pub(super) fn next(&self) -> io::Result<Option<Event>> {
        self.requests.send(()).map_err(io::Error::other)?;
        while !IS_SIGNALLED.load(Ordering::Relaxed) {
            match self.events.recv_timeout(SIGNAL_LATENCY) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => return answer.map_err(io::Error::other)?.map(Some),
            }
        }
        Ok(None)
    }
}

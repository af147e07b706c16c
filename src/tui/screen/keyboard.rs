//! Keys and resizes from the terminal, until a signal asks the program to end.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

const SIGNAL_LATENCY: Duration = Duration::from_millis(200);
static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);
/// Whether a Ctrl-C has been read that the screen has yet to take.
static HAS_INTERRUPT: AtomicBool = AtomicBool::new(false);

/// Whether long work should end, so that the screen can take a Ctrl-C or a signal.
pub(super) fn is_interrupted() -> bool {
    IS_SIGNALLED.load(Ordering::Relaxed) || HAS_INTERRUPT.load(Ordering::Relaxed)
}

pub(super) fn is_ctrl_c(event: &Event) -> bool {
    matches!(event, Event::Key(key) if key.kind != KeyEventKind::Release
        && key.code == KeyCode::Char('c')
        && key.modifiers.contains(KeyModifiers::CONTROL))
}

/// Reads on a thread of its own, since crossterm never returns from a terminal that has been closed. It
/// reads only when asked or while the screen is busy, so that it takes nothing that is typed after the screen is left.
pub(super) struct Keyboard {
    requests: Sender<()>,
    events: Receiver<io::Result<Event>>,
}

impl Keyboard {
    pub(super) fn new() -> io::Result<Self> {
        ctrlc::set_handler(|| IS_SIGNALLED.store(true, Ordering::Relaxed)).map_err(io::Error::other)?;
        let ((requests, asked), (answers, events)) = (channel(), channel());
        std::thread::Builder::new().spawn(move || read_events(&asked, &answers))?;
        Ok(Self { requests, events })
    }

    /// The next key or resize; None once a signal has come.
    pub(super) fn next(&self) -> io::Result<Option<Event>> {
        self.requests.send(()).map_err(io::Error::other)?;
        while !IS_SIGNALLED.load(Ordering::Relaxed) {
            match self.events.recv_timeout(SIGNAL_LATENCY) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => {
                    let event = answer.map_err(io::Error::other)??;
                    HAS_INTERRUPT.fetch_and(!is_ctrl_c(&event), Ordering::Relaxed);
                    return Ok(Some(event));
                }
            }
        }
        Ok(None)
    }
}

fn read_events(asked: &Receiver<()>, answers: &Sender<io::Result<Event>>) {
    let mut read_ahead = 0_usize;
    loop {
        match asked.recv_timeout(SIGNAL_LATENCY) {
            Ok(()) if read_ahead > 0 => {
                read_ahead -= 1;
                continue;
            }
            Ok(()) => {}
            Err(RecvTimeoutError::Timeout) => read_ahead += 1,
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let event = event::read();
        HAS_INTERRUPT.fetch_or(event.as_ref().is_ok_and(is_ctrl_c), Ordering::Relaxed);
        if answers.send(event).is_err() {
            return;
        }
    }
}

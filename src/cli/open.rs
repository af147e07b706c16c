//! `hexfray open`.

use std::net::TcpListener;
use std::num::NonZero;
use std::sync::{Arc, Mutex, PoisonError};

use clap::{Args, value_parser};

use super::exit::{Failure, Status};
use super::options::ScenarioFile;
use super::output::print;
use super::output_file::OutputFile;
use super::session::tell;
use super::unused::name_skipped;
use crate::render::text::shell_word;
use crate::study::{Batch, Options};
use crate::workbench::{self, Address, Session};

/// Change a scenario in the browser, and see the odds move
#[derive(Debug, Args)]
#[command(
    after_help = "A value given with --set starts as an unsaved change.\n\nExample:\n  hexfray open scenarios/ford.ron"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    scenario: ScenarioFile,
    /// The port of the loopback address; 0 takes any free port
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
    /// How many battles to fight after each change
    #[arg(short = 'n', long, value_name = "N", default_value_t = Batch::DEFAULT_BATTLES, value_parser = super::flags::battles)]
    battles: u64,
    /// Which dice to use
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let listener = TcpListener::bind((Address::HOST, self.port)).map_err(|error| {
            Failure::Message(format!("cannot listen on port {}: {error}; --port 0 takes any free port", self.port))
        })?;
        let address = Address::new(listener.local_addr()?.port())?;
        let mut options = Options::new(self.battles);
        (options.seed, options.threads) = (self.seed, self.threads.and_then(|threads| NonZero::new(threads.into())));
        let session = Session::open(&self.scenario.file, &self.scenario.settings, options, OutputFile::rewrite)?;
        name_skipped(session.skipped());
        let session = Arc::new(Mutex::new(session));
        stop_on_interrupt(Arc::clone(&session));

        print(&format!("{address}\n"))?;
        tell(
            "The workbench is at that address. Keep it to yourself: it can write this scenario's files. Ctrl-C stops.",
        );
        if !self.no_browser
            && let Err(error) = open::that_detached(address.to_string())
        {
            tell(&format!("No browser could be started ({error}), so paste the address into one."));
        }
        workbench::serve(listener, &address, session)?;
        Ok(Status::Done)
    }
}

/// Has Ctrl-C wait for a save that is under way, and name the changes that would otherwise be lost.
fn stop_on_interrupt(session: Arc<Mutex<Session>>) {
    let stop = move || {
        let session = session.lock().unwrap_or_else(PoisonError::into_inner);
        let flags: Vec<_> = session.unsaved().iter().map(|own| format!("--set {}", shell_word(own))).collect();
        if !flags.is_empty() {
            tell(&format!("These changes were not saved: {}", flags.join(" ")));
        }
        std::process::exit(Status::Done as i32);
    };
    // Without a handler, Ctrl-C simply ends the program.
    drop(ctrlc::set_handler(stop));
}

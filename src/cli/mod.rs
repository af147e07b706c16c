//! The program's arguments, printing and exit statuses.

mod compare;
mod expect;
mod flags;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod game;
mod hints;
mod matrix;
mod merge;
mod options;
mod output;
mod run_study;
mod session;
mod sim;
mod sweep;
mod tools;
mod trials;
mod tune;
mod watch;
mod weights;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::Faults;

/// A hex-grid tactical battle simulator for balancing games.
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    #[command(flatten)]
    Game(game::Command),
    Sim(sim::Arguments),
    Compare(compare::Arguments),
    Sweep(sweep::Arguments),
    Tune(tune::Arguments),
    Weights(weights::Arguments),
    Matrix(matrix::Arguments),
    Test(expect::Arguments),
    Merge(merge::Arguments),
    #[command(flatten)]
    Trial(trials::Command),
    #[command(flatten)]
    Tools(tools::Command),
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// An expectation or a verification failed.
    Failed = 1,
    /// Some of the input was bad, and the command has said so.
    BadInput = 2,
    Undecided = 3,
    /// Ctrl-C cut it short.
    Interrupted = 130,
}

/// Why a command stopped. Each but a closed pipe has exit status 2.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] Faults),
    /// Says what is wrong, and what to do.
    #[error("{0}")]
    Message(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<crate::study::Error> for Failure {
    fn from(error: crate::study::Error) -> Self {
        Self::Input(hints::with_flags(error))
    }
}

/// Runs the program on this process's arguments.
pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Game(command) => command.run(),
        Command::Sim(arguments) => arguments.run(),
        Command::Compare(arguments) => arguments.run(),
        Command::Sweep(arguments) => arguments.run(),
        Command::Tune(arguments) => arguments.run(),
        Command::Weights(arguments) => arguments.run(),
        Command::Matrix(arguments) => arguments.run(),
        Command::Test(arguments) => arguments.run(),
        Command::Merge(arguments) => arguments.run(),
        Command::Trial(command) => command.run(),
        Command::Tools(command) => command.run(),
    };
    ExitCode::from(result.unwrap_or_else(|failure| failure.report()) as u8)
}

impl Failure {
    /// Tells the user, on standard error.
    fn report(&self) -> Status {
        let message = match self {
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => return Status::Done,
            Self::Input(faults) => faults.coloured(),
            other => format!(
                "error: {}",
                other.to_string().replace(|letter: char| letter.is_control() && letter != '\n', "?")
            ),
        };
        // With standard error closed too, there is nobody left to tell.
        let _ = writeln!(anstream::stderr(), "{message}");
        Status::BadInput
    }
}

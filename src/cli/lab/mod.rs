//! Commands that simulate many battles.

pub(super) mod flags;
pub(super) mod session;
mod sim;
mod watch;

use clap::Subcommand;

use super::{Failure, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    Sim(sim::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Sim(arguments) => arguments.run(),
        }
    }
}

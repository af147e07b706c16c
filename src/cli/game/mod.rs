//! Commands on one scenario file or one battle.

mod check;
mod play;
mod records;
mod replay;
mod run;
mod show;

use clap::Subcommand;

use super::{Failure, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    Check(check::Arguments),
    Run(run::Arguments),
    Play(play::Arguments),
    Replay(replay::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Check(arguments) => arguments.run(),
            Self::Run(arguments) => arguments.run(),
            Self::Play(arguments) => arguments.run(),
            Self::Replay(arguments) => arguments.run(),
        }
    }
}

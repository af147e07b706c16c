//! Commands that weigh species, parties and the engine itself.

use clap::Subcommand;

use super::{Failure, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self) -> Result<Status, Failure> {
        match self {}
    }
}

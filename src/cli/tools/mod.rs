//! Commands beside the battles.

use clap::Subcommand;

use super::{Failure, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self) -> Result<Status, Failure> {
        match self {}
    }
}

//! Commands beside the battles.

mod attack;
mod completions;
pub(super) mod definitions;
mod export;
mod forge;
mod new;
#[cfg(feature = "serve")]
mod serve;

use clap::Subcommand;

use super::{Failure, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    Forge(forge::Arguments),
    Attack(attack::Arguments),
    #[cfg(feature = "serve")]
    Serve(serve::Arguments),
    Export(export::Arguments),
    New(new::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Forge(arguments) => arguments.run(),
            Self::Attack(arguments) => arguments.run(),
            #[cfg(feature = "serve")]
            Self::Serve(arguments) => arguments.run(),
            Self::Export(arguments) => arguments.run(),
            Self::New(arguments) => arguments.run(),
            Self::Completions(arguments) => arguments.run(),
        }
    }
}

//! Commands that simulate many battles.

mod compare;
mod conduct;
mod expect;
pub(super) mod flags;
mod matrix;
mod merge;
pub(super) mod session;
mod sim;
mod sweep;
mod tune;
mod watch;
mod weights;

use clap::Subcommand;

use super::{Failure, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    Sim(sim::Arguments),
    Compare(compare::Arguments),
    Sweep(sweep::Arguments),
    Tune(tune::Arguments),
    Weights(weights::Arguments),
    Matrix(matrix::Arguments),
    Test(expect::Arguments),
    Merge(merge::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Sim(arguments) => arguments.run(),
            Self::Compare(arguments) => arguments.run(),
            Self::Sweep(arguments) => arguments.run(),
            Self::Tune(arguments) => arguments.run(),
            Self::Weights(arguments) => arguments.run(),
            Self::Matrix(arguments) => arguments.run(),
            Self::Test(arguments) => arguments.run(),
            Self::Merge(arguments) => arguments.run(),
        }
    }
}

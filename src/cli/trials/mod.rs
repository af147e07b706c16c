//! Commands that weigh species, parties and the engine itself.

mod bench;
mod gauntlet;
mod odds;
mod price;

use std::io;

use clap::Subcommand;

use super::options::Format;
use super::output::{print, print_json};
use super::{Failure, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    Odds(odds::Arguments),
    Gauntlet(gauntlet::Arguments),
    Price(price::Arguments),
    Bench(bench::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Odds(arguments) => arguments.run(),
            Self::Gauntlet(arguments) => arguments.run(),
            Self::Price(arguments) => arguments.run(),
            Self::Bench(arguments) => arguments.run(),
        }
    }
}

/// Prints a result in the form that was asked for.
fn show<T>(
    result: &T,
    format: Format,
    text: fn(&T) -> String,
    json: fn(&T) -> serde_json::Value,
    csv: fn(&T) -> String,
) -> io::Result<()> {
    match format {
        Format::Text => print(&text(result)),
        Format::Json => print_json(&json(result)),
        Format::Csv => print(&csv(result)),
    }
}

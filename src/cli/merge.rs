//! `hexfray merge`.

use std::path::PathBuf;

use clap::Args;

use super::exit::{Failure, Status};
use super::options::Format;
use super::session::present;
use crate::study::{Merged, Shard};

/// Join the shards of a batch or a sweep into the result that one run would give
#[derive(Debug, Args)]
#[command(after_help = "Example:
  hexfray sim scenarios/ford.ron --shard 1/2 > 1.json
  hexfray sim scenarios/ford.ron --shard 2/2 > 2.json
  hexfray merge 1.json 2.json")]
pub(super) struct Arguments {
    /// Every shard, in any order
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        match Shard::merge_files(&self.shards)? {
            Merged::Sim(report) => present(&report, self.format),
            Merged::Sweep(report) => present(&report, self.format),
        }
    }
}

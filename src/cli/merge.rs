//! `hexfray merge`.

use std::path::PathBuf;

use clap::Args;

use super::session::present;
use crate::Faults;
use crate::cli::options::Format;
use crate::cli::{Failure, Status};
use crate::study::Report;
use crate::study::shard::{Counts, Shard};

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
        let whole = Shard::merge(&self.shards[0], &self.shards[1..]).map_err(Faults::from)?;
        match &whole.counts {
            Counts::Sim(counted) => {
                present(&Report::new(counted.summary(), false).of_version(&whole.version), self.format)
            }
            Counts::Sweep(swept) => {
                present(&Report::new(swept.results(), false).of_version(&whole.version), self.format)
            }
        }
    }
}

//! `hexfray merge`.

use std::path::PathBuf;

use clap::Args;

use super::exit::{Failure, Status};
use super::options::Format;
use super::output_file::OutputFile;
use super::run_study::write_units;
use super::session::present;
use crate::Fault;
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
    /// Write a batch's table of units to this file
    #[arg(long, value_name = "OUT.csv")]
    units_csv: Option<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let merged = Shard::merge_files(&self.shards)?;
        match (merged, OutputFile::create_all([("--units-csv", self.units_csv.as_deref())])?) {
            (Merged::Sim(report), [units]) => {
                units.map_or(Ok(()), |file| write_units(file, &report)).and(present(&report, self.format))
            }
            (Merged::Sweep(report), [None]) => present(&report, self.format),
            (Merged::Sweep(_), _) => {
                Err(Fault::new("a sweep has no table of units").hint("leave out --units-csv").into())
            }
        }
    }
}

//! `hexfray bench`.

use clap::{Args, value_parser};

use super::exit::{Failure, Status};
use super::options::{Format, ScenarioFile};
use super::output::print_result;
use crate::study::{Batch, Bench};

/// Measure how fast a scenario runs on one thread, and where its time goes
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray bench scenarios/bench_4v4.ron
  hexfray bench scenarios/ford.ron -n 2000 --format json")]
pub(super) struct Arguments {
    #[command(flatten)]
    scenario: ScenarioFile,
    /// How many battles to time; give it to compare checksums [default: as many as take a second]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..=Batch::MAX_BATTLES))]
    battles: Option<u64>,
    /// Which dice to use
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let bench = Bench::new(&self.scenario.scenario()?).seed(self.seed);
        print_result(&self.battles.into_iter().fold(bench, Bench::battles).run(), self.format)?;
        Ok(Status::Done)
    }
}

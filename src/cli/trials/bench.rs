//! `hexfray bench`.

use clap::{Args, value_parser};

use super::show;
use crate::cli::options::{Format, ScenarioFile};
use crate::cli::{Failure, Status};
use crate::render::text::trials::bench as text;
use crate::study::Batch;
use crate::study::bench::Timing;

/// Measure how fast a scenario runs on one thread, and where its time goes
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray bench scenarios/bench_4v4.ron
  hexfray bench scenarios/ford.ron -n 2000 --format json")]
pub(in crate::cli) struct Arguments {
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
        let timing = Timing::measure(&self.scenario.scenario()?, self.battles, self.seed);
        show(&timing, self.format, text::text, text::json, text::csv)?;
        Ok(Status::Done)
    }
}

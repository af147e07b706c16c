//! Arguments that the studies share.

use std::num::NonZero;

use clap::{Args, value_parser};

use crate::cli::options::{Format, ScenarioFile};
use crate::study::Batch;

#[derive(Clone, Debug, Args)]
pub(in crate::cli) struct Common {
    #[command(flatten)]
    pub scenario: ScenarioFile,
    /// How many battles to fight for each result
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..=Batch::MOST_BATTLES))]
    pub battles: Option<u64>,
    /// Which dice to use
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

impl Common {
    pub(in crate::cli) fn threads(&self) -> Option<NonZero<usize>> {
        self.threads.and_then(|threads| NonZero::new(threads.into()))
    }
}

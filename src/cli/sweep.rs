//! `hexfray sweep`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Measuring, Policies, Reporting, Sharding, measured};
use super::run_study::{print_shard, run_study};
use super::session;
use crate::study::Sweep;

/// Try every combination of some values
#[derive(Debug, Args)]
#[command(after_help = "Without -n, it fights 2,000 battles in each cell. The limit is 20,000 cells.\n\nExample:
  hexfray sweep scenarios/ford.ron --vary sides.Pack.units.1.count=1..5 --vary 'species.guard.weapon=*'")]
pub(super) struct Arguments {
    /// A path and its values: 1..6, 10..50:5, a list such as spear,club, or * for every defined name
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    report: Reporting,
    #[command(flatten)]
    shard: Sharding,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (page, blueprint) = self.report.open(&self.common)?;
        let sweep = measured!(self.vary.iter().fold(Sweep::new(&blueprint), Sweep::vary_text), self.measuring);
        match self.shard.shard {
            Some(share) => print_shard(session::run(sweep, &self.common, |sweep| Ok(sweep.run_shard(share)?))),
            None => run_study(sweep, &self.common, &self.policies)?.publish(&self.common, page),
        }
    }
}

//! `hexfray sweep`.

use clap::Args;

use super::flags::{Common, Measuring, Policies, Reporting, Sharding};
use super::run_study::{print_shard, run_study};
use super::session;
use crate::Blueprint;
use crate::cli::{Failure, Status};
use crate::study::Runner;
use crate::study::shard::{Counts, Shard, Share};
use crate::study::sweep::sweep;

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
        let (plan, page) = (self.measuring.plan(&self.common, 2_000), self.report.open(&self.common)?);
        let battles = self.shard.shard.unwrap_or(Share::WHOLE).of(plan.battles);
        let count =
            |runner: &Runner, blueprint: &Blueprint| sweep(runner, blueprint, &plan, &self.vary, battles.clone());
        let Some(share) = self.shard.shard else {
            return run_study(&self.common, &self.policies, |runner, blueprint| {
                count(runner, blueprint).map(|swept| swept.results())
            })?
            .publish(page);
        };
        let blueprint = self.common.scenario.blueprint()?;
        let counts = Counts::Sweep(session::work(&self.common, |runner| count(runner, &blueprint))?);
        print_shard(&Shard::new(&blueprint.build()?, &[], plan.seed, plan.battles, share, counts))
    }
}

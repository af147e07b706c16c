//! `hexfray league`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Policies, Reporting, names};
use super::run_study::run_study;
use super::session::show_beside_bar;
use crate::study::League;

/// Set every faction against every other, on every set-up and from both sides
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray league war.ron
  hexfray league war.ron --best --factions Legion,Wild")]
#[command(mut_arg("battles", |battles| battles.help("How many battles for each matchup on each set-up [default: 1500]")))]
pub(super) struct Arguments {
    /// Have each faction bring its best armies, in place of random ones
    #[arg(long)]
    best: bool,
    /// The factions that meet [default: all]
    #[arg(long, value_name = "A,B")]
    factions: Vec<String>,
    /// Name only what is clearly more than this far from even, such as 0.05
    #[arg(long, default_value_t = 0.0)]
    margin: f64,
    /// How many battles each search for one best army takes [default: 800]
    #[arg(long, value_name = "N", requires = "best", value_parser = clap::value_parser!(u64).range(1..))]
    search_battles: Option<u64>,
    /// How often, at most, each faction looks for an answer to the other [default: 8]
    #[arg(long, value_name = "N", requires = "best", value_parser = clap::value_parser!(u32).range(1..=50))]
    rounds: Option<u32>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    report: Reporting,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (page, blueprint) = self.report.open(&self.common)?;
        let league = League::new(&blueprint).factions(names(&self.factions)).margin(self.margin);
        let league = league.on_best(|leader| show_beside_bar(&leader.to_string()));
        let league = if self.best { league.best() } else { league };
        let league = self.search_battles.into_iter().fold(league, League::search_battles);
        let league = self.rounds.into_iter().fold(league, League::rounds);
        run_study(league, &self.common, &self.policies)?.publish(&self.common, page)
    }
}

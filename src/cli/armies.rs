//! `hexfray armies`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Policies, Reporting, names};
use super::run_study::run_study;
use super::session::show_beside_bar;
use crate::study::Armies;

/// Find the strongest armies that the budget buys, and what answers them
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray armies scenarios/draft.ron --side West
  hexfray armies war.ron --factions Legion,Wild")]
#[command(mut_arg("battles", |battles| battles.help("How many fresh battles for each figure [default: 600]")))]
pub(super) struct Arguments {
    /// Rank only this side's armies; the other still answers [default: both]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// Have these two factions meet, from both sides, in place of the sides' own drafts
    #[arg(long, value_name = "A,B", value_parser = pair)]
    factions: Option<[String; 2]>,
    /// How many battles each search for one best army takes [default: 2400]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    search_battles: Option<u64>,
    /// How often, at most, each side looks for an answer to the other [default: 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50))]
    rounds: Option<u32>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    report: Reporting,
}

fn pair(text: &str) -> Result<[String; 2], &'static str> {
    names(&[text.to_owned()]).collect::<Vec<_>>().try_into().map_err(|_| "name two factions, such as Legion,Wild")
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (page, blueprint) = self.report.open(&self.common)?;
        let armies = Armies::new(&blueprint).on_best(|leader| show_beside_bar(&leader.to_string()));
        let armies = self.side.iter().fold(armies, Armies::side);
        let armies = self.factions.iter().fold(armies, |armies, [first, second]| armies.factions(first, second));
        let armies = self.search_battles.into_iter().fold(armies, Armies::search_battles);
        let armies = self.rounds.into_iter().fold(armies, Armies::rounds);
        run_study(armies, &self.common, &self.policies)?.publish(&self.common, page)
    }
}

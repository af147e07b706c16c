//! `hexfray price`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Policies, Reporting, names};
use super::run_study::{finish, run_study};
use super::session;
use crate::study::Pricing;

/// Fit each species' cost from battles between drafted armies
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray price scenarios/draft.ron
  hexfray price scenarios/draft.ron --set 'sides.*.policy=Brute' --out prices.ron")]
#[command(mut_arg("battles", |battles| battles.help("How many battles to fit the prices on [default: 6000]")))]
pub(super) struct Arguments {
    #[command(flatten)]
    common: Common,
    /// The factions to price [default: all, if the sides draft from different factions]
    #[arg(long, value_name = "A,B")]
    factions: Vec<String>,
    /// How many battles each search for the best army at the new prices takes; 0 for none [default: a quarter of -n]
    #[arg(long, value_name = "N")]
    search_battles: Option<u64>,
    /// Also write the prices to this file, for a scenario to include
    #[arg(long, value_name = "OUT.ron", conflicts_with = "policies")]
    out: Option<PathBuf>,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    report: Reporting,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let Self { common, factions, search_battles, out, policies, report } = self;
        session::catch_interrupts();
        let (blueprint, [file, page]) = common.scenario.with_outputs([("--out", out.as_deref()), report.output()])?;
        let pricing = Pricing::new(&blueprint).factions(names(&factions));
        let pricing = search_battles.into_iter().fold(pricing, Pricing::search_battles);
        let findings = run_study(pricing, &common, &policies)?;
        let written = file.map_or(Ok(()), |mut file| {
            file.write_all(findings.results()[0].to_ron().as_bytes())?;
            finish(file)
        });
        // The result may have taken long, so a file that cannot be written does not keep it back.
        written.and(findings.publish(&common, page))
    }
}

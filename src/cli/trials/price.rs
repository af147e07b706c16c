//! `hexfray price`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::Common;
use crate::cli::output::WholeFile;
use crate::cli::session;
use crate::cli::{Failure, Status};
use crate::render::text::trials::price::ron;
use crate::study::price::Pricing;

/// Fit each species' cost from battles between drafted armies
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray price scenarios/draft.ron
  hexfray price scenarios/draft.ron --set 'sides.*.policy=Brute' --out prices.ron")]
#[command(mut_arg("battles", |battles| battles.help("How many battles to fit the prices on [default: 6000]")))]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    common: Common,
    /// Also write the prices to this file, for a scenario to include
    #[arg(long, value_name = "OUT.ron")]
    out: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let Self { common, out } = self;
        let (blueprint, battles) = (common.scenario.blueprint()?, common.battles.unwrap_or(Pricing::DEFAULT_BATTLES));
        if battles > Pricing::MAX_BATTLES {
            return Err(Failure::Message(format!("prices are fitted on at most {} battles", Pricing::MAX_BATTLES)));
        }
        let scenario = common.scenario.file.canonicalize().ok();
        if out.as_ref().is_some_and(|out| scenario.is_some() && out.canonicalize().ok() == scenario) {
            return Err(Failure::Message("--out would replace the scenario; name another file".to_owned()));
        }
        let file = out.as_deref().map(WholeFile::create).transpose()?;
        let pricing = session::work(&common, |runner| Pricing::fit(&blueprint, battles, common.seed, runner))?;
        if let Some(mut file) = file.filter(|_| pricing.battles == battles) {
            file.write_all(ron(&pricing).as_bytes())?;
            file.finish()?;
        }
        session::present(&crate::study::Report::new(pricing, session::is_interrupted()), common.format)
    }
}

//! `hexfray price`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::Common;
use super::output::AtomicFile;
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
    /// Also write the prices to this file, for a scenario to include
    #[arg(long, value_name = "OUT.ron")]
    out: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let Self { common, out } = self;
        let pricing = Pricing::new(&common.scenario.blueprint()?);
        let scenario = common.scenario.file.canonicalize().ok();
        if out.as_ref().is_some_and(|out| scenario.is_some() && out.canonicalize().ok() == scenario) {
            return Err(Failure::Message("--out would replace the scenario; name another file".to_owned()));
        }
        let file = out.as_deref().map(AtomicFile::create).transpose()?;
        let report = session::run(pricing, &common, |pricing| pricing.run())?;
        if let Some(mut file) = file.filter(|_| report.battles == common.battles.unwrap_or(Pricing::DEFAULT_BATTLES)) {
            file.write_all(report.to_ron().as_bytes())?;
            file.finish()?;
        }
        session::present(&report, common.format)
    }
}

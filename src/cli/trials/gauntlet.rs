//! `hexfray gauntlet`.

use clap::Args;

use crate::cli::flags::Common;
use crate::cli::session;
use crate::cli::{Failure, Status};
use crate::study::gauntlet::Gauntlet;

/// Take one party through battles, scenes and days, and show where it falls
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray gauntlet scenarios/gauntlets/barrow.ron
  hexfray gauntlet scenarios/gauntlets/barrow.ron -n 500 --set species.knight.hero_points=2")]
#[command(mut_arg("file", |file| file.help("The gauntlet, a RON file")))]
#[command(mut_arg("settings", |set| set.help("Override a value in every battle, such as species.wolf.skills.melee=5")))]
#[command(mut_arg("battles", |runs| runs.help("How many times to run the gauntlet [default: 2000]")))]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    common: Common,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let Self { common } = self;
        let gauntlet = Gauntlet::load(&common.scenario.file, &common.scenario.settings)?;
        let runs = common.battles.unwrap_or(Gauntlet::DEFAULT_RUNS);
        let passage = session::work(&common, |runner| gauntlet.run(runs, common.seed, runner)).map_err(|battle| {
            Failure::Message(format!("the party cannot be carried into {battle}; give it more room to start in"))
        })?;
        session::present(&crate::study::Report::new(passage, session::is_interrupted()), common.format)
    }
}

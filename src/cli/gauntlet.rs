//! `hexfray gauntlet`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::Common;
use super::session;
use super::unused::name_skipped;
use crate::check::definitions::SETTING_ORIGIN;
use crate::study::Gauntlet;

/// Take one party through battles, scenes and days, and show where it falls
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray gauntlet scenarios/gauntlets/barrow.ron
  hexfray gauntlet scenarios/gauntlets/barrow.ron -n 500 --set species.knight.hero_points=2")]
#[command(mut_arg("file", |file| file.help("The gauntlet, a RON file")))]
#[command(mut_arg("settings", |set| set.help("Override a value in every battle, such as species.wolf.skills.melee=5")))]
#[command(mut_arg("battles", |runs| runs.help("How many times to run the gauntlet [default: 2000]")))]
pub(super) struct Arguments {
    #[command(flatten)]
    common: Common,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let Self { common } = self;
        let gauntlet = Gauntlet::load_from(&common.scenario.file, SETTING_ORIGIN, &common.scenario.settings)?;
        name_skipped(gauntlet.skipped());
        session::present(&session::run(gauntlet, &common, |gauntlet| gauntlet.run())?, common.format)
    }
}

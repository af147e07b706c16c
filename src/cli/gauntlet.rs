//! `hexfray gauntlet`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Policies, Reporting};
use super::options::ScenarioFile;
use super::output_file::OutputFile;
use super::run_study::run_study;
use super::session;
use super::unused::name_skipped;
use crate::Faults;
use crate::check::definitions::SETTING_ORIGIN;
use crate::study::{Gauntlet, HasOptions};

/// Take one party through battles, scenes and days, and show where it falls
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray gauntlet scenarios/gauntlets/barrow.ron
  hexfray gauntlet scenarios/gauntlets/barrow.ron -n 500 --set species.knight.hero_points=2
  hexfray gauntlet scenarios/gauntlets/barrow.ron --with species.knight.hero_points=2")]
#[command(mut_arg("file", |file| file.help("The gauntlet, a RON file")))]
#[command(mut_arg("settings", |set| set.help("Override a value in every battle, such as species.wolf.skills.melee=5")))]
#[command(mut_arg("battles", |runs| runs.help("How many times to run the gauntlet [default: 2000]")))]
pub(super) struct Arguments {
    /// Compare it, on the same dice, with a variant that has these changes
    #[arg(long, value_name = "PATH=VALUE", num_args = 1..)]
    pub with: Vec<String>,
    /// Compare it, on the same dice, with this other gauntlet
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub policies: Policies,
    #[command(flatten)]
    pub report: Reporting,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let Self { with, against, common, policies, report } = self;
        session::catch_interrupts();
        let mut gauntlet = load(&common.scenario.file, &common.scenario)?;
        common.apply(gauntlet.options_mut());
        let variant = match against {
            Some(file) => Some(load(&file, &common.scenario)?.with(&with)?),
            None => (!with.is_empty()).then(|| gauntlet.with(&with)).transpose()?,
        };
        let [page] = OutputFile::create_all([report.output()])?;
        match variant {
            None => run_study(gauntlet, &common, &policies)?.publish(&common, page),
            Some(variant) => run_study(gauntlet.against(variant), &common, &policies)?.publish(&common, page),
        }
    }
}

/// The gauntlet in `file`, with the overrides of the command.
pub(super) fn load(file: &Path, command: &ScenarioFile) -> Result<Gauntlet, Faults> {
    Gauntlet::load_from(file, SETTING_ORIGIN, &command.settings).inspect(|gauntlet| name_skipped(gauntlet.skipped()))
}

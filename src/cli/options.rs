//! Arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::exit::Failure;
use super::output_file::OutputFile;
use super::unused::name_skipped;
use crate::check::load_blueprint;
use crate::{Blueprint, Faults, Scenario};

/// A scenario file, and overrides of it.
#[derive(Clone, Debug, Args)]
pub(super) struct ScenarioFile {
    /// The scenario, a RON file
    pub file: PathBuf,
    /// Override a value, such as species.wolf.skills.melee=5
    #[arg(long = "set", value_name = "PATH=VALUE")]
    pub settings: Vec<String>,
}

impl ScenarioFile {
    /// Also names, on standard error, what its files hold that is skipped.
    pub(super) fn blueprint(&self) -> Result<Blueprint, Faults> {
        load_blueprint(&self.file, &self.settings).inspect(|blueprint| name_skipped(blueprint.skipped()))
    }

    pub(super) fn scenario(&self) -> Result<Scenario, Faults> {
        self.blueprint()?.build()
    }

    /// The blueprint, and a file for each output that was asked for, after its flag. A bad path is refused before any work.
    pub(super) fn with_outputs<const N: usize>(
        &self,
        outputs: [(&str, Option<&Path>); N],
    ) -> Result<(Blueprint, [Option<OutputFile>; N]), Failure> {
        let blueprint = self.blueprint()?;
        if outputs.iter().any(|(_, path)| path.is_some()) {
            // Maps are read late. This reads them now, as written and as overridden, so that they count as inputs.
            drop((Blueprint::files(&self.file), blueprint.files_read()));
        }
        Ok((blueprint, OutputFile::create_all(outputs)?))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

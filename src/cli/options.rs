//! Arguments that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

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
    pub(super) fn blueprint(&self) -> Result<Blueprint, Faults> {
        load_blueprint(&self.file, &self.settings)
    }

    pub(super) fn scenario(&self) -> Result<Scenario, Faults> {
        self.blueprint()?.build()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

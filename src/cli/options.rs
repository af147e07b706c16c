//! Arguments that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::record::Record;
use crate::study::gauntlet::Gauntlet;
use crate::{Blueprint, Fault, Faults, Scenario};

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
        if Record::is_labelled(&self.file) {
            let fault = Fault::new(format!("{} is a record, not a scenario", self.file.display()));
            return Err(fault.hint("`hexfray replay` shows a record, and `hexfray play` goes on with a save").into());
        }
        if Gauntlet::is_at(&self.file) {
            let fault = Fault::new(format!("{} is a gauntlet, not a scenario", self.file.display()));
            return Err(fault.hint("`hexfray gauntlet` runs it").into());
        }
        let mut blueprint = Blueprint::load(&self.file)?;
        for setting in &self.settings {
            blueprint.set(setting)?;
        }
        Ok(blueprint)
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

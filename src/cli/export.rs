//! `hexfray export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::exit::{Failure, Status};
use super::output::print;
use super::output_file::OutputFile;
use super::unused::name_skipped;
use crate::check::definitions;
use crate::render::text::export;

/// Write species or weapons as CSV, for a spreadsheet
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray export species scenarios/ford.ron --output species.csv")]
pub(super) struct Arguments {
    /// Which definitions to write
    #[arg(value_enum)]
    section: Section,
    /// Scenarios, or files that one could include; a later one wins
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Override a value, such as species.wolf.skills.melee=5
    #[arg(long = "set", value_name = "PATH=VALUE")]
    settings: Vec<String>,
    /// Write this file, with the byte-order mark that spreadsheets need to read it as UTF-8
    #[arg(long, value_name = "OUT.csv")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Section {
    Species,
    Weapons,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (key, heading) = match self.section {
            Section::Species => ("species", "species"),
            Section::Weapons => ("weapons", "weapon"),
        };
        let (tree, scenario) = definitions::load(&self.files, &self.settings)?;
        name_skipped(scenario.skipped());
        let text = export::csv(heading, &definitions::own_entries(&tree, key)?);
        match self.output {
            Some(path) => OutputFile::create(&path)?.save(format!("\u{feff}{text}"))?,
            None => print(&text)?,
        }
        Ok(Status::Done)
    }
}

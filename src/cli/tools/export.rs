//! `hexfray export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::definitions;
use crate::cli::output::{WholeFile, print};
use crate::cli::{Failure, Status};
use crate::document::{Entry, Value};
use crate::render::text::tools::export;

/// Write species or weapons as CSV, for a spreadsheet
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray export species scenarios/ford.ron --output species.csv")]
pub(in crate::cli) struct Arguments {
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
        let (tree, _) = definitions::load(&self.files, &self.settings)?;
        let (defaults, _) = definitions::load(&[], &[])?;
        let (key, heading) = match self.section {
            Section::Species => ("species", "species"),
            Section::Weapons => ("weapons", "weapon"),
        };
        let is_own = |entry: &&Entry| {
            let default = defaults.get(key).and_then(|section| section.get(&entry.key));
            !matches!(entry.node.value, Value::None)
                && default.is_none_or(|default| default.to_string() != entry.node.to_string())
        };
        let own: Vec<_> = tree.get(key).into_iter().flat_map(|section| section.entries()).filter(is_own).collect();
        let text = export::csv(heading, &own);
        match self.output {
            Some(path) => WholeFile::save(&path, &format!("\u{feff}{text}"))?,
            None => print(&text)?,
        }
        Ok(Status::Done)
    }
}

//! `hexfray forge`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::exit::{Failure, Status};
use super::output::{print, print_json};
use super::unused::{name_skipped, name_unused};
use crate::check::definitions;
use crate::forge::hungarian;
use crate::render::text::forge as text;

/// Add up weapons from their parts
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray forge
  hexfray forge --weapon halberd --explain --set weapons.halberd.parts.length=7
  hexfray forge konstansok.yaml extrak.yaml fegyverek.yaml --format json-hu")]
pub(super) struct Arguments {
    /// Scenarios, or files of weapons, constants and traits (RON, YAML, JSON or CSV); a later one wins
    #[arg(default_value = "@forge")]
    files: Vec<PathBuf>,
    /// Show only this weapon; may be repeated
    #[arg(long = "weapon", value_name = "NAME")]
    weapons: Vec<String>,
    /// Show each sum term by term, in text or JSON
    #[arg(long)]
    explain: bool,
    /// Override a value, such as forge.tables.length.3.attack=4
    #[arg(long = "set", value_name = "PATH=VALUE")]
    settings: Vec<String>,
    /// How to print the weapons
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Markdown,
    Csv,
    Json,
    /// The JSON of the Szilánk generator, with Hungarian keys
    JsonHu,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        if self.explain && !matches!(self.format, Format::Text | Format::Json) {
            return Err(Failure::Message("--explain needs --format text or json".to_owned()));
        }
        let (catalogue, scenario) = definitions::forge(&self.files, &self.settings, &self.weapons)?;
        name_skipped(scenario.skipped());
        let weapons = &catalogue.weapons;
        match self.format {
            Format::Text if self.explain => print(&text::explanation(weapons, &scenario)),
            Format::Text => print(&text::table(weapons)),
            Format::Markdown => print(&text::markdown(weapons)),
            Format::Csv => print(&text::csv(weapons)),
            Format::Json => print_json(&text::json(weapons, &catalogue.unused, self.explain)),
            Format::JsonHu => print_json(&hungarian::export(&catalogue)),
        }?;
        name_unused(&catalogue.unused)?;
        Ok(Status::Done)
    }
}

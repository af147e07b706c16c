//! `hexfray forge`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::definitions;
use crate::cli::output::{print, print_json};
use crate::cli::{Failure, Status};
use crate::document::{Fault, Faults, Report, suggestion};
use crate::forge::{self, Forged, hungarian};
use crate::render::text::tools::forge as text;

/// Add up weapons from their parts
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray forge
  hexfray forge --weapon halberd --explain --set weapons.halberd.parts.length=7
  hexfray forge konstansok.yaml extrak.yaml fegyverek.yaml --format json-hu")]
pub(in crate::cli) struct Arguments {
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
        let (mut tree, scenario) = definitions::load(&self.files, &self.settings)?;
        let report = Report::default();
        let mut catalogue = report.finish(Some(forge::expand(&mut tree, &report)))?;
        catalogue.weapons = self.chosen(catalogue.weapons)?;
        let in_battle = |weapon: &Forged, mode: usize| {
            let spec = scenario.compiled(0).defs.weapons.iter().find(|spec| spec.name == weapon.name);
            spec.and_then(|spec| spec.modes.get(mode)).map(text::battle_values).unwrap_or_default()
        };
        let weapons = &catalogue.weapons;
        match self.format {
            Format::Text if self.explain => print(&text::explanation(weapons, in_battle)),
            Format::Text => print(&text::table(weapons)),
            Format::Markdown => print(&text::markdown(weapons)),
            Format::Csv => print(&text::csv(weapons)),
            Format::Json => print_json(&text::json(weapons, &catalogue.unused, self.explain)),
            Format::JsonHu => print_json(&hungarian::export(&catalogue)),
        }?;
        definitions::name_unused(&catalogue.unused)?;
        Ok(Status::Done)
    }

    fn chosen(&self, all: Vec<Forged>) -> Result<Vec<Forged>, Faults> {
        if all.is_empty() {
            let hint = "give a file of weapons too: each needs `parts`, or to be `handmade`";
            return Err(Fault::new("there is no weapon to forge").hint(hint).into());
        }
        let find = |name: &String| {
            all.iter().find(|weapon| weapon.name == *name).cloned().ok_or_else(|| {
                let hint = suggestion(name, all.iter().map(|weapon| weapon.name.as_str()));
                Fault::new(format!("no forged weapon is called `{name}`")).hint(hint).into()
            })
        };
        if self.weapons.is_empty() { Ok(all) } else { self.weapons.iter().map(find).collect() }
    }
}

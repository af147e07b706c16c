//! `hexfray check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use crate::cli::options::{Format, ScenarioFile};
use crate::cli::output::{print, print_json};
use crate::cli::tools::definitions::{self, name_unused};
use crate::cli::{Failure, Status};
use crate::document::{Node, Report};
use crate::render::text::battle::{Phrase, counted};
use crate::render::text::csv_line;
use crate::study::gauntlet::Gauntlet;
use crate::{Fault, Faults, Scenario, forge};

/// Validate scenarios and files of definitions, and report every fault at once
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray check scenarios/*.ron")]
pub(in crate::cli) struct Arguments {
    /// Scenarios, gauntlets, or files of definitions that scenarios include
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Override a value in each file, such as species.wolf.skills.melee=5
    #[arg(long = "set", value_name = "PATH=VALUE")]
    settings: Vec<String>,
    /// As json or csv, faults go to standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// What a sound file turned out to be.
#[derive(Debug)]
struct Sound {
    kind: Kind,
    /// What it holds for the forge that makes no difference to any weapon.
    unused: Vec<String>,
}

#[derive(Debug)]
enum Kind {
    Scenario(Scenario),
    Definitions,
    Gauntlet,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let results: Vec<_> = self.files.iter().map(|file| (file.to_string_lossy(), self.check(file))).collect();
        let faults =
            |result: &Result<Sound, Faults>| result.as_ref().err().map_or(Vec::new(), |all| all.all().to_vec());
        let unused = |result: &Result<Sound, Faults>| result.as_ref().map_or(Vec::new(), |sound| sound.unused.clone());
        match self.format {
            Format::Text => {
                for (file, result) in &results {
                    if let Err(faults) = result {
                        writeln!(anstream::stderr(), "{}\n", faults.coloured())?;
                    }
                    name_unused(&unused(result))?;
                    print(&format!("{}\n", Phrase::from(format!("{file}: {}", summary(result)))))?;
                }
            }
            Format::Json => {
                let fault = |fault: &Fault| json!({"file": fault.file(), "line": fault.line(), "message": fault.message(), "help": fault.help()});
                let files = results.iter().map(|(file, result)| {
                    let faults: Vec<_> = faults(result).iter().map(fault).collect();
                    json!({"file": file, "ok": result.is_ok(), "faults": faults, "unused": unused(result)})
                });
                print_json(&json!({"format": 1, "files": files.collect::<Vec<_>>()}))?;
            }
            Format::Csv => {
                print(&csv_line(["file", "line", "message", "help"]))?;
                for (file, result) in &results {
                    name_unused(&unused(result))?;
                    for fault in faults(result) {
                        let line = fault.line().map(|line| line.to_string()).unwrap_or_default();
                        let help = fault.help().unwrap_or_default();
                        print(&csv_line([fault.file().unwrap_or(file), &line, fault.message(), help]))?;
                    }
                }
            }
        }
        Ok(if results.iter().all(|(_, result)| result.is_ok()) { Status::Done } else { Status::BadInput })
    }

    fn check(&self, file: &Path) -> Result<Sound, Faults> {
        if Gauntlet::is_at(file) {
            return Gauntlet::load(file, &self.settings).map(|_| Sound { kind: Kind::Gauntlet, unused: Vec::new() });
        }
        let blueprint = ScenarioFile { file: file.to_owned(), settings: self.settings.clone() }.blueprint()?;
        let tree = blueprint.tree().ok();
        let has_battle = |tree: &Node| ["map", "sides", "setups"].iter().any(|key| tree.get(key).is_some());
        let kind = if tree.as_ref().is_none_or(has_battle) {
            Kind::Scenario(blueprint.build()?)
        } else {
            definitions::load(&[file.to_owned()], &self.settings)?;
            Kind::Definitions
        };
        let unused = tree.map(|mut tree| forge::expand(&mut tree, &Report::default()).unused).unwrap_or_default();
        Ok(Sound { kind, unused })
    }
}

fn summary(result: &Result<Sound, Faults>) -> String {
    match result.as_ref().map(|sound| &sound.kind) {
        Ok(Kind::Gauntlet) => "ok, as a gauntlet".to_owned(),
        Ok(Kind::Definitions) => "ok, as definitions to include (it has no map and no sides)".to_owned(),
        Ok(Kind::Scenario(scenario)) => {
            let sides: Vec<_> = scenario.sides().collect();
            let setups = scenario.setups().count() as u64;
            let setups = if setups > 0 { format!("; {}", counted(setups, "set-up")) } else { String::new() };
            format!("ok, \"{}\" ({}{setups})", scenario.name(), sides.join(", "))
        }
        Err(faults) => counted(faults.all().len() as u64, "fault"),
    }
}

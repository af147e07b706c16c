//! `hexfray new`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use clap::Args;

use super::exit::{Failure, Status};
use super::output::print;

const STARTER: &str = include_str!("starter.ron");

/// Write a commented scenario to start from
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray new bridge.ron && hexfray sim bridge.ron")]
pub(super) struct Arguments {
    /// The file to make, which must not exist; - for standard output
    #[arg(default_value = "scenario.ron")]
    file: PathBuf,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        if self.file.as_path() == "-" {
            print(STARTER)?;
            return Ok(Status::Done);
        }
        let name = self.file.to_string_lossy().replace(char::is_control, "?");
        let written = File::create_new(&self.file)
            .and_then(|mut file| file.write_all(STARTER.as_bytes()).inspect_err(|_| drop(fs::remove_file(&self.file))));
        written.map_err(|error| {
            Failure::Message(match error.kind() {
                ErrorKind::AlreadyExists => format!("{name} exists already; give another name: hexfray new FILE"),
                _ => format!("cannot write {name}: {error}"),
            })
        })?;
        let argument = shlex::try_quote(&name).unwrap_or_default();
        print(&format!("Wrote {name}. Next:\n"))?;
        print(&format!("  hexfray run {argument}    shows one battle\n"))?;
        print(&format!("  hexfray sim {argument}    says who wins, and how often\n"))?;
        Ok(Status::Done)
    }
}

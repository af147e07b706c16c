//! `hexfray new`.

use std::path::PathBuf;

use clap::Args;

use super::exit::{Failure, Status};
use super::output::print;
use super::output_file::OutputFile;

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
        if self.file.symlink_metadata().is_ok() {
            return Err(Failure::Message(format!("{name} exists already; give another name: hexfray new FILE")));
        }
        OutputFile::create_new(&self.file)?.save(STARTER)?;
        let argument = shlex::try_quote(&name).unwrap_or_default();
        print(&format!("Wrote {name}. Next:\n"))?;
        print(&format!("  hexfray run {argument}    shows one battle\n"))?;
        print(&format!("  hexfray sim {argument}    says who wins, and how often\n"))?;
        Ok(Status::Done)
    }
}

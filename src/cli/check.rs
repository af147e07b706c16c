//! `hexfray check`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::exit::{Failure, Status};
use super::options::Format;
use super::output::{print, print_json};
use super::unused::name_unused;
use crate::check::CheckedFile;
use crate::render::text::{check as text, csv_line};

/// Validate scenarios and files of definitions, and report every fault at once
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray check scenarios/*.ron")]
pub(super) struct Arguments {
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

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let files: Vec<_> = self.files.iter().map(|file| CheckedFile::new(file, &self.settings)).collect();
        match self.format {
            Format::Text => {
                for file in &files {
                    if let Err(faults) = &file.kind {
                        writeln!(anstream::stderr(), "{}\n", faults.coloured())?;
                    }
                    name_unused(&file.unused)?;
                    print(&text::summary(file))?;
                }
            }
            Format::Json => print_json(&text::json(&files))?,
            Format::Csv => {
                print(&csv_line(text::CSV_HEADER))?;
                for file in &files {
                    name_unused(&file.unused)?;
                    print(&text::csv_rows(file))?;
                }
            }
        }
        Ok(if files.iter().all(|file| file.kind.is_ok()) { Status::Done } else { Status::BadInput })
    }
}

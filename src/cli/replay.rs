//! `hexfray replay`.

use std::path::PathBuf;

use clap::Args;

use super::battle_log::LogFlags;
use super::exit::{Failure, Status};
use super::output::print;
use super::records;
use crate::narration::counted;
use crate::record::Record;
use crate::render;
use crate::tui::{has_screen, watch_on_screen};

/// Watch a record, or check that it still plays out the same
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray run scenarios/ford.ron --record ford.json\n  hexfray replay ford.json")]
pub(super) struct Arguments {
    /// A record or a saved game
    record: PathBuf,
    /// Play its commands again, and stop at the first difference
    #[arg(long, conflicts_with_all = ["plain", "explain", "log", "maps", "around", "format"])]
    verify: bool,
    /// Print it all as `run` does, as is done anyway without a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    log: LogFlags,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let record = records::load(&self.record)?;
        if self.verify {
            return self.verify(&record);
        }
        if self.plain || self.log.needs_printing() || !has_screen() {
            self.log.print(record.key(), record.events())?;
        } else {
            watch_on_screen(&record, self.log.detail().unwrap_or_default())?;
        }
        Ok(Status::Done)
    }

    fn verify(&self, record: &Record) -> Result<Status, Failure> {
        let Some(difference) = record.verify().map_err(|why| records::unreadable(&self.record, &why))? else {
            print(&format!(
                "Verified: {} give the recorded events.\n",
                counted(record.commands().len() as u64, "command")
            ))?;
            return Ok(Status::Done);
        };
        print(&render::difference(record, &difference))?;
        Ok(Status::Failed)
    }
}

//! `hexfray replay`.

use std::path::PathBuf;

use clap::Args;

use super::records;
use super::show::Showing;
use crate::Event;
use crate::cli::output::print;
use crate::cli::{Failure, Status};
use crate::record::{Difference, Instead, Record};
use crate::render::text::battle::{Phrase, counted, paint, sentence};
use crate::tui::{has_screen, watch_on_screen};

/// Watch a record, or check that it still plays out the same
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray run scenarios/ford.ron --record ford.json\n  hexfray replay ford.json")]
pub(in crate::cli) struct Arguments {
    /// A record or a saved game
    record: PathBuf,
    /// Play its commands again, and stop at the first difference
    #[arg(long, conflicts_with_all = ["plain", "explain", "log", "maps", "around", "format"])]
    verify: bool,
    /// Print it all as `run` does, as is done anyway without a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    showing: Showing,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let record = records::load(&self.record)?;
        if self.verify {
            return self.verify(&record);
        }
        if self.plain || self.showing.needs_printing() || !has_screen() {
            self.showing.print(record.key(), record.events.into_iter())?;
        } else {
            watch_on_screen(&record, self.showing.detail().unwrap_or_default())?;
        }
        Ok(Status::Done)
    }

    fn verify(&self, record: &Record) -> Result<Status, Failure> {
        let Some(difference) = record.verify().map_err(|why| records::unreadable(&self.record, &why))? else {
            print(&format!(
                "Verified: {} give the recorded events.\n",
                counted(record.commands.len() as u64, "command")
            ))?;
            return Ok(Status::Done);
        };
        print(&paint(&describe(record, &difference).iter().map(Phrase::from).collect::<Vec<_>>()))?;
        Ok(Status::Failed)
    }
}

fn describe(record: &Record, difference: &Difference) -> Vec<String> {
    const LONGEST_VALUE: usize = 200;
    let scene = record.scene_after(difference.place);
    let words = |event: &Event| {
        sentence(&scene, event).unwrap_or_else(|| {
            let kind = serde_json::to_value(event).unwrap_or_default()["event"].take();
            let about = event.units().next().and_then(|unit| scene.unit(unit));
            format!("the event {kind}{}", about.map(|card| format!(" of {}", card.name)).unwrap_or_default())
        })
    };
    let now = match &difference.instead {
        Instead::Event(event) => words(event),
        Instead::Refused(place, refusal) => format!("commands[{place}] is refused: {refusal}"),
        Instead::Nothing => "the commands run out".to_owned(),
    };
    let recorded = record.events.get(difference.place).map_or_else(|| "nothing more".to_owned(), words);
    let mut lines = vec![
        format!("The first difference is at events[{}], in round {}.", difference.place, scene.round),
        format!("  recorded: {recorded}"),
        format!("  now:      {now}"),
    ];
    lines.extend(difference.field(record).map(|(path, then, now)| {
        format!("  {path} was {:.LONGEST_VALUE$}, and is {:.LONGEST_VALUE$}", then.to_string(), now.to_string())
    }));
    let version = env!("CARGO_PKG_VERSION");
    if record.version != version {
        lines.push(format!(
            "It was recorded by hexfray {}, and this is {version}: a rule may have changed.",
            record.version
        ));
    }
    lines
}

//! Prints a battle's events as they come, in the format that was asked for.

use std::borrow::Borrow;
use std::io::{self, BufWriter, Write};

use clap::{Args, ValueEnum};

use crate::render::text::events::{write_csv, write_json, write_jsonl};
use crate::render::{self, Colour, Detail, Transcript};
use crate::{BattleKey, Coord, Event};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The map, the roster and a log
    #[default]
    Text,
    /// The result and every event
    Json,
    /// One event a line
    Jsonl,
    /// One row for each line of the log
    Csv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Log {
    /// Every turn
    Full,
    /// Only who comes and goes
    Brief,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Maps {
    /// After every round
    Rounds,
    /// At the start and at the end
    Ends,
    /// Never
    None,
}

/// How a battle is shown.
#[derive(Clone, Debug, Args)]
pub(super) struct LogFlags {
    /// Add each roll's ledger, and what each policy weighed
    #[arg(long, conflicts_with = "log")]
    pub explain: bool,
    /// How much the log tells [default: full, up to 200 units]
    #[arg(long, value_enum)]
    log: Option<Log>,
    /// When the map and roster are drawn [default: rounds, up to 60 units]
    #[arg(long, value_enum)]
    maps: Option<Maps>,
    /// On a map over 40 hexes wide or high, draw the part around this hex
    #[arg(long, value_name = "COLUMN,ROW", value_parser = parse_hex)]
    around: Option<Coord>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn parse_hex(text: &str) -> Result<Coord, &'static str> {
    let hex =
        || text.split_once(',').and_then(|(x, y)| Some(Coord::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    hex().ok_or("write a hex as its column and row, such as 4,5")
}

impl LogFlags {
    pub(super) fn detail(&self) -> Option<Detail> {
        let log = self.log.map(|log| if log == Log::Full { Detail::Full } else { Detail::Brief });
        self.explain.then_some(Detail::Explained).or(log)
    }

    /// Whether a flag asks for something that the full screen cannot show.
    pub(super) fn needs_printing(&self) -> bool {
        self.format != Format::Text || self.maps.is_some() || self.around.is_some()
    }

    pub(super) fn print(&self, key: BattleKey, events: impl IntoIterator<Item: Borrow<Event>>) -> io::Result<()> {
        let (mut out, mut events) = (BufWriter::new(anstream::stdout().lock()), events.into_iter());
        match self.format {
            Format::Text => {
                let mut transcript = self.transcript(key);
                events.try_for_each(|event| out.write_all(transcript.push(event.borrow()).as_bytes()))?;
                out.write_all(transcript.finish().as_bytes())?;
            }
            Format::Json => write_json(key, events, &mut out)?,
            Format::Jsonl => write_jsonl(events, &mut out)?,
            Format::Csv => write_csv(events, &mut out)?,
        }
        out.flush()
    }

    fn transcript(&self, key: BattleKey) -> Transcript {
        let maps = self.maps.map(|maps| match maps {
            Maps::Rounds => render::Maps::Rounds,
            Maps::Ends => render::Maps::Ends,
            Maps::None => render::Maps::None,
        });
        let transcript = Transcript::new(key).colour(Colour::Ansi);
        let transcript = self.detail().into_iter().fold(transcript, Transcript::detail);
        let transcript = maps.into_iter().fold(transcript, Transcript::maps);
        self.around.into_iter().fold(transcript, Transcript::centre)
    }
}

//! Prints a battle's events as they come, in the format that was asked for.

use std::io::{self, BufWriter, Write};

use clap::{Args, ValueEnum};
use serde_json::json;

use crate::render::text::battle::{Detail, Maps, Story, Telling, ending, sentence};
use crate::render::text::csv_line;
use crate::{BattleKey, Coord, Event, Scene, Verdict};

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

/// How a battle is shown.
#[derive(Clone, Debug, Args)]
pub(super) struct Showing {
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

impl Showing {
    pub(super) fn detail(&self) -> Option<Detail> {
        let log = self.log.map(|log| if log == Log::Full { Detail::Full } else { Detail::Brief });
        self.explain.then_some(Detail::Explained).or(log)
    }

    /// Whether anything is asked for that only running text can give.
    pub(super) fn needs_printing(&self) -> bool {
        self.format != Format::Text || self.maps.is_some() || self.around.is_some()
    }

    pub(super) fn print(&self, key: BattleKey, events: impl Iterator<Item = Event>) -> io::Result<()> {
        let mut out = BufWriter::new(anstream::stdout().lock());
        match self.format {
            Format::Text => {
                let mut story =
                    Story::new(key, Telling { detail: self.detail(), maps: self.maps, centre: self.around });
                for event in events {
                    out.write_all(story.tell(&event).as_bytes())?;
                }
                out.write_all(story.close().as_bytes())?;
            }
            Format::Json => write_json(key, events, &mut out)?,
            Format::Jsonl => {
                for event in events {
                    writeln!(out, "{}", serde_json::to_string(&event)?)?;
                }
            }
            Format::Csv => write_csv(events, &mut out)?,
        }
        out.flush()
    }
}

/// The events come first, one a line, so that none need be kept.
fn write_json(key: BattleKey, events: impl Iterator<Item = Event>, out: &mut impl Write) -> io::Result<()> {
    let mut scene = Scene::default();
    write!(out, "{{\n  \"format\": 1,\n  \"events\": [")?;
    for (place, event) in events.enumerate() {
        write!(out, "{}\n    {}", if place > 0 { "," } else { "" }, serde_json::to_string(&event)?)?;
        scene.apply(&event);
    }
    let has_won = |alliance| scene.outcome.is_some_and(|outcome| outcome.verdict == Verdict::Won(alliance));
    let winners: Vec<_> = scene.sides.iter().filter(|side| has_won(side.alliance)).map(|side| &side.name).collect();
    let result = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "scenario": scene.name,
        "setup": scene.setup,
        "seed": key.seed,
        "battle": key.index,
        "rounds": scene.round,
        "winners": winners,
        "outcome": scene.outcome,
        "ending": scene.outcome.map(|outcome| ending(&scene, outcome)),
    });
    writeln!(out, "\n  ],{}", serde_json::to_string_pretty(&result)?.trim_start_matches('{'))
}

fn write_csv(events: impl Iterator<Item = Event>, out: &mut impl Write) -> io::Result<()> {
    let mut scene = Scene::default();
    out.write_all(csv_line(["round", "event", "unit", "other", "text"]).as_bytes())?;
    for event in events {
        let text = sentence(&scene, &event);
        scene.apply(&event);
        let Some(text) = text else { continue };
        let (round, fields) = (scene.round.to_string(), serde_json::to_value(&event)?);
        let name = |place| event.units().nth(place).and_then(|unit| scene.unit(unit)).map_or("", |card| &card.name);
        out.write_all(csv_line([&round, fields["event"].as_str().unwrap_or(""), name(0), name(1), &text]).as_bytes())?;
    }
    Ok(())
}

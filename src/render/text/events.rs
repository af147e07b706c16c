//! A battle's events as JSON or CSV, each written as it comes.

use std::borrow::Borrow;
use std::io::{self, Write};

use serde_json::json;

use super::csv_line;
use crate::narration::{ending_as_written, sentence};
use crate::{BattleKey, Event, Scene, Verdict};

/// One event a line.
pub(crate) fn write_jsonl(mut events: impl Iterator<Item: Borrow<Event>>, out: &mut impl Write) -> io::Result<()> {
    events.try_for_each(|event| writeln!(out, "{}", serde_json::to_string(event.borrow())?))
}

/// One object. Its events come before the result, so that none need be kept.
pub(crate) fn write_json(
    key: BattleKey,
    events: impl Iterator<Item: Borrow<Event>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut scene = Scene::default();
    write!(out, "{{\n  \"format\": 1,\n  \"events\": [")?;
    for (index, event) in events.enumerate() {
        let event: &Event = event.borrow();
        write!(out, "{}\n    {}", if index > 0 { "," } else { "" }, serde_json::to_string(event)?)?;
        scene.apply(event);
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
        "ending": scene.outcome.map(|outcome| ending_as_written(&scene, outcome)),
    });
    writeln!(out, "\n  ],{}", serde_json::to_string_pretty(&result)?.trim_start_matches('{'))
}

/// A row for each line of the log.
pub(crate) fn write_csv(events: impl Iterator<Item: Borrow<Event>>, out: &mut impl Write) -> io::Result<()> {
    let mut scene = Scene::default();
    out.write_all(csv_line(["round", "event", "unit", "other", "text"]).as_bytes())?;
    for event in events {
        let event: &Event = event.borrow();
        let text = sentence(&scene, event);
        scene.apply(event);
        let Some(text) = text else { continue };
        let (round, fields) = (scene.round.to_string(), serde_json::to_value(event)?);
        let name = |index| event.units().nth(index).and_then(|unit| scene.unit(unit)).map_or("", |card| &card.name);
        out.write_all(csv_line([&round, fields["event"].as_str().unwrap_or(""), name(0), name(1), &text]).as_bytes())?;
    }
    Ok(())
}

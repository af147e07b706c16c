//! Where a battle departs from its record.

use serde_json::Value;

use crate::Event;
use crate::narration::{StyledLine, sentence};
use crate::record::{Difference, Record, Replayed};

/// What [`Record::verify`] found, in the lines that `hexfray replay --verify` prints.
pub fn difference(record: &Record, difference: &Difference) -> String {
    const MAX_VALUE_LENGTH: usize = 200;
    let (scene, recorded) = (record.scene_after(difference.index), record.events().get(difference.index));
    let words = |event: &Event| {
        sentence(&scene, event).unwrap_or_else(|| {
            let kind = to_json(event)["event"].take();
            let about = event.units().next().and_then(|unit| scene.unit(unit));
            format!("the event {kind}{}", about.map(|card| format!(" of {}", card.name)).unwrap_or_default())
        })
    };
    let now = match &difference.replayed {
        Replayed::Event(event) => words(event),
        Replayed::Refused(index, refusal) => format!("commands[{index}] is refused: {refusal}"),
        Replayed::Nothing => "the commands run out".to_owned(),
    };
    let mut lines = vec![
        format!("The first difference is at events[{}], in round {}.", difference.index, scene.round),
        format!("  recorded: {}", recorded.map_or_else(|| "nothing more".to_owned(), words)),
        format!("  now:      {now}"),
    ];
    if let (Some(recorded), Replayed::Event(event)) = (recorded, &difference.replayed)
        && let Some((path, [then, now])) = first_change(String::new(), &to_json(recorded), &to_json(event))
    {
        lines.push(format!("  {path} was {then:.MAX_VALUE_LENGTH$}, and is {now:.MAX_VALUE_LENGTH$}"));
    }
    let (then, now) = (record.version(), env!("CARGO_PKG_VERSION"));
    if then != now {
        lines.push(format!("It was recorded by hexfray {then}, and this is {now}: a rule may have changed."));
    }
    lines.iter().map(|line| format!("{}\n", StyledLine::from(line))).collect()
}

fn to_json(event: &Event) -> Value {
    serde_json::to_value(event).unwrap_or_default()
}

/// The path of the first value that differs, and that value on each side as JSON.
fn first_change(path: String, then: &Value, now: &Value) -> Option<(String, [String; 2])> {
    match (then, now) {
        _ if then == now => None,
        (Value::Object(fields), Value::Object(others)) => {
            let mut keys = fields.keys().chain(others.keys());
            keys.find_map(|key| first_change(format!("{path}.{key}"), &then[key], &now[key]))
        }
        (Value::Array(items), Value::Array(others)) => (0..items.len().max(others.len()))
            .find_map(|index| first_change(format!("{path}[{index}]"), &then[index], &now[index])),
        _ => Some((path, [then, now].map(Value::to_string))),
    }
}

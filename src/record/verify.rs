//! Plays a record's commands again, and compares the events.
//!
//! No policy is asked for anything, so a better Tactician does not change the result.

use std::collections::VecDeque;

use serde_json::Value;

use super::{Record, Unreadable};
use crate::Event;
use crate::battle::Refusal;

/// The first thing that goes otherwise than the record says.
#[derive(Debug)]
pub(crate) struct Difference {
    /// The place among the record's events; their number, if it has too few.
    pub place: usize,
    pub instead: Instead,
}

#[derive(Debug)]
pub(crate) enum Instead {
    Event(Event),
    /// The command of this place in the record's list is not legal.
    Refused(usize, Refusal),
    /// The commands ran out.
    Nothing,
}

impl Record {
    pub(crate) fn verify(&self) -> Result<Option<Difference>, Unreadable> {
        let mut battle = self.begin()?;
        let (mut commands, mut pending) = (self.commands.iter().enumerate(), VecDeque::from(battle.take_events()));
        if let (Some(Event::Began { scene }), Some(Event::Began { scene: recorded })) =
            (pending.front_mut(), self.events.first())
        {
            // A resolved scenario has lost the name of its set-up.
            scene.setup.clone_from(&recorded.setup);
        }
        let mut next = || loop {
            if let Some(event) = pending.pop_front() {
                return Instead::Event(event);
            }
            let Some((place, &command)) = commands.next() else { return Instead::Nothing };
            match battle.command(command) {
                Ok(()) => pending.extend(battle.take_events()),
                Err(refusal) => return Instead::Refused(place, refusal),
            }
        };
        let is_of_rules =
            |(_, event): &(usize, &Event)| !matches!(event, Event::Weighed { .. } | Event::Refused { .. });
        for (place, recorded) in self.events.iter().enumerate().filter(is_of_rules) {
            match next() {
                Instead::Event(event) if event == *recorded => {}
                instead => return Ok(Some(Difference { place, instead })),
            }
        }
        Ok(match next() {
            Instead::Nothing => None,
            instead => Some(Difference { place: self.events.len(), instead }),
        })
    }
}

impl Difference {
    /// Where two events of one kind first part: the path of the value, as recorded and as it is now.
    pub(crate) fn field(&self, record: &Record) -> Option<(String, Value, Value)> {
        let Instead::Event(event) = &self.instead else { return None };
        let [then, now] = [record.events.get(self.place)?, event].map(serde_json::to_value);
        parting(String::new(), &then.ok()?, &now.ok()?)
    }
}

fn parting(path: String, then: &Value, now: &Value) -> Option<(String, Value, Value)> {
    match (then, now) {
        _ if then == now => None,
        (Value::Object(fields), Value::Object(others)) => {
            fields.keys().chain(others.keys()).find_map(|key| parting(format!("{path}.{key}"), &then[key], &now[key]))
        }
        (Value::Array(items), Value::Array(others)) => (0..items.len().max(others.len()))
            .find_map(|place| parting(format!("{path}[{place}]"), &then[place], &now[place])),
        _ => Some((path, then.clone(), now.clone())),
    }
}

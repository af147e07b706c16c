//! Plays a record's commands again, and compares the events.

use std::collections::VecDeque;

use super::error::RecordError;
use super::file::Record;
use crate::Event;
use crate::battle::Refusal;

/// The first point at which a battle, played again, departs from its record.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The index in [`Record::events`] of the event that was expected; their number, if the record ends too soon.
    pub index: usize,
    /// What happened instead.
    pub replayed: Replayed,
}

/// What a battle that is played again does next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Replayed {
    /// This event happens.
    Event(Event),
    /// The command at this index in [`Record::commands`] is illegal.
    Refused(usize, Refusal),
    /// The commands have run out.
    Nothing,
}

impl Record {
    /// Plays the commands again, and gives the first difference from the recorded events, if there is one.
    ///
    /// No policy is asked for anything, so a better Tactician makes no difference, and a changed rule does.
    pub fn verify(&self) -> Result<Option<Difference>, RecordError> {
        let mut battle = self.new_battle()?;
        let (mut commands, mut pending) = (self.commands().iter().enumerate(), VecDeque::from(battle.take_events()));
        if let (Some(Event::Began { scene }), Some(Event::Began { scene: recorded })) =
            (pending.front_mut(), self.events().first())
        {
            // A resolved scenario has lost the name of its set-up.
            scene.setup.clone_from(&recorded.setup);
            // Wording is no rule, and may change from one version to the next.
            for (side, recorded) in scene.sides.iter_mut().zip(&recorded.sides) {
                side.objective_in_words.clone_from(&recorded.objective_in_words);
            }
        }
        let mut next = || loop {
            if let Some(event) = pending.pop_front() {
                return Replayed::Event(event);
            }
            let Some((index, &command)) = commands.next() else { return Replayed::Nothing };
            match battle.command(command) {
                Ok(()) => pending.extend(battle.take_events()),
                Err(refusal) => return Replayed::Refused(index, refusal),
            }
        };
        let is_of_rules =
            |(_, event): &(usize, &Event)| !matches!(event, Event::Weighed { .. } | Event::Refused { .. });
        for (index, recorded) in self.events().iter().enumerate().filter(is_of_rules) {
            match next() {
                Replayed::Event(event) if event == *recorded => {}
                replayed => return Ok(Some(Difference { index, replayed })),
            }
        }
        Ok(match next() {
            Replayed::Nothing => None,
            replayed => Some(Difference { index: self.events().len(), replayed }),
        })
    }
}

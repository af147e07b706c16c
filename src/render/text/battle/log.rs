//! Events as the lines of a log, in as much detail as its reader wants.

use super::roster::health;
use super::sentence::tell;
use super::{Ink, Names, Phrase, ledger_lines, opposed_line, phrase, spell};
use crate::battle::{Presence, Weighing};
use crate::{Command, Event, Scene, UnitId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Only who comes and goes, and the objectives.
    Brief,
    #[default]
    Full,
    /// With each ledger, and what each policy weighed.
    Explained,
}

/// Tells events in their order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Narrator {
    detail: Detail,
    /// Whether the turn has had a line, so that its end needs none.
    has_acted: bool,
}

impl Narrator {
    pub(crate) fn new(detail: Detail) -> Self {
        Self { detail, has_acted: false }
    }

    /// The lines for `event`; `names` has the scene before it.
    pub(crate) fn lines(&mut self, names: Names, event: &Event) -> Vec<Phrase> {
        match event {
            Event::TurnBegan { .. } => self.has_acted = false,
            Event::Chose { command: Command::EndTurn, .. } if self.has_acted => return Vec::new(),
            Event::Chose { .. } => self.has_acted = true,
            Event::RoundBegan { .. } | Event::Judged { .. } | Event::Ended { .. } => return tell(names, event),
            _ => {}
        }
        if self.detail == Detail::Brief && !is_notable(event) {
            return Vec::new();
        }
        let mut lines = tell(names, event).into_iter();
        let head = lines.next();
        let mut details: Vec<Phrase> = lines.collect();
        match event {
            Event::Attacked { ledger, .. } | Event::Harmed { ledger, .. } if self.detail == Detail::Explained => {
                details.extend(ledger_lines(ledger));
            }
            Event::Opposed { ledger, .. } if self.detail == Detail::Explained => details.extend(opposed_line(ledger)),
            Event::Weighed { unit, options } if self.detail == Detail::Explained => {
                return weighed(names, *unit, options);
            }
            Event::Updated { unit, state } if state.presence == Presence::Standing => {
                let changed = names.card(*unit).filter(|card| card.state.vitals != state.vitals);
                let changed = changed.filter(|card| card.state.presence != Presence::Absent && state.vitals.is_some());
                details.extend(changed.map(|card| phrase![Ink::Faint.on(&card.name), "  ", health(card, state)]));
            }
            _ => {}
        }
        let head = head.map(|head| phrase!["  ", head]);
        head.into_iter().chain(details.into_iter().map(|detail| phrase!["      ", detail])).collect()
    }
}

fn is_notable(event: &Event) -> bool {
    matches!(
        event,
        Event::Joined { .. }
            | Event::Fell { .. }
            | Event::Fled { .. }
            | Event::Gone { .. }
            | Event::Shrank { .. }
            | Event::Healed { revived: true, .. }
    )
}

fn weighed(names: Names, unit: UnitId, options: &[Weighing]) -> Vec<Phrase> {
    const MAX_SHOWN: usize = 5;
    let shown =
        if options.len() > MAX_SHOWN { format!(", the best {MAX_SHOWN} of {}", options.len()) } else { String::new() };
    let head = phrase!["  ", names.unit(unit), Ink::Faint.on(format!(" weighs its options{shown}:"))];
    let options = options.iter().take(MAX_SHOWN).map(|option| weighing(names.scene, unit, option));
    std::iter::once(head).chain(options).collect()
}

fn weighing(scene: &Scene, unit: UnitId, option: &Weighing) -> Phrase {
    let commands: Vec<_> = option.commands.iter().map(|&command| spell(scene, unit, command)).collect();
    let terms = option.terms.iter().filter(|(_, worth)| worth.abs() >= 0.005);
    let terms: Vec<_> = terms.map(|(name, worth)| format!("{name} {worth:+.2}")).collect();
    let terms = if terms.is_empty() { String::new() } else { format!("  ({})", terms.join(", ")) };
    Ink::Faint.on(format!("    {:>7.2}  {}{terms}", option.score, commands.join(", then ")))
}

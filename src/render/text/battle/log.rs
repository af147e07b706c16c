//! Events as the lines of a log, in as much detail as its reader wants.

use super::roster::health;
use crate::battle::{Presence, Weighing};
use crate::narration::{Names, StyledLine, TextStyle, command_text, event_lines, ledger_lines, opposed_line, styled};
use crate::{Command, Event, Scene, UnitId};

/// How much the log of a battle tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Only the units that join or leave the battle, and the objectives.
    Brief,
    /// Every turn and every roll.
    #[default]
    Full,
    /// Also each roll's modifiers and, after [`Battle::set_explaining`](crate::Battle::set_explaining), the options
    /// that each policy weighed.
    Explained,
}

/// Turns events, in their order, into the lines of a log.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LogWriter {
    detail: Detail,
    /// Whether the unit has acted in this turn, so that ending the turn needs no line.
    has_acted: bool,
}

impl LogWriter {
    pub(crate) fn new(detail: Detail) -> Self {
        Self { detail, has_acted: false }
    }

    /// The lines for `event`; `names` has the scene before it.
    pub(crate) fn lines(&mut self, names: Names, event: &Event) -> Vec<StyledLine> {
        match event {
            Event::TurnBegan { .. } | Event::Resumed { .. } => self.has_acted = false,
            Event::Chose { command: Command::EndTurn, .. } if self.has_acted => return Vec::new(),
            Event::Chose { .. } => self.has_acted = true,
            Event::RoundBegan { .. } | Event::Judged { .. } | Event::Ended { .. } => return event_lines(names, event),
            _ => {}
        }
        if self.detail == Detail::Brief && !is_notable(event) {
            return Vec::new();
        }
        let mut lines = event_lines(names, event).into_iter();
        let head = lines.next();
        let mut details: Vec<StyledLine> = lines.collect();
        match event {
            Event::Attacked { ledger, .. } | Event::Harmed { ledger, .. } if self.detail == Detail::Explained => {
                details.extend(ledger_lines(ledger));
            }
            Event::Opposed { ledger, .. } if self.detail == Detail::Explained => details.extend(opposed_line(ledger)),
            Event::Weighed { unit, options } if self.detail == Detail::Explained => {
                return weighed(names, *unit, options);
            }
            Event::Transformed { card, .. } if self.detail != Detail::Brief => {
                details.push(styled![TextStyle::Faint.on(&card.name), "  ", health(card, &card.state)]);
            }
            Event::Updated { unit, state } if state.presence == Presence::Standing => {
                let changed = names.card(*unit).filter(|card| card.state.vitals != state.vitals);
                let changed = changed.filter(|card| card.state.presence != Presence::Absent && state.vitals.is_some());
                details.extend(changed.map(|card| styled![TextStyle::Faint.on(&card.name), "  ", health(card, state)]));
                let before = names.card(*unit).into_iter();
                let grown = before.flat_map(|card| {
                    let grown = state.stacks.iter().filter(|stack| !card.state.stacks.contains(stack));
                    grown
                        .map(|(status, times)| styled![TextStyle::Faint.on(&card.name), format!("  {status} x{times}")])
                });
                details.extend(grown);
                if let Some(card) = names.card(*unit) {
                    let given = state.givers.iter().filter(|given| !card.state.givers.contains(given));
                    details.extend(given.filter(|(_, giver)| names.card(*giver).is_some()).map(|(status, giver)| {
                        styled![TextStyle::Faint.on(&card.name), format!("  {status} by "), names.unit(*giver)]
                    }));
                }
            }
            _ => {}
        }
        let head = head.map(|head| styled!["  ", head]);
        head.into_iter().chain(details.into_iter().map(|detail| styled!["      ", detail])).collect()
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
            | Event::Transformed { .. }
            | Event::Healed { revived: true, .. }
    )
}

fn weighed(names: Names, unit: UnitId, options: &[Weighing]) -> Vec<StyledLine> {
    const MAX_SHOWN: usize = 5;
    let shown =
        if options.len() > MAX_SHOWN { format!(", the best {MAX_SHOWN} of {}", options.len()) } else { String::new() };
    let head = styled!["  ", names.unit(unit), TextStyle::Faint.on(format!(" weighs its options{shown}:"))];
    let options = options.iter().take(MAX_SHOWN).map(|option| weighing(names.scene, unit, option));
    std::iter::once(head).chain(options).collect()
}

fn weighing(scene: &Scene, unit: UnitId, option: &Weighing) -> StyledLine {
    let commands: Vec<_> = option.commands.iter().map(|&command| command_text(scene, unit, command)).collect();
    let terms = option.terms.iter().filter(|(_, worth)| worth.abs() >= 0.005);
    let terms: Vec<_> = terms.map(|(name, worth)| format!("{name} {worth:+.2}")).collect();
    let terms = if terms.is_empty() { String::new() } else { format!("  ({})", terms.join(", ")) };
    TextStyle::Faint.on(format!("    {:>7.2}  {}{terms}", option.score, commands.join(", then ")))
}

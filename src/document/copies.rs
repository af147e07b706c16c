//! The limit on what a file has copied for it. Without one, a short file could stand for a tree of any size.

use super::{Item, Node, Report, Value};

/// The most values that one scenario may have copied, over all its set-ups.
const MAX_COPIED: usize = 2_000_000;
/// So many bytes of text take the room of one value.
const TEXT_BYTES: usize = 100;

impl Node {
    /// How many values it is made of.
    pub(crate) fn size(&self) -> usize {
        1 + match &self.value {
            Value::None | Value::Bool(_) | Value::Number(_) => 0,
            Value::Text(text) | Value::Word(text) => text.len() / TEXT_BYTES,
            Value::List(items) | Value::Tuple(_, items) => items.iter().map(Self::size).sum(),
            Value::Table(table) => table.entries.iter().map(|entry| entry.node.size()).sum(),
        }
    }
}

impl Item<'_> {
    /// Counts values that are about to be copied for this item. Past the limit it gives `None`, and one fault in all.
    pub(crate) fn count_copies(self, values: usize) -> Option<()> {
        if self.report.has_copied_too_much() {
            return None;
        }
        self.report.copied.update(|copied| copied.saturating_add(values));
        if !self.report.has_copied_too_much() {
            return Some(());
        }
        let hint = format!(
            "the limit is {MAX_COPIED} values: `like` copies a definition, a unit its species, and a set-up the whole scenario"
        );
        self.refuse("with this, too much of the scenario is copied", hint)
    }
}

impl Report {
    /// Whether the limit has been passed, after which definitions are not whole and reading should end.
    pub(crate) fn has_copied_too_much(&self) -> bool {
        self.copied.get() > MAX_COPIED
    }
}

//! The sections of a scenario, as the generator's files fill them.

use super::record::Record;
use super::words::{DAMAGE_TYPES, same};
use crate::document::{Entry, Item, Node, Span, Value};

#[derive(Default)]
pub(super) struct Sections {
    pub weapons: Vec<Entry>,
    pub traits: Vec<Entry>,
    pub titles: Vec<Entry>,
    pub tables: Vec<Entry>,
    /// The fields of `forge` that are not lists of tables, titles or notes.
    pub settings: Vec<Entry>,
    pub statuses: Vec<Entry>,
    pub damage_types: Vec<Entry>,
    pub unused: Vec<Entry>,
}

impl Sections {
    pub(super) fn set_aside(&mut self, what: &str, at: &Span) {
        keep_first(&mut self.unused, at.node(Value::Bool(true)).under(format!("{}: {what}", at.source.name)));
    }

    /// Notes each key of a record that nobody asked for, once for all records of its kind.
    pub(super) fn set_aside_rest(&mut self, record: &Record, of: &str) {
        record.rest().for_each(|entry| self.set_aside(&format!("`{}` of {of}", entry.key), &entry.key_span));
    }

    /// A kind of damage that we have no type for becomes a type of its own.
    pub(super) fn damage_type(&mut self, item: Item) -> Option<Node> {
        let word = item.name().filter(|word| !same(word, "nincs"))?;
        let family = word.split('-').next().unwrap_or(word);
        let known = DAMAGE_TYPES.iter().find(|(theirs, letter, _)| same(family, theirs) || same(word, letter));
        if known.is_none() {
            keep_first(&mut self.damage_types, item.node.clone().under(word));
        }
        Some(item.span().quoted(known.map_or(word, |(.., ours)| ours)))
    }

    pub(super) fn into_node(self, at: &Span) -> Node {
        let section = |entries: Vec<Entry>| (!entries.is_empty()).then(|| at.named(entries));
        let forge = [("tables", self.tables), ("titles", self.titles), ("unused", self.unused)];
        let mut forge = at.fields(forge.map(|(key, entries)| (key, section(entries))));
        self.settings.into_iter().for_each(|setting| forge.put(&setting.key, setting.node));
        at.fields([
            ("forge", Some(forge)),
            ("weapons", section(self.weapons)),
            ("traits", section(self.traits)),
            ("statuses", section(self.statuses)),
            ("damage_types", section(self.damage_types)),
        ])
    }
}

/// Adds an entry unless its key is taken, and returns whether it did.
pub(super) fn keep_first(entries: &mut Vec<Entry>, entry: Entry) -> bool {
    let is_new = entries.iter().all(|known| known.key != entry.key);
    entries.extend(is_new.then_some(entry));
    is_new
}

/// Adds a definition, whose name must be new.
pub(super) fn define(entries: &mut Vec<Entry>, name: Item, node: Node) -> Option<()> {
    let key = name.name()?;
    if entries.len() >= crate::effect::SymbolTable::MAX {
        return name.refuse("there are too many of these", format!("the limit is {}", entries.len()));
    }
    let entry = Entry { key: key.to_owned(), key_span: name.span().clone(), node };
    keep_first(entries, entry).then_some(()).or_else(|| name.refuse(format!("`{key}` is given twice"), "rename one"))
}

//! The tree, and how a later tree is laid over an earlier one.

use super::{Report, Span, suggestion};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// `none`: clears what an earlier layer set.
    None,
    Bool(bool),
    Number(f64),
    /// In quotes.
    Text(String),
    /// A bare word, such as `Medium`.
    Word(String),
    List(Vec<Node>),
    /// `(2, 3)` or `Range(15, 25)`.
    Tuple(Option<String>, Vec<Node>),
    Table(Table),
}

/// `(melee: 4)`, `Rect(width: 12)` or `{"wolf": ...}`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub tag: Option<String>,
    /// In braces: its keys are the designer's own names.
    pub named: bool,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub key_span: Span,
    pub node: Node,
}

impl Node {
    /// A table without a tag.
    pub(crate) fn table(span: &Span, named: bool, entries: Vec<Entry>) -> Self {
        Self { span: span.clone(), value: Value::Table(Table { tag: None, named, entries }) }
    }

    /// The entries, if this is a table.
    pub(crate) fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(table) => &table.entries,
            _ => &[],
        }
    }

    /// The value under `key`, unless it is absent or cleared.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let entry = self.entries().iter().find(|entry| entry.key == key)?;
        Some(&entry.node).filter(|node| !matches!(node.value, Value::None))
    }

    /// The value that `keys` lead to. An item goes by its index, or else by its name.
    pub(crate) fn at(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().try_fold(self, |node, &key| match &node.value {
            Value::List(items) | Value::Tuple(_, items) => {
                let by_name = || items.iter().find(|item| item.get("name").and_then(Self::as_text) == Some(key));
                key.parse().ok().and_then(|index: usize| items.get(index)).or_else(by_name)
            }
            _ => node.get(key),
        })
    }

    /// Takes the value under `key` out.
    pub(crate) fn remove(&mut self, key: &str) -> Option<Self> {
        let Value::Table(table) = &mut self.value else { return None };
        let index = table.entries.iter().position(|entry| entry.key == key)?;
        Some(table.entries.remove(index).node).filter(|node| !matches!(node.value, Value::None))
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Word(text) => Some(text),
            _ => None,
        }
    }

    /// Finds the first list or table with more than `most` entries, at any depth.
    pub(crate) fn find_crowded(&self, most: usize) -> Option<&Self> {
        let items = match &self.value {
            Value::List(items) | Value::Tuple(_, items) => items.as_slice(),
            _ => &[],
        };
        if items.len() + self.entries().len() > most {
            return Some(self);
        }
        items.iter().chain(self.entries().iter().map(|entry| &entry.node)).find_map(|node| node.find_crowded(most))
    }

    /// Lays `later` over this, field by field. A list replaces a list; a table in braces changes the
    /// items of a list, by name or by index.
    pub(crate) fn merge(&mut self, later: &Self, report: &Report) {
        match (&mut self.value, &later.value) {
            (Value::Table(table), Value::Table(over)) if over.tag.is_none() || over.tag == table.tag => {
                let earlier = table.entries.len();
                for entry in &over.entries {
                    match table.entries[..earlier].iter_mut().find(|known| known.key == entry.key) {
                        Some(known) => known.node.merge(&entry.node, report),
                        None => table.entries.push(entry.clone()),
                    }
                }
            }
            (Value::List(items), Value::Table(over)) if over.named => {
                for entry in &over.entries {
                    if let Some(index) = report.keep(find_item(items, &entry.key, &entry.key_span)) {
                        items[index].merge(&entry.node, report);
                    }
                }
            }
            _ => *self = later.clone(),
        }
    }
}

/// The index of the item that has `key` as its `name`, or else as its index.
pub(super) fn find_item(items: &[Node], key: &str, span: &Span) -> Result<usize, super::Fault> {
    let names = || items.iter().map(|item| item.get("name").and_then(Node::as_text));
    let by_index = || key.parse().ok().filter(|&index| index < items.len());
    names().position(|name| name == Some(key)).or_else(by_index).ok_or_else(|| {
        let indices: Vec<String> = (0..items.len()).map(|index| index.to_string()).collect();
        let known = names().zip(&indices).map(|(name, index)| name.unwrap_or(index));
        span.fault(format!("there is no `{key}` in this list")).hint(suggestion(key, known))
    })
}

//! Makes nodes that no file spells out. Each points at what it was made from, so that its faults have a position.

use super::{Entry, Node, Span, Table, Value};

impl Span {
    pub(crate) fn node(&self, value: Value) -> Node {
        Node { span: self.clone(), value }
    }

    pub(crate) fn number(&self, number: impl Into<f64>) -> Node {
        self.node(Value::Number(number.into()))
    }

    pub(crate) fn quoted(&self, text: impl Into<String>) -> Node {
        self.node(Value::Text(text.into()))
    }

    pub(crate) fn word(&self, word: impl Into<String>) -> Node {
        self.node(Value::Word(word.into()))
    }

    pub(crate) fn list(&self, items: impl IntoIterator<Item = Node>) -> Node {
        self.node(Value::List(items.into_iter().collect()))
    }

    /// `Tag(a, b)`.
    pub(crate) fn call(&self, tag: &str, values: impl IntoIterator<Item = Node>) -> Node {
        self.node(Value::Tuple(Some(tag.to_owned()), values.into_iter().collect()))
    }

    /// `(key: value)`, without the keys that have no value.
    pub(crate) fn fields<'a>(&self, fields: impl IntoIterator<Item = (&'a str, Option<Node>)>) -> Node {
        let entries = fields.into_iter().filter_map(|(key, node)| Some(node?.under(key)));
        Node::table(self, false, entries.collect())
    }

    /// `{"name": value}`.
    pub(crate) fn named(&self, entries: impl IntoIterator<Item = Entry>) -> Node {
        Node::table(self, true, entries.into_iter().collect())
    }
}

impl Node {
    pub(crate) fn under(self, key: impl Into<String>) -> Entry {
        Entry { key: key.into(), key_span: self.span.clone(), node: self }
    }

    /// The entries, if this is a table.
    pub(crate) fn entries_mut(&mut self) -> Option<&mut Vec<Entry>> {
        match &mut self.value {
            Value::Table(Table { entries, .. }) => Some(entries),
            _ => None,
        }
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.entries_mut()?.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.node)
    }

    /// Puts `node` in this table, in place of whatever was under `key`.
    pub(crate) fn put(&mut self, key: &str, node: Self) {
        match self.get_mut(key) {
            Some(known) => *known = node,
            None => self.entries_mut().into_iter().for_each(|entries| entries.push(node.clone().under(key))),
        }
    }
}

//! One list of a table's fields that serves both to read the table and to write it.

use super::to_node::ToNode;
use crate::document::{Entry, Fields, Item, Node, Span};

/// A pass over the fields of some typed value.
pub(super) enum Pass<'p, 'a> {
    /// Replaces each field that a file gives.
    Read(&'p mut Fields<'a>),
    /// Collects each field as a file would spell it.
    Write(&'p Span, &'p mut Vec<Entry>),
}

impl<'a> Pass<'_, 'a> {
    /// The table of the fields that `visit` lists.
    pub(super) fn write(at: &Span, visit: impl FnOnce(&mut Pass<'_, 'a>)) -> Node {
        let mut entries = Vec::new();
        visit(&mut Pass::Write(at, &mut entries));
        Node::table(at, false, entries)
    }

    /// A number, or a list of them.
    pub(super) fn field<T: ToNode>(
        &mut self,
        key: &'static str,
        value: &mut T,
        read: impl FnOnce(Item<'a>) -> Option<T>,
    ) {
        match self {
            Self::Read(_) => self.switch(key, value, read),
            Self::Write(at, entries) => entries.push(value.to_node(at).under(key)),
        }
    }

    /// A field that turns a rule on or picks one. It is never written, so that `*` in a path stands for numbers only.
    pub(super) fn switch<T>(&mut self, key: &'static str, value: &mut T, read: impl FnOnce(Item<'a>) -> Option<T>) {
        if let Self::Read(fields) = self
            && let Some(given) = fields.read(key, read)
        {
            *value = given;
        }
    }

    /// A table within this one, which faults call a `what`. Returns the table, if a file gave it.
    pub(super) fn table(
        &mut self,
        key: &'static str,
        what: &'static str,
        visit: impl FnOnce(&mut Pass<'_, 'a>),
    ) -> Option<Item<'a>> {
        match self {
            Self::Read(fields) => fields.get(key).inspect(|item| visit(&mut Pass::Read(&mut item.fields(what)))),
            Self::Write(at, entries) => {
                entries.push(Self::write(at, visit).under(key));
                None
            }
        }
    }
}

//! One weapon, trait or row of the generator's files.

use super::words::same;
use crate::document::{Entry, Item, Node, Value};

/// A mapping that remembers which keys were asked for.
pub(super) struct Record<'a> {
    pub item: Item<'a>,
    asked: Vec<&'static str>,
}

impl<'a> Record<'a> {
    pub(super) fn new(item: Item<'a>) -> Self {
        Self { item, asked: Vec::new() }
    }

    pub(super) fn get(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.asked.push(key);
        let entry = self.item.node.entries().iter().find(|entry| same(&entry.key, key))?;
        (!matches!(entry.node.value, Value::None)).then(|| Item::new(&entry.node, self.item.report))
    }

    pub(super) fn copy(&mut self, key: &'static str) -> Option<Node> {
        self.get(key).map(|item| item.node.clone())
    }

    /// The value under `key` if it is a number. Anything else is left for [`Self::rest`].
    pub(super) fn copy_number(&mut self, key: &'static str) -> Option<Node> {
        let number = self.copy(key).filter(|node| matches!(node.value, Value::Number(_)));
        if number.is_none() {
            self.asked.pop();
        }
        number
    }

    pub(super) fn require(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.get(key).or_else(|| self.item.refuse(format!("this has no `{key}`"), format!("add `{key}: ...`")))
    }

    pub(super) fn rest(&self) -> impl Iterator<Item = &'a Entry> {
        self.item.node.entries().iter().filter(|entry| !self.asked.iter().any(|key| same(&entry.key, key)))
    }
}

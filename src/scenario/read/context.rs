//! What the readers of all sections share.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::document::{Fields, Item};
use crate::effect::SymbolTable;
use crate::rules::{Label, Ruleset};
use crate::scenario::{ArmourSpec, Shield, Trait};

/// All names, the rules, and the definitions that need no id.
pub(super) struct Context {
    pub names: SymbolTable,
    pub rules: Ruleset,
    pub labels: Labels,
    /// How many triggers with limits have been read.
    pub limits: Cell<u32>,
    pub traits: Catalogue<Arc<Trait>>,
    pub armours: Catalogue<ArmourSpec>,
    pub shields: Catalogue<Shield>,
}

impl Context {
    pub(super) fn label(&self, text: &str) -> Label {
        let mut indices = self.labels.0.borrow_mut();
        let next = indices.len();
        Label { text: text.to_owned(), index: *indices.entry(text.to_owned()).or_insert(next) }
    }
}

/// The names of a scenario's own ledger lines, each with its index.
#[derive(Default)]
pub(super) struct Labels(RefCell<BTreeMap<String, usize>>);

impl Labels {
    pub(super) fn in_order(self) -> Vec<String> {
        let mut labels: Vec<_> = self.0.into_inner().into_iter().collect();
        labels.sort_unstable_by_key(|&(_, index)| index);
        labels.into_iter().map(|(text, _)| text).collect()
    }
}

/// Definitions by name.
pub(super) struct Catalogue<T>(pub Vec<(String, T)>);

impl<T: Clone> Catalogue<T> {
    pub(super) fn read(&self, what: &str, item: Item) -> Option<T> {
        let name = item.text()?;
        let found = self.0.iter().find(|(known, _)| known == name).map(|(_, definition)| definition.clone());
        let known = || self.0.iter().map(|(name, _)| name.as_str());
        found.or_else(|| item.refuse(format!("unknown {what} `{name}`"), item.report.suggestion(name, known())))
    }
}

/// A map symbol: one character that takes one column.
pub(super) fn read_glyph(item: Item) -> Option<char> {
    let mut letters = item.name()?.chars();
    match (letters.next(), letters.next()) {
        (Some(glyph), None) => Some(glyph),
        _ => item.refuse("a glyph is one character", "write it like \"T\""),
    }
}

/// The items of a list, of which there may be at most `most`.
pub(super) fn bounded<'a, T>(
    fields: &mut Fields<'a>,
    key: &'static str,
    most: usize,
    read: impl FnMut(Item<'a>) -> Option<T>,
) -> Vec<T> {
    let Some(list) = fields.get(key) else { return Vec::new() };
    let mut items = list.each(read);
    if items.len() > most {
        list.refuse::<()>(format!("`{key}` lists too many"), format!("the limit is {most}"));
        items.truncate(most);
    }
    items
}

//! The difference between two blueprints, as a file to include.

use super::Blueprint;
use crate::document::{Entry, Node, Report, Value};

impl Blueprint {
    /// RON that gives `changed` when it is included after this scenario. `changed` is this blueprint with more overrides.
    pub(crate) fn overlay_to(&self, changed: &Self) -> String {
        // An override may name what only the set-ups have. It then has no effect outside them.
        let ignored = Report::default();
        let [before, mut after] = [self, changed].map(|blueprint| blueprint.overridden(&ignored));
        let mut overlay = difference(&before, &after).unwrap_or_else(|| before.span.fields([]));
        // An override wins over a set-up and a file does not, so a set-up's own value must be changed as well.
        let setups = after.remove("setups");
        changed.for_each_setup(&ignored, |setup, wanted| {
            let Some((name, own)) = setup.and_then(|(name, _)| Some((name, setups.as_ref()?.get(name)?))) else {
                return;
            };
            let mut tree = after.clone();
            tree.merge(own, &ignored);
            if let Some(rest) = difference(&tree, &wanted) {
                let setups = before.span.named([rest.under(name)]);
                overlay.merge(&before.span.fields([("setups", Some(setups))]), &ignored);
            }
        });
        format!("{overlay:#}\n")
    }
}

/// The least that gives `after` when it is merged into `before`; none if they are the same.
fn difference(before: &Node, after: &Node) -> Option<Node> {
    let is_table = |node: &Node| matches!(node.value, Value::Table(_));
    let (entries, named): (Vec<Entry>, _) = match (&before.value, &after.value) {
        (Value::Table(old), Value::Table(new)) if old.tag == new.tag => {
            let changed = |entry: &Entry| match old.entries.iter().find(|known| known.key == entry.key) {
                Some(known) => Some(difference(&known.node, &entry.node)?.under(&entry.key)),
                None => Some(entry.clone()),
            };
            (new.entries.iter().filter_map(changed).collect(), new.named)
        }
        // A table in braces changes the items of a list, by name or by index.
        (Value::List(old), Value::List(new)) if old.len() == new.len() && old.iter().chain(new).all(is_table) => {
            let changed = |(index, (old, new)): (usize, (&Node, &Node))| {
                let key = old.get("name").and_then(Node::as_text).map_or_else(|| index.to_string(), str::to_owned);
                Some(difference(old, new)?.under(key))
            };
            (old.iter().zip(new).enumerate().filter_map(changed).collect(), true)
        }
        _ => return (before.to_string() != after.to_string()).then(|| after.clone()),
    };
    (!entries.is_empty()).then(|| Node::table(&after.span, named, entries))
}

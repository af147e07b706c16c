//! `like`: a definition that lists only where it differs from another.

use std::collections::HashMap;

use super::{Entry, Item, Node, Report, Value, suggestion};

impl Node {
    /// The most definitions in one chain of `like`.
    pub(crate) const MAX_LIKE_CHAIN: usize = 64;

    /// Merges each definition in a section over the one that it is `like`, and removes the `like`.
    pub(crate) fn inherit(&mut self, section: &str, report: &Report) {
        let Value::Table(root) = &mut self.value else { return };
        let Some(Value::Table(table)) =
            root.entries.iter_mut().find(|entry| entry.key == section).map(|entry| &mut entry.node.value)
        else {
            return;
        };
        if table.entries.iter().all(|entry| entry.node.get("like").is_none()) {
            return;
        }
        let live = || table.entries.iter().filter(|entry| !matches!(entry.node.value, Value::None));
        let by_name: HashMap<&str, &Entry> = live().map(|entry| (entry.key.as_str(), entry)).collect();
        let resolve = |heir: &Entry| {
            let mut chain = vec![heir];
            while let Some(like) =
                chain.last().and_then(|entry| entry.node.get("like")).map(|like| Item::new(like, report))
            {
                let Some(name) = like.text() else { break };
                let parent = match by_name.get(name) {
                    Some(parent)
                        if chain.len() < Self::MAX_LIKE_CHAIN && chain.iter().all(|entry| entry.key != name) =>
                    {
                        Some(*parent)
                    }
                    Some(_) => like.refuse(format!("`{name}` is like itself"), "`like` must not go round in a circle"),
                    None => {
                        let hint = suggestion(name, live().map(|entry| entry.key.as_str()));
                        like.refuse(format!("there is no `{name}` among the {section}"), hint)
                    }
                };
                let Some(parent) = parent else { break };
                chain.push(parent);
            }
            let mut node = chain.pop().unwrap_or(heir).node.clone();
            chain.iter().rev().for_each(|entry| node.merge(&entry.node, report));
            node.remove("like");
            Entry { node: Node { span: heir.node.span.clone(), ..node }, ..heir.clone() }
        };
        table.entries = table.entries.iter().map(resolve).collect();
    }
}

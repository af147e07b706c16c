//! `like`: a definition that lists only where it differs from another.

use std::collections::HashMap;

use super::{Entry, Item, Node, Report, Value};

impl Node {
    /// The most definitions in one chain of `like`.
    pub(crate) const MAX_LIKE_CHAIN: usize = 64;

    /// Merges each definition in a section over the one that it is `like`, and removes the `like`.
    pub(crate) fn inherit(&mut self, section: &str, report: &Report) {
        let Some(entries) = self.get_mut(section).and_then(Self::entries_mut) else { return };
        if entries.iter().all(|entry| entry.node.get("like").is_none()) {
            return;
        }
        let parents = parents(entries, section, report);
        let sizes: Vec<usize> = entries.iter().map(|entry| entry.node.size()).collect();
        // An heir copies at least the largest of its ancestors. That is counted first, so that too much is refused at once.
        let (mut heirs, mut counted) = (Vec::new(), vec![0; entries.len()]);
        for (heir, entry) in entries.iter().enumerate() {
            let ancestors = ancestors(heir, entries, &parents, report);
            counted[heir] = ancestors.iter().map(|&ancestor| sizes[ancestor]).max().unwrap_or(0);
            let Some(()) = Item::new(&entry.node, report).count_copies(counted[heir]) else { return };
            heirs.extend(ancestors.first().map(|&parent| (ancestors.len(), heir, parent)));
        }
        // Parents are made whole before their heirs.
        heirs.sort_unstable();
        for (_, heir, parent) in heirs {
            let (own, inherited) = (&entries[heir].node, &entries[parent].node);
            let uncounted = inherited.size().saturating_sub(counted[heir]);
            let Some(()) = Item::new(own, report).count_copies(uncounted) else { return };
            let mut node = inherited.clone();
            node.merge(own, report);
            node.remove("like");
            entries[heir].node = Self { span: own.span.clone(), ..node };
        }
        entries.iter_mut().for_each(|entry| drop(entry.node.remove("like")));
    }
}

/// For each definition, the index of the one that it is like.
fn parents(entries: &[Entry], section: &str, report: &Report) -> Vec<Option<usize>> {
    let live = || entries.iter().enumerate().filter(|(_, entry)| !matches!(entry.node.value, Value::None));
    let by_name: HashMap<&str, usize> = live().map(|(index, entry)| (entry.key.as_str(), index)).collect();
    let parent = |entry: &Entry| {
        let like = Item::new(entry.node.get("like")?, report);
        let name = like.text()?;
        by_name.get(name).copied().or_else(|| {
            let hint = report.suggestion(name, live().map(|(_, entry)| entry.key.as_str()));
            like.refuse(format!("there is no `{name}` among the {section}"), hint)
        })
    };
    entries.iter().map(parent).collect()
}

/// A definition's parent, that one's parent and so on, up to any fault in the chain.
fn ancestors(heir: usize, entries: &[Entry], parents: &[Option<usize>], report: &Report) -> Vec<usize> {
    let refuse = |index: usize, message: String, hint: &str| {
        entries[index].node.get("like").and_then(|like| Item::new(like, report).refuse::<()>(message, hint))
    };
    let (mut chain, mut last) = (Vec::new(), heir);
    while let Some(parent) = parents[last] {
        if parent == heir || chain.contains(&parent) {
            refuse(last, format!("`{}` is like itself", entries[parent].key), "`like` must not go round in a circle");
            break;
        }
        if chain.len() + 1 == Node::MAX_LIKE_CHAIN {
            let hint = format!("the limit is {} definitions in one chain", Node::MAX_LIKE_CHAIN);
            refuse(heir, format!("the chain of `like` from `{}` is too long", entries[heir].key), &hint);
            break;
        }
        chain.push(parent);
        last = parent;
    }
    chain
}

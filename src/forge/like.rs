//! `like`, for the heirs of forged weapons: they need their parts before those are added up.

use crate::document::{Entry, Node, Report};

/// Lays each such heir over its parents. A broken line of them is left for the scenario's reader to refuse.
pub(super) fn inherit(weapons: &mut [Entry], report: &Report) {
    const LONGEST_LINE: usize = 64;
    let parent = |heir: &Node| {
        let name = heir.get("like")?.as_text()?;
        weapons.iter().find(|entry| entry.key == name).map(|entry| &entry.node)
    };
    let resolve = |heir: &Entry| {
        let mut line: Vec<_> =
            std::iter::successors(Some(&heir.node), |heir| parent(heir)).take(LONGEST_LINE).collect();
        let is_forged = line.iter().any(|weapon| weapon.get("parts").or(weapon.get("handmade")).is_some());
        let mut node = line.pop().filter(|eldest| is_forged && eldest.get("like").is_none())?.clone();
        line.iter().rev().for_each(|heir| node.merge(heir, report));
        node.remove("like");
        Some(Node { span: heir.node.span.clone(), ..node })
    };
    let resolved: Vec<_> = weapons.iter().map(resolve).collect();
    for (entry, node) in weapons.iter_mut().zip(resolved) {
        node.into_iter().for_each(|node| entry.node = node);
    }
}

//! The values of a scenario that a path with a `*` stands for.

use std::collections::BTreeSet;

use crate::Scenario;
use crate::document::{Fault, Node, Path, Value};
use crate::scenario::value_at;
use crate::study::axis::{Axis, Choice, expand};

/// The keys of each value that an axis stands for, with what the scenario has there. Where numbers are to be tried and
/// the scenario has none to start from, there is no entry.
pub(super) fn starts_of(
    axis: &Axis,
    path: &Path,
    root: &Node,
    base: &Scenario,
) -> Result<Vec<(Vec<String>, Choice)>, Fault> {
    let written: Vec<_> = path.keys().collect();
    if written.contains(&Some("expect")) && matches!(written[0], Some("expect" | "setups")) {
        return Err(Fault::new("an expectation cannot be varied to meet itself").hint("vary the game's own values"));
    }
    let trees: Vec<&Node> = match written[0] {
        Some("setups") => vec![root],
        _ => base.compiled_setups().iter().map(|compiled| &compiled.tree).collect(),
    };
    let (in_use, are_numbers) = (names_in_use(&trees), axis.values.iter().all(|value| value.number().is_some()));
    let mut found = Vec::new();
    for keys in expand(trees[0], &written) {
        let is_definition = written.get(1) == Some(&None) && trees[0].get(&keys[0]).is_some_and(|_| defines(&keys[0]));
        if is_definition && !in_use.contains(keys[1].as_str()) {
            continue;
        }
        let keys = by_names(trees[0], keys);
        let mut starts: Vec<_> = trees.iter().filter_map(|tree| start_at(tree, &keys, are_numbers)).collect();
        starts.dedup();
        match starts[..] {
            [] if are_numbers => {}
            [] => found.push((keys, "none".into())),
            [ref start] => found.push((keys, start.clone())),
            _ => {
                let path = keys.join(".");
                let hint = format!("vary it in each of them: setups.*.{path}");
                return Err(Fault::new(format!("`{path}` differs between the set-ups")).hint(hint));
            }
        }
    }
    Ok(found)
}

fn start_at(tree: &Node, keys: &[String], is_number: bool) -> Option<Choice> {
    let node = value_at(tree, &keys.iter().map(String::as_str).collect::<Vec<_>>())?;
    Some(Choice::from(match &node.value {
        // `health: 40` is short for `Points(40)`.
        Value::Tuple(Some(tag), items) if is_number && tag.eq_ignore_ascii_case("Points") => items.first()?.to_string(),
        _ => node.to_string(),
    }))
}

/// The keys, with its name in place of the index of each side or unit that has one.
fn by_names(tree: &Node, mut keys: Vec<String>) -> Vec<String> {
    for end in (0..keys.len()).rev() {
        let item = tree.at(&keys[..=end].iter().map(String::as_str).collect::<Vec<_>>());
        let name = item.filter(|_| keys[end].parse::<usize>().is_ok()).and_then(|item| item.get("name")?.as_text());
        if let Some(name) = name.filter(|name| name.parse::<usize>().is_err()) {
            keys[end] = name.to_owned();
        }
    }
    keys
}

/// Whether a section holds definitions, which matter only if something names them.
fn defines(section: &str) -> bool {
    ["species", "weapons", "armours", "shields", "items", "traits", "statuses", "abilities", "objects"]
        .contains(&section)
}

/// The words that the sides and the rules reach, through the definitions that they name. An included library has many
/// more, which a `*` should not stand for.
fn names_in_use<'a>(trees: &[&'a Node]) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for tree in trees {
        let (sections, others): (Vec<_>, Vec<_>) = tree.entries().iter().partition(|entry| defines(&entry.key));
        let enlisted = tree.get("species").into_iter().flat_map(Node::entries);
        let mut words: Vec<&str> =
            enlisted.filter(|entry| entry.node.get("faction").is_some()).map(|entry| entry.key.as_str()).collect();
        others.iter().for_each(|entry| add_words(&entry.node, &mut words));
        let mut seen = BTreeSet::new();
        while let Some(word) = words.pop() {
            if seen.insert(word) {
                sections.iter().filter_map(|section| section.node.get(word)).for_each(|own| add_words(own, &mut words));
            }
        }
        names.append(&mut seen);
    }
    names
}

fn add_words<'a>(node: &'a Node, words: &mut Vec<&'a str>) {
    match &node.value {
        Value::Text(word) | Value::Word(word) => words.push(word),
        Value::List(items) | Value::Tuple(_, items) => items.iter().for_each(|item| add_words(item, words)),
        Value::Table(table) => {
            for entry in &table.entries {
                words.extend(table.named.then_some(entry.key.as_str()));
                add_words(&entry.node, words);
            }
        }
        Value::None | Value::Bool(_) | Value::Number(_) => {}
    }
}

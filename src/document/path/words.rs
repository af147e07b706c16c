//! Finds a number in brackets by the words around it: `objective.Round` for the 8 of `All([AtLeast(Round, 8)])`.

use crate::document::{Fault, Node, Span, Value, suggestion};

/// Fields whose number has a tag of its own. Naming the tag gives the field that form, whatever it had.
const TAGGED: [(&str, &str); 3] = [("health", "Points"), ("size", "Swarm"), ("initiative", "Fixed")];
/// What stands before two numbers that are the ends of a range.
const RANGES: [&str; 2] = ["Range", "Between"];

/// How closely a word belongs to a number. Where several numbers answer to a word, the closest is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    /// Its tag or its key, or the head of a value beside it.
    Own,
    /// Within a value beside it.
    Beside,
    /// Of a value that it is within.
    Outer,
}

/// A number, with the steps to it and the words that it answers to.
#[derive(Clone, Debug, Default)]
struct Place<'a> {
    steps: Vec<String>,
    words: Vec<(&'a str, Bond)>,
    /// The brackets that hold it.
    within: Option<&'a Node>,
}

/// The tag that `word` names for this field, such as `Points` for `health`.
pub(super) fn tag_of(field: &str, word: &str) -> Option<&'static str> {
    TAGGED.iter().find(|(own, tag)| *own == field && is_word(word, tag)).map(|(_, tag)| *tag)
}

/// The steps from `node`, which is under the key `field`, to the one number that answers to all of `words`.
/// None if no number there answers to any word, so that `node` is a list like any other.
pub(super) fn find(node: &Node, field: &str, words: &[&str], span: &Span) -> Option<Result<Vec<String>, Fault>> {
    let mut all = Vec::new();
    collect(node, field, Place::default(), &mut all);
    all.retain(|place| !place.words.is_empty());
    let bond = |place: &Place, word: &str| {
        place.words.iter().filter(|(own, _)| is_word(word, own)).map(|(_, bond)| *bond).min()
    };
    let last = words.last().filter(|_| !all.is_empty())?;
    let mut found: Vec<_> = all.iter().filter(|place| words.iter().all(|word| bond(place, word).is_some())).collect();
    let closest = found.iter().filter_map(|place| bond(place, last)).min();
    found.retain(|place| bond(place, last) == closest);
    let name = words.join(".");
    Some(match found[..] {
        [only] => Ok(only.steps.clone()),
        [] => {
            let mut known: Vec<_> = all.iter().flat_map(|place| &place.words).map(|(word, _)| *word).collect();
            known.sort_unstable();
            known.dedup();
            let unknown = words.iter().find(|word| !known.iter().any(|own| is_word(word, own)));
            let hint =
                unknown.map_or_else(|| listing(field, all.iter()), |word| suggestion(word, known.iter().copied()));
            Err(span.fault(format!("no number here goes by `{name}`")).hint(hint))
        }
        _ => Err(span
            .fault(format!("{} numbers here go by `{name}`", found.len()))
            .hint(listing(field, found.into_iter()))),
    })
}

fn listing<'a>(field: &str, places: impl Iterator<Item = &'a Place<'a>>) -> String {
    const MAX_LISTED: usize = 6;
    let describe = |place: &Place| {
        let within = place.within.map(|node| format!(" in {node}")).unwrap_or_default();
        format!("{field}.{}{within}", place.steps.join("."))
    };
    let places: Vec<_> = places.take(MAX_LISTED).map(describe).collect();
    format!("use a word that only one has, or its position: {}", places.join("; "))
}

/// Case and underscores do not matter, and `Rounds` is `Round`.
fn is_word(given: &str, own: &str) -> bool {
    let plain = |word: &str| word.to_lowercase().replace('_', "");
    let [given, own] = [given, own].map(plain);
    given == own || [&given, &own].iter().all(|word| matches!(word.as_str(), "round" | "rounds"))
}

fn head(node: &Node) -> Option<&str> {
    match &node.value {
        Value::Tuple(tag, _) => tag.as_deref(),
        Value::Table(table) => table.tag.as_deref(),
        _ => node.as_text(),
    }
}

/// The words of a value that stands beside a number. A list there holds effects, which have numbers of their own.
fn words_of<'a>(node: &'a Node, bond: Bond, words: &mut Vec<(&'a str, Bond)>) {
    words.extend(head(node).map(|word| (word, bond)));
    match &node.value {
        Value::List(_) if bond == Bond::Own => {}
        Value::List(items) | Value::Tuple(_, items) => {
            items.iter().for_each(|item| words_of(item, Bond::Beside, words))
        }
        _ => {}
    }
}

/// Gathers each number in `node`, which is at `place`.
fn collect<'a>(node: &'a Node, field: &str, place: Place<'a>, all: &mut Vec<Place<'a>>) {
    let inner = |step: String, own: Vec<(&'a str, Bond)>| {
        let outer = place.words.iter().map(|(word, _)| (*word, Bond::Outer));
        let words = outer.chain(head(node).map(|tag| (tag, Bond::Own))).chain(own).collect();
        Place { steps: place.steps.iter().cloned().chain([step]).collect(), words, within: Some(node) }
    };
    let is_number = |item: &Node| matches!(item.value, Value::Number(_));
    match &node.value {
        Value::Number(_) => all.push(place),
        Value::List(items) => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| collect(item, "", inner(index.to_string(), Vec::new()), all));
        }
        Value::Tuple(tag, items) => {
            let is_range =
                items.len() <= 3 && RANGES.iter().any(|range| is_word(tag.as_deref().unwrap_or(field), range));
            // A long tuple is a row of figures, in which neighbours say nothing of each other.
            let mut beside = Vec::new();
            items.iter().take(4).for_each(|item| words_of(item, Bond::Own, &mut beside));
            for (index, item) in items.iter().enumerate() {
                let mut own = if is_number(item) { beside.clone() } else { Vec::new() };
                let end = ["high", "low"].get(items.len() - 1 - index).filter(|_| is_range);
                own.extend(end.map(|end| (*end, Bond::Own)));
                collect(item, "", inner(index.to_string(), own), all);
            }
        }
        // The entries of a plain list, such as sides and units, go by their names or positions and by nothing else.
        Value::Table(table) if table.tag.is_some() || !place.words.is_empty() => {
            for entry in &table.entries {
                collect(&entry.node, &entry.key, inner(entry.key.clone(), vec![(&entry.key, Bond::Own)]), all);
            }
        }
        _ => {}
    }
}

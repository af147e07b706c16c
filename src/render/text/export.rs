//! Species or weapons as CSV that a scenario can include again.

use crate::document::cell::{trimmed, write_name};
use crate::document::{Entry, Node, Value};
use crate::render::text::csv_line;

/// A row for each definition, with its fields as they are written. `heading` is over the names.
pub(crate) fn csv(heading: &str, definitions: &[Entry]) -> String {
    let rows: Vec<_> = definitions.iter().map(|definition| cells(heading, &definition.node)).collect();
    let mut columns: Vec<&str> = Vec::new();
    for (column, _) in rows.iter().flatten() {
        if !columns.contains(&column.as_str()) {
            columns.push(column);
        }
    }
    // The reader recognises a sheet by a header of at least two columns.
    if columns.is_empty() {
        columns.push("like");
    }
    let line = |(definition, cells): (&Entry, &Vec<(String, String)>)| {
        let cell = |column: &&str| cells.iter().find(|(known, _)| known == column).map_or("", |(_, cell)| cell);
        csv_line([write_name(&definition.key).as_str()].into_iter().chain(columns.iter().map(cell)))
    };
    csv_line([heading].iter().chain(&columns)) + &definitions.iter().zip(&rows).map(line).collect::<String>()
}

/// Skills and a weapon's parts have a column each.
fn cells(heading: &str, definition: &Node) -> Vec<(String, String)> {
    let is_heading = |inner: &Entry| inner.key.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
    let mut cells = Vec::new();
    for Entry { key, node, .. } in definition.entries() {
        let prefix = match (heading, key.as_str()) {
            ("species", "skills") => Some(""),
            ("weapon", "parts") => Some("parts."),
            _ => None,
        };
        match prefix.filter(|_| !node.entries().is_empty() && node.entries().iter().all(is_heading)) {
            Some(prefix) => {
                cells.extend(node.entries().iter().map(|inner| (format!("{prefix}{}", inner.key), cell(&inner.node))));
            }
            None if key == "faction" => cells.push((key.clone(), names(node))),
            None => cells.push((key.clone(), cell(node))),
        }
    }
    cells
}

/// A name or a list of names, in a column whose commas part names.
fn names(node: &Node) -> String {
    let items = if let Value::List(items) = &node.value { items.as_slice() } else { std::slice::from_ref(node) };
    let plain =
        |item: &Node| Some(cell(item)).filter(|text| item.as_text() == Some(text) && !text.contains([',', ';']));
    let names: Option<Vec<_>> = items.iter().map(plain).collect();
    names.filter(|names| !names.is_empty()).map_or_else(|| node.to_string(), |names| names.join(", "))
}

/// Text goes without its quotes, unless it could then be taken for something else.
fn cell(node: &Node) -> String {
    let is_plain = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && text == trimmed(text)
            && !text.contains(|letter: char| letter.is_control() || letter == '(')
            && !["none", "true", "false", "yes", "no"].contains(&text.to_lowercase().as_str())
    };
    match &node.value {
        Value::Text(text) | Value::Word(text) if is_plain(text) => text.clone(),
        Value::Word(word) => node.span.quoted(word).to_string(),
        // Exactly three decimals could be read as thousands.
        Value::Number(number) if number.to_string().split_once('.').is_some_and(|(_, rest)| rest.len() == 3) => {
            format!("{number}0")
        }
        _ => node.to_string(),
    }
}

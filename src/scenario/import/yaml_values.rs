//! A scenario's own values within YAML or JSON, where `Points(3)` and `none` can only be text.

use super::fields;
use crate::document::{Faults, Node, Report, Value};

/// Until every file is merged, a `none` is this word, which RON never gives.
const UNSETTLED: &str = "none";

/// Reads each text that spells a value as that value, except in the fields that hold text.
pub(super) fn interpret(mut file: Node) -> Result<Node, Faults> {
    let report = Report::default();
    interpret_field(&mut file, "", &report);
    report.finish(Some(file))
}

fn interpret_field(node: &mut Node, field: &str, report: &Report) {
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(|item| interpret_field(item, field, report)),
        Value::Table(table) => {
            for entry in &mut table.entries {
                let key = match field {
                    // A damage type's value is its description, and each of a weapon's parts is the name of a row.
                    "damage_types" => "description",
                    "parts" => "surface",
                    _ => &entry.key,
                };
                interpret_field(&mut entry.node, key, report);
            }
        }
        Value::Number(_) | Value::Bool(_) if fields::is_prose(field) => {
            let is_alias = node.span.text().starts_with('*');
            node.value = Value::Text(if is_alias { node.to_string() } else { node.span.text().to_owned() });
        }
        Value::Text(text) if text == UNSETTLED && !fields::is_prose(field) => {
            node.value = Value::Word(UNSETTLED.to_owned());
        }
        Value::Text(text) if !fields::holds_text(field) && fields::opens_brackets(text) => {
            match Node::parse_at(text, &node.span) {
                Ok(value) => *node = value,
                Err(_) if !text.contains(')') => report.add(
                    node.span
                        .fault("this bracket is not closed")
                        .hint("within { } or [ ], a comma ends a value; put it in quotes: \"Range(15, 25)\""),
                ),
                // It may be a name, such as `(old) guard`; if not, its field's reader refuses it.
                Err(_) => {}
            }
        }
        _ => {}
    }
}

/// Settles each `none` from YAML or JSON in a scenario's whole tree. It is a name where its field's section
/// defines something called `none`, and anywhere else it clears the value.
pub(in crate::scenario) fn settle_nones(root: &mut Node) {
    fn has_row(node: &Node) -> bool {
        node.entries().iter().any(|entry| entry.key == UNSETTLED || has_row(&entry.node))
    }
    let defining = root.entries().iter().filter(|section| has_row(&section.node));
    let defining: Vec<String> = defining.map(|section| section.key.clone()).collect();
    for section in root.entries_mut().into_iter().flatten() {
        settle(&mut section.node, &section.key, None, &defining);
    }
}

/// `own` is the section that `node` is in, and `named` the one whose names it holds.
fn settle(node: &mut Node, own: &str, named: Option<&str>, defining: &[String]) {
    match &mut node.value {
        Value::Word(word) if word == UNSETTLED => {
            let is_name = defining.iter().any(|section| Some(section.as_str()) == named);
            node.value = if is_name { Value::Text(UNSETTLED.to_owned()) } else { Value::None };
        }
        Value::List(items) => items.iter_mut().for_each(|item| settle(item, own, named, defining)),
        Value::Table(table) => {
            for entry in &mut table.entries {
                let named = match entry.key.as_str() {
                    // Each of a weapon's parts names a row of the forge's tables.
                    _ if own == "weapons" && named == Some("forge") => named,
                    "like" => Some(own),
                    field => fields::section_named_by(field),
                };
                settle(&mut entry.node, own, named, defining);
            }
        }
        _ => {}
    }
}

//! The value in one cell, which depends on its column: `2024` is a cost, or a description.

use super::header::Section;
use super::row::{Cell, Content};
use crate::document::cell::{undefused, unquoted};
use crate::document::{Fault, Node, Value};
use crate::scenario::import::fields;

/// The fields that are lists even without brackets, as in `knife, bow`.
const LISTS: [&str; 9] =
    ["faction", "traits", "spare", "abilities", "belt", "pack", "closed", "statuses", "parts.surfaces"];
/// A weapon's flags whose keys hold names elsewhere.
const WEAPON_FLAGS: [&str; 2] = ["belt", "unarmed"];
/// The fields that count in percent, and so may have the sign.
const PERCENTAGES: [&str; 2] = ["aggro.chance", "block"];

/// Refuses a cell that no longer holds what its designer meant.
pub(super) fn check_content(cell: &Cell) -> Result<(), Fault> {
    let (message, hint) = match cell.content {
        Content::Date => (
            "this cell holds a date or a time".to_owned(),
            "a spreadsheet turns `1-2` or `1.5` into a date; format the cell as text or a number, and type it again",
        ),
        Content::Uncalculated => (
            "this formula was saved without its result".to_owned(),
            "open the workbook in a spreadsheet program, recalculate it, and save it",
        ),
        _ if cell.is_error() => {
            (format!("this cell holds the error {}", cell.excerpt()), "mend its formula, or empty the cell")
        }
        _ => return Ok(()),
    };
    Err(cell.span.fault(message).hint(hint))
}

/// The value of a cell under the heading `field`, such as `skills.melee`.
pub(super) fn read(cell: &Cell, section: Section, field: &str) -> Result<Node, Fault> {
    if cell.content != Content::Text || !fields::is_prose(field) {
        check_content(cell)?;
    }
    let (text, at) = (undefused(&cell.text), &cell.span);
    let is_flag = section == Section::Weapons && WEAPON_FLAGS.contains(&field);
    let is_list = !is_flag && LISTS.contains(&field);
    let is_text = !is_flag && !is_list && fields::holds_text(field);
    Ok(match text.to_lowercase().as_str() {
        "none" => at.node(Value::None),
        _ if is_text => at.quoted(unquoted(text).unwrap_or_else(|| text.replace('\n', " "))),
        _ if text.starts_with(['[', '{', '"']) || (!is_list && fields::opens_brackets(text)) => {
            Node::parse_at(text, at)?
        }
        _ if is_list => {
            let names = text.split([',', ';', '\n']).map(str::trim).filter(|name| !name.is_empty());
            at.list(names.map(|name| at.quoted(name)))
        }
        word @ ("true" | "false" | "yes" | "no") => at.node(Value::Bool(matches!(word, "true" | "yes"))),
        _ => match number(cell, text.strip_suffix('%').filter(|_| PERCENTAGES.contains(&field)).unwrap_or(text))? {
            Some(number) => at.number(number),
            None => at.quoted(text.replace('\n', " ")),
        },
    })
}

/// The text of a cell that [`read`] reads as `node`. A name goes without its quotes if it cannot be mistaken.
pub(super) fn write(node: &Node) -> String {
    let is_plain = |text: &&str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|letter| letter.is_alphanumeric() || " _-".contains(letter))
            && text.trim() == *text
            && !["none", "true", "false", "yes", "no"].contains(&text.to_lowercase().as_str())
    };
    node.as_text().filter(is_plain).map_or_else(|| node.to_string(), str::to_owned)
}

/// The number that a workbook stored, or that `text` spells with a decimal point or comma.
fn number(cell: &Cell, text: &str) -> Result<Option<f64>, Fault> {
    if let Content::Number(number) = cell.content {
        return Ok(Some(number));
    }
    let plain = without_spaced_thousands(text.trim()).replace(',', ".").replace(['−', '–'], "-");
    let number = plain.parse().ok().filter(|number: &f64| number.is_finite());
    let may_be_thousands = |(whole, rest): (&str, &str)| rest.len() == 3 && whole != "0";
    if number.is_some() && plain.split_once('.').is_some_and(may_be_thousands) {
        let fault = cell.span.fault(format!("`{text}` could be thousands, or a decimal"));
        return Err(fault.hint("write thousands with no separator, and at most one decimal"));
    }
    Ok(number)
}

/// `1 200` as `1200`. A space anywhere else stays, so that `1 2` is no number.
fn without_spaced_thousands(text: &str) -> String {
    let groups: Vec<_> = text.split([' ', '\u{a0}', '\u{202f}']).collect();
    let is_thousands = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if groups.iter().skip(1).all(is_thousands) && !groups[0].contains(['.', ',']) {
        groups.concat()
    } else {
        text.to_owned()
    }
}

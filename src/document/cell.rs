//! How a spreadsheet's cell spells a name. Reading and writing are both here, so that they agree.

use super::{Node, Source, Value};

/// What a row that sums up a table is called.
const SUMMARIES: [&str; 11] =
    ["total", "totals", "subtotal", "grand total", "sum", "average", "avg", "mean", "median", "összesen", "итого"];

/// A cell's text without the white space around it.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}'))
}

/// Whether a row of numbers under this name is the table's sum or mean.
pub(crate) fn is_summary(name: &str) -> bool {
    SUMMARIES.contains(&name.trim_end_matches(':').to_lowercase().as_str())
}

/// Whether this starts a remark, or is the fence around a table that was pasted from Markdown.
pub(crate) fn is_remark(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("```")
}

/// A spreadsheet keeps text from being a formula with a `'` first.
pub(crate) fn undefused(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

/// The text within a scenario's double quotes, if `text` is just that.
pub(crate) fn unquoted(text: &str) -> Option<String> {
    let is_quoted = text.starts_with('"') && text.ends_with('"');
    match is_quoted.then(|| Node::parse(&Source::new("", text)))?.ok()?.value {
        Value::Text(text) => Some(text),
        _ => None,
    }
}

/// Whether a row that starts with this name could be taken for a remark, a total or the header.
fn needs_apostrophe(name: &str) -> bool {
    is_remark(name) || is_summary(name) || ["species", "weapon"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

/// The name that a cell holds.
pub(crate) fn read_name(text: &str) -> String {
    match text.strip_prefix('\'') {
        Some(rest) if needs_apostrophe(rest) => rest.to_owned(),
        rest => rest.and_then(unquoted).unwrap_or_else(|| undefused(text).to_owned()),
    }
}

/// The cell that [`read_name`] reads as `name`. The writer of CSV adds the apostrophe before a formula.
#[cfg(feature = "cli")]
pub(crate) fn write_name(name: &str) -> String {
    if name != trimmed(name) || name != read_name(name) {
        format!("'{}", ron::to_string(name).unwrap_or_default())
    } else if needs_apostrophe(name) {
        format!("'{name}")
    } else {
        name.to_owned()
    }
}

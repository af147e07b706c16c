//! Printing on standard output.

use std::io::{self, Write};

use serde::Serialize;

use super::options::Format;
use crate::render::text::{ToText, csv_line};

/// Prints text as it is. Its colours are dropped unless a terminal wants them.
pub(super) fn print(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

pub(super) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

/// Prints a result that is not wrapped in a report.
pub(super) fn print_result(result: &(impl ToText + Serialize), format: Format) -> io::Result<()> {
    match format {
        Format::Text => print(&result.text()),
        Format::Json => print_json(result),
        Format::Csv => print(&result.sheet().iter().map(csv_line).collect::<String>()),
    }
}

//! CSV, with commas, semicolons or tabs.

use std::path::Path;
use std::sync::Arc;

use super::header::{self, Header};
use super::row::{Cell, Content, MAX_COLUMNS, Merged, Row};
use super::table::{Stray, Table};
use crate::document::cell::trimmed;
use crate::document::{Fault, Faults, Node, Report, Source, Span};

pub(in crate::scenario) fn read_csv(source: &Arc<Source>) -> Result<Node, Faults> {
    let at = Span::whole(source);
    let found = find_header(source);
    check_quotes(source, found.as_ref().map_or(b',', |(delimiter, _)| *delimiter))?;
    let (delimiter, header) = found.ok_or_else(|| at.fault("this sheet has no header").hint(header::HINT))?;

    let (title, report) = (Path::new(&source.name).file_name().unwrap_or_default(), Report::default());
    let section = header.section(&title.to_string_lossy());
    let table =
        Table { header: &header, section, stray: Stray::Fault, file: source, place: &source.name, report: &report };
    let entries = table.read(rows(source, delimiter).inspect(|row| note_rows_in_cells(row, &table, delimiter)));
    report.finish(Some(at.fields([(section.key(), Some(at.named(entries)))])))
}

/// The delimiter, and the header that it gives.
pub(super) fn find_header(source: &Arc<Source>) -> Option<(u8, Header)> {
    let headers = b"\t;,".map(|delimiter| Some((delimiter, Header::find(rows(source, delimiter))?)));
    // A first line that starts as `export` writes it settles the delimiter, whatever text the later rows hold.
    let is_plain = |header: &Header| {
        let is_field = |cell: &Cell| cell.text == cell.heading() && !cell.text.contains([',', ';']);
        header.row.number == 1 && header.name_column == 0 && header.row.cells.iter().all(is_field)
    };
    let rank = |(_, header): &(u8, Header)| (header.is_certain(), is_plain(header), header.row.cells.len());
    headers.into_iter().flatten().max_by_key(rank)
}

/// The rows that are not empty. Of the cells past the limit, only the first is kept, to be refused.
pub(super) fn rows(source: &Arc<Source>, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(source.text.as_bytes());
    let mut line_after_last = 1;
    // The text is UTF-8 and in memory, and rows may differ in length, so no row can fail.
    reader.into_records().flatten().filter_map(move |record| {
        // A record's position is before the empty lines that lead up to it.
        let start = record.position()?;
        let mut from = source.text.floor_char_boundary(start.byte() as usize);
        let empty_lines = source.text[from..].bytes().take_while(|&byte| byte == b'\n').count();
        from += empty_lines;
        let cell = |(column, text): (usize, &str)| {
            let written = text.replace('"', "\"\"");
            let near = &source.text[from..source.text.ceil_char_boundary(from + written.len() + 4 * MAX_COLUMNS)];
            let (start, length) = near.find(&written).map_or((from, 0), |offset| (from + offset, written.len()));
            from = start + length;
            let span = Span::new(source, start..from);
            Cell { column, text: text.to_owned(), span, content: Content::Text, is_formula: false, merged: Merged::No }
        };
        let filled = record.iter().map(trimmed).enumerate().filter(|(_, text)| !text.is_empty());
        let cells: Vec<_> = filled.take(MAX_COLUMNS + 1).map(cell).collect();
        let number = start.line() as usize + empty_lines;
        let row = (!cells.is_empty()).then_some(Row { number, follows_gap: number > line_after_last, cells })?;
        line_after_last = number + record.as_slice().matches('\n').count() + 1;
        Some(row)
    })
}

/// Refuses a quote that is left open. The parser would put every row up to the next quote in that one cell.
fn check_quotes(source: &Arc<Source>, delimiter: u8) -> Result<(), Fault> {
    let (text, ends, mut start) = (source.text.as_str(), [char::from(delimiter), '\n'], 0);
    while start < text.len() {
        let mut end = start;
        if text[start..].starts_with('"') {
            let left_open = || {
                let hint = "end the cell with a quote too; a quote within a cell is written twice";
                Span::new(source, start..start + 1).fault("this quote is not closed").hint(hint)
            };
            // A doubled quote closes the cell and opens it again.
            while text[end..].starts_with('"') {
                end += text[end + 1..].find('"').ok_or_else(left_open)? + 2;
            }
            let after = text[end..].split(ends).next().unwrap_or_default();
            if text[start..end].contains('\n') && !trimmed(after).is_empty() {
                return Err(left_open());
            }
        }
        start = text[end..].find(ends).map_or(text.len(), |length| end + length + 1);
    }
    Ok(())
}

/// Two stray quotes make one cell of the rows between them, and that is still sound CSV.
fn note_rows_in_cells(row: &Row, table: &Table, delimiter: u8) {
    let is_whole_row = |line: &str| line.split(char::from(delimiter)).count() == table.header.row.cells.len();
    if row.cells.iter().any(|cell| cell.text.lines().skip(1).any(is_whole_row)) {
        let what = "a quoted cell holds lines that look like rows, and are read as its text";
        table.file.note_skipped(&format!("{}: in row {}, {what}", table.place, row.number));
    }
}

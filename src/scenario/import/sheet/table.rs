//! The rows of a sheet as definitions. A row is read, refused, or noted as skipped.

use std::collections::{HashMap, HashSet};

use super::header::{Column, Header, Section};
use super::row::{Cell, Merged, Row};
use super::value;
use crate::document::cell::{is_remark, is_summary, read_name};
use crate::document::{Entry, Node, Report, Source, Value};
use crate::effect::SymbolTable;

/// What a cell means that is after the names, and under no heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stray {
    /// In CSV, an unquoted separator may have pushed it there.
    Fault,
    SideNote,
}

/// A sheet whose header was found.
pub(super) struct Table<'a> {
    pub header: &'a Header,
    pub section: Section,
    pub stray: Stray,
    /// The file, which keeps the notes of what is skipped.
    pub file: &'a Source,
    /// The file or its sheet, as a note names it.
    pub place: &'a str,
    pub report: &'a Report,
}

impl Table<'_> {
    /// The definitions among all of the sheet's rows.
    pub(super) fn read(&self, rows: impl Iterator<Item = Row>) -> Vec<Entry> {
        let columns = self.header.columns(self.section, self.report);
        let columns = self.header.row.cells.iter().zip(columns).map(|(cell, column)| (cell.column, (cell, column)));
        let mut reader =
            Reader { table: self, columns: columns.collect(), numbered: HashSet::new(), is_in_notes: false };
        let (mut entries, mut names) = (Vec::new(), HashSet::new());
        for (index, row) in rows.enumerate() {
            if entries.len() > SymbolTable::MAX || index > 10 * SymbolTable::MAX {
                self.refuse_length(&row.cells[0]);
                break;
            }
            if row.number == self.header.row.number || self.header.is_repeated_by(&row) {
                continue;
            }
            if let Some(reason) = reader.reason_to_skip(&row, !entries.is_empty()) {
                self.note(&format!("row {}, {}, {reason}", row.number, row.cells[0].excerpt()));
            } else if let Some(entry) = reader.entry(&row) {
                if !names.insert(entry.key.clone()) {
                    let fault = entry.key_span.fault(format!("`{}` is given twice", entry.key));
                    self.report.add(fault.hint("keep one, or rename one"));
                }
                entries.push(entry);
            }
        }
        entries
    }

    fn refuse_length(&self, at: &Cell) {
        let hint = format!("the limit is {} definitions, among {} rows", SymbolTable::MAX, 10 * SymbolTable::MAX);
        self.report.add(at.span.fault("this sheet has too many rows").hint(hint));
    }

    fn note(&self, what: &str) {
        self.file.note_skipped(&format!("{}: {what}", self.place));
    }
}

/// A table being read from top to bottom.
struct Reader<'a> {
    table: &'a Table<'a>,
    /// Each heading and what is under it, by its column.
    columns: HashMap<usize, (&'a Cell, Column)>,
    /// The columns that have numbered a row without a `#`. There, `#2` turns row 2 off.
    numbered: HashSet<usize>,
    /// Whether the row above was a note below the table.
    is_in_notes: bool,
}

impl Reader<'_> {
    fn is_field(&self, cell: &Cell) -> bool {
        matches!(self.columns.get(&cell.column), Some((_, Column::Field(_))))
    }

    /// Why a row defines nothing, if it does not.
    fn reason_to_skip(&mut self, row: &Row, follows_definitions: bool) -> Option<&'static str> {
        let (header, (first, rest)) = (self.table.header, row.cells.split_first()?);
        let name = row.cell(header.name_column);
        let stands_apart = std::mem::take(&mut self.is_in_notes) || row.follows_gap;
        // `#1` is a row's number, or the start of a name.
        let is_ordinal = first.text.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_numeric))
            && !(rest.is_empty() || self.is_field(first) || self.numbered.contains(&first.column));
        if first.is_numeral() && first.column != header.name_column {
            self.numbered.insert(first.column);
        }
        let mut beside_name = row.cells.iter().filter(|cell| cell.column > header.name_column || self.is_field(cell));
        let label = name.unwrap_or(first);
        if row.number < header.row.number {
            Some("which is above the header")
        } else if is_remark(&first.text) && !is_ordinal && !first.is_error() {
            Some("which starts as a remark")
        } else if name.is_some_and(|name| name.merged == Merged::Beside) {
            Some("a heading merged across columns")
        } else if follows_definitions
            && is_summary(&label.text)
            && beside_name.all(|cell| cell.column == label.column || cell.is_numeral() || cell.is_error())
        {
            Some("which sums up the table")
        } else if stands_apart && rest.is_empty() && is_sentence(&first.text) {
            self.is_in_notes = true;
            Some("a note apart from the table")
        } else if name.is_none() && row.cells.iter().all(|cell| cell.is_formula || !self.is_field(cell)) {
            Some("which has no name")
        } else {
            None
        }
    }

    fn entry(&self, row: &Row) -> Option<Entry> {
        let Table { header, section, report, .. } = self.table;
        let Some(name) = row.cell(header.name_column) else {
            let hint = format!("fill in its `{}`, or start the row with #", header.row.cell(header.name_column)?.text);
            return report.keep(Err(row.cells.first()?.span.fault("this row has no name").hint(hint)));
        };
        report.keep(value::check_content(name))?;
        let mut node = name.span.fields([]);
        for cell in &row.cells {
            match self.columns.get(&cell.column) {
                Some((heading, Column::Field(path))) => {
                    let Some(value) = report.keep(value::read(cell, *section, &path.join("."))) else { continue };
                    let nest = |node, key: &String| {
                        let entry = Entry { key: key.clone(), key_span: heading.span.clone(), node };
                        Node::table(&cell.span, false, vec![entry])
                    };
                    add_fields(&mut node, &path.iter().rev().fold(value, nest), report);
                }
                Some((heading, Column::Remarks)) if !heading.text.starts_with('#') => {
                    self.table.note(&format!("the column {}", heading.excerpt()));
                }
                Some(_) => {}
                None if cell.column > header.name_column && self.table.stray == Stray::Fault => {
                    let hint = "give the column a heading; a cell with a comma in it, such as 1,5, needs quotes";
                    report.add(cell.span.fault("this cell is under no heading").hint(hint));
                }
                None => self.table.note(&format!("column {}, which has no heading", column_name(cell.column))),
            }
        }
        Some(Entry { key: read_name(&name.text), key_span: name.span.clone(), node })
    }
}

/// Whether text reads as a note, and not as a name.
fn is_sentence(text: &str) -> bool {
    text.starts_with('*') || text.contains(": ") || text.ends_with('.') || text.split_whitespace().count() > 4
}

/// Adds the fields of `more` to a definition. No cell overrules another, so two values for one field are a fault.
pub(super) fn add_fields(node: &mut Node, more: &Node, report: &Report) {
    let is_table = |node: &Node| matches!(node.value, Value::Table(_));
    for entry in more.entries() {
        match node.get_mut(&entry.key) {
            None => node.entries_mut().into_iter().for_each(|entries| entries.push(entry.clone())),
            Some(known) if is_table(known) && is_table(&entry.node) => add_fields(known, &entry.node, report),
            Some(known) if known.to_string() == entry.node.to_string() => {}
            Some(known) => {
                let hint = format!("it is `{known}` in {}; keep one of them", known.span.source.name);
                report.add(entry.node.span.fault(format!("`{}` is given twice", entry.key)).hint(hint));
            }
        }
    }
}

/// A spreadsheet's letters for a column: A for 0, and AA for 26.
pub(super) fn column_name(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

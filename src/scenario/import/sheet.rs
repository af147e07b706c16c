//! Species or weapons from a spreadsheet's CSV: a row for each, and a column for each field.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use crate::document::{Entry, Faults, Node, Report, Source, Span, Value};
use crate::effect::SymbolTable;
use crate::rules::Skill;

const MAX_COLUMNS: usize = 256;
const MAX_TITLE_ROWS: usize = 50;
/// The heading over the names, in order of preference: a sheet of species may have a `weapon` column too.
const NAME_HEADINGS: [&str; 4] = ["species", "name", "weapon", "weapons"];
/// These tell the two kinds of sheet apart, where the heading over the names does not.
const WEAPON_COLUMNS: [&str; 11] =
    ["damage", "reach", "range", "points", "penetration", "type", "grip", "attack", "defence", "might", "modes"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Species,
    Weapons,
}

impl Section {
    /// Whether a cell here is a list even without brackets, as in `knife, bow`.
    fn has_list(self, path: &[String]) -> bool {
        let lists: &[&str] = match self {
            Self::Species => &["traits", "spare", "abilities", "belt", "pack", "closed", "statuses"],
            Self::Weapons => &["traits", "parts.surfaces"],
        };
        lists.contains(&path.join(".").as_str())
    }
}

struct Cell {
    text: String,
    span: Span,
}

impl Cell {
    fn heading(&self) -> String {
        self.text.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_").replace('-', "_")
    }
}

pub(super) fn parse(source: &Arc<Source>) -> Result<Node, Faults> {
    let at = Span::whole(source);
    let header = |delimiter| {
        let (index, header) = rows(source, delimiter).take(MAX_TITLE_ROWS).enumerate().find(|(_, row)| {
            name_column(row).is_some() && row.iter().filter(|cell| !cell.text.is_empty()).count() > 1
        })?;
        Some((delimiter, index, header))
    };
    let Some((delimiter, index, header)) = b"\t;,".iter().copied().filter_map(header).max_by_key(|(.., row)| row.len())
    else {
        let hint = "head one column `species` or `weapon`, for the names, and each other with a field";
        return Err(at.fault("this sheet has no header").hint(hint).into());
    };
    let report = Report::default();
    let sheet = Sheet::new(&header, &source.name, &report);
    let (mut entries, mut names) = (Vec::new(), HashSet::new());
    for entry in rows(source, delimiter).skip(index + 1).filter_map(|row| sheet.entry(&row)) {
        if entries.len() == SymbolTable::MAX {
            report.add(
                entry.key_span.fault("this sheet has too many rows").hint(format!("the limit is {}", names.len())),
            );
            break;
        }
        if !names.insert(entry.key.clone()) {
            report.add(entry.key_span.fault(format!("`{}` is given twice", entry.key)).hint("keep one, or rename one"));
        }
        entries.push(entry);
    }
    let section = if sheet.section == Section::Species { "species" } else { "weapons" };
    report.finish(Some(at.fields([(section, Some(at.named(entries)))])))
}

/// The rows that are not empty. Cells past the limit are dropped, and the first of them is kept to be refused.
fn rows(source: &Arc<Source>, delimiter: u8) -> impl Iterator<Item = Vec<Cell>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(source.text.as_bytes());
    // The text is UTF-8 and in memory, and rows may differ in length, so no row can fail.
    let records = reader.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.trim().is_empty()));
    records.map(move |record| {
        let mut from = source.text.floor_char_boundary(record.position().map_or(0, |start| start.byte() as usize));
        let cell = |raw: &str| {
            let text = raw.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{200b}');
            let written = text.replace('"', "\"\"");
            let near = &source.text[from..source.text.ceil_char_boundary(from + written.len() + 4 * MAX_COLUMNS)];
            let (start, length) = near.find(&written).map_or((from, 0), |offset| (from + offset, written.len()));
            from = start + length;
            Cell { text: text.to_owned(), span: Span::new(source, start..from) }
        };
        record.iter().take(MAX_COLUMNS + 1).map(cell).collect()
    })
}

fn name_column(header: &[Cell]) -> Option<usize> {
    NAME_HEADINGS.iter().find_map(|name| header.iter().position(|cell| cell.heading() == *name))
}

struct Sheet<'a> {
    header: &'a [Cell],
    section: Section,
    name_column: usize,
    /// The field of each column; none for the names, and for a column of remarks.
    paths: Vec<Option<Vec<String>>>,
    report: &'a Report,
}

impl<'a> Sheet<'a> {
    fn new(header: &'a [Cell], file: &str, report: &'a Report) -> Self {
        let (headings, name_column): (Vec<_>, _) = (header.iter().map(Cell::heading).collect(), name_column(header));
        let name_column = name_column.unwrap_or(0);
        let is_of_weapons = |heading: &String| WEAPON_COLUMNS.contains(&heading.as_str()) || heading == "parts.length";
        let is_named_for_weapons =
            Path::new(file).file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("weapon"));
        let section = match headings[name_column].as_str() {
            "species" => Section::Species,
            "name" if !is_named_for_weapons && !headings.iter().any(is_of_weapons) => Section::Species,
            _ => Section::Weapons,
        };
        let mut paths = Vec::new();
        for (column, (heading, cell)) in headings.iter().zip(header).enumerate() {
            let mut path: Vec<String> = heading.splitn(4, '.').map(str::to_owned).collect();
            if section == Section::Species && Skill::ALL.iter().any(|(skill, _)| skill == heading) {
                path.insert(0, "skills".to_owned());
            }
            let path = (column != name_column && !heading.is_empty() && !heading.starts_with('#')).then_some(path);
            if path.is_some() && paths.contains(&path) {
                report.add(cell.span.fault(format!("`{}` heads two columns", cell.text)).hint("keep one of them"));
            }
            if column == MAX_COLUMNS {
                report.add(cell.span.fault("there are too many columns").hint(format!("the limit is {MAX_COLUMNS}")));
            }
            paths.push(path);
        }
        Self { header, section, name_column, paths, report }
    }

    fn entry(&self, row: &[Cell]) -> Option<Entry> {
        let first = row.iter().find(|cell| !cell.text.is_empty())?;
        let repeats_header = row.iter().map(Cell::heading).eq(self.header.iter().map(Cell::heading));
        if repeats_header || first.text.starts_with('#') || first.text.starts_with("```") {
            return None;
        }
        let Some(name) = row.get(self.name_column).filter(|name| !name.text.is_empty()) else {
            let hint = format!("fill in its `{}`, or start the row with #", self.header[self.name_column].text);
            return self.report.keep(Err(first.span.fault("this row has no name").hint(hint)));
        };
        let mut node = name.span.fields([]);
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            // Before the names, a column with no heading is a spreadsheet's own numbering.
            if column > self.name_column && self.header.get(column).is_none_or(|heading| heading.text.is_empty()) {
                let hint = "give the column a heading; a cell with a comma in it, such as 1,5, needs quotes";
                self.report.add(cell.span.fault("this cell is under no heading").hint(hint));
            }
            let Some(Some(path)) = self.paths.get(column) else { continue };
            let Some(value) = self.report.keep(read_cell(cell, self.section.has_list(path))) else { continue };
            let key_span = &self.header[column].span;
            let nest = |node, key: &String| {
                Node::table(&cell.span, false, vec![Entry { key: key.clone(), key_span: key_span.clone(), node }])
            };
            node.merge(&path.iter().rev().fold(value, nest), self.report);
        }
        Some(Entry { key: undefused(&name.text).to_owned(), key_span: name.span.clone(), node })
    }
}

/// A spreadsheet keeps text from being a formula with a `'` first.
fn undefused(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

fn read_cell(cell: &Cell, is_list: bool) -> Result<Node, Faults> {
    let (text, at) = (undefused(&cell.text), &cell.span);
    let after_tag = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    if text.starts_with(['[', '{', '"']) || after_tag.starts_with('(') {
        let mut node = Node::parse(&Source::new("", text)).map_err(|faults| {
            let (fault, unclear) = (&faults.all()[0], "write it as a scenario would");
            at.fault(fault.message()).hint(fault.help().unwrap_or(unclear))
        })?;
        move_to(&mut node, at);
        return Ok(node);
    }
    let plain = text.replace(',', ".").replace(['−', '–'], "-");
    let is_numeral = plain.chars().all(|letter| letter.is_ascii_digit() || "+-.eE".contains(letter));
    Ok(match (text.to_lowercase().as_str(), plain.parse::<f64>().ok().filter(|_| is_numeral)) {
        ("none", _) => at.node(Value::None),
        _ if is_list => {
            let names = text.split([',', ';']).map(str::trim).filter(|name| !name.is_empty());
            at.list(names.map(|name| at.quoted(name)))
        }
        (word @ ("true" | "false" | "yes" | "no"), _) => at.node(Value::Bool(matches!(word, "true" | "yes"))),
        (_, Some(_)) if plain.split_once('.').is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0") => {
            let fault = at.fault(format!("`{text}` could be thousands, or a decimal"));
            return Err(fault.hint("write thousands with no separator, and at most one decimal").into());
        }
        (_, Some(number)) if number.is_finite() => at.number(number),
        _ => at.quoted(text.replace('\n', " ")),
    })
}

/// Points a value that was parsed apart at the cell that it came from.
fn move_to(node: &mut Node, at: &Span) {
    node.span = at.clone();
    match &mut node.value {
        Value::List(items) | Value::Tuple(_, items) => items.iter_mut().for_each(|item| move_to(item, at)),
        Value::Table(table) => table.entries.iter_mut().for_each(|entry| {
            entry.key_span = at.clone();
            move_to(&mut entry.node, at);
        }),
        _ => {}
    }
}

//! A copy of an included sheet, with new values in some of its cells.

use std::path::Path;

use calamine::SheetType;

use super::edit_delimited::edit_csv;
use super::edit_workbook::edit_workbook;
use super::grid::{Budget, Unreadable};
use super::header::{Column, Header};
use super::row::{Cell, Edit, Merged, Place, Row};
use super::table::column_name;
use super::workbook::Format;
use super::{delimited, value};
use crate::Blueprint;
use crate::document::cell::read_name;
use crate::document::{Fault, Faults, Node, Report, Source};
use crate::scenario::value_at;

const INSTEAD: &str = "write the changes to a .ron file instead";

/// One of the files that a scenario includes, and the cells of it that hold some values.
pub(crate) struct SheetCells {
    pub name: String,
    bytes: Vec<u8>,
    kind: Kind,
    cells: Vec<ValueCell>,
}

#[derive(Clone, Copy)]
enum Kind {
    Delimited,
    Workbook(Format),
}

/// The cell for one field of one definition. It may be empty.
#[derive(Clone)]
struct ValueCell {
    /// The path of the whole cell. A value may be a part of it, as the 15 of `Range(15, 25)` is.
    keys: Vec<String>,
    place: Place,
    /// Why it cannot take a new value, if it cannot.
    obstacle: Option<&'static str>,
}

/// The rows under one header.
struct Table {
    /// Empty for CSV.
    sheet: String,
    /// What its rows define.
    section: &'static str,
    /// Each field's keys, with its column.
    fields: Vec<(Vec<String>, usize)>,
    name_column: usize,
    rows: Vec<Row>,
}

impl Kind {
    fn of(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "csv" | "tsv" => Some(Self::Delimited),
            "xlsx" | "xlsm" => Some(Self::Workbook(Format::Xlsx)),
            "ods" => Some(Self::Workbook(Format::Ods)),
            _ => None,
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl SheetCells {
    #[cfg(feature = "cli")]
    pub(crate) fn is_sheet(path: &Path) -> bool {
        Kind::of(path).is_some()
    }

    /// The included file of the same kind as `like` that gives the scenario every one of these values.
    pub(crate) fn find(blueprint: &Blueprint, like: &Path, values: &[&[String]]) -> Result<Self, Faults> {
        let (files, scenario, ending) = (blueprint.files_read(), blueprint.build()?, extension(like));
        let trees: Vec<&Node> = scenario.compiled_setups().iter().map(|compiled| &compiled.tree).collect();
        let none = Fault::new(format!("the scenario includes no .{ending} sheet to make a copy of"));
        let mut nearest = (0, none.hint(format!("name the copy as the sheet's own name ends, or {INSTEAD}")));
        for (path, bytes) in files.iter().filter(|(path, _)| extension(path) == ending) {
            let (Some(kind), name) = (Kind::of(path), path.display().to_string()) else { continue };
            let tables = read_tables(&name, bytes, kind).map_err(|error| unwritable(&name, &error))?;
            let cells: Vec<_> = values.iter().map(|keys| cell_for(keys, &name, &tables, &trees)).collect();
            let found = cells.iter().flatten().count();
            match cells.into_iter().collect() {
                Ok(cells) => return Ok(Self { name, bytes: bytes.to_vec(), kind, cells }),
                Err(fault) if found >= nearest.0 => nearest = (found + 1, fault),
                Err(_) => {}
            }
        }
        Err(nearest.1.into())
    }

    /// The file, with what `changed` has in the cells of these values.
    pub(crate) fn copy(&self, changed: &Blueprint, values: &[&[String]]) -> Result<Vec<u8>, Faults> {
        let (tree, mut edits) = (changed.tree()?, Vec::<Edit>::new());
        for ValueCell { keys, place, .. } in &self.cells {
            if values.iter().any(|value| value.starts_with(keys)) && edits.iter().all(|edit| edit.place != *place) {
                let node = value_at(&tree, &keys.iter().map(String::as_str).collect::<Vec<_>>());
                edits.push(Edit {
                    place: place.clone(),
                    text: node.map_or_else(|| "none".to_owned(), |own| value::write(&own)),
                });
            }
        }
        Ok(match self.kind {
            Kind::Delimited => edit_csv(&self.bytes, edits),
            Kind::Workbook(format) => {
                edit_workbook(&self.bytes, format, &edits).map_err(|error| unwritable(&self.name, &error))?
            }
        })
    }
}

fn unwritable(name: &str, error: &Unreadable) -> Fault {
    let (Unreadable::TooLarge(cause) | Unreadable::Damaged(cause)) = error;
    Fault::new(format!("no copy can be made of {name}: {cause}")).hint(INSTEAD)
}

fn read_tables(name: &str, bytes: &[u8], kind: Kind) -> Result<Vec<Table>, Unreadable> {
    let Kind::Workbook(format) = kind else {
        let table = Source::decode(name.to_owned(), bytes).ok().and_then(|source| {
            let (delimiter, header) = delimited::find_header(&source)?;
            let title = Path::new(name).file_name()?.to_string_lossy();
            Some(Table::new(String::new(), &title, &header, delimited::rows(&source, delimiter).collect()))
        });
        return Ok(table.into_iter().collect());
    };
    let (mut book, mut budget, mut tables) = (format.open(bytes)?, Budget::default(), Vec::new());
    for sheet in book.sheets().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let rows = book.grid(&sheet.name, &mut budget)?.rows(&format!("{name}, sheet {}", sheet.name), &mut budget)?;
        let header = Header::find(rows.iter().cloned());
        tables.extend(header.map(|header| Table::new(sheet.name.clone(), &sheet.name, &header, rows)));
    }
    Ok(tables)
}

impl Table {
    fn new(sheet: String, title: &str, header: &Header, mut rows: Vec<Row>) -> Self {
        let section = header.section(title);
        let columns = header.columns(section, &Report::default()).into_iter().zip(&header.row.cells);
        let fields = columns.filter_map(|(column, cell)| match column {
            Column::Field(keys) => Some((keys, cell.column)),
            Column::Names | Column::Remarks => None,
        });
        rows.retain(|row| row.number > header.row.number && !is_turned_off(row));
        Self { sheet, section: section.key(), fields: fields.collect(), name_column: header.name_column, rows }
    }

    /// The cell of a value, and whether the scenario takes the value from there. `source` names the file.
    fn cell(&self, keys: &[String], source: &str, trees: &[&Node]) -> Option<ValueCell> {
        let [section, name, rest @ ..] = keys else { return None };
        let (field, column) =
            self.fields.iter().find(|(field, _)| section == self.section && rest.starts_with(field))?;
        let row =
            self.rows.iter().find(|row| row.cell(self.name_column).is_some_and(|own| read_name(&own.text) == *name))?;
        let (keys, cell) = (keys[..2 + field.len()].to_vec(), row.cell(*column));
        let is_from_here = |tree: &&Node| {
            let written = tree.at(&keys.iter().map(String::as_str).collect::<Vec<_>>());
            written.is_none_or(|node| {
                node.span.source.name == cell.map_or(source, |cell| &cell.span.source.name) && cell.is_some()
            })
        };
        let is_merged = |cell: &Cell| {
            let shares_it = |other: &Row| other.cell(*column).is_some_and(|own| own.merged == Merged::Below);
            cell.merged != Merged::No
                || self.rows.iter().any(|other| other.number + 1 == row.number && shares_it(other))
        };
        let obstacle = match cell {
            _ if !trees.iter().all(is_from_here) => Some("is overruled by another file, a set-up or an override"),
            Some(cell) if cell.is_formula => Some("holds a formula"),
            Some(cell) if is_merged(cell) => Some("is merged with another"),
            _ => None,
        };
        Some(ValueCell { keys, place: Place { sheet: self.sheet.clone(), row: row.number, column: *column }, obstacle })
    }
}

/// Whether a row starts with `#`, as an old row that was kept beside the new one does. `#1` may be a row's number.
fn is_turned_off(row: &Row) -> bool {
    row.cells[0].text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric))
}

fn cell_for(keys: &[String], name: &str, tables: &[Table], trees: &[&Node]) -> Result<ValueCell, Fault> {
    let cells = tables.iter().filter_map(|table| table.cell(keys, name, trees));
    match cells.min_by_key(|cell| cell.obstacle.is_some()) {
        None => Err(Fault::new(format!("{name} has no cell for `{}`", keys.join(".")))
            .hint(format!("a copy is of one sheet, which must hold every value that may move; or {INSTEAD}"))),
        Some(ValueCell { obstacle: Some(obstacle), place, .. }) => {
            let cell = format!("{}{}", column_name(place.column), place.row);
            Err(Fault::new(format!("the cell for `{}`, {cell} of {name}, {obstacle}", keys.join("."))).hint(INSTEAD))
        }
        Some(cell) => Ok(cell),
    }
}

//! One sheet of a workbook as it is stored, and the limits on what a small file may unpack to.

use std::collections::BTreeMap;
use std::error::Error;

use calamine::{Data, Dimensions};

use super::row::{Cell, Content, Merged, Row};
use super::table::column_name;
use crate::document::cell::trimmed;
use crate::document::{Source, Span};

/// Why a workbook cannot be read.
#[derive(Debug)]
pub(super) enum Unreadable {
    /// It is past this limit.
    TooLarge(String),
    Damaged(String),
}

impl<E: Error> From<E> for Unreadable {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// How much of a workbook has been unpacked. A few bytes can repeat, share or merge a cell millions of times.
#[derive(Debug, Default)]
pub(super) struct Budget {
    cells: u64,
    text: u64,
}

impl Budget {
    const MAX_CELLS: u64 = 500_000;

    /// Counts `cells` more, each with `text` bytes.
    pub(super) fn spend(&mut self, cells: u64, text: usize) -> Result<(), Unreadable> {
        self.cells = self.cells.saturating_add(cells);
        self.spend_text(cells.saturating_mul(text as u64))
    }

    pub(super) fn spend_text(&mut self, bytes: u64) -> Result<(), Unreadable> {
        self.text = self.text.saturating_add(bytes);
        if self.cells > Self::MAX_CELLS {
            Err(Unreadable::TooLarge(format!("{} cells", Self::MAX_CELLS)))
        } else if self.text > Source::MAX_BYTES as u64 {
            Err(Unreadable::TooLarge(format!("{} MB of text", Source::MAX_BYTES >> 20)))
        } else {
            Ok(())
        }
    }
}

/// A sheet's row and column, from 0.
pub(super) type Position = (u32, u32);

/// A cell as a workbook stores it.
#[derive(Clone, Debug)]
pub(super) struct Stored {
    /// Empty only for a formula without its result.
    pub data: Data,
    pub is_formula: bool,
    /// Whether the number is shown in percent, as 50% for 0.5.
    pub is_percentage: bool,
}

/// The cells of a sheet that hold something, and its merged ranges.
#[derive(Debug, Default)]
pub(super) struct Grid {
    pub cells: BTreeMap<Position, Stored>,
    pub merges: Vec<Dimensions>,
}

/// A workbook in one of the formats.
pub(super) trait Book {
    fn sheets(&self) -> Vec<calamine::Sheet>;

    fn grid(&mut self, sheet: &str, budget: &mut Budget) -> Result<Grid, Unreadable>;
}

impl Stored {
    pub(super) fn text_length(&self) -> usize {
        match &self.data {
            Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => text.len(),
            _ => 0,
        }
    }

    /// The cell as the spreadsheet shows it, and what it is.
    fn shown(&self) -> (String, Content) {
        // A spreadsheet keeps 15 digits, so that 0.1 + 0.2 is 0.3.
        let rounded = |number: f64| format!("{number:.14e}").parse().unwrap_or(number);
        let number = |number: f64| match rounded(number) {
            number if !number.is_finite() => (number.to_string(), Content::Error),
            number if self.is_percentage => (format!("{}%", rounded(100.0 * number)), Content::Text),
            number => (number.to_string(), Content::Number(number)),
        };
        match &self.data {
            Data::Int(whole) => number(*whole as f64),
            Data::Float(float) => number(*float),
            Data::String(text) => (trimmed(text).replace("\r\n", "\n"), Content::Text),
            Data::Bool(flag) => (flag.to_string(), Content::Text),
            Data::DateTime(date) if (1.0..3e6).contains(&date.as_f64()) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                (format!("{year}-{month:02}-{day:02}"), Content::Date)
            }
            Data::DateTime(time) => (time.as_f64().to_string(), Content::Date),
            Data::DateTimeIso(text) | Data::DurationIso(text) => (text.clone(), Content::Date),
            Data::Error(error) => (error.to_string(), Content::Error),
            Data::Empty => ("=...".to_owned(), Content::Uncalculated),
        }
    }
}

impl Grid {
    /// The rows that hold something. Every cell of a merged range has the range's value. `place` names the sheet.
    pub(super) fn rows(&self, place: &str, budget: &mut Budget) -> Result<Vec<Row>, Unreadable> {
        let cell = |(row, column): Position, stored: &Stored| {
            let ((text, content), row, column) = (stored.shown(), row as usize + 1, column as usize);
            let source = Source::cell(format!("{place}, cell {}{row}", column_name(column)), row, &text);
            Cell {
                column,
                text,
                span: Span::whole(&source),
                content,
                is_formula: stored.is_formula,
                merged: Merged::No,
            }
        };
        let mut cells: BTreeMap<_, _> = self.cells.iter().map(|(&at, stored)| (at, cell(at, stored))).collect();
        cells.retain(|_, cell| !cell.text.is_empty());
        let last_row = cells.keys().map(|at| at.0).max().unwrap_or(0);
        let last_column = cells.keys().map(|at| at.1).max().unwrap_or(0);
        for &Dimensions { start, end } in &self.merges {
            let Some(first) = cells.get(&start).cloned() else { continue };
            let (bottom, right) = (end.0.min(last_row), end.1.min(last_column));
            for (row, column) in (start.0..=bottom).flat_map(|row| (start.1..=right).map(move |column| (row, column))) {
                budget.spend(1, first.text.len())?;
                let merged = match (start.1 < end.1, row < bottom) {
                    (true, _) => Merged::Beside,
                    (false, true) => Merged::Below,
                    (false, false) => Merged::No,
                };
                cells.insert((row, column), Cell { column: column as usize, merged, ..first.clone() });
            }
        }
        let mut rows: Vec<Row> = Vec::new();
        for ((row, _), cell) in cells {
            let (number, above) = (row as usize + 1, rows.last().map_or(0, |above| above.number));
            match rows.last_mut().filter(|_| above == number) {
                Some(row) => row.cells.push(cell),
                None => rows.push(Row { number, follows_gap: number > above + 1, cells: vec![cell] }),
            }
        }
        Ok(rows)
    }
}

//! OpenDocument workbooks. The library that reads their values lays every sheet out in full, and knows nothing of
//! merged cells, so the sheets are surveyed first.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Cursor};

use calamine::{Data, Dimensions, Ods, Reader};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::grid::{Book, Budget, Grid, Position, Stored, Unreadable};

/// The most cells that the sheets may span together, the empty ones too.
const MAX_AREA: u64 = 4_000_000;

pub(super) struct OdsBook<'a> {
    book: Ods<Cursor<&'a [u8]>>,
    layouts: HashMap<String, Layout>,
}

/// Where a sheet has cells, without their values.
#[derive(Debug, Default)]
struct Layout {
    grid: Grid,
    /// The formulas whose result is empty text.
    blank_results: Vec<Position>,
}

impl<'a> OdsBook<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        let layouts = Survey::default().run(BufReader::new(archive.by_name("content.xml")?))?;
        Ok(Self { book: Ods::new(Cursor::new(bytes))?, layouts })
    }
}

impl Book for OdsBook<'_> {
    fn sheets(&self) -> Vec<calamine::Sheet> {
        self.book.sheets_metadata().to_vec()
    }

    /// The survey has counted the cells already.
    fn grid(&mut self, sheet: &str, _: &mut Budget) -> Result<Grid, Unreadable> {
        let unknown = || Unreadable::Damaged(format!("the sheet `{sheet}` is not found, or is there twice"));
        let Layout { mut grid, blank_results } = self.layouts.remove(sheet).ok_or_else(unknown)?;
        let values = self.book.worksheet_range(sheet)?;
        for (&at, cell) in &mut grid.cells {
            cell.data = values.get_value(at).cloned().unwrap_or_default();
        }
        let is_blank = |at: &Position| blank_results.binary_search(at).is_ok();
        grid.cells.retain(|at, cell| cell.data != Data::Empty || (cell.is_formula && !is_blank(at)));
        Ok(grid)
    }
}

/// A walk through the XML of all sheets.
#[derive(Debug, Default)]
struct Survey {
    sheet: Layout,
    /// The first row that the present row element stands for, and how many it does.
    rows: (u32, u32),
    /// The same for the columns of the present cell element.
    columns: (u32, u32),
    /// The rows and columns up to the sheet's last value.
    extent: (u32, u32),
    area: u64,
    budget: Budget,
}

impl Survey {
    fn run(mut self, xml: impl BufRead) -> Result<HashMap<String, Layout>, Unreadable> {
        let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(xml), Vec::new());
        reader.config_mut().expand_empty_elements = true;
        let (mut layouts, mut name) = (HashMap::new(), String::new());
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer)? {
                Event::Start(tag) if tag.name().as_ref() == "table:table" => {
                    name = attribute(&tag, "table:name").unwrap_or_default();
                }
                Event::Start(tag) => self.enter(&tag)?,
                Event::Text(text) => self.count_text(text.len())?,
                Event::GeneralRef(_) => self.count_text(1)?,
                // The library pads each row up to its last element, even an empty one.
                Event::End(tag) if tag.name().as_ref() == "table:table-row" => self.span(self.columns.0.into())?,
                Event::End(tag) if tag.name().as_ref() == "table:table" => {
                    self.span(u64::from(self.extent.0) * u64::from(self.extent.1))?;
                    self.sheet.blank_results.sort_unstable();
                    layouts.insert(std::mem::take(&mut name), std::mem::take(&mut self.sheet));
                    (self.rows, self.extent) = Default::default();
                }
                Event::Eof => return Ok(layouts),
                _ => {}
            }
        }
    }

    fn enter(&mut self, tag: &BytesStart) -> Result<(), Unreadable> {
        let next = |(first, count): (u32, u32), repeats| (first.saturating_add(count), number(tag, repeats));
        match tag.name().as_ref() {
            "table:table-row" => (self.rows, self.columns) = (next(self.rows, "table:number-rows-repeated"), (0, 0)),
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = next(self.columns, "table:number-columns-repeated");
                self.cell(tag)?;
            }
            "text:s" => self.count_text(number(tag, "text:c") as usize)?,
            "text:p" if self.sheet.grid.cells.get(&self.position()).is_some_and(|cell| cell.is_formula) => {
                self.count_text(1)?;
                self.sheet.blank_results.extend(self.positions());
            }
            _ => {}
        }
        Ok(())
    }

    fn cell(&mut self, tag: &BytesStart) -> Result<(), Unreadable> {
        let is_value = |key: &str| key.starts_with("office:") || key == "table:formula";
        if !tag.attributes().flatten().any(|attribute| is_value(attribute.key.as_ref())) {
            return Ok(());
        }
        let written = ["office:string-value", "office:date-value", "office:time-value", "table:formula"];
        let length = written.iter().filter_map(|key| attribute(tag, key)).map(|text| text.len()).sum();
        self.budget.spend(self.repeats(), length)?;
        let stored = Stored {
            data: Data::Empty,
            is_formula: attribute(tag, "table:formula").is_some(),
            is_percentage: attribute(tag, "office:value-type").is_some_and(|kind| kind == "percentage"),
        };
        let more = ["table:number-rows-spanned", "table:number-columns-spanned"].map(|key| number(tag, key) - 1);
        for start in self.positions() {
            let end = (start.0.saturating_add(more[0]), start.1.saturating_add(more[1]));
            self.sheet.grid.merges.extend((start != end).then_some(Dimensions { start, end }));
            self.sheet.grid.cells.insert(start, stored.clone());
            self.extent = (self.extent.0.max(start.0 + 1), self.extent.1.max(start.1 + 1));
        }
        Ok(())
    }

    fn position(&self) -> Position {
        (self.rows.0, self.columns.0)
    }

    /// Every place that the present cell element stands for.
    fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let [rows, columns] = [self.rows, self.columns].map(|(first, count)| first..first.saturating_add(count));
        rows.flat_map(move |row| columns.clone().map(move |column| (row, column)))
    }

    fn repeats(&self) -> u64 {
        u64::from(self.rows.1) * u64::from(self.columns.1)
    }

    fn count_text(&mut self, length: usize) -> Result<(), Unreadable> {
        let is_in_value = self.sheet.grid.cells.contains_key(&self.position());
        self.budget.spend_text(if is_in_value { self.repeats().saturating_mul(length as u64) } else { 0 })
    }

    fn span(&mut self, cells: u64) -> Result<(), Unreadable> {
        self.area = self.area.saturating_add(cells);
        if self.area > MAX_AREA {
            return Err(Unreadable::TooLarge(format!("{MAX_AREA} cells from A1 to the last of each sheet")));
        }
        Ok(())
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    Some(unescape(&tag.try_get_attribute(key).ok()??.value).ok()?.into_owned())
}

/// A count, which is 1 unless it is given.
fn number(tag: &BytesStart, key: &str) -> u32 {
    let count = attribute(tag, key).and_then(|text| text.parse::<u64>().ok()).unwrap_or(1);
    count.clamp(1, u32::MAX.into()) as u32
}

//! Definitions from spreadsheets: a row for each, and a column for each field.
//!
//! Each format becomes rows of cells, and `table` reads those, so that CSV and workbooks follow the same rules.

mod copy;
mod delimited;
mod edit_delimited;
mod edit_workbook;
mod grid;
mod header;
mod ods;
mod row;
mod table;
mod value;
mod workbook;
mod xlsx;

pub(crate) use copy::SheetCells;
pub(super) use delimited::read_csv;
pub(super) use workbook::{Format, read_workbook};

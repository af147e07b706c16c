//! Excel's workbooks. Cells are read one by one, so that a stray cell far from the table costs nothing.

use std::io::{Cursor, Read};

use calamine::{Data, Reader, Xlsx};
use zip::ZipArchive;

use super::grid::{Book, Budget, Grid, Stored, Unreadable};

pub(super) struct XlsxBook<'a> {
    book: Xlsx<Cursor<&'a [u8]>>,
    /// Whether the workbook asks to be calculated when it is opened, as one does that a script wrote.
    awaits_calculation: bool,
}

impl<'a> XlsxBook<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let mut settings = String::new();
        if let Ok(mut part) = ZipArchive::new(Cursor::new(bytes))?.by_name("xl/workbook.xml") {
            part.read_to_string(&mut settings)?;
        }
        let awaits_calculation = settings.contains("fullCalcOnLoad=\"1\"");
        Ok(Self { book: Xlsx::new(Cursor::new(bytes))?, awaits_calculation })
    }

    fn mark_percentages(&mut self, sheet: &str, grid: &mut Grid) -> Result<(), Unreadable> {
        let mut reader = self.book.worksheet_cells_reader(sheet)?;
        let formats = reader.styles().iter().map(|style| style.number_format.as_ref());
        // A sign in quotes or after a backslash is only shown, and does not scale the number.
        let scales = |code: &str| code.replace("\\%", "").split('"').step_by(2).any(|part| part.contains('%'));
        let in_percent: Vec<_> =
            formats.map(|format| format.is_some_and(|format| scales(&format.format_code))).collect();
        while let Some((row, column, style)) = reader.next_style_id()? {
            if let Some(cell) = grid.cells.get_mut(&(row, column)) {
                cell.is_percentage = in_percent.get(style) == Some(&true);
            }
        }
        Ok(())
    }
}

impl Book for XlsxBook<'_> {
    fn sheets(&self) -> Vec<calamine::Sheet> {
        self.book.sheets_metadata().to_vec()
    }

    fn grid(&mut self, sheet: &str, budget: &mut Budget) -> Result<Grid, Unreadable> {
        let mut grid = Grid { merges: self.book.merge_cells_by_sheet_name(sheet)?, ..Grid::default() };
        let mut reader = self.book.worksheet_cells_reader(sheet)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata()? {
            let stored = Stored { data: cell.value.into(), is_formula: cell.formula.is_some(), is_percentage: false };
            if stored.is_formula || stored.data != Data::Empty {
                budget.spend(1, stored.text_length())?;
                grid.cells.insert(cell.pos, stored);
            }
        }
        drop(reader);
        // A script that cannot calculate saves 0 as the result of every formula.
        let formulas: Vec<_> = grid.cells.values_mut().filter(|cell| cell.is_formula).collect();
        if self.awaits_calculation && formulas.iter().all(|cell| cell.data == Data::Float(0.0)) {
            formulas.into_iter().for_each(|cell| cell.data = Data::Empty);
        }
        self.mark_percentages(sheet, &mut grid)?;
        Ok(grid)
    }
}

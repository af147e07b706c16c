//! Columns that line up in a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Displays with a line end after each row. Cells may hold colours.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    aligns: Vec<Align>,
    rows: Vec<Vec<String>>,
}

/// The columns that text takes, without its colours.
pub(crate) fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

impl Table {
    /// If every heading is empty, there is no row for them.
    pub(crate) fn new(columns: impl IntoIterator<Item = (impl Into<String>, Align)>) -> Self {
        let (headings, aligns): (Vec<String>, _) =
            columns.into_iter().map(|(heading, align)| (heading.into(), align)).unzip();
        let bold = anstyle::Style::new().bold();
        let is_headed = headings.iter().any(|heading| !heading.is_empty());
        let embolden = |heading: String| if heading.is_empty() { heading } else { format!("{bold}{heading}{bold:#}") };
        let headings = headings.into_iter().map(embolden).collect();
        Self { aligns, rows: if is_headed { vec![headings] } else { Vec::new() } }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column: usize| self.rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max();
        let widths: Vec<usize> = (0..self.aligns.len()).map(|column| widest(column).unwrap_or(0)).collect();
        for row in &self.rows {
            let cells = row.iter().zip(&self.aligns).zip(&widths).filter(|(_, room)| **room > 0).map(
                |((cell, align), room)| {
                    let padding = " ".repeat(room - width(cell));
                    if *align == Align::Left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
                },
            );
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_by_their_width_on_screen() {
        let mut table = Table::new([("", Align::Left), ("", Align::Right)]);
        table.row(["狼", "1"]);
        table.row(["волк", "20"]);
        assert_eq!(table.to_string(), "狼     1\nволк  20\n");
    }
}

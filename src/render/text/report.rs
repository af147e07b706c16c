//! A study's result as the program prints it.

use std::fmt::Write;

use super::colour::Colour;
use super::section::{Section, wrapped};
use super::sheet::csv_line;
use crate::study::Report;

/// A result that can be read, or put in a spreadsheet. [`Report::to_text`] and [`Report::to_csv`] give the whole.
pub(crate) trait ToText {
    /// What was studied, in one line.
    fn title(&self) -> String;
    /// The answer, in a sentence or a few.
    fn verdict(&self) -> String;
    /// The evidence.
    fn sections(&self) -> Vec<Section>;
    /// Tidy rows, the headings first.
    fn sheet(&self) -> Vec<Vec<String>>;

    /// The title, the verdict and the evidence, with a terminal's colours.
    fn text(&self) -> String {
        let bold = anstyle::Style::new().bold();
        let mut text = format!("{}\n\n{bold}{}{bold:#}\n", self.title(), wrapped(&self.verdict()));
        for section in self.sections() {
            // Writing to a string cannot fail.
            let _ = write!(text, "\n{section}");
        }
        text
    }
}

#[expect(private_bounds, reason = "every study's result has the trait, and how it is drawn stays free to change")]
impl<T: ToText> Report<T> {
    /// The text that the program prints to a file.
    pub fn to_text(&self) -> String {
        Colour::Plain.apply(self.to_coloured_text())
    }

    /// The text that the program prints to a terminal.
    pub fn to_coloured_text(&self) -> String {
        const MARK: &str =
            "PARTIAL: interrupted. These are the results so far, from fewer battles than were asked for.\n\n";
        let mark = if self.partial { MARK } else { "" };
        let practice: String =
            super::practised::sections(&self.practice).iter().map(|section| format!("\n{section}")).collect();
        format!("{mark}{}{practice}\nIntervals are 95%. hexfray {}\n", self.result.text(), self.version)
    }

    /// The CSV that the program prints. A partial result has one more column, which says so.
    pub fn to_csv(&self) -> String {
        csv_table(self.result.sheet(), self.partial)
    }

    /// The cells of [`Self::to_csv`], the headings first, with nothing quoted or escaped.
    pub fn to_rows(&self) -> Vec<Vec<String>> {
        marked(self.result.sheet(), self.partial)
    }
}

/// Rows as CSV, the headings first.
pub(super) fn csv_table(rows: Vec<Vec<String>>, is_partial: bool) -> String {
    marked(rows, is_partial).iter().map(csv_line).collect()
}

pub(super) fn marked(mut rows: Vec<Vec<String>>, is_partial: bool) -> Vec<Vec<String>> {
    let marks = std::iter::once("partial").chain(std::iter::repeat("true"));
    rows.iter_mut().zip(marks).for_each(|(row, mark)| row.extend(is_partial.then(|| mark.to_owned())));
    rows
}

//! A spreadsheet's rows and cells, whichever format they were saved in.

use crate::document::Span;

pub(super) const MAX_COLUMNS: usize = 256;

/// A row with something in it.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// As the spreadsheet or a text editor counts, from 1.
    pub number: usize,
    /// Whether the row above is empty.
    pub follows_gap: bool,
    /// The cells that are not empty, from left to right.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// From 0.
    pub column: usize,
    pub text: String,
    pub span: Span,
    pub content: Content,
    pub is_formula: bool,
    pub merged: Merged,
}

/// What a workbook knows of a cell beyond its text. In CSV, every cell is text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Text,
    Number(f64),
    Date,
    Error,
    /// A formula that was saved without its result.
    Uncalculated,
}

/// Which neighbours a cell is merged with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Merged {
    /// None beside or below it.
    No,
    Below,
    Beside,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.column == column)
    }
}

impl Cell {
    /// The text in a field's spelling.
    pub(super) fn heading(&self) -> String {
        self.text.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_").replace('-', "_")
    }

    /// Whether this is what a failed formula leaves, such as `#N/A` or `#DIV/0!`, in the spreadsheet's language.
    pub(super) fn is_error(&self) -> bool {
        let is_code = |code: &str| {
            let is_capitals =
                code.starts_with(char::is_uppercase) && code == code.to_uppercase() && !code.contains(' ');
            is_capitals && (code.ends_with(['!', '?']) || code.contains('/') || ["NV", "HIÁNYZIK"].contains(&code))
        };
        self.content == Content::Error || self.text.strip_prefix('#').is_some_and(is_code)
    }

    /// Whether this is made of digits, signs and separators.
    pub(super) fn is_numeral(&self) -> bool {
        self.text.chars().all(|letter| letter.is_ascii_digit() || letter.is_whitespace() || "+-−.,%".contains(letter))
    }

    /// The start of the text, to quote in a note.
    pub(super) fn excerpt(&self) -> String {
        const LONGEST: usize = 40;
        let more = if self.text.chars().nth(LONGEST).is_some() { "..." } else { "" };
        format!("`{}{more}`", self.text.chars().take(LONGEST).collect::<String>())
    }
}

/// Where a cell is in its file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    /// Empty for CSV.
    pub sheet: String,
    /// As [`Row::number`].
    pub row: usize,
    /// From 0.
    pub column: usize,
}

/// New text for a cell.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub place: Place,
    pub text: String,
}

impl Edit {
    pub(super) fn is_number(&self) -> bool {
        self.text.parse().is_ok_and(f64::is_finite)
    }
}

//! The results of batches and studies, as text and as CSV.

pub(crate) mod figures;
pub(crate) mod rows;
pub(crate) mod sim;

use std::fmt::{self, Write};

use super::{Align, Table};

/// A result that can be read, or put in a spreadsheet.
pub(crate) trait Account {
    /// What was studied, in one line.
    fn title(&self) -> String;
    /// The answer, in a sentence or a few.
    fn verdict(&self) -> String;
    /// The evidence.
    fn sections(&self) -> Vec<Section>;
    /// Tidy rows, the headings first.
    fn sheet(&self) -> Vec<Vec<String>>;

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

/// A table under a heading, with a note below it. Any of the three may be empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    pub heading: String,
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<String>>,
    pub note: String,
}

impl Section {
    /// A column's name starts with `>` if it is aligned to the right.
    pub(super) fn new(heading: impl Into<String>, columns: &[impl AsRef<str>]) -> Self {
        let column = |name: &str| match name.strip_prefix('>') {
            Some(name) => (name.to_owned(), Align::Right),
            None => (name.to_owned(), Align::Left),
        };
        Self {
            heading: heading.into(),
            columns: columns.iter().map(|name| column(name.as_ref())).collect(),
            ..Self::default()
        }
    }

    pub(super) fn remark(note: impl Into<String>) -> Self {
        Self::default().note(note)
    }

    pub(super) fn rows<R: Into<Vec<String>>>(mut self, rows: impl IntoIterator<Item = R>) -> Self {
        self.rows.extend(rows.into_iter().map(Into::into));
        self
    }

    pub(super) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn unless_empty(self) -> Option<Self> {
        (!self.rows.is_empty()).then_some(self)
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let underlined = anstyle::Style::new().underline();
        if !self.heading.is_empty() {
            writeln!(f, "{underlined}{}{underlined:#}", self.heading)?;
        }
        let mut table = Table::new(self.columns.iter().cloned());
        self.rows.iter().for_each(|row| table.row(row));
        write!(f, "{table}")?;
        if self.note.is_empty() { Ok(()) } else { writeln!(f, "{}", wrapped(&self.note)) }
    }
}

/// To a fixed width, so that the text is the same on any terminal.
fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(100).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

pub(super) fn headings(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

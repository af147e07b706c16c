//! One part of a result's evidence.

use std::fmt;

use super::plot::Plot;
use super::table::{Align, Table};

/// A table under a heading, with a note below it. Any of the three may be empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) columns: Vec<(String, Align)>,
    pub(crate) rows: Vec<Vec<String>>,
    pub(crate) note: String,
    pub(crate) plot: Plot,
    /// Whether its note puts the result in doubt.
    pub(crate) is_warning: bool,
    /// Whether few readers need it, so that a page may put it last.
    pub(crate) is_detail: bool,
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

    pub(super) fn warning(words: impl fmt::Display) -> Self {
        Self { is_warning: true, ..Self::remark(format!("Warning: {words}")) }
    }

    pub(super) fn rows<R: Into<Vec<String>>>(mut self, rows: impl IntoIterator<Item = R>) -> Self {
        self.rows.extend(rows.into_iter().map(Into::into));
        self
    }

    pub(super) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn plot(self, plot: Plot) -> Self {
        Self { plot, ..self }
    }

    /// Keeps the first rows of a list that may run to thousands, and says so.
    pub(super) fn shortened(mut self) -> Self {
        const MAX_ROWS: usize = 12;
        if self.rows.len() > MAX_ROWS {
            self.note = format!("And {} more, which --format json lists.", self.rows.split_off(MAX_ROWS).len());
        }
        self
    }

    pub(super) fn detail(self) -> Self {
        Self { is_detail: true, ..self }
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
        let mut table = Table::new(self.columns.iter().cloned().chain([(String::new(), Align::Left)]));
        self.rows.iter().enumerate().for_each(|(place, row)| table.row(self.plot.drawn_on(place, row)));
        write!(f, "{table}")?;
        let style = if self.is_warning { anstyle::AnsiColor::Yellow.on_default() } else { anstyle::Style::new() };
        if self.note.is_empty() { Ok(()) } else { writeln!(f, "{style}{}{style:#}", wrapped(&self.note)) }
    }
}

/// To a fixed width, so that the text is the same on any terminal.
pub(super) fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(100).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.word_separator(textwrap::WordSeparator::AsciiSpace))
}

//! The results of batches and studies, as text and as CSV.

mod compare;
mod expect;
pub(crate) mod figures;
mod matrix;
mod plot;
mod policies;
pub(crate) mod rows;
mod sim;
mod sweep;
mod tune;
mod weights;

use std::fmt::{self, Write};

pub(crate) use plot::Plot;

use super::{Align, Table};
use crate::study::plan::Heading;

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
    pub plot: Plot,
    /// Whether its note puts the result in doubt.
    pub is_warning: bool,
    /// Whether few readers need it, so that a page may put it last.
    pub is_detail: bool,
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

    fn plot(self, plot: Plot) -> Self {
        Self { plot, ..self }
    }

    /// Keeps the first rows of a list that may run to thousands, and says so.
    fn shortened(mut self) -> Self {
        const MAX_ROWS: usize = 12;
        if self.rows.len() > MAX_ROWS {
            self.note = format!("And {} more, which --format json lists.", self.rows.split_off(MAX_ROWS).len());
        }
        self
    }

    fn detail(self) -> Self {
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
fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(100).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.word_separator(textwrap::WordSeparator::AsciiSpace))
}

pub(super) fn headings(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// The title of a study whose every `part` has so many battles.
fn title(heading: &Heading, battles: u64, part: &str) -> String {
    format!("{}: {} {part}, seed {}", heading.scenario, figures::counted(battles, "battle"), heading.seed)
}

/// The first few of some names, as in "a, b and 3 more".
fn listed(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    const MAX_NAMED: usize = 4;
    let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
    if names.len() > MAX_NAMED + 1 {
        let more = names.split_off(MAX_NAMED).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, first)) if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

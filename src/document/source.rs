//! Text that was read, and spans of it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// A file's text, or a command-line argument's.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// The row, if the text is a workbook's cell. The name then tells the whole place.
    pub row: Option<usize>,
    /// What reading this file passed over on purpose, each with its place.
    skipped: Mutex<Vec<String>>,
}

impl Source {
    pub(crate) const MAX_BYTES: usize = 16 << 20;
    const MAX_SKIPPED: usize = 200;

    /// Every kind of line end becomes `\n`.
    pub(crate) fn new(name: impl Into<String>, text: &str) -> Arc<Self> {
        Self::with_row(name.into(), None, text)
    }

    /// One cell of a workbook.
    pub(crate) fn cell(name: String, row: usize, text: &str) -> Arc<Self> {
        Self::with_row(name, Some(row), text)
    }

    fn with_row(name: String, row: Option<usize>, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self { name, text, row, skipped: Mutex::default() })
    }

    /// Notes something that is no fault and has no effect, so that it does not vanish unmentioned.
    pub(crate) fn note_skipped(&self, note: &str) {
        let mut skipped = self.skipped.lock().unwrap_or_else(PoisonError::into_inner);
        let note = if skipped.len() < Self::MAX_SKIPPED { note } else { "and more" }.replace(char::is_control, " ");
        if !skipped.contains(&note) {
            skipped.push(note);
        }
    }

    /// The notes so far. A scenario's own file also has those of its includes, and of its maps once it is built.
    pub(crate) fn skipped(&self) -> Vec<String> {
        self.skipped.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// A stretch of a source.
#[derive(Clone)]
pub(crate) struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    /// `range` is cut to fit the text.
    pub(crate) fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(range.start);
        Self { source: Arc::clone(source), range: start..source.text.ceil_char_boundary(range.end).max(start) }
    }

    pub(crate) fn whole(source: &Arc<Source>) -> Self {
        Self::new(source, 0..source.text.len())
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// The line that the span starts on, counted from 1.
    pub(crate) fn line(&self) -> usize {
        self.source.text[..self.range.start].matches('\n').count() + self.source.row.unwrap_or(1)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

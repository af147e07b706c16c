//! Text that was read, and spans of it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A file's text, or a command-line argument's.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub(crate) const MAX_BYTES: usize = 16 << 20;

    /// Every kind of line end becomes `\n`.
    pub(crate) fn new(name: impl Into<String>, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self { name: name.into(), text })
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
        self.source.text[..self.range.start].matches('\n').count() + 1
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

//! What is wrong with an input, where, and what to do about it.

use std::cell::{Cell, RefCell};
use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Span;

/// One thing that is wrong with an input.
#[derive(Clone, Debug)]
pub struct Fault {
    message: String,
    span: Option<Span>,
    hint: Option<String>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: without_controls(&message.into()), span: None, hint: None }
    }

    pub(crate) fn at(self, span: &Span) -> Self {
        Self { span: Some(span.clone()), ..self }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(without_controls(&hint.into())), ..self }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The file, or the argument, that the fault is in.
    pub fn file(&self) -> Option<&str> {
        self.span.as_ref().map(|span| span.source.name.as_str())
    }

    /// The fault's line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.span.as_ref().map(Span::line)
    }

    fn position(&self) -> Option<(&str, usize)> {
        self.span.as_ref().map(|span| (span.source.name.as_str(), span.range.start))
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mut group = annotate_snippets::Group::with_title(Level::ERROR.primary_title(self.message.as_str()));
        if let Some(span) = &self.span {
            // Only the first line of a long value is shown, and only that line is handed over.
            let text = &span.source.text;
            let start = text[..span.range.start].rfind('\n').map_or(0, |newline| newline + 1);
            let end = text[span.range.start..].find('\n').map_or(text.len(), |newline| span.range.start + newline);
            let underlined = span.range.start - start..span.range.end.min(end) - start;
            let snippet = Snippet::source(blank_controls(&text[start..end])).line_start(span.line());
            let path = without_controls(&span.source.name);
            group = group.element(snippet.path(path).annotation(AnnotationKind::Primary.span(underlined)));
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(hint.as_str()));
        }
        let rendered = renderer.render(&[group]);
        match &self.span {
            Some(span) if span.source.row.is_some() => without_position(rendered, span),
            _ => rendered,
        }
    }
}

impl Span {
    /// A fault that points at this span.
    pub(crate) fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(self)
    }
}

/// The renderer puts a line and a column after every path, and a cell's name has no use for them.
fn without_position(rendered: String, span: &Span) -> String {
    let name = without_controls(&span.source.name);
    let Some((before, after)) = rendered.split_once(&format!("{name}:{}:", span.line())) else { return rendered };
    format!("{before}{name}{}", after.trim_start_matches(|sign: char| sign.is_ascii_digit()))
}

fn without_controls(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { char::REPLACEMENT_CHARACTER } else { letter }).collect()
}

/// Hides control characters, keeping every byte offset so that the underline stays aligned.
fn blank_controls(line: &str) -> String {
    let mut blanked = String::with_capacity(line.len());
    for letter in line.chars() {
        if letter.is_control() && letter != '\t' {
            blanked.extend(std::iter::repeat_n('?', letter.len_utf8()));
        } else {
            blanked.push(letter);
        }
    }
    blanked
}

/// Everything that is wrong with an input. It displays as the messages that `hexfray check` prints.
#[derive(Clone)]
pub struct Faults(Vec<Fault>);

impl Faults {
    const MAX_SHOWN: usize = 50;

    /// The faults, in the order of their positions. There is at least one.
    pub fn all(&self) -> &[Fault] {
        &self.0
    }

    /// The messages, with a terminal's colours.
    #[cfg(feature = "cli")]
    pub(crate) fn coloured(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mut messages: Vec<_> = self.0.iter().take(Self::MAX_SHOWN).map(|fault| fault.render(renderer)).collect();
        if self.0.len() > Self::MAX_SHOWN {
            messages.push(format!("... and {} more", self.0.len() - Self::MAX_SHOWN));
        }
        messages.join("\n\n")
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

// `main` and `unwrap` print with Debug, and the messages are what their readers want.
impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Faults {}

/// Gathers faults, so that reading goes on past the first.
#[derive(Debug, Default)]
pub(crate) struct Report {
    faults: RefCell<Vec<Fault>>,
    /// How many values have been copied, and how many names compared for hints. Both have limits.
    pub(super) copied: Cell<usize>,
    pub(super) compared: Cell<usize>,
}

impl Report {
    pub(crate) fn add(&self, fault: Fault) {
        self.faults.borrow_mut().push(fault);
    }

    /// The value of `result`; if it failed, its faults are noted here.
    pub(crate) fn keep<T>(&self, result: Result<T, impl Into<Faults>>) -> Option<T> {
        result.map_err(|faults| self.faults.borrow_mut().extend(faults.into().0)).ok()
    }

    pub(crate) fn is_clean(&self) -> bool {
        self.faults.borrow().is_empty()
    }

    /// `value`, unless anything was wrong. A reader gives no value only after noting why.
    pub(crate) fn finish<T>(&self, value: Option<T>) -> Result<T, Faults> {
        let mut faults = self.faults.take();
        // A species is read again for each unit and set-up that uses it.
        faults.sort_by(|a, b| (a.position(), &a.message).cmp(&(b.position(), &b.message)));
        faults.dedup_by(|a, b| (a.position(), &a.message) == (b.position(), &b.message));
        match value {
            _ if !faults.is_empty() => Err(Faults(faults)),
            Some(value) => Ok(value),
            None => Err(Fault::new("the input could not be read").into()),
        }
    }
}

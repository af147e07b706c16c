//! Text that was read, and places in it.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::Fault;

/// A file's text, or a command-line argument's.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub(crate) const MAX_BYTES: usize = 16 << 20;

    pub(crate) fn new(name: impl Into<String>, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self { name: name.into(), text })
    }

    /// Reads a file of UTF-8 or UTF-16 text.
    pub(crate) fn read(path: &Path) -> Result<Arc<Self>, Fault> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let limit = Self::MAX_BYTES as u64 + 1;
        File::open(path)
            .and_then(|file| file.take(limit).read_to_end(&mut bytes))
            .map_err(|error| Fault::new(format!("cannot read {name}: {error}")))?;
        if bytes.len() > Self::MAX_BYTES {
            return Err(Fault::new(format!("{name} is larger than the limit of {} MB", Self::MAX_BYTES >> 20)));
        }
        Self::decode(name, &bytes)
    }

    pub(crate) fn decode(name: String, bytes: &[u8]) -> Result<Arc<Self>, Fault> {
        let from_bytes = match bytes {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(Fault::new(format!("{name} is UTF-32")).hint("save it as UTF-8"));
            }
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => u16::from_le_bytes,
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => u16::from_be_bytes,
            _ => return Self::decode_utf8(name, bytes),
        };
        let (pairs, odd) = bytes.as_chunks::<2>();
        match String::from_utf16(&pairs.iter().map(|&pair| from_bytes(pair)).collect::<Vec<_>>()) {
            Ok(text) if odd.is_empty() => Ok(Self::new(name, &text)),
            _ => Err(Fault::new(format!("{name} is damaged UTF-16, or is not text")).hint("save it as UTF-8")),
        }
    }

    fn decode_utf8(name: String, bytes: &[u8]) -> Result<Arc<Self>, Fault> {
        if let Ok(text) = str::from_utf8(bytes) {
            return Ok(Self::new(name, text));
        }
        let source = Self::new(name, &String::from_utf8_lossy(bytes));
        let start = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Err(Span::new(&source, start..start + char::REPLACEMENT_CHARACTER.len_utf8())
            .fault("this is not UTF-8: the file seems to be in a legacy encoding, such as Windows-1252 or Windows-1251")
            .hint("save it as UTF-8"))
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

    /// Counted from 1.
    pub(crate) fn line(&self) -> usize {
        self.source.text[..self.range.start].matches('\n').count() + 1
    }

    pub(crate) fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(self)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

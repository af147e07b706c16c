//! Bytes into text. Every file and request that hexfray reads comes through here.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Fault, Source, Span};

const ADVICE: &str = "save it as UTF-8";

impl Source {
    /// By the byte-order mark. UTF-16 without one shows in the zero byte of its first ASCII character.
    pub(crate) fn encoding(bytes: &[u8]) -> &'static Encoding {
        match (Encoding::for_bom(bytes), bytes) {
            (Some((marked, _)), _) => marked,
            (None, [1..=255, 0, ..]) => UTF_16LE,
            (None, [0, 1..=255, ..]) => UTF_16BE,
            (None, _) => UTF_8,
        }
    }

    /// Decodes UTF-8 or UTF-16. A legacy encoding is refused, since a wrong guess would silently change names.
    pub(crate) fn decode(name: String, bytes: &[u8]) -> Result<Arc<Self>, Fault> {
        if matches!(bytes, [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]) {
            return Err(Fault::new(format!("{name} is UTF-32")).hint(ADVICE));
        }
        let (text, encoding, is_malformed) = Self::encoding(bytes).decode(bytes);
        let source = Self::new(name, &text);
        if !is_malformed {
            return Ok(source);
        }
        let fault = if encoding == UTF_8 {
            let start = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            Span::new(&source, start..start + char::REPLACEMENT_CHARACTER.len_utf8()).fault(
                "this is not UTF-8: the file seems to be in a legacy encoding, such as Windows-1252 or Windows-1251",
            )
        } else {
            Fault::new(format!("{} is damaged UTF-16, or is not text", source.name))
        };
        Err(fault.hint(ADVICE))
    }
}

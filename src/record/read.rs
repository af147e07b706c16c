//! Reads a record, and refuses one that is cut off, damaged or too new.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::error::{FORMAT, MAX_BYTES, RecordError};
use super::file::{KIND, Record};
use super::validate::validate;
use crate::document::Source;

/// The keys that every format has.
#[derive(Debug, Deserialize)]
struct Header {
    kind: Option<String>,
    format: Option<u64>,
}

/// Whether the input begins as a JSON object does, which no RON scenario does. The bytes read are put in `start`.
fn starts_like_json(reader: impl Read, start: &mut Vec<u8>) -> io::Result<bool> {
    reader.take(8 << 10).read_to_end(start)?;
    // The filter drops a byte-order mark, white space, and the zeros of UTF-16.
    let mut signs = start.iter().filter(|byte| byte.is_ascii_graphic());
    Ok(signs.next() == Some(&b'{') && signs.next().is_none_or(|&sign| sign == b'"'))
}

/// `length` is that of a file, so that one past the limit is refused unread; 0 if it is not known.
fn read_json(reader: impl Read, length: u64) -> Result<Arc<Source>, RecordError> {
    let (mut reader, mut bytes) = (reader.take(MAX_BYTES + 1), Vec::new());
    if !starts_like_json(&mut reader, &mut bytes)? {
        return Err(RecordError::NotRecord);
    }
    if length > MAX_BYTES || reader.read_to_end(&mut bytes).map(|_| bytes.len() as u64)? > MAX_BYTES {
        return Err(RecordError::TooLarge);
    }
    Source::decode(String::new(), &bytes).map_err(|_| RecordError::Encoding)
}

fn load_json(path: &Path) -> Result<Arc<Source>, RecordError> {
    let file = File::open(path)?;
    read_json(&file, file.metadata()?.len())
}

impl Record {
    /// Reads a record from a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, RecordError> {
        Self::parse(&load_json(path.as_ref())?.text)
    }

    /// Reads a record from the whole of `reader`, which may be a slice of bytes.
    pub fn read(reader: impl Read) -> Result<Self, RecordError> {
        Self::parse(&read_json(reader, 0)?.text)
    }

    fn parse(json: &str) -> Result<Self, RecordError> {
        let header: Header = serde_json::from_str(json).map_err(|error| {
            if error.is_eof() { RecordError::CutOff } else { RecordError::Damaged(error.to_string()) }
        })?;
        match header.format {
            _ if header.kind.as_deref() != Some(KIND) => return Err(RecordError::NotRecord),
            Some(format) if format > FORMAT.into() => return Err(RecordError::Newer(format)),
            Some(0) | None => return Err(RecordError::Damaged("it names no format".to_owned())),
            Some(_) => {}
        }
        let file = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json));
        let record = Self(file.map_err(|error| RecordError::Damaged(error.to_string()))?);
        validate(record.events(), record.manual_sides()).map_err(RecordError::Damaged)?;
        Ok(record)
    }

    /// Whether a file is to be read as a record, and not as a scenario.
    #[cfg(feature = "cli")]
    pub(crate) fn is_json_file(path: &Path) -> bool {
        path.is_file() && File::open(path).and_then(|file| starts_like_json(file, &mut Vec::new())).unwrap_or(false)
    }

    /// Whether a file says that it is a record, valid or not. Any other JSON may be a user's own work.
    #[cfg(feature = "cli")]
    pub(crate) fn is_labelled(path: &Path) -> bool {
        path.is_file() && load_json(path).is_ok_and(|json| json.text.contains(&format!("\"{KIND}\"")))
    }
}

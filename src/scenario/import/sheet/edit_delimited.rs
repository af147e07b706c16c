//! New values in the cells of a CSV file. Every other byte stays: its encoding, line ends, quotes and remarks.

use std::ops::Range;

use encoding_rs::{UTF_8, UTF_16LE};

use super::delimited::{find_header, rows};
use super::row::Edit;
use crate::document::Source;

/// `bytes` are a sheet that has been read without a fault.
pub(super) fn edit_csv(bytes: &[u8], mut edits: Vec<Edit>) -> Vec<u8> {
    let encoding = Source::encoding(bytes);
    let mut text = encoding.decode_without_bom_handling(bytes).0.into_owned();
    let source = Source::new("", &text);
    let delimiter = find_header(&source).map_or(b',', |(delimiter, _)| delimiter);
    let numerals = rows(&source, delimiter).flat_map(|row| row.cells).filter(|cell| cell.is_numeral());
    let mark = numerals.filter_map(|cell| cell.text.chars().find(|letter| ".,".contains(*letter))).next();
    // Spreadsheets part cells with semicolons where a comma is the decimal mark.
    let has_decimal_comma = mark.map_or(delimiter == b';', |mark| mark == ',');

    // From the end, so that a cell of several lines does not move the rows that are yet to come.
    edits.sort_by(|a, b| b.place.cmp(&a.place));
    for edit in edits {
        let (old, missing) = find_cell(text.as_bytes(), delimiter, edit.place.row, edit.place.column);
        let mut new = if has_decimal_comma && edit.is_number() { edit.text.replace('.', ",") } else { edit.text };
        if text[old.clone()].starts_with('"') || new.contains([char::from(delimiter), '"']) {
            new = format!("\"{}\"", new.replace('"', "\"\""));
        }
        text.replace_range(old, &(char::from(delimiter).to_string().repeat(missing) + &new));
    }
    if encoding == UTF_8 {
        return text.into_bytes();
    }
    text.encode_utf16().flat_map(if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes }).collect()
}

/// Where a cell is written, without the spaces around it; and by how many cells its row falls short of it.
fn find_cell(text: &[u8], delimiter: u8, line: usize, column: usize) -> (Range<usize>, usize) {
    let ends_line = |at: &usize| text[*at] == b'\n' || (text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    let mut start =
        line.checked_sub(2).and_then(|before| (0..text.len()).filter(ends_line).nth(before)).map_or(0, |end| end + 1);
    for passed in 0..=column {
        let mut end = start;
        // A doubled quote closes the cell and opens it again.
        while text.get(end) == Some(&b'"') {
            end = (end + 1..text.len()).find(|at| text[*at] == b'"').map_or(text.len(), |quote| quote + 1);
        }
        let end = (end..text.len()).find(|at| [delimiter, b'\r', b'\n'].contains(&text[*at])).unwrap_or(text.len());
        if passed == column {
            start = end - text[start..end].trim_ascii_start().len();
            return (start..start + text[start..end].trim_ascii_end().len(), 0);
        }
        if text.get(end) != Some(&delimiter) {
            return (end..end, column - passed);
        }
        start = end + 1;
    }
    (start..start, 0)
}

//! New values in the cells of a workbook. Its other parts are copied as they are, and so is the rest of each sheet's XML.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::grid::Unreadable;
use super::row::Edit;
use super::table::column_name;
use super::workbook::Format;

/// An element of an XML text.
#[derive(Clone)]
struct Element {
    /// With its prefix.
    name: String,
    /// As they are written.
    attributes: Vec<(String, String)>,
    whole: Range<usize>,
    /// What is between its tags.
    inner: Range<usize>,
}

/// `bytes` are a workbook that has been read without a fault.
pub(super) fn edit_workbook(bytes: &[u8], format: Format, edits: &[Edit]) -> Result<Vec<u8>, Unreadable> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut read = |part: &str| -> Result<String, Unreadable> {
        let mut text = String::new();
        archive.by_name(part)?.read_to_string(&mut text)?;
        Ok(text)
    };
    let mut parts: BTreeMap<String, String> = BTreeMap::new();
    for edit in edits {
        let part = match format {
            Format::Xlsx => {
                xlsx_part(&read("xl/workbook.xml")?, &read("xl/_rels/workbook.xml.rels")?, &edit.place.sheet)?
            }
            Format::Ods => "content.xml".to_owned(),
        };
        let mut xml = parts.remove(&part).map_or_else(|| read(&part), Ok)?;
        let (old, new) = match format {
            Format::Xlsx => xlsx_cell(&xml, edit)?,
            Format::Ods => ods_cell(&xml, edit)?,
        };
        xml.replace_range(old, &new);
        parts.insert(part, xml);
    }
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index)?;
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        let Some(xml) = parts.get(&name) else {
            copy.raw_copy_file(part)?;
            continue;
        };
        copy.start_file(
            name,
            SimpleFileOptions::default().last_modified_time(part.last_modified().unwrap_or_default()),
        )?;
        copy.write_all(xml.as_bytes())?;
    }
    Ok(copy.finish()?.into_inner())
}

fn missing(what: &str) -> Unreadable {
    Unreadable::Damaged(format!("{what} was not found in it"))
}

/// The elements of these names within a part of `xml`, at any depth, but none within another.
fn elements(xml: &str, within: Range<usize>, names: &[&str]) -> Result<Vec<Element>, Unreadable> {
    let first = within.end - xml[within.clone()].trim_start_matches('\u{feff}').len();
    let (mut reader, mut found) = (Reader::from_str(&xml[first..within.end]), Vec::new());
    let is_wanted = |tag: &BytesStart| names.iter().any(|name| local(&text_of(tag.name().as_ref())) == *name);
    loop {
        let start = first + reader.buffer_position() as usize;
        let (tag, is_empty) = match reader.read_event()? {
            Event::Start(tag) if is_wanted(&tag) => (tag, false),
            Event::Empty(tag) if is_wanted(&tag) => (tag, true),
            Event::Eof => return Ok(found),
            _ => continue,
        };
        let opened = first + reader.buffer_position() as usize;
        let closed = if is_empty { opened } else { first + reader.read_to_end(tag.name())?.end as usize };
        let attributes = tag.attributes().map(|own| own.map(|own| (text_of(own.key.as_ref()), text_of(&*own.value))));
        found.push(Element {
            name: text_of(tag.name().as_ref()),
            attributes: attributes.collect::<Result<_, _>>()?,
            whole: start..first + reader.buffer_position() as usize,
            inner: opened..closed,
        });
    }
}

fn text_of(bytes: &(impl AsRef<[u8]> + ?Sized)) -> String {
    String::from_utf8_lossy(bytes.as_ref()).into_owned()
}

/// A name without its prefix.
fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

impl Element {
    fn get(&self, key: &str) -> Option<String> {
        let (_, value) = self.attributes.iter().find(|(own, _)| local(own) == key)?;
        Some(unescape(value).ok()?.into_owned())
    }

    fn number(&self, key: &str) -> Option<usize> {
        self.get(key)?.parse().ok()
    }

    /// The element with only the attributes that `keeps`, then `more`, and with this content.
    fn written(&self, keeps: impl Fn(&str) -> bool, more: &str, content: &str) -> String {
        let kept = self.attributes.iter().filter(|(key, _)| keeps(local(key)));
        let kept: String = kept.map(|(key, value)| format!(" {key}=\"{}\"", value.replace('"', "&quot;"))).collect();
        format!("<{0}{kept}{more}>{content}</{0}>", self.name)
    }
}

/// The part of the archive that holds a sheet.
fn xlsx_part(workbook: &str, links: &str, sheet: &str) -> Result<String, Unreadable> {
    let sheets = elements(workbook, 0..workbook.len(), &["sheet"])?;
    let id = sheets.iter().find(|own| own.get("name").as_deref() == Some(sheet)).and_then(|own| own.get("id"));
    let links = elements(links, 0..links.len(), &["Relationship"])?;
    let target = links.iter().find(|link| link.get("Id") == id).and_then(|link| link.get("Target"));
    let target = target.ok_or_else(|| missing(&format!("the sheet `{sheet}`")))?;
    Ok(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned))
}

/// What to replace in a sheet's XML, and with what. An empty cell may not be written at all.
fn xlsx_cell(xml: &str, edit: &Edit) -> Result<(Range<usize>, String), Unreadable> {
    let rows = elements(xml, 0..xml.len(), &["row"])?;
    let row =
        rows.iter().find(|row| row.number("r") == Some(edit.place.row)).ok_or_else(|| missing("a row's number"))?;
    let cells = elements(xml, row.inner.clone(), &["c"])?;
    let addresses: Option<Vec<_>> = cells.iter().map(|cell| cell.get("r")).collect();
    let (addresses, address) = (
        addresses.ok_or_else(|| missing("a cell's address"))?,
        format!("{}{}", column_name(edit.place.column), edit.place.row),
    );
    let place = addresses.partition_point(|own| (own.len(), own) < (address.len(), &address));
    let prefix = row.name.trim_end_matches("row");
    let (kind, content) = match edit.is_number() {
        true => ("", format!("<{prefix}v>{}</{prefix}v>", edit.text)),
        false => {
            (" t=\"inlineStr\"", format!("<{prefix}is><{prefix}t>{}</{prefix}t></{prefix}is>", escape(&edit.text)))
        }
    };
    Ok(match cells.get(place) {
        Some(cell) if addresses[place] == address => {
            (cell.whole.clone(), cell.written(|key| ["r", "s"].contains(&key), kind, &content))
        }
        next => {
            let at = next.map_or(row.inner.end, |next| next.whole.start);
            (at..at, format!("<{prefix}c r=\"{address}\"{kind}>{content}</{prefix}c>"))
        }
    })
}

/// The element that covers the place `wanted`, where each may stand for several; and how many of its places come before
/// that and after it. Past the last element, how many places are lacking.
fn ods_covering<'a>(all: &'a [Element], repeats: &str, wanted: usize) -> Result<(&'a Element, [usize; 2]), usize> {
    let mut before = wanted;
    for element in all {
        let count = element.number(repeats).unwrap_or(1);
        if before < count {
            return Ok((element, [before, count - before - 1]));
        }
        before -= count;
    }
    Err(before)
}

/// What to replace in a document's XML, and with what. Cells that are alike are written once, and are split.
fn ods_cell(xml: &str, edit: &Edit) -> Result<(Range<usize>, String), Unreadable> {
    const REPEATS: &str = "number-columns-repeated";
    let tables = elements(xml, 0..xml.len(), &["table"])?;
    let table = tables.iter().find(|table| table.get("name").as_ref() == Some(&edit.place.sheet));
    let rows = elements(xml, table.ok_or_else(|| missing("a sheet"))?.inner.clone(), &["table-row"])?;
    let (row, _) = ods_covering(&rows, "number-rows-repeated", edit.place.row - 1).map_err(|_| missing("a row"))?;
    let cells = elements(xml, row.inner.clone(), &["table-cell", "covered-table-cell"])?;
    let value = match edit.is_number() {
        true => format!(" office:value-type=\"float\" office:value=\"{}\"", edit.text),
        false => " office:value-type=\"string\"".to_owned(),
    };
    let (shown, times) =
        (format!("<text:p>{}</text:p>", escape(&edit.text)), |count| format!(" table:{REPEATS}=\"{count}\""));
    Ok(match ods_covering(&cells, REPEATS, edit.place.column) {
        Ok((cell, around)) => {
            let others = |count| cell.written(|key| key != REPEATS, &times(count), &xml[cell.inner.clone()]);
            let [before, after] = around.map(|count| if count > 0 { others(count) } else { String::new() });
            let comments = elements(xml, cell.inner.clone(), &["annotation"])?;
            let comments: String = comments.into_iter().map(|comment| &xml[comment.whole]).collect();
            let keeps = |key: &str| ["style-name", "content-validation-name"].contains(&key);
            (cell.whole.clone(), before + &cell.written(keeps, &value, &(comments + &shown)) + &after)
        }
        Err(lacking) => {
            let gap = if lacking > 0 { format!("<table:table-cell{}/>", times(lacking)) } else { String::new() };
            (row.inner.end..row.inner.end, format!("{gap}<table:table-cell{value}>{shown}</table:table-cell>"))
        }
    })
}

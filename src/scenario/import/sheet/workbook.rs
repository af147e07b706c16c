//! A workbook's sheets as sections of a scenario.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{SheetType, SheetVisible};
use zip::ZipArchive;

use super::grid::{Book, Budget, Unreadable};
use super::header::{self, Header, Section};
use super::ods::OdsBook;
use super::table::{Stray, Table, add_fields};
use super::xlsx::XlsxBook;
use crate::document::{Entry, Fault, Faults, Loader, Node, Report, Source, Span, suggestion};

const MAX_UNPACKED_BYTES: u64 = 64 << 20;
const MAX_SHEETS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(in crate::scenario) enum Format {
    Xlsx,
    Ods,
}

impl Format {
    pub(super) fn open(self, bytes: &[u8]) -> Result<Box<dyn Book + '_>, Unreadable> {
        check_unpacked_size(bytes)?;
        Ok(match self {
            Self::Xlsx => Box::new(XlsxBook::open(bytes)?),
            Self::Ods => Box::new(OdsBook::open(bytes)?),
        })
    }
}

/// Reads the sheet that is `picked`, or else every visible sheet that has a header.
pub(in crate::scenario) fn read_workbook(
    path: &Path,
    format: Format,
    picked: Option<&str>,
    loader: &mut Loader,
) -> Result<Node, Faults> {
    // The loader keeps the bytes of a file even if they are not text.
    let (as_text, files) = (loader.read(path), loader.files_read());
    let bytes = match (files.get(path), as_text) {
        (None, Err(fault)) => return Err(fault.into()),
        (bytes, _) => bytes.unwrap_or_default(),
    };
    let at = Span::whole(&Source::new(path.display().to_string(), ""));
    let mut reader = Reader { file: &at.source, picked, sections: Vec::new(), report: Report::default() };
    reader.read(bytes, format).map_err(|unreadable| match unreadable {
        Unreadable::TooLarge(limit) => {
            Fault::new(format!("{} unpacks to more than the limit of {limit}", path.display()))
                .hint("copy the sheets of definitions to a workbook of their own")
        }
        Unreadable::Damaged(cause) => Fault::new(format!("{} cannot be read as a workbook: {cause}", path.display()))
            .hint("save it again as .xlsx or .ods, without a password"),
    })?;
    let sections = reader.sections.into_iter().map(|(section, entries)| (section.key(), Some(at.named(entries))));
    reader.report.finish(Some(at.fields(sections)))
}

/// Unpacks every part and keeps nothing, since the sizes that an archive states may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Unreadable> {
    let (mut archive, mut size) = (ZipArchive::new(Cursor::new(bytes))?, 0);
    for index in 0..archive.len() {
        size += io::copy(&mut archive.by_index(index)?.take(MAX_UNPACKED_BYTES + 1 - size), &mut io::sink())?;
        if size > MAX_UNPACKED_BYTES {
            return Err(Unreadable::TooLarge(format!("{} MB", MAX_UNPACKED_BYTES >> 20)));
        }
    }
    Ok(())
}

struct Reader<'a> {
    file: &'a Source,
    picked: Option<&'a str>,
    sections: Vec<(Section, Vec<Entry>)>,
    report: Report,
}

impl Reader<'_> {
    fn read(&mut self, bytes: &[u8], format: Format) -> Result<(), Unreadable> {
        let mut book = format.open(bytes)?;
        let (mut sheets, mut budget) = (book.sheets(), Budget::default());
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        if sheets.len() > MAX_SHEETS {
            return Err(Unreadable::TooLarge(format!("{MAX_SHEETS} sheets")));
        }
        for sheet in &sheets {
            match self.picked {
                Some(picked) if !is_same_name(picked, &sheet.name) => {}
                None if sheet.visible != SheetVisible::Visible => self.skip(&sheet.name, "is hidden"),
                None if sheet.name.starts_with('#') => self.skip(&sheet.name, "starts with #"),
                _ => self.read_sheet(&mut *book, &sheet.name, &mut budget)?,
            }
        }
        if self.sections.is_empty() {
            self.report.add(self.nothing_read(sheets.iter().map(|sheet| sheet.name.as_str()).collect()));
        }
        Ok(())
    }

    fn read_sheet(&mut self, book: &mut dyn Book, sheet: &str, budget: &mut Budget) -> Result<(), Unreadable> {
        let place = format!("{}, sheet {sheet}", self.file.name);
        let rows = book.grid(sheet, budget)?.rows(&place, budget)?;
        match Header::find(rows.iter().cloned()).filter(|header| self.picked.is_some() || header.is_certain()) {
            Some(header) => {
                let (section, file, report) = (header.section(sheet), self.file, &self.report);
                let table = Table { header: &header, section, stray: Stray::SideNote, file, place: &place, report };
                let entries = table.read(rows.into_iter());
                self.add(section, entries);
            }
            None if rows.is_empty() => {}
            None => self.skip(sheet, "has no header of names and fields"),
        }
        Ok(())
    }

    /// Sheets may share a section, and may each give some fields of one definition.
    fn add(&mut self, section: Section, entries: Vec<Entry>) {
        let Some((_, earlier)) = self.sections.iter_mut().find(|(known, _)| *known == section) else {
            return self.sections.push((section, entries));
        };
        let indices: HashMap<String, usize> = earlier.iter().map(|entry| entry.key.clone()).zip(0..).collect();
        for entry in entries {
            match indices.get(&entry.key) {
                Some(&index) => add_fields(&mut earlier[index].node, &entry.node, &self.report),
                None => earlier.push(entry),
            }
        }
    }

    fn skip(&self, sheet: &str, reason: &str) {
        self.file.note_skipped(&format!("{}: the sheet `{sheet}`, which {reason}", self.file.name));
    }

    fn nothing_read(&self, sheets: Vec<&str>) -> Fault {
        let file = &self.file.name;
        match self.picked {
            Some(picked) if !sheets.iter().any(|sheet| is_same_name(picked, sheet)) => {
                Fault::new(format!("{file} has no sheet `{picked}`")).hint(suggestion(picked, sheets))
            }
            Some(picked) => Fault::new(format!("the sheet `{picked}` of {file} has no header")).hint(header::HINT),
            None => Fault::new(format!("no visible sheet of {file} has a header; it has: {}", sheets.join(", ")))
                .hint(header::HINT),
        }
    }
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

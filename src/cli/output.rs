//! Where results go: standard output, or a file that is written whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::NamedTempFile;

use super::exit::Failure;
use super::options::Format;
use crate::render::text::{ToText, csv_line};

/// Prints text as it is. Its colours are dropped unless a terminal wants them.
pub(super) fn print(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

pub(super) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

/// Prints a result that is not wrapped in a report.
pub(super) fn print_result(result: &(impl ToText + Serialize), format: Format) -> io::Result<()> {
    match format {
        Format::Text => print(&result.text()),
        Format::Json => print_json(result),
        Format::Csv => print(&result.sheet().iter().map(csv_line).collect::<String>()),
    }
}

/// Lists, on standard error, what the files hold for the forge that makes no difference to any weapon.
pub(super) fn name_unused(notes: &[String]) -> io::Result<()> {
    notes.iter().try_for_each(|note| writeln!(anstream::stderr(), "not used: {note}"))
}

/// A file that replaces any earlier one only when it is finished.
#[derive(Debug)]
pub(super) struct AtomicFile {
    path: PathBuf,
    sink: Sink,
}

#[derive(Debug)]
enum Sink {
    Draft(BufWriter<NamedTempFile>),
    /// A pipe or a device, which cannot be replaced.
    Stream(BufWriter<fs::File>),
}

impl AtomicFile {
    /// Fails at once if the file cannot be written, so call it before long work.
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let sink = if fs::metadata(&path).is_ok_and(|known| !known.is_file()) {
            fs::File::create(&path).map(BufWriter::new).map(Sink::Stream)
        } else {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            // Made as any new file is, and not with a temporary file's private permissions.
            let draft = tempfile::Builder::new().prefix(".hexfray-").make_in(folder, |path| fs::File::create_new(path));
            draft.map(BufWriter::new).map(Sink::Draft)
        };
        Ok(Self { sink: sink.map_err(|error| cannot_write(&path, &error))?, path })
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        let result = match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::Draft(draft) => draft.into_inner().map_err(io::Error::from).and_then(|draft| {
                draft.as_file().sync_all()?;
                draft.persist(&self.path).map(drop).map_err(io::Error::from)
            }),
        };
        result.map_err(|error| cannot_write(&self.path, &error))
    }

    /// Writes the whole of a file at once.
    pub(super) fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
        let mut file = Self::create(path)?;
        file.write_all(contents.as_ref()).map_err(|error| cannot_write(path, &error))?;
        file.finish()
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Draft(draft) => draft,
            Sink::Stream(stream) => stream,
        }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::Message(format!("cannot write {}: {error}", path.display()))
}

//! The one way in which the program writes a file: whole or not at all, and never over a file that it has read.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::destination::{Destination, refuse_input};
use super::exit::Failure;

/// Output under way. An earlier file stays as it was until [`Self::finish`].
pub(super) struct OutputFile {
    /// As the user wrote it.
    name: PathBuf,
    sink: Sink,
}

enum Sink {
    Draft { draft: BufWriter<NamedTempFile>, target: PathBuf, delivery: Delivery },
    Stream(BufWriter<Box<dyn Write>>),
}

/// How a finished draft gets to its place.
#[derive(Clone, Copy)]
enum Delivery {
    Rename,
    /// Fails if anything is there.
    RenameIfFree,
    /// Into the earlier file, where a new one could not keep its owner or its hard links, or not be made at all.
    Copy,
}

impl OutputFile {
    /// Fails at once if the file cannot be written, so call it after reading the inputs and before long work.
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        let sink = Destination::of(path).and_then(Sink::open).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { name: path.to_owned(), sink })
    }

    /// As [`Self::create`], for each output that was asked for, after its flag. No two may be one file.
    pub(super) fn create_all<const N: usize>(
        outputs: [(&str, Option<&Path>); N],
    ) -> Result<[Option<Self>; N], Failure> {
        let mut earlier: Vec<(&str, Destination)> = Vec::new();
        let mut files = [const { None }; N];
        for (file, (flag, path)) in files.iter_mut().zip(outputs) {
            let Some(path) = path else { continue };
            let destination = Destination::of(path).map_err(|error| cannot_write(path, &error))?;
            if let Some((other, _)) = earlier.iter().find(|(_, other)| other.collides_with(&destination)) {
                return Err(Failure::Message(format!("{other} and {flag} need a file each")));
            }
            earlier.push((flag, destination));
            *file = Some(Self::create(path)?);
        }
        Ok(files)
    }

    /// As [`Self::create`], but it never replaces anything.
    pub(super) fn create_new(path: &Path) -> Result<Self, Failure> {
        let mut file = Self::create(path)?;
        if let Sink::Draft { delivery, .. } = &mut file.sink {
            *delivery = Delivery::RenameIfFree;
        }
        Ok(file)
    }

    /// Replaces one of the program's inputs, which the user has asked to save. The file must still hold `before`.
    #[cfg(feature = "serve")]
    pub(super) fn rewrite(path: &Path, before: &[u8], after: &[u8]) -> io::Result<()> {
        let replace = || {
            if fs::metadata(path)?.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            let Destination::File(target) = Destination::even_if_read(path)? else {
                return Err(io::Error::other("it is not an ordinary file"));
            };
            let (mut draft, delivery) = draft_for(&target)?;
            draft.write_all(after)?;
            // The slow part comes before the last look at the file.
            draft.as_file().sync_all()?;
            if fs::read(&target)? != before {
                return Err(io::Error::other("it has just been changed by another program"));
            }
            delivery.deliver(draft, &target)
        };
        replace().map_err(|error| cannot_write(path, &error))
    }

    /// Writes the whole of the file at once.
    pub(super) fn save(mut self, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.write_all(contents.as_ref())?;
        self.finish()
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        let result = match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            // A study reads the maps of its variants as it goes.
            Sink::Draft { draft, target, delivery } => {
                refuse_input(&self.name).and_then(|()| delivery.deliver(draft.into_inner()?, &target))
            }
        };
        Ok(result.map_err(|error| cannot_write(&self.name, &error))?)
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Draft { draft, .. } => draft,
            Sink::Stream(stream) => stream,
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes).map_err(|error| cannot_write(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush().map_err(|error| cannot_write(&self.name, &error))
    }
}

impl Sink {
    fn open(destination: Destination) -> io::Result<Self> {
        let stream: Box<dyn Write> = match destination {
            Destination::Stdout => Box::new(io::stdout()),
            Destination::Stderr => Box::new(io::stderr()),
            Destination::Stream(path) => Box::new(OpenOptions::new().append(true).open(path)?),
            Destination::File(target) => {
                let (draft, delivery) = draft_for(&target)?;
                return Ok(Self::Draft { draft: BufWriter::new(draft), target, delivery });
            }
        };
        Ok(Self::Stream(BufWriter::new(stream)))
    }
}

fn draft_for(target: &Path) -> io::Result<(NamedTempFile, Delivery)> {
    let (mut builder, folder) = (tempfile::Builder::new(), target.with_file_name(""));
    builder.prefix(".hexfray-");
    let Ok(earlier) = fs::metadata(target) else {
        // Made as any new file is, and not with a temporary file's private permissions.
        return Ok((builder.make_in(folder, |path| File::create_new(path))?, Delivery::Rename));
    };
    match builder.tempfile_in(folder) {
        Ok(draft) if take_on(draft.as_file(), &earlier) => Ok((draft, Delivery::Rename)),
        Ok(draft) => Ok((draft, Delivery::Copy)),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok((builder.tempfile()?, Delivery::Copy)),
        Err(error) => Err(error),
    }
}

/// Gives a draft the owner and the mode of the earlier file, and says whether it can now stand in for that file.
fn take_on(draft: &File, earlier: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if earlier.nlink() > 1 || fchown(draft, Some(earlier.uid()), Some(earlier.gid())).is_err() {
            return false;
        }
    }
    draft.set_permissions(earlier.permissions()).is_ok()
}

impl Delivery {
    fn deliver(self, mut draft: NamedTempFile, target: &Path) -> io::Result<()> {
        draft.as_file().sync_all()?;
        match self {
            Self::Rename => Ok(draft.persist(target).map(drop)?),
            Self::RenameIfFree => Ok(draft.persist_noclobber(target).map(drop)?),
            Self::Copy => {
                draft.rewind()?;
                let mut file = File::create(target)?;
                let Err(error) = io::copy(&mut draft, &mut file).and_then(|_| file.sync_all()) else { return Ok(()) };
                let (_, kept) = draft.keep()?;
                Err(io::Error::other(format!("{error}; the whole output is in {}", kept.display())))
            }
        }
    }
}

/// The error under the file's name. It keeps its kind, so that a closed pipe still ends quietly.
pub(super) fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

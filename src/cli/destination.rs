//! What a path given for output leads to, and whether it may be written.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf, is_separator};

use same_file::Handle;

use crate::document::Loader;

/// Where the bytes for a path go.
#[derive(Debug)]
pub(super) enum Destination {
    /// The program's own streams. Opening one again by its name would lose its place in a file.
    Stdout,
    Stderr,
    /// A pipe, a device or a descriptor of the shell's: added to, and never replaced.
    Stream(PathBuf),
    /// An ordinary file, which need not exist yet. The path is past every link.
    File(PathBuf),
}

impl Destination {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;

    /// Opens no pipe, since that would end its reader.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        refuse_input(path)?;
        Self::even_if_read(path)
    }

    /// As [`Self::of`], for a file that may be one of the program's inputs.
    pub(super) fn even_if_read(path: &Path) -> io::Result<Self> {
        let mut target = in_real_folder(path)?;
        for _ in 0..Self::MAX_LINKS {
            if let Some(descriptor) = Self::descriptor(&target) {
                return Ok(descriptor);
            }
            let Ok(link) = target.read_link() else { return Self::at(target) };
            target = in_real_folder(&target.with_file_name("").join(link))?;
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    /// For a path such as `/dev/fd/1` or `/proc/7/fd/1`, which `/dev/stdout` is a link to.
    fn descriptor(path: &Path) -> Option<Self> {
        let folder = path.parent()?;
        let is_own = Path::new("/dev/fd").canonicalize().is_ok_and(|own| own == folder);
        match path.file_name()?.to_str()? {
            "1" if is_own => Some(Self::Stdout),
            "2" if is_own => Some(Self::Stderr),
            _ => (is_own || folder.starts_with("/proc") && folder.ends_with("fd")).then(|| Self::Stream(path.into())),
        }
    }

    /// For a path that is no link.
    fn at(path: PathBuf) -> io::Result<Self> {
        let known = match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::File(path)),
            known => known?,
        };
        if known.is_dir() {
            return Err(folder_error());
        }
        if !known.is_file() {
            return Ok(Self::Stream(path));
        }
        // A file that the shell has sent a stream to: replacing it would drop whatever else is printed.
        let handle = Handle::from_path(&path).ok();
        for (stream, destination) in [(Handle::stdout(), Self::Stdout), (Handle::stderr(), Self::Stderr)] {
            if handle.is_some() && stream.ok() == handle {
                return Ok(destination);
            }
        }
        // Renaming asks only the folder's leave, so the file's is asked here.
        if known.permissions().readonly() {
            return Err(io::Error::other("it is read-only; give another name"));
        }
        OpenOptions::new().write(true).open(&path)?;
        Ok(Self::File(path))
    }

    /// Whether writing one would undo the other.
    pub(super) fn collides_with(&self, other: &Self) -> bool {
        let (Self::File(own), Self::File(other)) = (self, other) else { return false };
        own == other || same_file::is_same_file(own, other).unwrap_or(false)
    }
}

/// Refuses a path that leads to any file that the program has read.
pub(super) fn refuse_input(path: &Path) -> io::Result<()> {
    let Some(input) = Loader::opened_as(path) else { return Ok(()) };
    let alias = if input == path { String::new() } else { format!(", as {}", input.display()) };
    Err(io::Error::other(format!("this command reads it{alias}, and it would be overwritten; give another name")))
}

/// The same path, with no link or `..` before its last step.
fn in_real_folder(path: &Path) -> io::Result<PathBuf> {
    let name = path.file_name().filter(|_| !path.to_string_lossy().ends_with(is_separator)).ok_or_else(folder_error)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Ok(folder.canonicalize()?.join(name))
}

fn folder_error() -> io::Error {
    io::Error::other("it names a folder; give a file's name")
}

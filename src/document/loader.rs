//! Where files come from: the disk, or memory.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{Fault, Files, Source};

/// Every path that any loader has opened on disk, once the program has asked for that. It belongs to the process, so
/// that no command can forget to hand one of its inputs on.
static OPENED: OnceLock<Mutex<BTreeSet<PathBuf>>> = OnceLock::new();

/// Reads files from one store, and remembers which it was asked for. A clone shares the store.
#[derive(Clone, Debug)]
pub(crate) struct Loader {
    store: Arc<Store>,
    /// Every path that was asked for, found or not.
    requested: BTreeSet<PathBuf>,
    read: BTreeMap<PathBuf, Arc<[u8]>>,
}

#[derive(Debug)]
enum Store {
    /// The disk, with the files read so far. Each is read once, so a save during a study changes nothing.
    Disk(Mutex<BTreeMap<PathBuf, Arc<[u8]>>>),
    Memory(Files),
}

impl Loader {
    pub(crate) fn disk() -> Self {
        Self::new(Store::Disk(Mutex::default()))
    }

    /// A loader that finds only `files`, and never touches the disk.
    pub(crate) fn memory(files: &Files) -> Self {
        Self::new(Store::Memory(files.clone()))
    }

    fn new(store: Store) -> Self {
        Self { store: Arc::new(store), requested: BTreeSet::new(), read: BTreeMap::new() }
    }

    /// Reads a file as text.
    pub(crate) fn read(&mut self, path: &Path) -> Result<Arc<Source>, Fault> {
        self.requested.insert(path.to_owned());
        let name = path.display().to_string();
        let bytes = self.store.bytes(path).map_err(|error| Fault::new(format!("cannot read {name}: {error}")))?;
        if bytes.len() > Source::MAX_BYTES {
            return Err(Fault::new(format!("{name} is larger than the limit of {} MB", Source::MAX_BYTES >> 20)));
        }
        self.read.insert(path.to_owned(), Arc::clone(&bytes));
        Source::decode(name, &bytes)
    }

    /// The one path of a file that can be spelled in several ways. It is an error if there is no such file.
    pub(crate) fn canonical(&mut self, path: &Path) -> io::Result<PathBuf> {
        self.requested.insert(path.to_owned());
        match &*self.store {
            Store::Disk(_) => path.canonicalize(),
            Store::Memory(files) => files.find(path).map(|(stored, _)| stored.clone()).ok_or_else(not_in_memory),
        }
    }

    /// The files that were read, under the paths that they were asked for by.
    pub(crate) fn files_read(&self) -> Files {
        self.read.iter().collect()
    }

    /// Whether `path` leads to something that can be read, and is no folder or pipe.
    pub(crate) fn is_file(&self, path: &Path) -> bool {
        match &*self.store {
            Store::Disk(_) => path.is_file(),
            Store::Memory(files) => files.find(path).is_some(),
        }
    }

    /// From now on, every file that is opened on disk is remembered for [`Self::opened_as`].
    #[cfg(feature = "cli")]
    pub(crate) fn start_log() {
        OPENED.get_or_init(Mutex::default);
    }

    /// The name under which this process has read the file at `path`, however that is spelled or linked.
    #[cfg(feature = "cli")]
    pub(crate) fn opened_as(path: &Path) -> Option<PathBuf> {
        let opened = OPENED.get()?.lock().unwrap_or_else(PoisonError::into_inner);
        opened.iter().find(|input| super::files::is_same_file(input, path)).cloned()
    }

    /// Every path that was asked for, found or not: a change to any of them could change the result.
    #[cfg(feature = "cli")]
    pub(crate) fn into_requested(self) -> Vec<PathBuf> {
        self.requested.into_iter().collect()
    }
}

impl Store {
    /// A file's bytes. From the disk, reading stops one byte past the limit.
    fn bytes(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        match self {
            Self::Memory(files) => files.find(path).map(|(_, bytes)| Arc::clone(bytes)).ok_or_else(not_in_memory),
            Self::Disk(cache) => {
                let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
                if let Some(bytes) = cache.get(path) {
                    return Ok(Arc::clone(bytes));
                }
                let mut bytes = Vec::new();
                File::open(path)?.take(Source::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
                if let Some(opened) = OPENED.get() {
                    opened.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
                }
                Ok(Arc::clone(cache.entry(path.to_owned()).or_insert(bytes.into())))
            }
        }
    }
}

fn not_in_memory() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "it is not among the files given")
}

#[cfg(feature = "cli")]
impl Source {
    /// Reads one file from the disk.
    pub(crate) fn read(path: &Path) -> Result<Arc<Self>, Fault> {
        Loader::disk().read(path)
    }
}

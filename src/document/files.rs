//! Files held in memory.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// Files held in memory: the bytes of each, by its path.
///
/// [`Blueprint::load_from`](crate::Blueprint::load_from) reads a scenario from these in place of the disk, and
/// [`Blueprint::files_read`](crate::Blueprint::files_read) gives those that a scenario is made of.
///
/// ```
/// use hexfray::{Files, Scenario};
///
/// let mut files = Files::new();
/// files.insert("data/species.csv", "species,melee\nguard,4\nwolf,3");
/// files.insert(
///     "battles/gate.ron",
///     r#"(
///         include: ["../data/species.csv"],
///         map: Rect(width: 6, height: 3),
///         sides: [
///             (name: "Town", units: [(species: "guard", at: (0, 1))]),
///             (name: "Pack", units: [(species: "wolf", at: (5, 1))]),
///         ],
///     )"#,
/// );
/// assert_eq!(Scenario::load_from(&files, "battles/gate.ron")?.name(), "gate");
/// # Ok::<(), hexfray::Faults>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Files(BTreeMap<PathBuf, Arc<[u8]>>);

impl Files {
    /// An empty set of files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one with exactly this path. Text may be UTF-8 or UTF-16, as on disk.
    pub fn insert(&mut self, path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.insert(path.into(), bytes.as_ref().into());
        self
    }

    /// The bytes of a file. `a/../b.ron` and `./b.ron` both find `b.ron`.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        self.find(path.as_ref()).map(|(_, bytes)| &**bytes)
    }

    /// Each file's path and bytes, in order of path.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Path, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_path(), &**bytes))
    }

    /// Each file's path, in order.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// Whether `path` leads to the same file on disk as one of these paths, however it is spelled or linked.
    /// A command can ask this before it overwrites `path`.
    pub fn has_on_disk(&self, path: impl AsRef<Path>) -> bool {
        self.paths().any(|own| is_same_file(own, path.as_ref()))
    }

    /// The file that `path` leads to, with the path that it is stored under.
    pub(super) fn find(&self, path: &Path) -> Option<(&PathBuf, &Arc<[u8]>)> {
        self.0.get_key_value(path).or_else(|| {
            let wanted = normalised(path);
            self.0.iter().find(|(own, _)| normalised(own) == wanted)
        })
    }
}

/// Whether two paths lead to one ordinary file on disk. A pipe is never opened, since that could wait for ever.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// The steps of a path, with `.` and `..` resolved as far as the path itself allows.
fn normalised(path: &Path) -> Vec<Component<'_>> {
    let mut steps = Vec::new();
    for step in path.components() {
        match (steps.last(), step) {
            (_, Component::CurDir) => {}
            (Some(Component::Normal(_)), Component::ParentDir) => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps
}

impl<P: Into<PathBuf>, B: AsRef<[u8]>> Extend<(P, B)> for Files {
    fn extend<I: IntoIterator<Item = (P, B)>>(&mut self, files: I) {
        for (path, bytes) in files {
            self.insert(path, bytes);
        }
    }
}

impl<P: Into<PathBuf>, B: AsRef<[u8]>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut all = Self::new();
        all.extend(files);
        all
    }
}

/// Shows each file's size in place of its bytes.
impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(path, bytes)| (path, bytes.len()))).finish()
    }
}

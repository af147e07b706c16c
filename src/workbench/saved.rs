//! The scenario as its files have it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::load_blueprint;
use crate::document::{Node, Stamp};
use crate::study::live::Baseline;
use crate::{Blueprint, Faults, Files};

/// The files, at one moment at which they were free of faults.
#[derive(Debug)]
pub(super) struct Saved {
    pub path: PathBuf,
    pub files: Files,
    /// Read from `files` in memory, so that no value that the page sends can bring another file in.
    pub blueprint: Blueprint,
    pub baseline: Arc<Baseline>,
    /// With its set-ups as a field.
    pub tree: Node,
    /// The tree of each set-up; one, if there are no set-ups.
    pub setup_trees: Vec<Node>,
}

impl Saved {
    pub(super) fn load(path: &Path) -> Result<Self, Faults> {
        let on_disk = load_blueprint(path, &[])?;
        // A missing map is a fault of the disk, and should be worded as one.
        let baseline = Arc::new(Baseline::new(on_disk.build()?));
        let files = on_disk.files_read();
        let blueprint = Blueprint::load_from(&files, path)?;
        let (tree, setup_trees) = (blueprint.tree()?, blueprint.setup_trees()?);
        Ok(Self { path: path.to_owned(), files, blueprint, baseline, tree, setup_trees })
    }

    /// The keys by which to change a value that set-up number `shown` has at `keys`. Where any set-up has its own say,
    /// the change is for the one shown alone: `--set` would overrule the others, and a saved file would not.
    pub(super) fn scoped(&self, keys: &[&str], shown: usize) -> Vec<String> {
        let place = |tree: &Node, depth: usize| {
            tree.at(&keys[..depth]).map(|node| (Arc::as_ptr(&node.span.source), node.span.range.start))
        };
        let has_a_say = |tree: &Node| (1..=keys.len()).any(|depth| place(tree, depth) != place(&self.tree, depth));
        let setup = self.baseline.scenario.setups().nth(shown);
        let setup = setup.filter(|_| keys.first() != Some(&"setups") && self.setup_trees.iter().any(has_a_say));
        setup.into_iter().flat_map(|name| ["setups", name]).chain(keys.iter().copied()).map(str::to_owned).collect()
    }
}

/// Tells when any of a scenario's files has been written, made or removed.
#[derive(Debug)]
pub(super) struct FileWatch {
    paths: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

impl FileWatch {
    /// Start it before reading the files, so that a save during the reading is not missed.
    pub(super) fn start(scenario: &Path) -> Self {
        let paths = Blueprint::files(scenario);
        Self { stamps: Stamp::of_each(&paths), paths }
    }

    pub(super) fn has_news(&self) -> bool {
        Stamp::of_each(&self.paths) != self.stamps
    }
}

//! A scenario as its files give it, with overrides to lay on top.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::map_store::MapStore;
use super::read::{StartLayout, compile_setup};
use super::{CompiledScenario, Scenario, import, include, value_at};
use crate::document::{Faults, Files, Item, Loader, Node, Override, Report, Source, Value};
use crate::forge;

/// A scenario that has been read but not yet checked, so that values can still be changed by their paths.
///
/// ```
/// let mut blueprint = hexfray::Blueprint::load("scenarios/ford.ron")?;
/// blueprint.set("species.wolf.skills.melee=5")?;
/// let weaker_wolves = blueprint.build()?;
/// # Ok::<(), hexfray::Faults>(())
/// ```
#[derive(Clone, Debug)]
pub struct Blueprint {
    root: Arc<Node>,
    path: Option<PathBuf>,
    /// Where its files came from, and where its maps will.
    loader: Loader,
    overrides: Vec<Override>,
}

impl Blueprint {
    const MAX_SETUPS: usize = 64;

    /// Reads a scenario file and all that it includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Faults> {
        Self::load_with(&mut Loader::disk(), path.as_ref())
    }

    /// As [`Self::load`], but every file comes from `files`: the scenario, its includes, its maps and their tilesets.
    /// The disk is never touched, whatever the files or later overrides name.
    pub fn load_from(files: &Files, path: impl AsRef<Path>) -> Result<Self, Faults> {
        Self::load_with(&mut Loader::memory(files), path.as_ref())
    }

    /// Reads a scenario's text. Its includes are relative to the working directory.
    pub fn parse(text: &str) -> Result<Self, Faults> {
        Self::parse_with(Loader::disk(), text)
    }

    /// As [`Self::parse`], but the files that the text names come from `files`, and never from the disk.
    pub fn parse_from(files: &Files, text: &str) -> Result<Self, Faults> {
        Self::parse_with(Loader::memory(files), text)
    }

    /// Reads a scenario through `loader`. [`Self::files_read`] also lists what the loader had read before.
    pub(crate) fn load_with(loader: &mut Loader, path: &Path) -> Result<Self, Faults> {
        let root = include::assemble(import::read_file(path, loader)?, Some(path), loader)?;
        Ok(Self { root: Arc::new(root), path: Some(path.to_owned()), loader: loader.clone(), overrides: Vec::new() })
    }

    fn parse_with(mut loader: Loader, text: &str) -> Result<Self, Faults> {
        let root = include::assemble(Node::parse(&Source::new("scenario", text))?, None, &mut loader)?;
        Ok(Self { root: Arc::new(root), path: None, loader, overrides: Vec::new() })
    }

    /// The path of the scenario's own file, unless it was parsed from text.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Every file that the scenario is made of, with the bytes that were read: its own, its includes, and the Tiled
    /// maps and tilesets of every set-up, as the overrides leave them. Built-in files such as `@bestiary` are left out.
    ///
    /// With [`Self::path`] and the same overrides, these give the same scenario on another machine.
    ///
    /// ```
    /// use hexfray::Blueprint;
    ///
    /// let original = Blueprint::load("scenarios/ford.ron")?;
    /// let files = original.files_read();
    /// assert!(files.has_on_disk("./scenarios/ford.ron"));
    ///
    /// let copy = Blueprint::load_from(&files, "scenarios/ford.ron")?;
    /// assert_eq!(copy.build()?.to_ron(0), original.build()?.to_ron(0));
    /// # Ok::<(), hexfray::Faults>(())
    /// ```
    pub fn files_read(&self) -> Files {
        self.loader_after_maps().files_read()
    }

    /// The paths that a scenario file depends on, even if it has faults or some of them are missing.
    #[cfg(feature = "cli")]
    pub(crate) fn files(path: &Path) -> Vec<PathBuf> {
        // A pipe can be read only once.
        if !path.is_file() {
            return vec![path.to_owned()];
        }
        let mut loader = Loader::disk();
        Self::load_with(&mut loader, path).map_or(loader, |blueprint| blueprint.loader_after_maps()).into_requested()
    }

    /// What reading its files and maps passes over on purpose, such as a sheet's row of totals.
    pub fn skipped(&self) -> Vec<String> {
        // A map's notes are made as it is read.
        self.loader_after_maps();
        self.root.span.source.skipped()
    }

    /// The loader once it has read each set-up's map. Maps are read late, since an override can change them.
    fn loader_after_maps(&self) -> Loader {
        let (mut maps, ignored) = (MapImporter::new(&self.loader), Report::default());
        self.for_each_setup(&ignored, |_, mut tree| maps.resolve(&mut tree, &ignored));
        maps.loader
    }

    /// Adds an override of the form `PATH=VALUE`. Whether the path exists is found out by [`Self::build`].
    pub fn set(&mut self, setting: &str) -> Result<&mut Self, Faults> {
        self.set_from("override", setting)
    }

    /// As [`Self::set`]; a fault names `origin` as its file.
    pub(crate) fn set_from(&mut self, origin: &str, setting: &str) -> Result<&mut Self, Faults> {
        self.overrides.push(Override::parse(&Source::new(origin, setting))?);
        Ok(self)
    }

    /// Checks everything, and gives the scenario or all that is wrong with it.
    pub fn build(&self) -> Result<Scenario, Faults> {
        self.build_with_layout(StartLayout::AsWritten)
    }

    /// As [`Self::build`], but each side starts in the next side's places.
    pub fn build_swapped(&self) -> Result<Scenario, Faults> {
        self.build_with_layout(StartLayout::Swapped)
    }

    /// The tree with every override applied, and no set-up.
    pub(crate) fn tree(&self) -> Result<Node, Faults> {
        let report = Report::default();
        let root = self.overridden(&report);
        report.finish(Some(root))
    }

    pub(super) fn overridden(&self, report: &Report) -> Node {
        let mut root = Node::clone(&self.root);
        self.overrides.iter().for_each(|setting| setting.apply(&mut root, value_at, report));
        root
    }

    /// The tree of each set-up, with every override applied. A scenario without set-ups has one.
    #[cfg(feature = "serve")]
    pub(crate) fn setup_trees(&self) -> Result<Vec<Node>, Faults> {
        let (mut trees, report) = (Vec::new(), Report::default());
        self.for_each_setup(&report, |_, tree| trees.push(tree));
        report.finish(Some(trees))
    }

    fn build_with_layout(&self, layout: StartLayout) -> Result<Scenario, Faults> {
        let (report, default_name) = (Report::default(), self.default_name());
        let (mut maps, mut store) = (MapImporter::new(&self.loader), MapStore::default());
        let mut all: Vec<Arc<CompiledScenario>> = Vec::new();
        self.for_each_setup(&report, |setup, mut tree| {
            if store.is_full() {
                return;
            }
            maps.resolve(&mut tree, &report);
            forge::expand(&mut tree, &report);
            let Some(compiled) = compile_setup(tree, &default_name, layout, &mut store, &report) else { return };
            if let Some((_, item)) = setup
                && all.first().is_some_and(|first| !first.has_sides_of(&compiled))
            {
                let hint = "change a side by its name: sides: {\"West\": (units: [...])}";
                item.refuse::<()>("every set-up must have the same sides and alliances, in the same order", hint);
            }
            all.push(Arc::new(CompiledScenario { setup: setup.map(|(name, _)| name.to_owned()), ..compiled }));
        });
        report.finish((!all.is_empty()).then(|| Scenario { compiled: all.into() }))
    }

    /// Calls `visit` with each set-up and its tree, overrides applied. A scenario without set-ups has one tree.
    pub(super) fn for_each_setup(&self, report: &Report, mut visit: impl FnMut(Option<(&str, Item)>, Node)) {
        let mut root = Node::clone(&self.root);
        let (of_setups, others): (Vec<_>, Vec<_>) =
            self.overrides.iter().partition(|setting| setting.path.keys().next() == Some(Some("setups")));
        of_setups.iter().for_each(|setting| setting.apply(&mut root, value_at, report));
        let overridden = |mut tree: Node| {
            others.iter().for_each(|setting| setting.apply(&mut tree, value_at, report));
            tree
        };

        let setups = root.remove("setups");
        let setups: Vec<_> = setups.iter().flat_map(|setups| Item::new(setups, report).named()).collect();
        if let Some((_, extra)) = setups.get(Self::MAX_SETUPS) {
            extra.refuse::<()>("too many set-ups", format!("the limit is {}", Self::MAX_SETUPS));
        } else if setups.is_empty() {
            visit(None, overridden(root));
        } else {
            if let Some((_, last)) = setups.last() {
                last.count_copies(root.size() * (setups.len() - 1));
            }
            for (name, setup) in setups.into_iter().take_while(|_| !report.has_copied_too_much()) {
                let mut tree = root.clone();
                tree.merge(setup.node, report);
                visit(Some((name, setup)), overridden(tree));
            }
        }
    }

    /// The name of a scenario that does not name itself.
    fn default_name(&self) -> String {
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, "?");
        self.path().map_or_else(|| "Scenario".to_owned(), stem)
    }
}

/// Reads the maps that set-ups take from other files, each once.
struct MapImporter {
    loader: Loader,
    /// The file that names a map, the map and the terrain as they are written; and what the two became.
    known: HashMap<[String; 3], [Option<Node>; 2]>,
}

impl MapImporter {
    const KEYS: [&str; 2] = ["map", "terrain"];

    fn new(loader: &Loader) -> Self {
        Self { loader: loader.clone(), known: HashMap::new() }
    }

    fn resolve(&mut self, tree: &mut Node, report: &Report) {
        let is_written_out = |map: &Node| matches!(&map.value, Value::Tuple(Some(tag), _) if tag == "Rows");
        let Some(map) = tree.get("map").filter(|map| !is_written_out(map)) else { return };
        let origin = map.get("file").unwrap_or(map).span.source.name.clone();
        let key = [origin, map.to_string(), tree.get("terrain").map(Node::to_string).unwrap_or_default()];
        let nodes = self.known.entry(key).or_insert_with(|| {
            import::resolve_map(tree, &mut self.loader, report);
            Self::KEYS.map(|key| tree.get(key).cloned())
        });
        for (key, node) in Self::KEYS.into_iter().zip(nodes) {
            node.iter().for_each(|node| tree.put(key, node.clone()));
        }
    }
}

impl Scenario {
    /// Reads and checks a scenario file and all that it includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Faults> {
        Blueprint::load(path)?.build()
    }

    /// As [`Self::load`], but every file comes from `files`, and never from the disk.
    pub fn load_from(files: &Files, path: impl AsRef<Path>) -> Result<Self, Faults> {
        Blueprint::load_from(files, path)?.build()
    }

    /// Reads and checks a scenario's text. Its includes are relative to the working directory.
    pub fn parse(text: &str) -> Result<Self, Faults> {
        Blueprint::parse(text)?.build()
    }

    /// As [`Blueprint::skipped`].
    pub(crate) fn skipped(&self) -> Vec<String> {
        self.compiled(0).tree.span.source.skipped()
    }
}

//! Includes: the defaults, each included file and the scenario's own file are merged in that order.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{UnitId, import};
use crate::document::{Faults, Item, Loader, Node, Report, Source, Value, suggestion};

/// The newest scenario format.
const VERSION: u32 = 1;
const MAX_FILES: usize = 256;
const MAX_DEPTH: usize = 16;
/// The most entries in one list or table. No battle has more units, and merging takes quadratic time.
const MAX_ENTRIES: usize = UnitId::MAX;

/// Files that are built in, and included as `"@bestiary"`.
const LIBRARY: [(&str, &str); 4] = [
    ("@armoury", include_str!("../../scenarios/library/armoury.ron")),
    ("@bestiary", include_str!("../../scenarios/library/bestiary.ron")),
    ("@forge", include_str!("../../scenarios/library/forge.ron")),
    ("@tactics", include_str!("../../scenarios/library/tactics.ron")),
];

static DEFAULTS: LazyLock<Result<Node, Faults>> =
    LazyLock::new(|| Node::parse(&Source::new("@defaults", include_str!("defaults.ron"))));

/// The whole tree of a scenario whose own text parsed to `own`. `path` is its file, if it has one.
pub(super) fn assemble(own: Node, path: Option<&Path>, loader: &mut Loader) -> Result<Node, Faults> {
    let mut root = DEFAULTS.clone()?;
    root.span = own.span.clone();
    let open = path.map(|path| loader.canonical(path).unwrap_or_else(|_| path.to_owned()));
    let mut stack =
        Stack { loader, root, open: open.into_iter().collect(), done: Vec::new(), report: Report::default() };
    stack.merge(own, path.and_then(Path::parent).unwrap_or(Path::new("")));
    import::settle_nones(&mut stack.root);
    stack.report.finish(Some(stack.root))
}

/// The files merged so far.
struct Stack<'a> {
    loader: &'a mut Loader,
    root: Node,
    /// The files whose includes are being read, outermost first.
    open: Vec<PathBuf>,
    /// The files that were merged. Merging one again would undo what later files changed.
    done: Vec<PathBuf>,
    report: Report,
}

impl Stack<'_> {
    fn merge(&mut self, mut layer: Node, folder: &Path) {
        if let Some(crowded) = layer.find_crowded(MAX_ENTRIES) {
            let fault = crowded.span.fault("this has too many entries");
            return self.report.add(fault.hint(format!("the limit is {MAX_ENTRIES}")));
        }
        let Value::Table(table) = &mut layer.value else {
            Item::new(&layer, &self.report).expected::<()>("a scenario", "write it like Scenario(name: \"...\", ...)");
            return;
        };
        table.tag = None;
        if let Some(version) = layer.remove("version") {
            let item = Item::new(&version, &self.report);
            if let Some(version) = item.whole(1..=u32::MAX).filter(|&version| version > VERSION) {
                let message = format!("this file has format {version}, and this hexfray reads up to {VERSION}");
                item.refuse::<()>(message, "install a newer hexfray");
                return;
            }
        }
        let includes = layer.remove("include");
        let includes = includes.as_ref().map(|list| match &list.value {
            Value::List(names) => names.as_slice(),
            _ => std::slice::from_ref(list),
        });
        for name in includes.unwrap_or_default() {
            self.include(name, folder);
        }
        self.root.merge(&layer, &self.report);
    }

    fn include(&mut self, name: &Node, folder: &Path) -> Option<()> {
        let item = Item::new(name, &self.report);
        let name = item.text()?;
        let is_built_in = name.starts_with('@');
        let path = if is_built_in { name.into() } else { folder.join(name.replace('\\', "/")) };
        let (file, sheet) = import::split_sheet(&path);
        let identity = match if is_built_in { Ok(file) } else { self.loader.canonical(&file) } {
            Ok(file) => sheet.iter().fold(file, |file, sheet| file.join(sheet)),
            Err(error) => {
                let hint = "the path is relative to the file that includes it";
                return item.refuse(format!("cannot read {}: {error}", path.display()), hint);
            }
        };
        if self.open.contains(&identity) {
            return item.refuse(format!("`{name}` includes itself"), "move what both files need into a third");
        }
        if self.done.contains(&identity) {
            return None;
        }
        if self.open.len() > MAX_DEPTH || self.done.len() >= MAX_FILES {
            return item.refuse("too many includes", format!("the limits are {MAX_FILES} files and {MAX_DEPTH} deep"));
        }
        let layer = match LIBRARY.iter().find(|(known, _)| *known == name) {
            Some((name, text)) => Node::parse(&Source::new(*name, text)),
            None if is_built_in => {
                return item
                    .refuse(format!("`{name}` is not built in"), suggestion(name, LIBRARY.map(|(name, _)| name)));
            }
            None => import::read_file(&path, self.loader),
        };
        let layer = self.report.keep(layer)?;
        layer.span.source.skipped().iter().for_each(|note| self.root.span.source.note_skipped(note));
        self.open.push(identity);
        self.merge(layer, path.parent().unwrap_or(folder));
        self.done.extend(self.open.pop());
        Some(())
    }
}

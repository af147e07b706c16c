//! Works out what a draft's files are once it is saved.
//!
//! A value may be written in several places: where it now stands, in a file that has its definition, or as an override in
//! the scenario's own file. Each is tried in memory, and the first is taken that gives exactly the draft's scenario.

use std::io;
use std::path::{Path, PathBuf};

use super::change::Setting;
use super::draft::Draft;
use super::refusal::Refusal;
use crate::document::{Edit, Node, Source};
use crate::scenario::SheetCells;
use crate::{Blueprint, Files};

/// Replaces a file that holds the first bytes by one that holds the second, whole or not at all. It fails, and writes
/// nothing, if the file holds anything else.
pub(crate) type Rewrite = fn(&Path, &[u8], &[u8]) -> io::Result<()>;

/// Writes the draft's changes into its files, and gives the names of those that changed.
pub(super) fn save(draft: &Draft, rewrite: Rewrite) -> Result<Vec<String>, Refusal> {
    let (mut files, mut names) = (draft.saved.files.clone(), Vec::new());
    for setting in &draft.settings {
        files = with_setting(&files, &draft.saved.path, setting)?;
    }
    for ((path, before), (_, after)) in draft.saved.files.iter().zip(files.iter()).filter(|(old, new)| old != new) {
        rewrite(path, before, after).map_err(|error| Refusal(error.to_string()))?;
        names.push(path.display().to_string());
    }
    Ok(names)
}

fn with_setting(files: &Files, scenario: &Path, setting: &Setting) -> Result<Files, Refusal> {
    let saved = Blueprint::load_from(files, scenario)?;
    let (before, mut blueprint) = (saved.tree()?, saved.clone());
    blueprint.set(&setting.to_string())?;
    let (after, wanted) = (blueprint.tree()?, blueprint.setup_trees()?);
    let gives_what_is_wanted = |files: &Files| {
        Blueprint::load_from(files, scenario).and_then(|own| own.setup_trees()).is_ok_and(|trees| {
            trees.len() == wanted.len() && trees.iter().zip(&wanted).all(|(own, wanted)| own.says_the_same_as(wanted))
        })
    };
    let edits = in_place(setting, &before, &after).into_iter().chain(by_path(files, scenario, setting, &after));
    let edited = edits.filter_map(|(path, edit)| Some((edit.applied_to(files.get(&path)?), path)));
    let edited = in_cell(setting, &saved, &blueprint).into_iter().chain(edited);
    let mut tried = edited.filter(|(_, path)| path == scenario || is_writable(path)).map(|(bytes, path)| {
        let mut files = files.clone();
        files.insert(path, bytes);
        files
    });
    tried.find(gives_what_is_wanted).ok_or_else(|| {
        let (path, file) = (&setting.keys, scenario.display());
        Refusal(format!("nothing was saved, since {path} cannot be written into {file} as it is laid out; make that change in an editor"))
    })
}

/// The sheet of plain text that has a cell for the value, with that cell changed. A workbook is left to its own program.
fn in_cell(setting: &Setting, before: &Blueprint, after: &Blueprint) -> Option<(Vec<u8>, PathBuf)> {
    let keys = [setting.keys.0.as_slice()];
    let sheet = ["a.csv", "a.tsv"].iter().find_map(|like| SheetCells::find(before, Path::new(like), &keys).ok())?;
    Some((sheet.copy(after, &keys).ok()?, sheet.name.into()))
}

/// The edit of the value where it now stands, if that is in a text file.
fn in_place(setting: &Setting, before: &Node, after: &Node) -> Option<(PathBuf, Edit)> {
    let (old, new) = (setting.keys.value_in(before)?, setting.keys.value_in(after)?);
    let path = PathBuf::from(&old.span.source.name);
    (format_of(&path) != Format::Other).then(|| (path, Edit::replacing(&old, &new)))
}

/// An edit of each RON file, from the one that spells out the most of the path. The scenario's own wins a tie.
fn by_path(files: &Files, scenario: &Path, setting: &Setting, after: &Node) -> Vec<(PathBuf, Edit)> {
    // An included file is the place for a value only if it has the definition, such as `species.wolf`.
    const DEFINITION: usize = 2;
    let keys = setting.keys.steps();
    let edits = files.iter().filter(|(path, _)| format_of(path) == Format::Ron).filter_map(|(path, bytes)| {
        let tree = Node::parse(&Source::decode(String::new(), bytes).ok()?).ok()?;
        let (depth, is_own) = (tree.deepest(&keys).0, path == scenario);
        (is_own || depth >= DEFINITION).then_some(())?;
        Some(((depth, is_own), (path.to_owned(), Edit::setting(&tree, &keys, after)?)))
    });
    let mut edits: Vec<_> = edits.collect();
    edits.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    edits.into_iter().map(|(_, edit)| edit).collect()
}

#[derive(Debug, PartialEq, Eq)]
enum Format {
    Ron,
    /// YAML or JSON, in which a plain value can be replaced.
    Plain,
    /// A sheet or a map.
    Other,
}

fn format_of(path: &Path) -> Format {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "ron" => Format::Ron,
        "yaml" | "yml" | "json" => Format::Plain,
        _ => Format::Other,
    }
}

fn is_writable(path: &Path) -> bool {
    path.metadata().is_ok_and(|known| !known.permissions().readonly())
}

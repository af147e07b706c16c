//! Validates a file of any kind that a designer writes: a scenario, a gauntlet, or definitions to include.

pub(crate) mod definitions;

use std::path::{Path, PathBuf};

use self::definitions::SETTING_ORIGIN;
use crate::document::{Node, Report};
use crate::record::Record;
use crate::study::gauntlet::{Gauntlet, is_gauntlet};
use crate::{Blueprint, Fault, Faults, Scenario, forge};

/// A file, and what was found in it.
#[derive(Debug)]
pub(crate) struct CheckedFile {
    pub path: PathBuf,
    pub kind: Result<Kind, Faults>,
    /// What the file holds that has no effect: skipped rows and sheets, tiles without a terrain, the forge's keys.
    pub unused: Vec<String>,
}

/// What a valid file is.
#[derive(Debug)]
pub(crate) enum Kind {
    Scenario(Scenario),
    Definitions,
    Gauntlet,
}

impl CheckedFile {
    pub(crate) fn new(path: &Path, settings: &[String]) -> Self {
        let mut unused = Vec::new();
        let kind = check(path, settings, &mut unused);
        Self { path: path.to_owned(), kind, unused }
    }

    pub(crate) fn faults(&self) -> &[Fault] {
        self.kind.as_ref().err().map_or(&[], Faults::all)
    }
}

fn check(path: &Path, settings: &[String], unused: &mut Vec<String>) -> Result<Kind, Faults> {
    if is_gauntlet(path) {
        unused.extend(Gauntlet::load_from(path, SETTING_ORIGIN, settings)?.skipped());
        return Ok(Kind::Gauntlet);
    }
    let blueprint = load_blueprint(path, settings)?;
    let tree = blueprint.tree().ok();
    let has_battle = |tree: &Node| ["map", "sides", "setups"].iter().any(|key| tree.get(key).is_some());
    let kind = if tree.as_ref().is_none_or(has_battle) {
        blueprint.build().map(Kind::Scenario)
    } else {
        definitions::load(&[path.to_owned()], settings).map(|_| Kind::Definitions)
    };
    if let Some(mut tree) = tree {
        // These are named beside faults too, since a skipped row may be why a name is unknown.
        unused.extend(tree.span.source.skipped());
        if kind.is_ok() {
            unused.extend(forge::expand(&mut tree, &Report::default()).unused);
        }
    }
    kind
}

/// Reads a scenario with overrides. A record or a gauntlet is refused as what it is, and not as bad RON.
pub fn load_blueprint(path: &Path, settings: &[String]) -> Result<Blueprint, Faults> {
    if Record::is_labelled(path) {
        let fault = Fault::new(format!("{} is a record, not a scenario", path.display()));
        return Err(fault.hint("`hexfray replay` shows a record, and `hexfray play` goes on with a save").into());
    }
    if is_gauntlet(path) {
        let fault = Fault::new(format!("{} is a gauntlet, not a scenario", path.display()));
        return Err(fault.hint("`hexfray gauntlet` runs it").into());
    }
    let mut blueprint = Blueprint::load(path)?;
    for setting in settings {
        blueprint.set_from(SETTING_ORIGIN, setting)?;
    }
    Ok(blueprint)
}

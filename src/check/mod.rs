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
    /// What a valid file holds for the forge that makes no difference to any weapon.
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
        let (kind, unused) = match check(path, settings) {
            Ok((kind, unused)) => (Ok(kind), unused),
            Err(faults) => (Err(faults), Vec::new()),
        };
        Self { path: path.to_owned(), kind, unused }
    }

    pub(crate) fn faults(&self) -> &[Fault] {
        self.kind.as_ref().err().map_or(&[], Faults::all)
    }
}

fn check(path: &Path, settings: &[String]) -> Result<(Kind, Vec<String>), Faults> {
    if is_gauntlet(path) {
        return Gauntlet::load_from(path, SETTING_ORIGIN, settings).map(|_| (Kind::Gauntlet, Vec::new()));
    }
    let blueprint = load_blueprint(path, settings)?;
    let tree = blueprint.tree().ok();
    let has_battle = |tree: &Node| ["map", "sides", "setups"].iter().any(|key| tree.get(key).is_some());
    let kind = if tree.as_ref().is_none_or(has_battle) {
        Kind::Scenario(blueprint.build()?)
    } else {
        definitions::load(&[path.to_owned()], settings)?;
        Kind::Definitions
    };
    Ok((kind, tree.map(|mut tree| forge::expand(&mut tree, &Report::default()).unused).unwrap_or_default()))
}

/// Reads a scenario with overrides. A record or a gauntlet is refused as what it is, and not as bad RON.
pub(crate) fn load_blueprint(path: &Path, settings: &[String]) -> Result<Blueprint, Faults> {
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

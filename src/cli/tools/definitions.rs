//! Files of definitions, which need not make a whole scenario.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::document::{Node, Source, Span};
use crate::{Blueprint, Faults, Scenario};

/// Stands in for the battle, so that the definitions are checked as any scenario's are.
const SIDES: &str = r#"sides=[
    (name: "a", units: [(species: "stand-in", at: (0, 0))]),
    (name: "b", units: [(species: "stand-in", at: (1, 0))]),
]"#;

/// The tree of `files`, each laid over those before it, and a scenario that was made of it.
pub(in crate::cli) fn load(files: &[PathBuf], settings: &[String]) -> Result<(Node, Scenario), Faults> {
    // As an include, a missing file would be shown in a line that the user never wrote.
    for file in files.iter().filter(|file| !file.to_string_lossy().starts_with('@') && !file.exists()) {
        Source::read(file)?;
    }
    let nowhere = Span::whole(&Source::new("", ""));
    let names = files.iter().map(|file| nowhere.quoted(file.to_string_lossy()));
    let mut blueprint = Blueprint::parse(&nowhere.fields([("include", Some(nowhere.list(names)))]).to_string())?;
    for setting in settings {
        blueprint.set(setting)?;
    }
    let tree = blueprint.tree()?;
    if tree.get("sides").is_none() && tree.get("setups").is_none() {
        blueprint.set("species.stand-in=()")?.set(SIDES)?.set("map=Rect(width: 2, height: 1)")?;
    }
    Ok((tree, blueprint.build()?))
}

/// Tells, on standard error, what the files hold for the forge that makes no difference to any weapon.
pub(in crate::cli) fn name_unused(notes: &[String]) -> io::Result<()> {
    notes.iter().try_for_each(|note| writeln!(anstream::stderr(), "not used: {note}"))
}

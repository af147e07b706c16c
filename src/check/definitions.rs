//! Files of definitions, which need not make a whole scenario.

use std::path::PathBuf;

use crate::document::{Entry, Node, Report, Source, Span, Value, suggestion};
use crate::forge::{self, Catalogue};
use crate::{Blueprint, Fault, Faults, Scenario};

/// The place that a fault in one of the program's overrides is shown at.
pub(crate) const SETTING_ORIGIN: &str = "--set";

/// Stands in for the battle, so that the definitions are checked as any scenario's are.
const SIDES: &str = r#"sides=[
    (name: "a", units: [(species: "stand-in", at: (0, 0))]),
    (name: "b", units: [(species: "stand-in", at: (1, 0))]),
]"#;

/// The tree of `files`, each laid over those before it, and a scenario that was made of it.
pub(crate) fn load(files: &[PathBuf], settings: &[String]) -> Result<(Node, Scenario), Faults> {
    // As an include, a missing file would be shown in a line that the user never wrote.
    let is_plain_path = |name: &str| !name.starts_with('@') && !name.contains('#');
    for file in files.iter().filter(|file| is_plain_path(&file.to_string_lossy()) && !file.exists()) {
        Source::read(file)?;
    }
    let nowhere = Span::whole(&Source::new("", ""));
    let names = files.iter().map(|file| nowhere.quoted(file.to_string_lossy()));
    let mut blueprint = Blueprint::parse(&nowhere.fields([("include", Some(nowhere.list(names)))]).to_string())?;
    for setting in settings {
        blueprint.set_from(SETTING_ORIGIN, setting)?;
    }
    let tree = blueprint.tree()?;
    if tree.get("sides").is_none() && tree.get("setups").is_none() {
        blueprint.set("species.stand-in=()")?.set(SIDES)?.set("map=Rect(width: 2, height: 1)")?;
    }
    Ok((tree, blueprint.build()?))
}

/// The definitions under the key `section` that a tree adds or changes, without the built-in ones.
pub(crate) fn own_entries(tree: &Node, section: &str) -> Result<Vec<Entry>, Faults> {
    let (defaults, _) = load(&[], &[])?;
    let is_own = |entry: &&Entry| {
        let default = defaults.get(section).and_then(|section| section.get(&entry.key));
        !matches!(entry.node.value, Value::None)
            && default.is_none_or(|default| default.to_string() != entry.node.to_string())
    };
    Ok(tree.get(section).into_iter().flat_map(|section| section.entries()).filter(is_own).cloned().collect())
}

/// The forged weapons that have these `names`, or all if none is given, and a scenario that defines them.
pub(crate) fn forge(files: &[PathBuf], settings: &[String], names: &[String]) -> Result<(Catalogue, Scenario), Faults> {
    let ((mut tree, scenario), report) = (load(files, settings)?, Report::default());
    let mut catalogue = report.finish(Some(forge::expand(&mut tree, &report)))?;
    let all = &catalogue.weapons;
    // Files without a weapon, such as traits alone, are answered if there is something to note of them.
    if all.is_empty() && catalogue.unused.is_empty() {
        let hint = "give a file of weapons too: each needs `parts`, or to be `handmade`";
        return Err(Fault::new("there is no weapon to forge").hint(hint).into());
    }
    let find = |name: &String| {
        all.iter().find(|weapon| weapon.name == *name).cloned().ok_or_else(|| {
            let hint = suggestion(name, all.iter().map(|weapon| weapon.name.as_str()));
            Fault::new(format!("no forged weapon is called `{name}`")).hint(hint)
        })
    };
    if !names.is_empty() {
        catalogue.weapons = names.iter().map(find).collect::<Result<_, _>>()?;
    }
    Ok((catalogue, scenario))
}

//! The files of the Szilánk weapon generator, whose keys are Hungarian: translated into a scenario's
//! own sections on the way in, and written as that generator's JSON on the way out.

#[cfg(feature = "cli")]
mod export;
mod record;
mod sections;
mod tables;
mod traits;
mod weapons;
mod words;

#[cfg(feature = "cli")]
pub(crate) use export::export;

use record::Record;
use sections::Sections;
use words::same;

use crate::document::{Entry, Faults, Item, Node, Report, Value};

/// The key that marks a file as the schema of another.
const SCHEMA: &str = "rekord";

/// Whether a file is the generator's, and not a part of a scenario.
pub(crate) fn recognises(file: &Node) -> bool {
    let is_theirs = |entry: &Entry| {
        ["fegyverek", "extrak", "név", "struktúra_osztály", SCHEMA].iter().any(|key| same(&entry.key, key))
            || tables::fits(&entry.node)
    };
    matches!(file.value, Value::List(_)) || file.entries().iter().any(is_theirs)
}

/// A file of weapons, constants or traits as the sections of a scenario.
pub(crate) fn translate(file: &Node) -> Result<Node, Faults> {
    let report = Report::default();
    let mut sections = Sections::default();
    let item = Item::new(file, &report);
    if item.is_list() {
        item.list().for_each(|record| sections.add_record(record));
    } else if file.get(SCHEMA).is_some() {
        sections.set_aside("all of it, since it is a schema", &file.span);
    } else if file.entries().iter().any(|entry| same(&entry.key, "név")) {
        sections.add_record(item);
    } else {
        for entry in file.entries() {
            let item = Item::new(&entry.node, &report);
            if item.is_list() && (same(&entry.key, "fegyverek") || same(&entry.key, "extrak")) {
                item.list().for_each(|record| sections.add_record(record));
            } else {
                sections.add_table(entry, &report);
            }
        }
    }
    report.finish(Some(sections.into_node(&file.span)))
}

impl Sections {
    fn add_record(&mut self, item: Item) {
        let mut record = Record::new(item);
        if !matches!(item.node.value, Value::Table(_)) {
            item.expected::<()>("a weapon or a trait", "write it like {név: ..., fegyver: {...}}");
        } else if let Some(id) = record.get("id") {
            self.add_trait(id, &mut record);
        } else {
            self.add_weapon(&mut record);
        }
    }
}

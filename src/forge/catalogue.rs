//! Forges every weapon of a scenario.

use std::collections::{BTreeMap, HashSet};

use super::Forged;
use super::constants::{Constants, Table};
use crate::document::{Item, Node, Report};

/// The keys of a weapon that only the forge reads.
const OWN_KEYS: [&str; 5] = ["parts", "handmade", "group", "note", "belt"];

/// Every weapon of a scenario that has `parts` or is `handmade`.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program lists forged weapons"))]
pub(crate) struct Catalogue {
    pub weapons: Vec<Forged>,
    /// What the files hold that makes no difference to any weapon.
    pub unused: Vec<String>,
    /// A trait's name in full, by its id.
    pub titles: Vec<(String, String)>,
}

/// Gives each forged weapon its `modes`, and takes out all that only the forge reads.
pub(crate) fn expand(scenario: &mut Node, report: &Report) -> Catalogue {
    // An heir needs its parent's parts before they are added up.
    scenario.inherit("weapons", report);
    let section = scenario.remove("forge");
    let constants = Constants::read(section.as_ref().map(|node| Item::new(node, report)));
    let mut weapons = Vec::new();
    for entry in scenario.get_mut("weapons").and_then(Node::entries_mut).into_iter().flatten() {
        let forged = Forged::read(&entry.key, Item::new(&entry.node, report), &constants);
        if let Some(forged) = &forged {
            constants.conversion.add_modes(forged, &mut entry.node, report);
        }
        OWN_KEYS.into_iter().for_each(|key| drop(entry.node.remove(key)));
        weapons.extend(forged);
    }
    let mut unused = unused(&constants, &weapons);
    unused.extend(define_titled_traits(scenario, &constants, &weapons));
    Catalogue { weapons, unused, titles: constants.titles }
}

/// Defines as doing nothing each trait that has only a title, as in an export, and gives a note on each.
fn define_titled_traits(scenario: &mut Node, constants: &Constants, weapons: &[Forged]) -> Vec<String> {
    let used: HashSet<_> = weapons.iter().flat_map(Forged::traits).collect();
    let ids = constants.titles.iter().map(|(id, _)| id.as_str());
    let missing: Vec<_> = ids.filter(|id| used.contains(id) && scenario.at(&["traits", id]).is_none()).collect();
    if !missing.is_empty() {
        let mut traits = scenario.remove("traits").unwrap_or_else(|| scenario.span.named([]));
        missing.iter().for_each(|id| traits.put(id, scenario.span.fields([])));
        scenario.put("traits", traits);
    }
    missing.iter().map(|id| format!("the trait `{id}`, since no file says what it does")).collect()
}

/// Notes on the tables and parts that make no difference to any weapon.
fn unused(constants: &Constants, weapons: &[Forged]) -> Vec<String> {
    let terms = || weapons.iter().flat_map(|weapon| &weapon.modes).flat_map(|mode| &mode.terms);
    // A file of constants alone has no weapon to pick its rows.
    let is_idle = |table: &&Table| !weapons.is_empty() && terms().all(|term| term.table != table.name);
    let idle = constants.tables.iter().filter(is_idle);
    let idle = idle.map(|table| format!("the table `{}`, from which no weapon picks a row", table.name));
    let mut owners: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for weapon in weapons {
        weapon.loose_parts.iter().for_each(|part| owners.entry(part).or_default().push(&weapon.name));
    }
    let loose = owners.iter().map(|(part, names)| format!("`{part}` of {}, which has no table", names.join("; ")));
    let is_shifted = terms().any(|term| term.row.weight != 0) && constants.table(&constants.weight_table).is_none();
    let shifts = is_shifted.then(|| "the changes that rows make to weight, which has no table".to_owned());
    let notes = constants.set_aside.iter().cloned().chain(idle).chain(loose).chain(shifts);
    notes.map(|note| note.replace(char::is_control, "?")).collect()
}

//! Weapons from parts. It knows nothing of battles: it turns parts into the modes that a scenario reads.

mod constants;
mod convert;
pub(crate) mod hungarian;
mod weapon;

pub(crate) use constants::Column;
use constants::Constants;
pub(crate) use weapon::{Forged, Mode};

use crate::document::{Item, Node, Report};

/// The keys of a weapon that only the forge reads.
const OWN_KEYS: [&str; 5] = ["parts", "handmade", "group", "note", "belt"];

/// Every weapon of a scenario that has `parts` or is `handmade`.
#[derive(Debug)]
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
    let unused = constants.unused(&weapons);
    Catalogue { weapons, unused, titles: constants.titles }
}

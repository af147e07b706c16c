//! What each index in a [`WhyTally`](super::WhyTally) counts.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::battle::Usable;
use crate::scenario::{AbilityDef, Arrival, CompiledScenario};
use crate::study::labels::{Layout, index_of};
use crate::{Scenario, UnitId};

/// Shards of the first release have none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WhyLabels {
    /// Each has a slot in the tally for each side.
    pub(super) abilities: Vec<AbilityName>,
    /// The slots of the abilities that a side's units start with.
    pub(super) held: BTreeSet<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct AbilityName {
    pub name: String,
    pub is_item: bool,
}

/// Where the counts of one set-up go.
#[derive(Debug)]
pub(in crate::study) struct WhyLayout {
    /// The index of each of the set-up's abilities among the labels, and of each of its items.
    abilities: Vec<usize>,
    items: Vec<usize>,
    /// Each side's alliance.
    pub(super) alliances: Vec<u8>,
    pub(super) offers: Vec<Offer>,
}

/// A species that a side may draft.
#[derive(Debug)]
pub(super) struct Offer {
    pub side: usize,
    pub group: usize,
    pub recruits: Vec<UnitId>,
}

impl WhyLabels {
    /// With a layout for each set-up, whose units are counted by `layouts`.
    pub(in crate::study) fn of(scenario: &Scenario, layouts: &[Layout]) -> (Self, Vec<WhyLayout>) {
        let (mut labels, setups) = (Self::default(), scenario.compiled_setups().iter().zip(layouts));
        let layouts = setups.map(|(compiled, layout)| labels.lay_out(compiled, layout)).collect();
        (labels, layouts)
    }

    fn lay_out(&mut self, compiled: &CompiledScenario, units: &Layout) -> WhyLayout {
        let mut indices = |defs: &[AbilityDef], is_item: bool| {
            let index =
                |def: &AbilityDef| index_of(&mut self.abilities, AbilityName { name: def.name.clone(), is_item });
            defs.iter().map(index).collect()
        };
        let mut layout = WhyLayout {
            abilities: indices(&compiled.defs.abilities, false),
            items: indices(&compiled.defs.items, true),
            alliances: compiled.sides.iter().map(|side| side.alliance.0).collect(),
            offers: Vec::new(),
        };
        for (unit, slots) in compiled.unit_ids().zip(&units.units) {
            let (entry, Some(slots)) = (compiled.entry(unit), slots) else { continue };
            if entry.arrival == Arrival::Drafted {
                match layout.offers.iter_mut().rfind(|offer| offer.group == slots.species) {
                    Some(offer) => offer.recruits.push(unit),
                    None => layout.offers.push(Offer { side: slots.side, group: slots.species, recruits: vec![unit] }),
                }
            }
            if !matches!(entry.arrival, Arrival::Summoned(_)) {
                let def = &entry.variants[0];
                let items = def.belt.iter().chain(&def.pack).copied().map(Usable::Item);
                let usables = def.abilities.iter().copied().map(Usable::Ability).chain(items);
                self.held.extend(usables.map(|usable| layout.slot(slots.side, usable)));
            }
        }
        layout
    }

    /// Each slot in order, with its side's index and its ability.
    pub(super) fn slots(&self, sides: usize) -> impl Iterator<Item = (usize, (usize, &AbilityName))> {
        self.abilities.iter().flat_map(move |ability| (0..sides).map(move |side| (side, ability))).enumerate()
    }
}

impl WhyLayout {
    #[inline]
    pub(super) fn slot(&self, side: usize, usable: Usable) -> usize {
        let ability = match usable {
            Usable::Ability(id) => self.abilities[id.index()],
            Usable::Item(id) => self.items[id.index()],
        };
        ability * self.alliances.len() + side
    }
}

//! The roster by side, species and name, so that a selector need not go through all of it.

use crate::effect::Filter;

/// Places in the roster, in order, for each filter whose answer is known before a battle.
#[derive(Clone, Debug)]
pub(crate) struct RosterIndex<T> {
    pub everyone: Vec<T>,
    by_side: Vec<Vec<T>>,
    by_species: Vec<Vec<T>>,
    by_name: Vec<Vec<T>>,
}

impl<T> Default for RosterIndex<T> {
    fn default() -> Self {
        Self { everyone: Vec::new(), by_side: Vec::new(), by_species: Vec::new(), by_name: Vec::new() }
    }
}

impl<T: Copy + PartialEq> RosterIndex<T> {
    /// Notes that a unit may pass a filter. Units come in order.
    pub(super) fn add(&mut self, unit: T, filter: &Filter) {
        let (lists, index) = match filter {
            Filter::Side(side) => (&mut self.by_side, side.index()),
            Filter::Species(species) => (&mut self.by_species, species.index()),
            Filter::Named(name) => (&mut self.by_name, name.index()),
            _ => return,
        };
        lists.resize(lists.len().max(index + 1), Vec::new());
        if lists[index].last() != Some(&unit) {
            lists[index].push(unit);
        }
    }

    /// The only units that can ever pass a filter, if it is one of those listed.
    #[inline]
    pub(crate) fn passing(&self, filter: &Filter) -> Option<&[T]> {
        let list = match filter {
            Filter::Side(side) => self.by_side.get(side.index()),
            Filter::Species(species) => self.by_species.get(species.index()),
            Filter::Named(name) => self.by_name.get(name.index()),
            _ => return None,
        };
        Some(list.map_or(&[], Vec::as_slice))
    }
}

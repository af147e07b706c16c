//! The distance tables that each definition needs, shared between all that move alike.

use std::collections::HashMap;
use std::sync::Arc;

use super::map_store::MapStore;
use super::{Definitions, UnitDef};
use crate::map::{Board, DistanceTables, MovementGrid, MovementProfile};

#[derive(Clone, Debug)]
pub(crate) struct NavData {
    pub grid: Arc<MovementGrid>,
    /// The distance tables, by rising reach from 0.
    by_reach: Vec<Arc<DistanceTables>>,
}

impl NavData {
    /// The tables for the longest known reach that is at most `reach`.
    #[inline]
    pub(crate) fn tables(&self, reach: u32) -> &DistanceTables {
        self.by_reach[1..].iter().rfind(|tables| reach > 0 && tables.reach() <= reach).unwrap_or(&self.by_reach[0])
    }
}

/// Builds the [`NavData`] of one set-up. Each has a budget of its own for tables, since routes depend on having them.
#[derive(Debug)]
pub(super) struct NavCache {
    /// By the address of their grid, and their reach.
    tables: HashMap<(usize, u32), Arc<DistanceTables>>,
    budget: usize,
}

impl Default for NavCache {
    fn default() -> Self {
        Self { tables: HashMap::new(), budget: DistanceTables::BUDGET }
    }
}

impl NavCache {
    pub(super) fn nav(&mut self, def: &UnitDef, defs: &Definitions, board: &Board, store: &mut MapStore) -> NavData {
        let profile = MovementProfile::new(def.footprint.clone(), def.movement, def.speed, def.sight, board);
        let modes = def.weapons.iter().chain([&defs.unarmed]).flat_map(|weapon| &defs.weapons[weapon.index()].modes);
        let ranges = def.abilities.iter().filter_map(|ability| defs.abilities[ability.index()].range);
        let mut reaches = vec![0];
        if def.object.is_none() {
            reaches
                .extend(modes.map(|mode| mode.weapon.reach).chain(ranges).map(|reach| reach.min(def.sight)).chain([1]));
        }
        reaches.sort_unstable();
        reaches.dedup();
        let grid = store.grid(profile, board);
        let tables = |reach| {
            let new = || store.tables(&grid, DistanceTables::new(Arc::clone(&grid), reach, board, &mut self.budget));
            Arc::clone(self.tables.entry((Arc::as_ptr(&grid).addr(), reach)).or_insert_with(new))
        };
        NavData { by_reach: reaches.into_iter().map(tables).collect(), grid }
    }
}

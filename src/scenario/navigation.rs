//! The distance tables that each definition needs, shared between all that move alike.

use std::sync::Arc;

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
        self.by_reach.iter().rfind(|tables| tables.reach() <= reach).unwrap_or(&self.by_reach[0])
    }
}

/// Builds [`NavData`], sharing grids and tables between units that move alike.
#[derive(Debug)]
pub(super) struct NavCache {
    grids: Vec<(Arc<MovementGrid>, Vec<Arc<DistanceTables>>)>,
    budget: usize,
}

impl Default for NavCache {
    fn default() -> Self {
        Self { grids: Vec::new(), budget: DistanceTables::BUDGET }
    }
}

impl NavCache {
    pub(super) fn nav(&mut self, def: &UnitDef, defs: &Definitions, board: &Board) -> NavData {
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
        let index = self.index_of(profile, board);
        let (grid, known) = &mut self.grids[index];
        let mut tables = |reach| {
            known.iter().find(|tables| tables.reach() == reach).cloned().unwrap_or_else(|| {
                Arc::clone(known.push_mut(Arc::new(DistanceTables::new(
                    Arc::clone(grid),
                    reach,
                    board,
                    &mut self.budget,
                ))))
            })
        };
        NavData { by_reach: reaches.into_iter().map(&mut tables).collect(), grid: Arc::clone(grid) }
    }

    pub(super) fn grid(&mut self, profile: MovementProfile, board: &Board) -> Arc<MovementGrid> {
        let index = self.index_of(profile, board);
        Arc::clone(&self.grids[index].0)
    }

    fn index_of(&mut self, profile: MovementProfile, board: &Board) -> usize {
        self.grids.iter().position(|(grid, _)| *grid.profile() == profile).unwrap_or_else(|| {
            self.grids.push((Arc::new(MovementGrid::new(profile, board)), Vec::new()));
            self.grids.len() - 1
        })
    }
}
